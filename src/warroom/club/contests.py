"""Contests: extra tables, such as for painting or sportsmanship. They are the club's business, and no part of play."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from warroom.club.awards import (
    GiveOrTake,
    Recipients,
    gift_in_words,
    own_share_in_words,
    players_among,
    recipient_choices,
)
from warroom.club.clerical import ClericalEvent, PassingNotice
from warroom.club.corrections import Reason
from warroom.engine.actions import Action, Choices
from warroom.engine.contests import Contest, ContestEntry
from warroom.engine.currency import Currency
from warroom.engine.fields import about, one_of
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.standings import Standing, rank
from warroom.engine.state import Player
from warroom.engine.text import number_in
from warroom.engine.view import View
from warroom.engine.working import Working

# The kind of the entries' records. Their subject is the contest's id.
CONTEST_ENTRY = "contest_entry"
MOST_CONTESTS = 8
MOST_ENTRIES = 2000
MOST_PHOTOS = 300
POINTS = Currency("points", "point")

ContestId = Annotated[str, one_of("contests", "Contest")]
Points = Annotated[int, about("Points", ge=1, le=999)]
_Name = Annotated[str, about("Name", "Such as Painting, or Sportsmanship.", min_length=1, max_length=40)]


def entry_id(contest: str, number: int) -> str:
    return f"{contest}-{number}"


def read_entry_id(entry: str) -> tuple[str, int]:
    contest, _, number = entry.partition("-")
    return contest, number_in(number, 0)


class ContestTable(NamedTuple):
    id: str
    name: str
    # Of the players who have an entry that counts, and have not left.
    standings: list[Standing]
    # By id, newest first.
    entries: dict[str, ContestEntry]


def contest_table(view: View[Any], contest: str, entries: Mapping[int, ContestEntry]) -> ContestTable:
    totals: Counter[str] = Counter()
    for entry in entries.values():
        if not entry.is_waiting:
            totals[entry.player] += entry.points
    figures = {player: (Working("Points", totals[player], ()),) for player in view.present if player in totals}
    by_id = {entry_id(contest, number): entry for number, entry in entries.items()}
    return ContestTable(contest, view.contests[contest].name, rank(figures, dict.fromkeys(figures, "")), by_id)


def contest_choices(view: View[Any]) -> Choices:
    labels = {key: contest.name for key, contest in view.contests.items()}
    return Choices(labels, lambda _: "There is no such contest; it may have been removed.")


def check_room(contest: Contest, entries: int) -> None:
    if contest.entries_made + entries > MOST_ENTRIES:
        raise Refusal(
            f"A contest takes at most {MOST_ENTRIES:,} claims and gifts of points, and {contest.name} is full."
        )


def add_entry(context: MoveContext[Any], contest_id: str, entry: ContestEntry) -> None:
    contest = context.campaign.contests[contest_id]
    contest.entries_made += 1
    if entry.is_waiting:
        contest.claims[contest.entries_made] = entry
    context.record(CONTEST_ENTRY, contest_id, contest.entries_made, entry)


def _check_name_is_free(view: View[Any], name: str, apart_from: str = "") -> None:
    for key, contest in view.contests.items():
        if key != apart_from and contest.name.casefold() == name.casefold():
            raise Refusal(f"There is a contest called “{contest.name}” already.")


class ContestStarted(PassingNotice, frozen=True, tag="contest_started"):
    rule = "CO-6"
    contest: str

    def words(self) -> str:
        return f"The gamesmaster started a contest: “{self.contest}”. Claim points for it under Standings."


class StartContest(Action, frozen=True, tag="start_contest"):
    label = "Start a contest"
    is_clerical = True
    name: _Name

    def check(self, view: View[Any], subject: str) -> None:
        if len(view.contests) >= MOST_CONTESTS:
            raise Refusal(f"A campaign has at most {MOST_CONTESTS} contests; remove one first.")
        _check_name_is_free(view, self.name)

    def apply(self, context: MoveContext[Any]) -> None:
        campaign = context.campaign
        campaign.contests_started += 1
        campaign.contests[f"c{campaign.contests_started}"] = Contest(self.name)
        context.emit(ContestStarted(self.name))


class ContestRenamed(ClericalEvent, frozen=True, tag="contest_renamed"):
    before: str
    after: str

    def words(self) -> str:
        return f"The contest “{self.before}” is now called “{self.after}”."


class RenameContest(Action, frozen=True, tag="rename_contest"):
    label = "Rename a contest"
    is_clerical = True
    contest: ContestId
    name: _Name

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return {"contests": contest_choices(view)}

    def check(self, view: View[Any], subject: str) -> None:
        if self.name == view.contests[self.contest].name:
            raise Refusal("That is its name already.")
        _check_name_is_free(view, self.name, apart_from=self.contest)

    def apply(self, context: MoveContext[Any]) -> None:
        contest = context.campaign.contests[self.contest]
        context.emit(ContestRenamed(contest.name, self.name))
        contest.name = self.name


class ContestRemoved(ClericalEvent, frozen=True, tag="contest_removed"):
    contest: str

    def words(self) -> str:
        return f"The gamesmaster removed the contest “{self.contest}”."


class RemoveContest(Action, frozen=True, tag="remove_contest"):
    """Removes a contest for good, with its points, claims and photos."""

    label = "Remove a contest"
    warning = "Remove this contest for good, with all its points, claims and photos?"
    is_clerical = True
    contest: ContestId

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return {"contests": contest_choices(view)}

    def apply(self, context: MoveContext[Any]) -> None:
        contest = context.campaign.contests.pop(self.contest)
        for number in range(1, contest.entries_made + 1):
            context.record(CONTEST_ENTRY, self.contest, number, None)
        context.emit(ContestRemoved(contest.name))


class PointsGiven(ClericalEvent, frozen=True, tag="points_given"):
    contest: str
    players: tuple[Player, ...]
    points: int
    reason: str
    # The one among them whom the giver plays.
    own_player: Player | None = None

    def words(self) -> str:
        gift = gift_in_words(self.players, self.points, POINTS)
        return f"In {self.contest}, the gamesmaster {gift}: “{self.reason}”{own_share_in_words(self.own_player)}"


class GivePoints(Action, frozen=True, tag="give_points"):
    """Gives `points` in a contest to each player in `to`, or takes them. A side means its players."""

    label = "Give points"
    is_clerical = True
    contest: ContestId
    to: Recipients
    points: Points
    reason: Reason
    how: GiveOrTake = "give"

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return {"contests": contest_choices(view), "recipients": recipient_choices(view)}

    def check(self, view: View[Any], subject: str) -> None:
        check_room(view.contests[self.contest], len(players_among(self.to, view.sides, view.present)))

    def apply(self, context: MoveContext[Any]) -> None:
        players = players_among(self.to, context.game.sides, context.campaign.present)
        points = self.points if self.how == "give" else -self.points
        for player in players:
            add_entry(context, self.contest, ContestEntry(player, points, self.reason, context.now))
        own_player = context.player if context.player_id in players else None
        name = context.campaign.contests[self.contest].name
        context.emit(PointsGiven(name, context.people(players), points, self.reason, own_player))
