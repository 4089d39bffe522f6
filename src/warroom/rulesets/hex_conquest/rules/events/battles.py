"""Battles: calls for help, results, and battles that are never fought."""

from warroom.engine.events import Event
from warroom.engine.results import Accepted, Result
from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.rulesets.hex_conquest.rules.units import Troops, UnitName


class HelpCalled(Event, frozen=True, tag="hex.help_called"):
    rule = "HX-11"
    defender: Player
    troops: Troops
    place: str

    def words(self) -> str:
        return f"{self.defender} calls {self.troops} to {self.place}."


class HelpDeclined(Event, frozen=True, tag="hex.help_declined"):
    rule = "HX-11"
    defender: Player
    place: str

    def words(self) -> str:
        return f"{self.defender} calls no help to {self.place}."


class AllyHelped(Event, frozen=True, tag="hex.ally_helped"):
    """The answer of an ally who had no unit in the battle."""

    rule = "HX-31"
    ally: Player
    defender: Player
    place: str
    # None if they sent nothing.
    troops: Troops | None

    def words(self) -> str:
        return f"{self.ally} sends {self.troops or 'no help'} to {self.defender} at {self.place}."


class ArrivalsRolled(Event, frozen=True, tag="hex.arrivals_rolled"):
    rule = "HX-12"
    place: str
    game_turn: int
    arrived: tuple[UnitName, ...]

    def words(self) -> str:
        verb = "arrive" if len(self.arrived) > 1 else "arrives"
        return f"{self.place}, game turn {self.game_turn}: {listed(self.arrived) or 'no help'} {verb}."


class HelpSentBack(Event, frozen=True, tag="hex.help_sent_back"):
    rule = "CO-5"
    defender: Player
    place: str
    sectors: tuple[str, ...]

    def words(self) -> str:
        return f"The help that {self.defender} called to {self.place} goes back to {listed(self.sectors)}."


class SectorResult(Result, frozen=True, kw_only=True, tag="hex.sector_result"):
    """The first of its `sides` is the attackers."""

    rule = "HX-14"
    # None if the victor has no survivors.
    holder: Player | None

    def words(self) -> str:
        if self.holder is None:
            return f"nobody is left to hold {self.place}"
        verb = "takes" if self.holder in self.sides[0].players else "holds"
        outcome = f"{self.holder} {verb} {self.place}"
        return outcome if self.winners else f"a draw, so {outcome}"


class ResultReceived(Event, frozen=True, tag="hex.result_received"):
    """A report has become final. It takes effect after aggression, and after earlier battles."""

    rule = "CO-1"
    place: str
    accepted: Accepted

    def words(self) -> str:
        return f"The result at {self.place} is in ({self.accepted})."


class SectorDecidedUnplayed(Event, frozen=True, tag="hex.sector_decided_unplayed"):
    rule = "CO-2"
    attacker: Player
    defender: Player
    place: str
    is_taken: bool

    def words(self) -> str:
        outcome = f"{self.attacker} takes" if self.is_taken else f"{self.defender} holds"
        return f"{self.attacker} v {self.defender} was never played, so {outcome} {self.place}."


class HomeLost(Event, frozen=True, tag="hex.home_lost"):
    rule = "HX-21"
    is_loud = True
    player: Player

    def words(self) -> str:
        return f"{self.player} has lost their home."


class SectorLeftToOpponent(Event, frozen=True, tag="hex.sector_left_to_opponent"):
    """Their only opponent in its battle has left the campaign."""

    rule = "CO-4"
    holder: Player
    place: str

    def words(self) -> str:
        return f"{self.holder} has {self.place} without a fight."


class AlliesFightOn(Event, frozen=True, tag="hex.allies_fight_on"):
    """Their ally in its battle has left the campaign."""

    rule = "HX-31"
    allies: tuple[Player, ...]
    place: str

    def words(self) -> str:
        return f"The battle at {self.place} is left to {listed(self.allies)}."


class AttackVoided(Event, frozen=True, tag="hex.attack_voided"):
    """The campaign ended before it was played."""

    rule = "CO-5"
    attacker: Player
    defender: Player
    place: str
    # Empty if none of the sectors that the attackers came from is still open to them.
    back_to: tuple[str, ...]

    def words(self) -> str:
        unplayed = f"{self.attacker} v {self.defender} at {self.place} was never played"
        if self.back_to:
            return f"{unplayed}, so {self.attacker} goes back to {listed(self.back_to)}."
        return f"{unplayed}, and {self.attacker} cannot go back the same way."
