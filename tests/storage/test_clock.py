"""A server that was off or asleep, or whose computer had the wrong date."""

from datetime import date

import pytest
from icalendar import Calendar

from tests.rulesets.convoy_war.table import Table
from tests.rulesets.table import SUNK
from tests.stored import Stored, words
from warroom.club.gamesmaster_actions import Pause, Resume
from warroom.club.moves import Move
from warroom.club.schedule import SetEndDate, SetSchedule
from warroom.engine.state import DAY, GAMESMASTER, HOUR
from warroom.storage import clock

pytestmark = [pytest.mark.django_db, pytest.mark.rule("CO-2")]
# Monday 4 January 2027, and that Thursday at 18:00.
MONDAY = 1_799_020_800
THURSDAY = MONDAY + 3 * DAY + 18 * HOUR
WEEK, YEAR, MINUTE = 7 * DAY, 365 * DAY, 60


@pytest.fixture
def war():
    table = Table()
    table.now = MONDAY
    table.do(GAMESMASTER, SetSchedule(("thursday",)))
    stored = Stored.after(table.ruleset, table.moves)
    assert stored.row.deadline == THURSDAY
    return stored


def start_up(now):
    clock.DateWatch().watch_the_date(now)
    clock.fire_due_deadlines(now)


def position(war):
    return war.state().game.phase, war.row.deadline


def test_a_laptop_opened_late_gives_the_club_two_hours(war):
    opened = THURSDAY + 30 * MINUTE
    start_up(opened)
    assert position(war) == ("orders", opened + 2 * HOUR)
    assert "so it is now Thu 7 Jan, 20:30" in words(war.person("p1").page())
    clock.fire_due_deadlines(opened + 2 * HOUR + 10)
    assert position(war) == ("battles", THURSDAY + WEEK)
    assert "is sound" in words(war.person(GAMESMASTER).page("verify"))


def test_a_deadline_is_put_back_only_once_but_the_next_has_its_own_chance(war):
    start_up(THURSDAY + HOUR)
    start_up(THURSDAY + DAY)
    assert position(war) == ("battles", THURSDAY + WEEK)
    start_up(THURSDAY + WEEK + HOUR)
    assert position(war) == ("battles", THURSDAY + WEEK + 3 * HOUR)


def test_a_deadline_that_passed_in_a_short_pause_is_put_back_too(war):
    resumed = THURSDAY + 30 * MINUTE
    war.play(Move(GAMESMASTER, None, Pause(), THURSDAY - 10 * MINUTE))
    war.play(Move(GAMESMASTER, None, Resume(), resumed))
    clock.fire_due_deadlines(resumed)
    assert position(war) == ("orders", resumed + 2 * HOUR)
    assert "or play was paused, so it is now Thu 7 Jan, 20:30" in words(war.person("p1").page())


def test_one_start_a_year_ahead_changes_nothing_in_the_end(war):
    war.play(Move(GAMESMASTER, None, SetEndDate(date(2027, 3, 31)), MONDAY))
    ends_at = war.state().ends_at
    start_up(MONDAY + YEAR)
    start_up(MONDAY + HOUR)
    assert (*position(war), war.state().ends_at) == ("orders", THURSDAY, ends_at)


@pytest.mark.parametrize("is_paused", [False, True])
def test_what_was_timed_by_the_wrong_date_is_timed_again(war, is_paused):
    watch, ahead = clock.DateWatch(), MONDAY + YEAR
    for now in (ahead, ahead + 2 * HOUR):
        watch.watch_the_date(now)
        clock.fire_due_deadlines(now)
    table = Table()
    war.play(Move("p1", "battle-1-p1-p2", table.report(ax=0, bl=SUNK), ahead + 3 * HOUR))
    if is_paused:
        war.play(Move(GAMESMASTER, None, Pause(), ahead + 3 * HOUR))
    watch.watch_the_date(MONDAY + DAY)
    if is_paused:
        war.play(Move(GAMESMASTER, None, Resume(), MONDAY + DAY))
    assert position(war) == ("battles", THURSDAY)
    assert war.person("p2").session.view.deadline == THURSDAY
    clock.fire_due_deadlines(THURSDAY)
    assert war.state().game.turn == 2


def test_a_start_with_the_date_far_behind_costs_nobody_their_time(war):
    start_up(HOUR)
    clock.fire_due_deadlines(MONDAY + HOUR)
    assert position(war) == ("orders", THURSDAY)


def test_a_calendar_with_no_deadlines_is_still_a_valid_one():
    feed = Calendar.from_ical(Stored.demo().person("p1").get("/calendar").content)
    assert [part.name for part in feed.subcomponents] == ["VTIMEZONE"]
