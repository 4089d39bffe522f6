"""A battle report on its way from being filed to being final (CO-1), and the state that holds those."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from msgspec import Struct, field

from warroom.engine.results import Acceptance, Result
from warroom.engine.state import Game

# What a ruleset's players report, and the result that it comes to.
R = TypeVar("R")
V = TypeVar("V", bound=Result)


class Battle(Struct):
    """A game on the table. A ruleset adds who fights it, and for what."""

    # The subject of its tasks.
    id: str

    @property
    def players(self) -> tuple[str, ...]:
        """The seats that report it and confirm it."""
        raise NotImplementedError


class Duel(Battle):
    """A battle of one player against another, each of whom may have an ally beside them (CO-7)."""

    paired: tuple[str, str] = field(name="sides")
    # By either of those, the ally who fights beside them.
    partners: dict[str, str] = {}

    @property
    def teams(self) -> tuple[tuple[str, ...], ...]:
        partners = self.partners
        return tuple((player, partners[player]) if player in partners else (player,) for player in self.paired)

    @property
    def players(self) -> tuple[str, ...]:
        first, second = self.teams
        return first + second

    def team_of(self, player: str) -> tuple[str, ...]:
        first, second = self.teams
        return first if player in first else second

    def opponents(self, player: str) -> tuple[str, ...]:
        first, second = self.teams
        return second if player in first else first


class BattleForGround(Battle, omit_defaults=True):
    """A battle whose players say whether they can play, since somebody gives ground if it is never played (CO-2).

    A subclass takes its own fields by keyword.
    """

    # By player, once they have said.
    readiness: dict[str, bool] = {}
    is_out_of_time: bool = False


class Report(Struct, Generic[R, V], frozen=True, omit_defaults=True):
    UNVERIFIED: ClassVar[tuple[str, ...]] = ("result", "old_headline")

    # None once the gamesmaster has ruled that the battle was never played.
    report: R | None
    # What it came to when it was filed.
    result: V | None = None
    reporter: str = ""
    # Stored format 1 kept the result only in words.
    old_headline: str = field(name="headline", default="")

    @property
    def headline(self) -> str:
        return self.result.words() if self.result else self.old_headline


class Filing(Report[R, V], frozen=True):
    UNVERIFIED: ClassVar[tuple[str, ...]] = (*Report.UNVERIFIED, "previous", "confirmer")

    at: int = 0
    # Counts corrections, so that nobody confirms a report that has changed since they read it.
    revision: int = 0
    awaited: tuple[str, ...] = ()
    disputer: str = ""
    note: str = ""
    # How it became final, once it has, and who gave the last confirmation.
    how: Acceptance | Literal[""] = ""
    confirmer: str = ""
    # The seats that may read of it, if it is secret.
    audience: tuple[str, ...] = ()
    # Every seat in the battle.
    players: tuple[str, ...] = field(name="sides", default=())
    # The report that this one corrects, to show what changed.
    previous: Report[R, V] | None = None

    @property
    def is_final(self) -> bool:
        return bool(self.how)

    @property
    def stands(self) -> bool:
        """Whether the battle was played, and this is its final result."""
        return self.is_final and self.report is not None


class GameWithBattles(Game, Generic[R, V], kw_only=True):
    # By battle.
    filings: dict[str, Filing[R, V]] = {}

    def battle(self, battle_id: str) -> BattleForGround:
        """Finds a battle by the subject of its tasks. Only rules whose players say if they can play need this."""
        raise NotImplementedError

    def audience_of(self, battle_id: str) -> tuple[str, ...]:
        """Lists the seats that may know of a battle, if it is secret."""
        return ()


class ViewWithBattles(Protocol):
    """What a ruleset's view must hold for the cards of reports."""

    @property
    def filings(self) -> Mapping[str, Filing[object, Result]]: ...


_ACCEPTANCES_IN_FORMAT_1 = {
    "": "",
    "unanswered, so accepted": "unanswered",
    "accepted by the gamesmaster": "upheld",
    "settled by the gamesmaster": "entered",
    "undisputed at the end, so accepted": "at_the_end",
    "never played": "never_played",
}


def upgrade_filings(game: dict[str, Any]) -> None:
    """Upgrades a game of format 1, which said in words how a report became final."""
    for filing in game.get("filings", {}).values():
        filing["how"] = _ACCEPTANCES_IN_FORMAT_1.get(filing.get("how", ""), "confirmed")
