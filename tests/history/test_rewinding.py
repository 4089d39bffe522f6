"""Going back to an earlier entry, and forward again."""

import msgspec
import pytest

from tests.history.club import FOUR, amend, at_battle
from tests.rulesets.convoy_war.table import Table
from tests.rulesets.table import SUNK
from warroom.club.corrections import Amend, Change, Rewind
from warroom.club.deadlines import next_deadline
from warroom.club.gamesmaster_actions import End
from warroom.club.house_rules import ChangeRules
from warroom.club.members import HandOver, Remove
from warroom.club.moves import Move
from warroom.club.schedule import Extend, SetSchedule
from warroom.engine.dice import seed_hash
from warroom.engine.state import GAMESMASTER, HOUR
from warroom.history.dispatch import enact
from warroom.history.review import review
from warroom.history.rewinding import CampaignRewound
from warroom.kit.damage import Damage
from warroom.rulesets.convoy_war.rules.battles import Report
from warroom.rulesets.convoy_war.rules.orders import KeepOrders

pytestmark = pytest.mark.rule("CO-6")


def test_a_rewind_by_accident_is_taken_back_whole_and_seats_stay_as_they_are():
    table = at_battle()
    table.fight(al=3, bl=SUNK)
    table.skip_to(4)
    game, last = msgspec.json.encode(table.game), table.journal.last
    table.do(GAMESMASTER, Rewind(0, "Oops"))
    table.do("Ben", HandOver("p2", "Zoe"))
    table.do("Ana", KeepOrders())
    assert (table.game.turn, table.vp()) == (1, {"Ana": 0, "Zoe": 0})
    table.do(GAMESMASTER, Rewind(last, "Back again"))
    assert (msgspec.json.encode(table.game), table.vp()) == (game, {"Ana": 2, "Zoe": 0})
    table.refuses(GAMESMASTER, Amend((Change(table.entry_of(KeepOrders), "drop"),), "Why"), "it was rewound")


def test_a_removal_can_be_rewound_and_an_ending_too_with_a_new_seed():
    table = at_battle(FOUR)
    before = table.journal.last
    table.do(GAMESMASTER, Remove("p4"))
    table.do(GAMESMASTER, End())
    assert table.campaign.outcome.seed == "seed"
    table.do(GAMESMASTER, Rewind(before, "Too hasty"))
    assert (table.campaign.status, len(table.vp()), table.campaign.seed_hash) == ("running", 4, seed_hash("another"))


def test_a_stop_keeps_a_removal_and_a_rewind_shows_the_house_rules_that_it_takes_back():
    table = at_battle(FOUR)
    table.do(GAMESMASTER, ChangeRules({"turn_rp": 9}, "Too poor"))
    table.do(GAMESMASTER, Remove("p4"))
    amend(table, Change(2, "stop"))
    assert (table.campaign.gone, table.game.settings.turn_rp, table.game.phase) == (["p4"], 9, "orders")
    found = review(table.ruleset, table.campaign, Rewind(1, ""), "seed", table.journal).differences
    assert [(each.before, each.after) for each in found if each.name.startswith("House rules")] == [("9", "6")]


def amended_later():
    """Ana's win in turn 1 is corrected to Ben's in turn 3. Gives the table, and an entry in turn 2."""
    table = at_battle()
    table.fight(a1=0, b1=SUNK)
    in_turn_2 = table.journal.last
    table.seal()
    table.skip_to(3)
    amend(table, table.change(Report, Report((Damage("p1m1", 2), Damage("p2m1", 0)))))
    return table, in_turn_2


def test_a_rewind_keeps_a_later_amendment_of_an_earlier_battle():
    table, in_turn_2 = amended_later()
    table.seal()
    found = review(table.ruleset, table.campaign, Rewind(in_turn_2, ""), "seed", table.journal)
    assert [change.entry for change in found.kept] == [table.entry_of(Report)]

    table.do(GAMESMASTER, Rewind(in_turn_2, "Wrong orders"))
    assert (table.game.turn, table.vp()) == (2, {"Ana": 0, "Ben": 2})
    assert table.events(CampaignRewound)[-1].keeps_amendments


def test_a_kept_amendment_outlasts_another_rewind_and_another_amendment():
    table, in_turn_2 = amended_later()
    table.do(GAMESMASTER, Rewind(in_turn_2 + 1, "Once"))
    table.do(GAMESMASTER, Rewind(in_turn_2, "Twice"))
    table.do("Ana", KeepOrders())
    amend(table, Change(table.journal.last, "drop"))
    assert (table.game.turn, table.game.sealed_orders, table.vp()) == (2, {}, {"Ana": 0, "Ben": 2})


def test_a_rewind_to_just_before_an_amendment_takes_it_back_even_after_it_was_kept():
    table, in_turn_2 = amended_later()
    before_the_amendment = table.journal.last - 1
    table.do(GAMESMASTER, Rewind(in_turn_2, "Wrong orders"))
    table.do(GAMESMASTER, Rewind(before_the_amendment, "It was right after all"))
    assert (table.game.turn, table.vp()) == (3, {"Ana": 2, "Ben": 0})


def test_a_rewind_to_before_the_battle_keeps_nothing_of_its_amendment():
    table, _ = amended_later()
    table.do(GAMESMASTER, Rewind(table.entry_of(Report) - 1, "Play it again"))
    assert (table.vp(), table.pairs()) == ({"Ana": 0, "Ben": 0}, [{"Ana", "Ben"}])


def test_a_rewind_in_an_earlier_warroom_s_journal_still_undoes_the_amendment():
    table, in_turn_2 = amended_later()
    enact(table.ruleset, table.campaign, Move(GAMESMASTER, None, Rewind(in_turn_2, "Then")), ["seed"], table.journal)
    assert table.vp() == {"Ana": 2, "Ben": 0}


def on_the_clock(*, is_weekly):
    """Turn 2 has begun, and its orders have a day's extension."""
    table = Table(step_hours=72).keep_journal()
    table.now = 1_800_000_000
    if is_weekly:
        table.do(GAMESMASTER, SetSchedule(("thursday",)))
    table.seal()
    table.skip_to(2)
    table.do("Ana", KeepOrders())
    table.do(GAMESMASTER, Extend(24))
    return table


@pytest.mark.parametrize("is_weekly", [False, True])
def test_a_rewind_taken_back_brings_the_deadline_back_as_it_was(is_weekly):
    table = on_the_clock(is_weekly=is_weekly)
    due = next_deadline(table.campaign)
    last = table.journal.last
    # This leaves too little time for a schedule to set the same closing again.
    table.now = due - 2 * HOUR
    table.do(GAMESMASTER, Rewind(2, "Oops"))
    table.do(GAMESMASTER, Rewind(last, "Back again"))
    assert next_deadline(table.campaign) == due


def test_a_rewind_within_a_step_leaves_its_deadline_alone():
    table = on_the_clock(is_weekly=False)
    due = next_deadline(table.campaign)
    table.now += HOUR
    table.do(GAMESMASTER, Rewind(table.entry_of(KeepOrders) - 1, "Not Ana's orders"))
    assert next_deadline(table.campaign) == due


def test_a_deadline_that_has_passed_since_the_rewind_starts_afresh_when_that_is_taken_back():
    table = on_the_clock(is_weekly=False)
    due = next_deadline(table.campaign)
    last = table.journal.last
    table.do(GAMESMASTER, Rewind(2, "Oops"))
    table.now = due + HOUR
    table.do(GAMESMASTER, Rewind(last, "Back again"))
    assert next_deadline(table.campaign) == table.now + 72 * HOUR
