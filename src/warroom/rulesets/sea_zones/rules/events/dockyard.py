"""Fleets are kept up between Encounters."""

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import listed, signed


class ModelsBought(Event, frozen=True, tag="sea_zones.models_bought"):
    rule = "SZ-2"
    player: Player
    models: tuple[str, ...]
    rp: int

    def words(self) -> str:
        return f"{self.player} bought {listed(self.models)} for {self.rp:,} RP."


class ModelRefitted(Event, frozen=True, tag="sea_zones.model_refitted"):
    rule = "SZ-3"
    player: Player
    model: str
    was_lost: bool
    rp: int

    def words(self) -> str:
        verb = "replaced" if self.was_lost else "refitted"
        return f"{self.player} {verb} {self.model} for {self.rp:,} RP."


class ModelWrittenOff(Event, frozen=True, tag="sea_zones.model_written_off"):
    rule = "SZ-3"
    player: Player
    model: str

    def words(self) -> str:
        return f"{self.player} wrote off {self.model}."


class ReliefGiven(Event, frozen=True, tag="sea_zones.relief_given"):
    rule = "SZ-3"
    player: Player
    rp: int

    def words(self) -> str:
        return f"{self.player} has little left, and gets {signed(self.rp)} RP from home."


class PrizeSold(Event, frozen=True, tag="sea_zones.prize_sold"):
    rule = "SZ-4"
    player: Player
    prize: str
    rp: int

    def words(self) -> str:
        return f"{self.player} sold the prize {self.prize} for {self.rp:,} RP."


class PrizeKept(Event, frozen=True, tag="sea_zones.prize_kept"):
    rule = "SZ-4"
    player: Player
    prize: str
    rp: int

    def words(self) -> str:
        return f"{self.player} kept the prize {self.prize} for {self.rp:,} RP."


class XPConverted(Event, frozen=True, tag="sea_zones.xp_converted"):
    rule = "SZ-2"
    player: Player
    xp: int
    rp: int

    def words(self) -> str:
        return f"{self.player} converted {self.xp} XP into {self.rp:,} RP."


class XPGiven(Event, frozen=True, tag="sea_zones.xp_given"):
    rule = "SZ-5"
    giver: Player
    receiver: Player
    xp: int
    note: str

    def words(self) -> str:
        return f"{self.giver} gave {self.receiver} {self.xp} XP: “{self.note}”"
