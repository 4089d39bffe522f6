"""The result of a game on the table, in the one shape that sheets, honours and the chronicle read."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import listed

# How a report became final.
Acceptance = Literal["confirmed", "unanswered", "upheld", "entered", "at_the_end", "never_played"]


class Side(Struct, frozen=True, omit_defaults=True):
    players: tuple[Player, ...]
    # The points that it fielded, and what it scored in the game, where the rules count those.
    size: int | None = None
    score: int | None = None


class Result(Event, frozen=True, kw_only=True, tag="result"):
    """What a report comes to. A ruleset adds its own facts in a subclass, and words them as a clause."""

    # The turn that the battle belongs to, which may be before the one in which it was settled.
    turn: int
    place: str = ""
    sides: tuple[Side, ...]
    # Empty for a draw.
    winners: tuple[Player, ...] = ()

    @property
    def rule(self) -> str:
        return "CO-1"

    @property
    def versus(self) -> str:
        return " v ".join(listed(side.players) for side in self.sides)

    def words(self) -> str:
        if not self.winners:
            return "a draw"
        verb = "wins" if len(self.winners) == 1 else "win"
        return f"{listed(self.winners)} {verb}"


class Accepted(Struct, frozen=True, omit_defaults=True):
    how: Acceptance
    # Who gave the last confirmation.
    by: Player | None = None

    def __str__(self) -> str:
        if self.how == "confirmed":
            return f"confirmed by {self.by.plain_name}" if self.by else "confirmed"
        return _ACCEPTANCES[self.how]


_ACCEPTANCES = {
    "unanswered": "unanswered, so accepted",
    "upheld": "accepted by the gamesmaster",
    "entered": "settled by the gamesmaster",
    "at_the_end": "undisputed at the end, so accepted",
    "never_played": "never played",
}

R = TypeVar("R", bound=Result)


class BattleSettled(Event, Generic[R], frozen=True, tag="battle_settled"):
    """A game was played, and its result stands. Every ruleset emits this, or a subclass, once for each."""

    is_history = True
    # The subject of the battle's tasks.
    battle: str
    result: R
    # None if the ruleset has said already how the report became final.
    accepted: Accepted | None = None

    @property
    def rule(self) -> str:
        return self.result.rule

    @property
    def is_loud(self) -> bool:
        return self.result.is_loud

    def words(self) -> str:
        how = f" ({self.accepted})" if self.accepted else ""
        return f"{self.result.versus}: {self.result.words()}{how}."
