from typing import get_args

from tests.rulesets.galaxy.table import Table
from warroom.engine import saves
from warroom.engine.events import event_types
from warroom.rulesets.galaxy import RULESET
from warroom.rulesets.galaxy.rules.diplomacy import Share
from warroom.rulesets.galaxy.rules.events.briefing import AnyBriefingEvent
from warroom.rulesets.galaxy.rules.events.wording import BriefingEvent
from warroom.rulesets.galaxy.rules.invasion import PressOn


def test_a_briefing_speaks_to_its_reader_and_leads_with_the_outcome():
    table = Table()
    table.planet(4, "Ben")
    table.attack("Ana", "Ben", 4)
    assert "You press on against Star4 (4)." in table.briefing("Ana")
    assert "Battle at Star4 (4): Ana v you" in table.briefing("Ben")
    table.fight("Ana", "Ben", "Ana")
    assert table.briefing("Ana") == (
        "You take Star4 (4) from Ben. It is worth 1 CP. "
        "Your fleet entered Star4 (4): a dead world of 1 CP, held by Ben."
    )
    assert table.briefing("Ben").startswith("Ana takes Star4 (4) from you.")


def test_a_defender_who_held_is_told_so():
    table = Table()
    table.planet(4, "Ben")
    table.attack("Ana", "Ben", 4)
    table.fight("Ana", "Ben", "Ben")
    assert table.briefing("Ben").startswith("The battle at Star4 (4): Star4 (4) holds, and Ana backs off.")
    assert "holds, and you back off." in table.briefing("Ana")


def test_it_tells_of_later_arrivals_and_of_shared_intelligence():
    table = Table()
    table.planet(3, "Cleo")
    table.put("Ana", "1 2")
    table.put("Ben", "8 5")
    table.move(Ana="3!", Ben="4 3")
    table.do("Cleo", Share("p1", ("11",)))
    table.do("Ana", PressOn())
    assert "The fleet of Ben came to Star3 (3) after you." in table.briefing("Ana")
    assert "Cleo shared 1 location with you: 11." in table.briefing("Ana")


def test_the_first_briefing_says_where_you_start():
    assert Table().briefing("Ana").startswith("You start at ")


def test_a_briefing_shows_the_same_dice_and_workings_as_the_log_after_it_is_stored():
    table = Table()
    table.planet(4, "Ben", 0)
    table.attack("Ana", "Ben", 4)
    logged = [
        (each.line.event, each.line.workings) for each in table.logged if each.stream == "p1" and each.line.workings
    ]
    table.campaign = saves.copy(RULESET, table.campaign)
    briefed = [(line.event, line.workings) for line in RULESET.interface.briefing(table.view("Ana")) if line.workings]
    assert briefed == logged[::-1]
    assert [len(workings) for _, workings in logged] == [2, 2]


def test_every_briefing_event_can_be_stored():
    assert set(event_types(BriefingEvent)) == set(get_args(AnyBriefingEvent))
