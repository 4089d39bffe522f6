"""What may be found amiss with a map that can still be played on. The log stores these, by their tags."""

from msgspec import Struct

from warroom.engine.text import count, listed

# How many places a warning lists.
_MOST_NAMED = 5


class TooFewHomes(Struct, frozen=True, tag="too_few_homes"):
    homes: int
    needed: int

    def __str__(self) -> str:
        return f"Too few starts: room for {count(self.homes, 'home')}, and {self.needed} are needed."


class TooLittleRoom(Struct, frozen=True, tag="too_little_room"):
    points: int
    players: int

    def __str__(self) -> str:
        return f"The map holds {count(self.points, 'point')}, which is less than {count(self.players, 'full pool')}."


class CutOffSectors(Struct, frozen=True, tag="cut_off_sectors"):
    sectors: int
    # One sector of each group that is cut off.
    examples: tuple[str, ...]

    def __str__(self) -> str:
        places = list(self.examples[:_MOST_NAMED])
        if len(self.examples) > _MOST_NAMED:
            places.append("elsewhere")
        return f"{count(self.sectors, 'sector is', 'sectors are')} cut off from the rest, at {listed(places)}."


class OnlySmallSectors(Struct, frozen=True, tag="only_small_sectors"):
    most_points: int

    def __str__(self) -> str:
        return f"No sector holds more than {count(self.most_points, 'point')}, so a larger unit cannot deploy."


class GateOnObjective(Struct, frozen=True, tag="gate_on_objective"):
    sector: str

    def __str__(self) -> str:
        return f"The gate at {self.sector} is an objective, so its first controller cannot deploy there."


class LoneGate(Struct, frozen=True, tag="lone_gate"):
    def __str__(self) -> str:
        return "A gate needs another to lead to."


class CloseObjectives(Struct, frozen=True, tag="close_objectives"):
    sectors: tuple[str, str]
    least_apart: int

    def __str__(self) -> str:
        return f"The objectives at {listed(self.sectors)} are under {self.least_apart} apart."


MapWarning = (
    TooFewHomes | TooLittleRoom | CutOffSectors | OnlySmallSectors | GateOnObjective | LoneGate | CloseObjectives
)
