"""A club that has said when it meets gets one turn a meeting, however slow its players are."""

from datetime import UTC, date, datetime, timedelta

import pytest

from warroom.club.calendar import day_at, moment_of
from warroom.club.deadlines import next_deadline
from warroom.club.gamesmaster_actions import Deadline
from warroom.club.meeting_days import next_meeting
from warroom.club.meetings import SetMeetings
from warroom.club.moves import Move, perform
from warroom.engine.dice import Dice
from warroom.engine.state import CLOCK, GAMESMASTER
from warroom.lab import figures
from warroom.lab.simulation import Simulation
from warroom.lab.study import presets_of

pytestmark = pytest.mark.rule("CO-2")
# Britain's clocks go forward between the second meeting and the third.
START = int(datetime(2027, 2, 22, 12, tzinfo=UTC).timestamp())
FIRST = date(2027, 3, 4)


class Club:
    """Bots who play games only at meetings. Those who are `silent` answer nothing else, and `absent` nothing at all."""

    def __init__(self, ruleset, silent=(), absent=(), players=4, every=2, seed="1", **house_rules):
        self.ruleset, self.silent, self.absent, self.seed = ruleset, {*silent, *absent}, set(absent), seed
        self.bots = Simulation.create(ruleset, ruleset.settings(idle_deadlines=99, **house_rules), players, seed)
        self.bots.set_up(None)
        self.campaign, self.now = self.bots.campaign, START
        # By turn: the day that its games were planned for, and the days on which some were reported.
        self.planned, self.played = {}, {}
        self.do(GAMESMASTER, None, SetMeetings(every=every, first=FIRST.isoformat(), zone="London"))
        self.bots._perform = lambda move, view=None: self.do(move.seat, move.task, move.action)

    def do(self, seat, task, action):
        calendar = self.campaign.calendar
        if action.tag() == "report":
            self.played.setdefault(self.turn, set()).add(day_at(calendar, self.now))
        perform(self.ruleset, self.campaign, Move(seat, task, action, self.now), Dice(self.seed))
        if calendar.turn_dates:
            self.planned[calendar.turn_dates.turn] = calendar.turn_dates.meeting
        elif not self.ruleset.phases:
            self.planned.setdefault(self.turn, next_meeting(calendar, day_at(calendar, self.now) + timedelta(1)))

    @property
    def turn(self):
        """Or the round, where there are no turns."""
        return self.campaign.game.turn or self.ruleset.lab.round(self.campaign.game)

    def answerable(self, is_meeting):
        tasks = self.ruleset.waiting_tasks(self.campaign)
        off = {task.subject for task in tasks if self.absent.intersection(task.owners)}
        games = [task for task in tasks if task.kind in self.ruleset.game_kinds and not task.not_before]
        others = [task for task in tasks if task not in games and not self.silent.issuperset(task.owners)]
        # One turn's games fill the evening.
        is_tonight = is_meeting and not any(
            day_at(self.campaign.calendar, self.now) in days and turn != self.turn for turn, days in self.played.items()
        )
        return others + [task for task in games if is_tonight and task.subject not in off]

    def play_until(self, last_day):
        calendar = self.campaign.calendar
        while self.campaign.status == "running" and (today := day_at(calendar, self.now)) <= last_day:
            evening = moment_of(calendar, next_meeting(calendar, today), 21 * 60)
            if tasks := self.answerable(is_meeting=self.now == evening):
                self.bots._answer(tasks[0])
                continue
            if evening <= self.now:
                evening = moment_of(calendar, next_meeting(calendar, today + timedelta(1)), 21 * 60)
            due = next_deadline(self.campaign)
            self.now = min(due, evening)
            if self.now == due:
                self.do(CLOCK, None, Deadline())
        return self


@pytest.mark.parametrize(
    "players",
    [{}, {"silent": ("p1", "p3")}, {"absent": ("p1", "p2", "p3", "p4")}],
    ids=["prompt", "half are silent", "all are absent"],
)
def test_a_fortnightly_club_gets_one_turn_a_fortnight_with_its_games_on_the_night(ruleset, players):
    preset = next((each.settings for each in ruleset.lab.presets if each.name == "club"), {})
    thursdays = [FIRST + timedelta(14 * number) for number in range(4)]
    club = Club(ruleset, **players, **preset).play_until(thursdays[-1])
    assert list(club.planned.values())[:4] == thursdays
    for turn, days in club.played.items():
        assert days == {club.planned[turn]}
    assert len(club.played) >= 3 or players


def test_the_figures_are_those_of_today_s_presets(ruleset):
    if not ruleset.package.startswith("warroom."):
        assert figures.nearest(ruleset, ruleset.settings(), players=6) is None
        return
    measured = [length.preset.name for length in figures.lengths(ruleset, players=6)]
    assert measured == [preset.name for preset in presets_of(ruleset.key)], "run python -m warroom.lab.measure"
