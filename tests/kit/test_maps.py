"""The map during set-up, in a ruleset that has nothing else. Its map is a list of numbers, one for each player."""

import pytest

from tests.rulesets.table import BaseTable
from warroom.club.members import Join
from warroom.engine.actions import Action
from warroom.engine.fields import describe
from warroom.engine.refusal import Refusal
from warroom.engine.results import Result
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, GUEST, Settings
from warroom.kit.maps import GameWithMap, Maps, Regenerate, read_drawing


class Islands(GameWithMap[int, int, Result], kw_only=True):
    islands: tuple[int, ...] = ()


class SetMap(Action, frozen=True, tag="set_map"):
    label = "Edit the map"
    islands: tuple[int, ...]

    def apply(self, context):
        context.game.islands = self.islands
        context.game.mark_map_as_drawn()


class IslandMaps(Maps[Islands]):
    edit_action = SetMap
    shaping_rules = ("step_hours",)

    def generate(self, context, players, random):
        context.game.islands = tuple(random.randint(1, 10**9) for _ in range(players))

    def is_spoilt(self, game):
        return 0 in game.islands


RULESET = Ruleset(
    key="islands",
    title="Islands",
    blurb="",
    package=__name__,
    settings=Settings,
    game=Islands,
    parts=(IslandMaps(),),
    view=lambda campaign, viewer: None,
    standings=lambda view: [],
)


class Table(BaseTable):
    usual_face = None

    def __init__(self):
        super().__init__(RULESET, {})
        self.do(GUEST, Join("Ana", ""))

    def change_rule(self, name):
        RULESET.before_new_rules(self.game, [describe(Settings).part(name)])

    def warnings(self):
        return [caution.action for caution in self.view(GAMESMASTER).task("map").warnings]


def test_a_map_is_for_at_least_two_and_is_generated_again_when_more_join():
    table = Table()
    first = table.game.islands
    table.do(GUEST, Join("Ben", ""))
    assert (table.game.islands, len(first)) == (first, 2)
    table.do(GUEST, Join("Cleo", ""))
    assert len(table.game.islands) == 3
    assert [roll.purpose for roll in table.rolls] == ["map 1", "map 2"]


def test_a_drawn_map_stays_until_the_gamesmaster_is_warned_and_rolls_another():
    table = Table()
    assert table.warnings() == []
    table.do(GAMESMASTER, SetMap((0,)))
    table.change_rule("step_hours")
    table.do(GUEST, Join("Ben", ""))
    table.do(GUEST, Join("Cleo", ""))
    assert (table.game.islands, table.warnings()) == ((0,), [Regenerate])
    table.do(GAMESMASTER, Regenerate())
    assert (len(table.game.islands), table.warnings()) == (3, [])


@pytest.mark.parametrize(("rule", "maps"), [("step_hours", 2), ("confirm_hours", 1)])
def test_only_a_house_rule_that_shapes_the_map_brings_another(rule, maps):
    table = Table()
    table.change_rule(rule)
    table.do(GUEST, Join("Ben", ""))
    assert table.game.maps_generated == maps


def test_a_generated_map_that_is_spoilt_is_replaced():
    table = Table()
    table.game.islands = (0, 0)
    table.do(GUEST, Join("Ben", ""))
    assert 0 not in table.game.islands


def test_the_map_is_fixed_once_the_campaign_has_started():
    table = Table()
    table.campaign.status = "running"
    table.refuses(GAMESMASTER, Regenerate(), "the map is fixed", task="map")


def test_the_editors_form_must_hold_json():
    view = Table().view(GAMESMASTER)
    assert read_drawing(view, "", {"map": "[1]"}) == {"map": [1]}
    with pytest.raises(Refusal, match="not a map from the editor"):
        read_drawing(view, "", {"map": "[1"})
