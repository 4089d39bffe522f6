"""What players do in the reinforcement phase besides moving: merging, moving home, and advancements."""

from msgspec import Struct

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import count, signed
from warroom.rulesets.hex_conquest.rules.units import UnitName


class UnitsMerged(Event, frozen=True, tag="hex.units_merged"):
    rule = "HX-18"
    player: Player
    unit: UnitName
    into: UnitName
    models: int
    points: int

    def words(self) -> str:
        size = f"{count(self.models, 'model')}, {count(self.points, 'point')}"
        return f"{self.player} merges {self.unit} into {self.into}: {size}."


class HomeMoved(Event, frozen=True, tag="hex.home_moved"):
    rule = "HX-19"
    player: Player
    place: str

    def words(self) -> str:
        return f"{self.player} moves their home to {self.place}."


class Gain(Struct, frozen=True):
    """What an advancement gives: its player's own note, and a change of points."""

    note: str
    points: int

    def __str__(self) -> str:
        if not self.points:
            return f"“{self.note}”"
        noun = "point" if abs(self.points) == 1 else "points"
        return f"“{self.note}” ({signed(self.points)} {noun})"


class AdvancementClaimed(Event, frozen=True, tag="hex.advancement_claimed"):
    rule = "HX-22"
    player: Player
    unit: UnitName
    gain: Gain
    opponent: Player

    def words(self) -> str:
        return f"{self.player} claims {self.gain} for {self.unit}, if {self.opponent} confirms."


class AdvancementGained(Event, frozen=True, tag="hex.advancement_gained"):
    rule = "HX-22"
    player: Player
    unit: UnitName
    gain: Gain

    def words(self) -> str:
        return f"{self.player}: {self.unit} gains {self.gain}."


class AdvancementDenied(Event, frozen=True, tag="hex.advancement_denied"):
    rule = "HX-22"
    player: Player
    gain: Gain
    opponent: Player

    def words(self) -> str:
        return f"{self.opponent} does not confirm {self.gain} for {self.player}."


class AdvancementLapsed(Event, frozen=True, tag="hex.advancement_lapsed"):
    rule = "HX-22"
    player: Player
    unit_number: str

    def words(self) -> str:
        return f"{self.player}: unit #{self.unit_number} has merged into another, so its advancement lapses."
