"""What an override tells whom, and what it refuses."""

from dataclasses import replace

import pytest

from tests.rulesets.convoy_war.table import Table
from warroom.club.game_values import Difference
from warroom.club.gamesmaster_actions import End
from warroom.club.members import Leave
from warroom.club.overrides import AddToForce, Override, ValueOverridden
from warroom.engine.state import GAMESMASTER

pytestmark = pytest.mark.rule("CO-6")
HULL_LEFT = ("fleets", "p1", "models", "p1m1", "hull_left")


def ship_for(player, **particulars):
    model = {"name": "Windfall", "size": "large", "points": 200, "hull": 8} | particulars
    return AddToForce({"type": "add_model", "player": player, "model": model}, "A prize")


def test_a_field_too_minor_for_a_review_can_still_be_overridden():
    table = Table()
    interface = table.ruleset.interface
    glossary = replace(interface.glossary, minor=frozenset({"hull_left"}))
    table.ruleset = replace(table.ruleset, interface=replace(interface, glossary=glossary))
    table.do(GAMESMASTER, Override(HULL_LEFT, "A mine", value="1"))
    [event] = table.events(ValueOverridden)
    assert [(change.before, change.after) for change in event.changes] == [("2", "1")]


def test_a_value_that_follows_from_others_is_refused_as_such():
    fate = Override((*HULL_LEFT[:-1], "fate"), "Sunk", value="destroyed")
    Table().refuses(GAMESMASTER, fate, "Fate follows from the values beside it")


def test_an_added_ship_is_whole_and_has_an_id_and_a_name_of_its_own():
    table = Table()
    for _ in range(2):
        table.do(GAMESMASTER, ship_for("p2"))
    models = table.fleet("Ben").models
    assert [(model.name, model.hull_left) for model in models[-2:]] == [("Windfall", 8), ("Windfall 2", 8)]
    assert len({model.id for model in models}) == len(models)
    added = Difference("Forces › Ben › Models › Windfall", "none", "there", "added")
    assert table.events(ValueOverridden)[0] == ValueOverridden("A prize", (added,))


@pytest.mark.parametrize(
    ("action", "sentence"),
    [
        (ship_for("p1", hull=0), "Hull must be a whole number"),
        (AddToForce({"type": "enter_fleet"}, "A prize"), "nothing called “enter_fleet” to add"),
        (AddToForce({}, "A prize"), "to add"),
    ],
)
def test_an_addition_that_makes_no_sense_is_refused(action, sentence):
    Table().refuses(GAMESMASTER, action, sentence)


def test_only_a_gamesmaster_adds_a_ship_and_only_for_a_player_in_a_live_campaign():
    table = Table(("Ana", "Ben", "Cleo"))
    table.refuses("Ana", ship_for("p1"), "Only the gamesmaster")
    table.do("Cleo", Leave())
    table.refuses(GAMESMASTER, ship_for("p3"), "Choose a player whose force is in the campaign")
    table.do(GAMESMASTER, End())
    table.refuses(GAMESMASTER, ship_for("p1"), "has ended")
