"""What happens before the first turn: the map, the homes and deployment."""

from typing import Literal

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import count, listed, quoted
from warroom.rulesets.hex_conquest.rules.map_warnings import MapWarning
from warroom.rulesets.hex_conquest.rules.units import Troops


class MapDrawn(Event, frozen=True, tag="hex.map_drawn"):
    rule = "HX-1"
    shape: Literal["hex", "square"]
    columns: int
    rows: int
    objectives: int
    warnings: tuple[MapWarning, ...]

    def words(self) -> str:
        cells = "hexes" if self.shape == "hex" else "squares"
        objectives = count(self.objectives, "objective") if self.objectives else "objectives yet to be rolled"
        summary = f"The map is {self.columns} by {self.rows} {cells}, with {objectives}."
        return f"{summary} {self.warning()}".strip()

    def warning(self) -> str:
        return " ".join(map(str, self.warnings))


class ObjectivesRolled(Event, frozen=True, tag="hex.objectives_rolled"):
    rule = "HX-3"
    wanted: int
    placed: int

    def words(self) -> str:
        shortfall = f", but the map has room for only {self.placed}" if self.placed < self.wanted else ""
        return f"The dice call for {count(self.wanted, 'objective')}{shortfall}."


class SameHomeRolled(Event, frozen=True, tag="hex.same_home_rolled"):
    rule = "HX-4"
    players: tuple[Player, ...]

    def words(self) -> str:
        return f"{listed(self.players)} rolled the same home, and roll off."


class HomeSettled(Event, frozen=True, tag="hex.home_settled"):
    rule = "HX-4"
    player: Player
    place: str

    def words(self) -> str:
        return f"The home of {self.player} is {self.place}."


class GateAssigned(Event, frozen=True, tag="hex.gate_assigned"):
    rule = "HX-28"
    player: Player
    sector: str

    def words(self) -> str:
        return f"{self.player} controls the gate at {self.sector}, and may deploy there."


class GateLeftUnassigned(Event, frozen=True, tag="hex.gate_left_unassigned"):
    rule = "HX-28"
    # As the map gives it.
    controller_name: str
    sector: str

    def words(self) -> str:
        return f"The gate at {self.sector} is for {quoted(self.controller_name)}, who is not playing."


class DeploymentPlanned(Event, frozen=True, tag="hex.deployment_planned"):
    """A player's private receipt."""

    rule = "HX-5"
    player: Player
    # The sector of each lot, in order.
    sectors: tuple[str, ...]
    units_left_out: int

    def words(self) -> str:
        clauses = []
        if self.sectors:
            clauses.append(f"{count(len(self.sectors), 'lot')}, from {self.sectors[0]}")
        if self.units_left_out:
            clauses.append(f"{count(self.units_left_out, 'unit')} as near home as there is room")
        return f"{self.player} will deploy {', and '.join(clauses)}."


class DeploymentOrderRolled(Event, frozen=True, tag="hex.deployment_order_rolled"):
    rule = "HX-5"
    order: tuple[Player, ...]

    def words(self) -> str:
        return f"The plans are laid a sector at a time, in this order: {listed(self.order)}."


class DeploymentBlocked(Event, frozen=True, tag="hex.deployment_blocked"):
    rule = "HX-5"
    player: Player
    sectors: tuple[str, ...]

    def words(self) -> str:
        return f"{self.player} was blocked at {listed(self.sectors)}, and places those units again."


class ArmyDeployed(Event, frozen=True, tag="hex.army_deployed"):
    rule = "HX-5"
    player: Player
    sectors: int
    off_the_map: Troops

    def words(self) -> str:
        deployed = f"{self.player} has deployed in {count(self.sectors, 'sector')}."
        if not self.off_the_map.units:
            return deployed
        verb = "waits" if self.off_the_map.units == 1 else "wait"
        return f"{deployed} There is no room for {self.off_the_map}, which {verb} off the map."
