"""What a player is told that an action or their silence would do, beside what it then does."""

import pytest

from tests.rulesets.galaxy.table import CHART, Table
from tests.rulesets.table import BaseTable
from tests.stored import Stored, words
from warroom.club.members import Join
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.engine.text import plain
from warroom.kit.confirmation import Confirm, Dispute, Void
from warroom.kit.readiness import NotPlaying, Ready
from warroom.kit.star_chart import Drawing
from warroom.rulesets.galaxy import RULESET
from warroom.rulesets.galaxy.rules.battles import Report
from warroom.rulesets.galaxy.rules.challenges import BackOff, Challenge, Fight
from warroom.rulesets.galaxy.rules.diplomacy import GiveLeave
from warroom.rulesets.galaxy.rules.events.movement import OrdersSealed, ProbeProgrammed
from warroom.rulesets.galaxy.rules.invasion import DefendNothing, PressOn, Withdraw
from warroom.rulesets.galaxy.rules.natives import NoStandIn
from warroom.rulesets.galaxy.rules.orders import LaunchProbe, Move
from warroom.rulesets.galaxy.rules.setup import Redraw, SetChart
from warroom.rulesets.galaxy.rules.unfinished import Adjourn

ROLLS = "Star2 (2) is left to defend itself, and may fall to Ana."
ANA_BACKS_OFF = "Ana backs off from Star2 (2)."


def task_offering(table, name, action):
    return next(task for task in table.view(name).tasks if action in task.offers)


def warning(table, name, action):
    return plain(action.warning_for(table.view(name), task_offering(table, name, action)))


def if_silent(table, name, action):
    return plain(task_offering(table, name, action).if_silent)


def ana_attacks_ben():
    """The planet would fall if it had to roll."""
    table = Table()
    table.planet(2, "Ben")
    table.attack("Ana", "Ben", 2)
    table.dice += [1]
    return table


def what_happened(table):
    return {("Ana", 2): ROLLS, ("Ben", 1): ANA_BACKS_OFF}[table.owner(2), table.at("Ana")]


@pytest.mark.rule("CO-2", "GX-15")
@pytest.mark.parametrize(
    ("first", "answer", "second", "outcome"),
    [
        ("Ana", Ready(), "Ben", ROLLS),
        ("Ana", NotPlaying(), "Ben", ANA_BACKS_OFF),
        ("Ben", Ready(), "Ana", ANA_BACKS_OFF),
        ("Ben", NotPlaying(), "Ana", ANA_BACKS_OFF),
    ],
)
def test_not_playing_does_what_its_warning_says(first, answer, second, outcome):
    table = ana_attacks_ben()
    table.do(first, answer)
    assert warning(table, second, NotPlaying) == f"Say that you cannot play this game? {outcome}"
    assert if_silent(table, second, NotPlaying) == f"It counts as never played. {outcome}"
    assert warning(table, GAMESMASTER, Void).endswith(outcome)
    table.do(second, NotPlaying())
    assert what_happened(table) == outcome


@pytest.mark.rule("CO-2", "GX-15")
def test_a_side_is_told_both_outcomes_while_its_opponent_has_not_said():
    table = ana_attacks_ben()
    assert warning(table, "Ben", NotPlaying).endswith(f"If Ana is ready to play, {ROLLS} If not, {ANA_BACKS_OFF}")
    table.do("Ana", Ready())
    assert if_silent(table, "Ana", Report).endswith(f"If Ben is ready to play, {ANA_BACKS_OFF} If not, {ROLLS}")


@pytest.mark.rule("CO-2")
def test_an_attacker_who_disputes_the_defender_s_win_gains_no_roll_by_it():
    table = ana_attacks_ben()
    table.do("Ana", Ready())
    table.do("Ben", Report("p2"))
    table.do("Ana", Dispute("No"))
    told = if_silent(table, GAMESMASTER, Void)
    table.move_on()
    assert what_happened(table) == ANA_BACKS_OFF
    assert told == f"It counts as never played. {ANA_BACKS_OFF}"


@pytest.mark.rule("CO-2")
def test_filing_a_report_is_saying_that_one_was_ready():
    table = ana_attacks_ben()
    table.do("Ana", Report("p1"))
    told = warning(table, GAMESMASTER, Void)
    table.do(GAMESMASTER, Void())
    assert what_happened(table) == ROLLS
    assert told.endswith(ROLLS)


@pytest.mark.rule("CO-2", "GX-9")
def test_a_dispute_does_not_drive_off_the_fleet_that_was_there_first():
    table = Table()
    table.put("Ben", "8 2")
    table.move(Ana="2")
    table.do("Ana", Challenge("p2"))
    table.do("Ben", Fight())
    table.do("Ana", Ready())
    table.do("Ben", Report("p2"))
    table.do("Ana", Dispute("No"))
    table.move_on()
    assert (table.at("Ana"), table.at("Ben")) == (1, 2)


@pytest.mark.django_db
@pytest.mark.rule("CO-1", "GX-15", "GX-22")
def test_whoever_confirms_sees_who_won_and_what_becomes_of_their_own_fleet():
    def now_page(seat):
        return words(Stored.of(RULESET, table.campaign, table.logged).person(seat).page())

    table = Table()
    table.attack("Ana", "Ben", 8)
    table.do("Ben", Report("p2"))
    assert "That is a win for Ben." in now_page("p1")
    assert "What it means for you. The fleet backs off to Star7 (7)." in now_page("p1")
    table.do("Ana", Report("p1"))
    assert "its start. With no planet and nowhere further to go, you turn rebel." in now_page("p2")
    assert "What it means for you" not in now_page("p1")
    table.do("Ben", Confirm())
    assert table.fleet("Ben").status == "rebel"


@pytest.mark.rule("GX-17")
def test_carrying_a_reported_game_over_says_that_the_report_goes():
    table = ana_attacks_ben()
    assert warning(table, GAMESMASTER, Adjourn).endswith("Ana misses a move.")
    table.do("Ana", Report("p1"))
    assert warning(table, GAMESMASTER, Adjourn).endswith("The report is thrown away.")


@pytest.mark.rule("GX-6", "GX-22")
@pytest.mark.parametrize(
    ("rebels", "fate", "status"), [("on", "turn rebel", "rebel"), ("off", "are eliminated", "out")]
)
def test_going_back_from_defences_says_where_to_and_if_it_is_the_end(rebels, fate, status):
    table = Table(rebels=rebels)
    table.planet(1)
    table.planet(2, "Ben", 1, "garrison", "defences")
    table.move(Ana="2")
    told = f"The fleet backs off to Star1 (1). With no planet and nowhere further to go, you {fate}."
    assert if_silent(table, "Ana", Withdraw) == told
    assert warning(table, "Ana", Withdraw).endswith(told)
    table.do("Ana", Withdraw())
    assert (table.at("Ana"), table.fleet("Ana").status) == (1, status)


@pytest.mark.rule("GX-9", "GX-21")
def test_backing_off_from_a_challenge_says_where_to():
    table = Table()
    table.put("Ben", "8 3")
    table.move(Ana="2", Ben="2")
    table.do("Ana", Challenge("p2"))
    assert warning(table, "Ben", BackOff) == "Back off? The fleet backs off to Star3 (3)."


@pytest.mark.rule("GX-11")
def test_attacking_names_the_planets_that_it_leaves_undefended():
    table = Table()
    table.planet(2, "Cleo")
    table.planet(7, "Ana")
    table.move(Ana="2!", Ben="7!")
    assert warning(table, "Ana", PressOn).endswith("you cannot then defend Star7 (7).")
    assert if_silent(table, "Ana", PressOn).endswith("you cannot then defend Star7 (7).")
    assert warning(table, "Ben", PressOn) == "Attack? You cannot take it back."


@pytest.mark.rule("GX-18")
@pytest.mark.parametrize(("times", "fate"), [(0, "holds on a D6 of 3 or more."), (4, "falls without a roll.")])
def test_defending_nothing_gives_the_odds(times, fate):
    table = Table()
    table.planet(2, "Ben", times_undefended=times)
    table.move(Ana="2!")
    table.do("Ana", PressOn())
    assert warning(table, "Ben", DefendNothing).endswith(f"Star2 (2) {fate}")
    assert if_silent(table, "Ben", DefendNothing).endswith(f"Star2 (2) {fate}")


@pytest.mark.rule("GX-8")
def test_an_invader_who_finds_no_stand_in_is_told_that_the_gamesmaster_will_see_it():
    table = Table(blind="Cleo")
    table.planet(2, resists_on=1)
    table.move(Ana="2!")
    assert "They are shown your invasion" in warning(table, "Ana", NoStandIn)
    table.do("Ana", NoStandIn())
    assert "left to defend itself" in warning(table, GAMESMASTER, NoStandIn)


@pytest.mark.rule("GX-6", "GX-29")
def test_a_path_is_not_warned_of_defences_that_it_has_leave_to_pass_but_a_probe_is():
    table = Table()
    table.planet(2, "Ben", 1, "garrison", "defences")
    table.move(Ana="2")
    table.do("Ana", Withdraw())
    table.buy()
    table.do("Ana", Move(("2", "3")))
    assert table.last(OrdersSealed, "Ana").words().endswith("The defences seen at 2 may stop the fleet.")
    table.do("Ben", GiveLeave(("p1",)))
    table.do("Ana", Move(("2", "3")))
    assert table.last(OrdersSealed, "Ana").course.defended == ()
    table.fleet("Ana").probes_in_store = 1
    table.do("Ana", LaunchProbe(("2", "3")))
    assert table.last(ProbeProgrammed, "Ana").words().endswith("The defences seen at 2 may destroy it.")


@pytest.mark.rule("GX-1")
def test_rolling_another_chart_asks_first_only_if_one_was_drawn_by_hand():
    table = BaseTable(RULESET, {})
    for name in ("Ana", "Ben"):
        table.do(GUEST, Join(name))
    assert warning(table, GAMESMASTER, Redraw) == ""
    table.do(GAMESMASTER, SetChart(Drawing.of(CHART, ())))
    assert "is lost" in warning(table, GAMESMASTER, Redraw)
