"""The JSON that goes in and out. The OpenAPI document is made from these."""

from typing import Any

from msgspec import Struct

from warroom.engine.standings import Standing
from warroom.engine.state import Outcome, Player, Status
from warroom.engine.tasks import Wait
from warroom.engine.working import Working


class Problem(Struct):
    error: str
    rule: str = ""


class SeatView(Struct):
    me: str | None
    is_gamesmaster: bool
    sees_all: bool
    players: dict[str, Player]
    waiting: tuple[Wait, ...]
    deadline: int | None
    ends_at: int | None
    seed_hash: str
    outcome: Outcome | None
    log_length: int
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
    actions: list[Offer]
    default: Any


class Prompts(Struct):
    prompts: list[Prompt]
    powers: list[Offer]


class Entry(Struct):
    text: str
    turn: int
    at: int
    rule: str = ""
    workings: tuple[Working, ...] = ()
    private: bool = False


class NumberedEntry(Entry, kw_only=True):
    number: int


class Log(Struct):
    entries: list[NumberedEntry]
    next: int | None


class Acting(Struct, forbid_unknown_fields=True):
    action: dict[str, Any]
    task: str | None = None


class Acted(Struct):
    saved: bool
    entries: list[Entry]
    # Of the new link, if the action made one.
    token: str | None = None


class Founding(Struct, forbid_unknown_fields=True):
    name: str
    ruleset: str
    play_as: str = ""
    settings: dict[str, Any] = {}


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


class RulesetInfo(Struct):
    key: str
    title: str
    blurb: str
    settings: dict[str, Any]


class Scores(Struct):
    turns: dict[int, dict[str, int]]


class Record(Struct):
    number: int
    data: Any


class Records(Struct):
    records: list[Record]
