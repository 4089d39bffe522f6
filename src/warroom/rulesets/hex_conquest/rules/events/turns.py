"""The course of a turn, players who are knocked out, and the ways for a campaign to end."""

from warroom.engine.endings import Ending
from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.rulesets.hex_conquest.rules.units import Troops


class InitiativeRolled(Event, frozen=True, tag="hex.initiative_rolled"):
    rule = "HX-6"
    turn: int
    order: tuple[Player, ...]

    def words(self) -> str:
        return f"Turn {self.turn} begins. Initiative: {listed(self.order)}."


class AggressionMissed(Event, frozen=True, tag="hex.aggression_missed"):
    rule = "HX-21"
    player: Player

    def words(self) -> str:
        return f"{self.player} is regrouping after the loss of their home, and makes no move."


class ReservesLost(Event, frozen=True, tag="hex.reserves_lost"):
    rule = "HX-5"
    player: Player
    troops: Troops

    def words(self) -> str:
        verb = "is" if self.troops.units == 1 else "are"
        return f"{self.player} holds no sector, so {self.troops} off the map {verb} lost."


class ReservesRallied(Event, frozen=True, tag="hex.reserves_rallied"):
    rule = "HX-29"
    player: Player
    troops: Troops
    sectors: tuple[str, ...]

    def words(self) -> str:
        return f"With their home lost, {self.player} brings {self.troops} onto the map at {listed(self.sectors)}."


class PlayerKnockedOut(Event, frozen=True, tag="hex.player_knocked_out"):
    rule = "HX-24"
    is_loud = True
    player: Player

    def words(self) -> str:
        return f"{self.player} has no units left."


class TargetReached(Ending, frozen=True, tag="hex.target_reached"):
    key = "target"
    rule = "HX-24"
    target: int
    has_sides: bool = False

    def words(self) -> str:
        if self.has_sides:
            return f"A side has reached the target of {self.target} for each of its players."
        return f"The target of {self.target} has been reached."


class RivalsDestroyed(Ending, frozen=True, tag="hex.rivals_destroyed"):
    key = "last_army"
    rule = "HX-24"
    armies_left: int
    # Then allies count as one army.
    has_sides: bool = False

    def words(self) -> str:
        if self.armies_left and self.has_sides:
            return "Only one side has any units left."
        return "Only one army is left." if self.armies_left else "No army is left."
