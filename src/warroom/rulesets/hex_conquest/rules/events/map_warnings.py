"""What may be found amiss with a map that can still be played on."""

from warroom.engine.events import Event
from warroom.engine.text import count, listed

# How many places a warning lists.
_MOST_NAMED = 5


class MapWarning(Event, frozen=True):
    rule = "HX-1"


class TooFewHomesFound(MapWarning, frozen=True, tag="hex.too_few_homes_found"):
    homes: int
    needed: int

    def words(self) -> str:
        return f"Too few starts: room for {count(self.homes, 'home')}, and {self.needed} are needed."


class TooLittleRoomFound(MapWarning, frozen=True, tag="hex.too_little_room_found"):
    points: int
    players: int

    def words(self) -> str:
        return f"The map holds {count(self.points, 'point')}, which is less than {count(self.players, 'full pool')}."


class CutOffSectorsFound(MapWarning, frozen=True, tag="hex.cut_off_sectors_found"):
    sectors: int
    # One sector of each group that is cut off.
    examples: tuple[str, ...]

    def words(self) -> str:
        places = list(self.examples[:_MOST_NAMED])
        if len(self.examples) > _MOST_NAMED:
            places.append("elsewhere")
        return f"{count(self.sectors, 'sector is', 'sectors are')} cut off from the rest, at {listed(places)}."


class OnlySmallSectorsFound(MapWarning, frozen=True, tag="hex.only_small_sectors_found"):
    most_points: int

    def words(self) -> str:
        return f"No sector holds more than {count(self.most_points, 'point')}, so a larger unit cannot deploy."


class GateOnObjectiveFound(MapWarning, frozen=True, tag="hex.gate_on_objective_found"):
    sector: str

    def words(self) -> str:
        return f"The gate at {self.sector} is an objective, so its first controller cannot deploy there."


class LoneGateFound(MapWarning, frozen=True, tag="hex.lone_gate_found"):
    def words(self) -> str:
        return "A gate needs another to lead to."


class CloseObjectivesFound(MapWarning, frozen=True, tag="hex.close_objectives_found"):
    sectors: tuple[str, str]
    least_apart: int

    def words(self) -> str:
        return f"The objectives at {listed(self.sectors)} are under {self.least_apart} apart."
