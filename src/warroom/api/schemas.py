"""The JSON that goes in and out. The OpenAPI document is made from these."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct, convert, field

from warroom.club.coming_up import Occasion
from warroom.club.game_values import Difference
from warroom.engine.contests import ContestEntry
from warroom.engine.dice import Die, Roll
from warroom.engine.log import Line, StruckBy
from warroom.engine.side_standings import rank_sides
from warroom.engine.sides import Badge, Colours
from warroom.engine.standings import Standing
from warroom.engine.state import Calendar, Note, Outcome, People, Player, Status
from warroom.engine.tasks import Wait
from warroom.engine.view import View
from warroom.engine.working import Working
from warroom.history.conflicts import Conflict
from warroom.lab.findings import Report
from warroom.storage.hosting import Hosted


class Problem(Struct):
    error: str
    rule: str = ""


class SeatView(Struct):
    me: str | None
    is_gamesmaster: bool
    sees_all: bool
    players: dict[str, Player]
    gone: tuple[str, ...]
    is_archived: bool
    people: People
    calendar: Calendar
    chapter: int
    undoable: str
    dice_wanted: tuple[Die, ...]
    waiting: tuple[Wait, ...]
    deadline: int | None
    ends_at: int | None
    seed_hash: str
    outcome: Outcome | None
    log_length: int
    # Those that your side has left for each other, oldest first.
    notes: tuple[Note, ...]
    game: Any


class Ranked(Struct):
    player: str
    name: str
    place: int
    score: int
    figures: tuple[Working, ...]

    @classmethod
    def of(cls, standing: Standing, player: Player) -> "Ranked":
        return cls(player.id, player.name, standing.place, standing.score, standing.figures)


class RankedSide(Struct):
    id: str
    name: str
    colours: Colours
    badge: Badge
    members: tuple[str, ...]
    # Those who will be members once they are let in.
    expected: tuple[str, ...]
    # These are left empty while none of its players is in the standings.
    place: int | None = None
    score: int | None = None
    figures: tuple[Working, ...] = ()
    # The sides differ in size, so each figure is its members' mean, rounded up.
    is_mean: bool = False

    @classmethod
    def table(cls, view: View[Any], standings: Sequence[Standing]) -> "list[RankedSide]":
        """Lists every side, the best first."""
        rows = {row.side: (row.place, row.score, row.figures, row.is_mean) for row in rank_sides(view, standings)}
        return [
            cls(side.id, side.name, side.colours, side.badge, side.members, side.expected, *rows.get(side, ()))
            for side in dict.fromkeys((*rows, *view.sides.named))
        ]


class Contest(Struct):
    id: str
    name: str
    standings: list[Ranked]
    # By id, newest first.
    entries: dict[str, ContestEntry]


class Contests(Struct):
    contests: list[Contest]


class Position(Struct):
    id: str
    name: str
    ruleset: str
    status: Status
    turn: int
    phase: str
    ended: bool
    view: SeatView
    standings: list[Ranked]
    sides: list[RankedSide]


class Offer(Struct):
    type: str
    label: str
    sealed: bool
    schema: dict[str, Any]


class Prompt(Struct):
    task: str
    title: str
    subject: str
    waits: bool
    # It waits, or asks for an answer that holds nobody up.
    your_move: bool
    actions: list[Offer]
    default: Any
    # The real dice that it asks for, if any.
    dice: tuple[Die, ...]


class Prompts(Struct):
    prompts: list[Prompt]
    powers: list[Offer]
    # What the power `add_to_force` takes as its `addition`, for a seat that has it.
    additions: list[Offer]


class Entry(Struct):
    text: str
    turn: int
    at: int
    rule: str = ""
    workings: tuple[Working, ...] = ()
    private: bool = False
    # The event that `text` is worded from. A line of stored format 1 has none.
    event_type: str | None = field(name="type", default=None)
    facts: dict[str, Any] = {}
    # A correction put it into the past.
    corrected: bool = False

    @classmethod
    def of(cls, line: Line) -> "Entry":
        return convert(line, cls, from_attributes=True)


class NumberedEntry(Entry, kw_only=True):
    number: int
    # The kind of correction that took it back, if it no longer counts.
    struck: StruckBy | None


class Changes(Struct):
    """What one amendment or rewind changed for a player."""

    correction: Entry
    gone: list[Entry]
    instead: list[Entry]
    more: int
    tasks: list[str]
    ran_into_debt: bool


class ChangesAndDebts(Struct):
    changes: list[Changes]
    debts: list[str]


class Log(Struct):
    entries: list[NumberedEntry]
    next: int | None


class Acting(Struct, forbid_unknown_fields=True):
    action: dict[str, Any]
    task: str | None = None


class Review(Struct):
    differences: list[Difference]
    conflicts: list[Conflict]
    unwritten: list[Entry]
    written: list[Entry]


class Acted(Struct):
    saved: bool
    entries: list[Entry]
    # Of the new link, if the action made one.
    token: str | None = None
    # In the preview of an amendment or a rewind.
    review: Review | None = None
    # In the preview of `end`, unless they hang on secrets.
    standings: list[Ranked] | None = None
    # In the preview of `set_meetings`.
    coming_up: list[Occasion] | None = None
    sides: list[RankedSide] | None = None


class Founding(Struct, forbid_unknown_fields=True):
    name: str
    ruleset: str
    play_as: str = ""
    settings: dict[str, Any] = {}
    # About how many will play.
    players: int | None = None
    # The names of the sides, which players may then pick from.
    sides: list[str] = []
    # The fields of `set_meetings`.
    meetings: dict[str, Any] | None = None


class ClubCalendar(Struct):
    # Null if the club has not said when it meets.
    in_words: str | None
    coming_up: list[Occasion]
    # Before the start, what each player is signing up for, if the lab has measured these rules.
    commitment: str | None


class Joining(Struct, forbid_unknown_fields=True):
    name: str
    faction: str = ""


class Seated(Struct):
    id: str
    token: str
    link: str


class Invitation(Struct):
    code: str
    link: str
    # The first is a token that can only watch.
    spectator_code: str
    spectator_link: str


class JournalEntry(Struct):
    number: int
    seat: str
    by: str
    task: str | None
    action: Any
    at: int
    rolls: list[Roll]
    lines: list[Entry]


class Journal(Struct):
    entries: list[JournalEntry]
    next: int | None


class Value(Struct):
    path: tuple[str, ...]
    name: str
    shown: str
    has_parts: bool


class Address(Struct, forbid_unknown_fields=True):
    address: str


class Channel(Struct):
    service: str
    failures: int
    # The service says that there is no such address, so nothing more is sent to it.
    gone: bool


class RulesetInfo(Struct):
    key: str
    title: str
    blurb: str
    settings: dict[str, Any]
    presets: dict[str, dict[str, Any]]


class LabRun(Struct):
    id: str
    link: str
    over: bool
    problem: str
    # So far.
    report: Report | None


class Scores(Struct):
    turns: dict[int, dict[str, int]]


class Record(Struct):
    number: int
    data: Any


class Records(Struct):
    records: list[Record]


class HostActing(Struct, forbid_unknown_fields=True):
    type: Literal["archive", "unarchive", "relink_gamesmaster"]


class HostActed(Struct):
    campaign: Hosted
    # The gamesmaster's new one.
    token: str | None
