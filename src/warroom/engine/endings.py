"""The events that end a campaign."""

from typing import ClassVar, Generic, TypeVar

from warroom.engine.events import Event
from warroom.engine.sides import Side
from warroom.engine.state import Player
from warroom.engine.text import listed


class Ending(Event, frozen=True):
    """A reason for the campaign to end."""

    # The same for every reason that the lab and the API count as one way of ending.
    key: ClassVar[str]


class LastTurnPlayed(Ending, frozen=True, tag="last_turn_played"):
    key = "last_turn"
    turn: int
    rule_id: str

    @property
    def rule(self) -> str:
        return self.rule_id

    def words(self) -> str:
        return f"Turn {self.turn} was the last."


E = TypeVar("E", bound=Ending)


class CampaignEnded(Event, Generic[E], frozen=True, tag="campaign_ended"):
    is_loud = True
    reason: E
    winners: tuple[Player, ...]
    # The winners' sides, if there are any.
    sides: tuple[Side, ...] = ()

    @property
    def rule(self) -> str:
        return self.reason.rule

    def words(self) -> str:
        if not self.winners:
            return self.reason.words()
        if self.sides:
            shared = "Victory" if len(self.sides) == 1 else "A shared victory"
            return f"{self.reason.words()} {shared} for {listed(self.sides)}: {listed(self.winners)}."
        verb = "wins" if len(self.winners) == 1 else "share the victory"
        return f"{self.reason.words()} {listed(self.winners)} {verb}."
