"""Moves on the map, in the aggression and reinforcement phases. Those about queued moves are private."""

from typing import Literal

from msgspec import Struct

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import count, listed
from warroom.rulesets.hex_conquest.rules.obstacles import Obstacle
from warroom.rulesets.hex_conquest.rules.units import RESERVE, Troops

Way = Literal["march", "gate", "rail", "transport", "forced march"]
_WAYS = {
    "march": "",
    "gate": " through the gate",
    "rail": " by rail",
    "transport": " by transport",
    "forced march": " by forced march",
}


class Journey(Struct, frozen=True, omit_defaults=True):
    # A sector, or `RESERVE`.
    origin: str
    place: str

    def __str__(self) -> str:
        origin = "off the map" if self.origin == RESERVE else self.origin
        return f"from {origin} to {self.place}"


class SectorEntered(Event, frozen=True, tag="hex.sector_entered"):
    rule = "HX-8"
    player: Player
    troops: Troops
    origin: str
    place: str
    way: Way
    # If not, the units join others that claimed it this turn.
    is_claim: bool

    def words(self) -> str:
        verb = "claims" if self.is_claim else "joins"
        return f"{self.player} {verb} {self.place} with {self.troops} from {self.origin}{_WAYS[self.way]}."


class SectorAttacked(Event, frozen=True, tag="hex.sector_attacked"):
    rule = "HX-10"
    attacker: Player
    defender: Player
    troops: Troops
    origin: str
    place: str
    way: Way
    # If not, the units add to an attack that has begun.
    starts_battle: bool

    def words(self) -> str:
        verb = "attacks" if self.starts_battle else "adds to the attack on"
        force = f"{self.troops} from {self.origin}{_WAYS[self.way]}"
        return f"{self.attacker} {verb} {self.defender} at {self.place} with {force}."


class MoveQueued(Event, frozen=True, tag="hex.move_queued"):
    rule = "HX-7"
    player: Player
    troops: Troops
    place: str
    # Empty if it waits only for the player's own earlier move.
    behind: tuple[Player, ...]
    # What would stop it if it were made now.
    obstacle: Obstacle | None
    # The points by which the player's queued moves would overfill the sector.
    excess: int

    def words(self) -> str:
        ahead = listed(self.behind) or "an earlier move"
        return f"{self.player}: {self.troops} to {self.place}, queued behind {ahead}. {self._outlook()}"

    def _outlook(self) -> str:
        if self.obstacle:
            return f"As things stand it will fail. {self.obstacle}"
        if self.excess:
            shortfall = f"{count(self.excess, 'point')} short of room"
            return f"As things stand it will fail, since their other moves leave it {shortfall}."
        return "It attacks whoever is there by then."


class QueuedMoveCancelled(Event, frozen=True, tag="hex.queued_move_cancelled"):
    rule = "HX-7"
    player: Player

    def words(self) -> str:
        return f"{self.player} cancelled a move that was waiting."


class QueuedMoveFailed(Event, frozen=True, tag="hex.queued_move_failed"):
    player: Player
    units: int
    journey: Journey
    obstacle: Obstacle

    @property
    def rule(self) -> str:
        return self.obstacle.rule

    def words(self) -> str:
        return f"{self.player}: the move of {count(self.units, 'unit')} {self.journey} is off. {self.obstacle}"


class MovesReopened(Event, frozen=True, tag="hex.moves_reopened"):
    rule = "HX-7"
    player: Player

    def words(self) -> str:
        return f"{self.player} is not done after all."


class PairedForMarch(Event, frozen=True, tag="hex.paired_for_march"):
    rule = "HX-29"
    # The first has the first chance to attack.
    players: tuple[Player, ...]

    def words(self) -> str:
        return f"{listed(self.players)} have no battle yet, and are paired for a forced march."


class MarchOffered(Event, frozen=True, tag="hex.march_offered"):
    rule = "HX-29"
    player: Player
    foe: Player

    def words(self) -> str:
        return f"{self.player} is short of games, and may make a forced march on {self.foe}."


class MarchDeclined(Event, frozen=True, tag="hex.march_declined"):
    rule = "HX-29"
    player: Player

    def words(self) -> str:
        return f"{self.player} makes no forced march."


class UnitsShifted(Event, frozen=True, tag="hex.units_shifted"):
    rule = "HX-17"
    player: Player
    troops: Troops
    journey: Journey

    def words(self) -> str:
        return f"{self.player} moves {self.troops} {self.journey}."


class ShiftHeldBack(Event, frozen=True, tag="hex.shift_held_back"):
    rule = "HX-17"
    player: Player
    place: str
    # The points by which it would overfill the place, or 0 if it would leave the player's home empty.
    excess: int

    def words(self) -> str:
        if self.excess:
            why = f"{self.place} would be {count(self.excess, 'point')} over its capacity"
        else:
            why = "their home would be left empty"
        return f"{self.player}: {why}, so this move waits until another makes it fit."


class ShiftsDropped(Event, frozen=True, tag="hex.shifts_dropped"):
    rule = "HX-17"
    player: Player

    def words(self) -> str:
        return f"{self.player}: the moves that did not fit are off."
