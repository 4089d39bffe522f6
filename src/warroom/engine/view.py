"""What one seat may know. Pages, JSON, bots and refusals are made from this and nothing else."""

import hashlib
from collections.abc import Iterable
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from warroom.engine.contests import Contest
from warroom.engine.currency import Currency
from warroom.engine.dice import Die
from warroom.engine.sides import Side, Sides
from warroom.engine.state import (
    Announcement,
    Calendar,
    Note,
    Outcome,
    People,
    Player,
    Settings,
    Status,
)
from warroom.engine.tasks import Task, Wait, bare
from warroom.engine.text import listed

V = TypeVar("V", covariant=True)


class Viewer(Struct, frozen=True):
    player: str | None
    sees_all: bool
    # May know the gamesmaster's own secrets, which a player who is second gamesmaster may not.
    is_gamesmaster: bool
    # The players whose secrets it shares: its own player, and their allies (CO-7).
    confidants: tuple[str, ...] = ()

    def knows_secrets_of(self, player: str) -> bool:
        return self.sees_all or player in self.confidants


class View(Struct, Generic[V], frozen=True, kw_only=True):
    name: str
    status: Status
    is_archived: bool
    turn: int
    phase: str
    chapter: int
    seat: str
    me: str | None
    is_gamesmaster: bool
    sees_all: bool
    gamesmaster_plays: str | None
    sides: Sides
    # As the viewer's.
    confidants: tuple[str, ...]
    # Everyone who has had a seat, those who have left included.
    players: dict[str, Player]
    gone: tuple[str, ...]
    # Those who are still in the running.
    contenders: tuple[str, ...]
    people: People
    # Each player's proxy, with any governor that this seat may know of.
    proxies: dict[str, str]
    calendar: Calendar
    steps: tuple[str, ...]
    main_steps: tuple[str, ...]
    uses_real_dice: bool
    dice_wanted: tuple[Die, ...]
    # The label of the action that this seat may take back.
    undoable: str
    # Empty until the end, since games may be secret.
    games_played: dict[str, int]
    awardable: dict[str, Currency]
    awarded: dict[str, int]
    stories: dict[int, str]
    stories_told: int
    contests: dict[str, Contest]
    friendlies: dict[int, tuple[str, ...]]
    # Those of the viewer's side, oldest first. A gamesmaster who does not play has every side's.
    notes: tuple[Note, ...]
    settings: Settings
    ends_at: int | None
    seed_hash: str
    announcement: Announcement | None
    outcome: Outcome | None
    log_length: int
    tasks: tuple[Task, ...]
    waiting: tuple[Wait, ...]
    game: V

    @property
    def waits_for_dice(self) -> bool:
        """Whether real dice hold up all of play."""
        return any(wait.kind == "dice" and not wait.subject for wait in self.waiting)

    def knows_secrets_of(self, player: str) -> bool:
        return self.sees_all or player in self.confidants

    def task(self, task_id: str) -> Task | None:
        wanted = bare(task_id)
        return next((task for task in self.tasks if bare(task.id) == wanted), None)

    @property
    def asked(self) -> list[Task]:
        """The tasks that make it this seat's move."""
        return [task for task in self.tasks if task.asks]

    @property
    def present(self) -> dict[str, Player]:
        return {id: player for id, player in self.players.items() if id not in self.gone}

    @property
    def may_have_sides(self) -> bool:
        """Whether the campaign has sides, or can still be given some."""
        return bool(self.sides) or self.status == "setup"

    @property
    def my_side(self) -> Side | None:
        return self.sides.of(self.me) if self.me else None

    def present_by_side(self) -> list[tuple[Side | None, list[Player]]]:
        """Groups those who are still here by side. Any who have none come last, under None."""
        groups: dict[Side | None, list[Player]] = {side: [] for side in self.sides.named}
        for player in self.present.values():
            groups.setdefault(self.sides.of(player.id), []).append(player)
        return list(groups.items())

    @property
    def is_open_to_join(self) -> bool:
        is_open = not self.people.is_lobby_closed if self.status == "setup" else self.people.takes_latecomers
        return is_open and not self.outcome and not self.is_archived

    @property
    def deadline(self) -> int | None:
        """The next deadline that this seat must meet or, if it is not awaited, the next of all."""
        mine = {task.id for task in self.tasks}
        waits = [wait for wait in self.waiting if wait.task in mine] or self.waiting
        return min((wait.due for wait in waits if wait.due), default=None)

    def names(self, seats: Iterable[str]) -> str:
        return listed(self.players.get(seat, "the gamesmaster") for seat in seats)

    def fingerprint(self) -> str:
        """Gives a hash that changes exactly when something that this seat can see does."""
        return hashlib.sha256(_ENCODER.encode(self)).hexdigest()[:24]


_ENCODER = msgspec.msgpack.Encoder(enc_hook=lambda action: action.tag())
