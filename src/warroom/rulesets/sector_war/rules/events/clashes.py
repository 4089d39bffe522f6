"""How it is decided who fights whom in a system, and in what order."""

from typing import Literal

from msgspec import Struct

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import listed


class Matchup(Struct, frozen=True):
    """The two parties to a battle."""

    first: tuple[Player, ...]
    second: tuple[Player, ...]

    def __str__(self) -> str:
        return f"{listed(self.first)} v {listed(self.second)}"


class FleetsMet(Event, frozen=True, tag="sector.fleets_met"):
    rule = "AR-15"
    is_loud = True
    players: tuple[Player, ...]
    system: str

    def words(self) -> str:
        return f"{listed(self.players)} meet at {self.system}."


class FleetsStoodOff(Event, frozen=True, tag="sector.fleets_stood_off"):
    """Enemies met, but were needed in other battles."""

    rule = "AR-28"
    players: tuple[Player, ...]
    system: str
    outmatched: tuple[Player, ...] = ()

    def words(self) -> str:
        met = f"{listed(self.players)} meet at {self.system}, but nobody fights twice in a turn."
        if not self.outmatched:
            return f"{met} Their fleets stand off."
        return f"{met} Outmatched, {listed(self.outmatched)} must give way."


class SkirmishesArranged(Event, frozen=True, tag="sector.skirmishes_arranged"):
    rule = "AR-28"
    is_loud = True
    skirmishes: tuple[Matchup, ...]

    def words(self) -> str:
        return f"To fight a skirmish: {'; '.join(map(str, self.skirmishes))}."


class PactOffered(Event, frozen=True, tag="sector.pact_offered"):
    rule = "AR-20"
    minor: Player
    major: Player
    system: str

    def words(self) -> str:
        return f"{self.minor} offers to join {self.major} at {self.system}."


class PactMade(Event, frozen=True, tag="sector.pact_made"):
    rule = "AR-20"
    minor: Player
    major: Player
    system: str

    def words(self) -> str:
        return f"{self.major} and {self.minor} are one side at {self.system}."


class PactDeclined(Event, frozen=True, tag="sector.pact_declined"):
    rule = "AR-20"
    player: Player
    system: str

    def words(self) -> str:
        return f"{self.player} makes no pact at {self.system}."


class OrderBidSealed(Event, frozen=True, tag="sector.order_bid_sealed"):
    """A player's own receipt for their sealed bid."""

    rule = "AR-19"
    player: Player
    system: str
    against: Player
    place: Literal["first", "last"]
    cp: int

    def words(self) -> str:
        return f"{self.player} bids {self.cp} CP to fight {self.against} {self.place} at {self.system}."


class NoOrderBidSealed(Event, frozen=True, tag="sector.no_order_bid_sealed"):
    """A player's own receipt for bidding nothing."""

    rule = "AR-19"
    player: Player
    system: str

    def words(self) -> str:
        return f"{self.player} bids nothing at {self.system}."


class BattlesOrdered(Event, frozen=True, tag="sector.battles_ordered"):
    rule = "AR-19"
    system: str
    battles: tuple[Matchup, ...]

    def words(self) -> str:
        return f"The order of battles at {self.system}: {'; '.join(map(str, self.battles))}."


class BattleLapsed(Event, frozen=True, tag="sector.battle_lapsed"):
    rule = "AR-19"
    battle: Matchup
    system: str

    def words(self) -> str:
        return f"{self.battle} lapses, since a side has left."


class LaterBattlesCalledOff(Event, frozen=True, tag="sector.later_battles_called_off"):
    """The campaign ended before their turn came."""

    rule = "CO-5"
    system: str

    def words(self) -> str:
        return f"The battles still to come at {self.system} are off."
