"""Where fleets go, what they take, what depots yield, and who goes out of the war."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from warroom.engine.endings import Ending
from warroom.engine.events import Event
from warroom.engine.sides import Side
from warroom.engine.state import Player
from warroom.engine.text import count, listed


class FleetOrder(Struct, frozen=True, omit_defaults=True):
    fleet: str
    # The systems that it enters. With none, it blockades.
    path: tuple[str, ...] = ()

    def __str__(self) -> str:
        if not self.path:
            return f"{self.fleet} blockades"
        return f"{self.fleet} to {' then '.join(self.path)}"


def orders_in_words(orders: Iterable[FleetOrder]) -> str:
    return listed(orders) or "all fleets hold"


class OrdersGiven(Event, frozen=True, tag="sector.orders_given"):
    """A player's own receipt for their sealed orders."""

    rule = "AR-14"
    player: Player
    orders: tuple[FleetOrder, ...]

    def words(self) -> str:
        return f"{self.player}: {orders_in_words(self.orders)}."


class MovesRevealed(Event, frozen=True, tag="sector.moves_revealed"):
    rule = "AR-14"
    player: Player
    moves: tuple[FleetOrder, ...]

    def words(self) -> str:
        return f"Revealed for {self.player}: {orders_in_words(self.moves)}."


class SystemTaken(Event, frozen=True, tag="sector.system_taken"):
    rule = "AR-13"
    player: Player
    system: str
    is_depot: bool
    taken_from: Player | None = None

    def words(self) -> str:
        prize = f"the depot at {self.system}" if self.is_depot else self.system
        from_whom = f" from {self.taken_from}" if self.taken_from else ""
        return f"{self.player} takes {prize}{from_whom}."


class DepotsYielded(Event, frozen=True, tag="sector.depots_yielded"):
    rule = "AR-21"
    player: Player
    cp: int
    credits: int = 0
    made_repairs: bool = False

    def words(self) -> str:
        gains = [f"{self.cp} CP"]
        if self.credits:
            gains.append(count(self.credits, "credit"))
        if self.made_repairs:
            gains.append("repairs")
        return f"Depots give {self.player} {listed(gains)}."


class PlayerDefeated(Event, frozen=True, tag="sector.player_defeated"):
    rule = "AR-26"
    is_loud = True
    player: Player
    lost: Literal["depots", "capital"]

    def words(self) -> str:
        lost = "their capital" if self.lost == "capital" else "their last depot"
        return f"{self.player} has lost {lost}, and is out of the war."


class SideDefeated(Event, frozen=True, tag="sector.side_defeated"):
    rule = "AR-27"
    is_loud = True
    side: Side
    players: tuple[Player, ...]
    lost: Literal["depots", "capital"]

    def words(self) -> str:
        lost = "capital" if self.lost == "capital" else "depot"
        return f"Out of the war, with no {lost} left to {self.side}: {listed(self.players)}."


class SideConquered(Ending, frozen=True, tag="sector.side_conquered"):
    key = "conquest"
    rule = "AR-27"

    def words(self) -> str:
        return "Only one side is left."


class SectorConquered(Ending, frozen=True, tag="sector.conquered"):
    key = "conquest"
    rule = "AR-26"

    def words(self) -> str:
        return "Only one player is left."


class LastPlayersDefeated(Ending, frozen=True, tag="sector.last_players_defeated"):
    key = "conquest"
    rule = "AR-26"

    def words(self) -> str:
        return "The last players went out together."
