"""Where beaten units go, and those that do not fit a sector."""

from msgspec import Struct

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import count, listed
from warroom.rulesets.hex_conquest.rules.units import Troops, UnitName


class UnitsRetreated(Event, frozen=True, tag="hex.units_retreated"):
    rule = "HX-15"
    player: Player
    troops: Troops
    place: str
    # The points by which the place is now over its capacity.
    excess: int

    def words(self) -> str:
        retreat = f"{self.player} retreats {self.troops} to {self.place}."
        if not self.excess:
            return retreat
        return f"{retreat} That is {count(self.excess, 'point')} too many, so some will spill out."


class UnitsCaptured(Event, frozen=True, tag="hex.units_captured"):
    rule = "HX-15"
    is_loud = True
    player: Player
    troops: Troops

    def words(self) -> str:
        verb = "is" if self.troops.units == 1 else "are"
        return f"{self.player} has nowhere to retreat to, and {self.troops} {verb} captured."


class UnitsStranded(Event, frozen=True, tag="hex.units_stranded"):
    """They could not go back after a game that was never played."""

    rule = "CO-2"
    player: Player
    troops: Troops

    def words(self) -> str:
        verb = "waits" if self.troops.units == 1 else "wait"
        return f"{self.player} has nowhere to go back to, so {self.troops} {verb} off the map."


class SpiltUnit(Struct, frozen=True):
    unit: UnitName
    # None if it waits off the map.
    place: str | None

    def __str__(self) -> str:
        return f"{self.unit} to {self.place}" if self.place else f"{self.unit} off the map"


class UnitsSpilt(Event, frozen=True, tag="hex.units_spilt"):
    rule = "HX-16"
    player: Player
    sector: str
    units: tuple[SpiltUnit, ...]

    def words(self) -> str:
        return f"{self.player} spills out of {self.sector}: {listed(self.units)}."
