"""Events of the results phase: planets that change hands, empires that fall, and the ways to end."""

from warroom.engine.endings import Ending
from warroom.engine.state import Player
from warroom.engine.text import ordinal, sentence
from warroom.engine.working import Working
from warroom.kit.ledger import Reason
from warroom.rulesets.galaxy.rules.events.wording import BriefingEvent, Check, Reader


class PlanetDefendedItself(BriefingEvent, frozen=True, tag="galaxy.planet_defended_itself"):
    rule = "GX-18"
    is_history = True
    place: str
    attacker: Player
    # Counting this one.
    times_undefended: int
    # None if it fell without a roll.
    defence: Check | None

    @property
    def holds(self) -> bool:
        return self.defence is not None and self.defence.has_passed

    def words_for(self, reader: Reader) -> str:
        attacker = reader.name(self.attacker)
        outcome = "holds, which counts as a draw" if self.holds else "falls"
        return (
            f"{self.place} faces {attacker} undefended, for the {ordinal(self.times_undefended)} time, and {outcome}."
        )

    def workings(self) -> tuple[Working, ...]:
        return (self.defence.working("It holds", self.rule),) if self.defence else ()


class PlanetTaken(BriefingEvent, frozen=True, tag="galaxy.planet_taken"):
    rule = "GX-15"
    is_history = True
    player: Player
    place: str
    cp: int
    taken_from: Player | None = None

    def words_for(self, reader: Reader) -> str:
        text = f"{reader.does(self.player, 'take', 'takes')} {self.place}"
        if self.taken_from:
            text += f" from {reader.name(self.taken_from)}"
        return sentence(f"{text}. It is worth {self.cp} CP.")


class PlanetFreed(BriefingEvent, frozen=True, tag="galaxy.planet_freed"):
    rule = "GX-30"
    is_history = True
    rebel: Player
    place: str
    freed_from: Player
    reward: int

    def words_for(self, reader: Reader) -> str:
        frees = reader.does(self.rebel, "free", "frees")
        return sentence(f"{frees} {self.place} from {reader.name(self.freed_from)}, for {self.reward} CP.")


class PlanetLostToLeaver(BriefingEvent, frozen=True, tag="galaxy.planet_lost_to_leaver"):
    rule = "CO-4"
    is_history = True
    owner: Player
    place: str

    def words_for(self, reader: Reader) -> str:
        return sentence(f"{reader.name(self.owner)} had already lost the battle for {self.place}, so it turns neutral.")


class PlanetChangedHands(Reason, frozen=True, tag="galaxy.planet_changed_hands"):
    place: str

    def words(self) -> str:
        return f"{self.place} changed hands"


class SkirmishWon(Reason, frozen=True, tag="galaxy.skirmish_won"):
    rule = "GX-32"
    loser: Player

    def words(self) -> str:
        return f"Won a skirmish against {self.loser}"


class EmpireFell(BriefingEvent, frozen=True, tag="galaxy.empire_fell"):
    rule = "GX-22"
    is_loud = True
    player: Player
    turns_rebel: bool

    def words_for(self, reader: Reader) -> str:
        if self.turns_rebel:
            fate = reader.verb(self.player, "turn rebel", "turns rebel")
        else:
            fate = reader.verb(self.player, "are eliminated", "is eliminated")
        return sentence(f"{reader.does(self.player, 'have', 'has')} no planet and nowhere to retreat to, and {fate}.")


class TargetReached(Ending, frozen=True, tag="galaxy.target_reached"):
    key = "target"
    rule = "GX-31"
    target: int
    has_sides: bool = False

    def words(self) -> str:
        if self.has_sides:
            return f"A side has reached the target of {self.target} CP for each of its players."
        return f"The target of {self.target} CP has been reached."


class TooFewEmpiresLeft(Ending, frozen=True, tag="galaxy.too_few_empires_left"):
    key = "last_empire"
    rule = "GX-31"
    # Allies' empires count as one.
    empires: int
    has_sides: bool = False

    def words(self) -> str:
        if self.has_sides and self.empires:
            return "Only one side has an empire left."
        return "Only one empire is left." if self.empires else "No empire is left."
