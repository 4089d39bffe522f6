"""What happens before a player's first turn: the map, their faction and their home."""

from msgspec import Struct

from warroom.engine.events import Event
from warroom.engine.sides import Side
from warroom.engine.state import Player
from warroom.engine.text import count, listed


def too_few_homes(homes: int, players: int) -> str:
    """Warns that a map has too few home sectors, or gives "" if it has enough."""
    if homes >= players:
        return ""
    return f"Too few starts: {count(homes, 'home sector')}, for {count(players, 'player')}."


class MapDrawn(Event, frozen=True, tag="sector.map_drawn"):
    rule = "AR-1"
    systems: int
    homes: int
    depots: int
    players: int

    def words(self) -> str:
        contents = [count(self.systems, "system"), count(self.homes, "home sector"), count(self.depots, "depot")]
        return f"The map has {listed(contents)}. {self.warning()}".strip()

    def warning(self) -> str:
        return too_few_homes(self.homes, self.players)


class FactionChosen(Event, frozen=True, tag="sector.faction_chosen"):
    rule = "AR-2"
    player: Player
    faction: str

    def words(self) -> str:
        return f"{self.player} takes command for {self.faction}."


class StartedUnready(Event, frozen=True, tag="sector.started_unready"):
    rule = "CO-2"
    player: Player

    def words(self) -> str:
        return f"{self.player} begins with the armada that they have bought so far."


class PickingOrderRolled(Event, frozen=True, tag="sector.picking_order_rolled"):
    rule = "AR-2"
    order: tuple[Player, ...]

    def words(self) -> str:
        return f"Homes and wanted characters go in this order: {listed(self.order)}."


class HomesDealt(Event, frozen=True, tag="sector.homes_dealt"):
    rule = "AR-27"
    side: Side
    sectors: tuple[str, ...]

    def words(self) -> str:
        return f"The homes open to {self.side}: {listed(self.sectors)}."


class ExtraCreditsGiven(Event, frozen=True, tag="sector.extra_credits_given"):
    rule = "AR-27"
    is_loud = True
    players: tuple[Player, ...]
    # For each of them.
    credits: int

    def words(self) -> str:
        gets = "gets" if len(self.players) == 1 else "each get"
        return f"For being on a smaller side, {listed(self.players)} {gets} {count(self.credits, 'credit')} more."


class CharactersHandedBack(Event, frozen=True, tag="sector.characters_handed_back"):
    rule = "AR-10"
    is_loud = True
    player: Player
    characters: tuple[str, ...]
    refund: int

    def words(self) -> str:
        return f"{self.player} is too late for {listed(self.characters)}, and keeps {count(self.refund, 'credit')}."


class HomeSettled(Event, frozen=True, tag="sector.home_settled"):
    rule = "AR-2"
    player: Player
    # Empty if the capital is in no sector.
    sector: str
    capital: str

    def words(self) -> str:
        return f"{self.player} settles in {self.sector or 'open space'}, with {self.capital} as capital."


class FleetAt(Struct, frozen=True):
    fleet: str
    system: str

    def __str__(self) -> str:
        return f"{self.fleet} at {self.system}"


class FleetsPlaced(Event, frozen=True, tag="sector.fleets_placed"):
    rule = "AR-3"
    player: Player
    fleets: tuple[FleetAt, ...]

    def words(self) -> str:
        return f"{self.player} places {listed(self.fleets)}."
