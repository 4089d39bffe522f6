"""Events of running an empire: purchases, armies, and dealings with other players."""

from msgspec import Struct

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import count, listed, sentence
from warroom.rulesets.galaxy.rules.events.wording import BriefingEvent, Reader
from warroom.rulesets.galaxy.rules.settings import Installation

INSTALLATION_NAMES: dict[Installation, str] = {"garrison": "a garrison", "defences": "defences", "scanner": "a scanner"}


class Building(Struct, frozen=True):
    installation: Installation
    place: str


class Bill(Struct, frozen=True):
    """One player's purchases in a turn."""

    buildings: tuple[Building, ...]
    probes: int
    cost: int

    def words(self) -> str:
        things = [f"{INSTALLATION_NAMES[each.installation]} on {each.place}" for each in self.buildings]
        if self.probes:
            things.append(count(self.probes, "probe"))
        return f"{listed(things)}, for {self.cost} CP" if things else "nothing"


class PurchasesSealed(Event, frozen=True, tag="galaxy.purchases_sealed"):
    rule = "GX-27"
    player: Player
    bill: Bill

    def words(self) -> str:
        return f"{self.player} buys {self.bill.words()}."


class LeaderBoardPosted(Event, frozen=True, tag="galaxy.leader_board_posted"):
    rule = "GX-26"

    def words(self) -> str:
        return "A new leader board is up."


class ArmyRaised(Event, frozen=True, tag="galaxy.army_raised"):
    rule = "GX-16"
    player: Player
    units: int
    points: int

    def words(self) -> str:
        return f"{self.player} raised an army: {count(self.units, 'unit')}, {count(self.points, 'point')}."


class ExperienceGained(Event, frozen=True, tag="galaxy.experience_gained"):
    rule = "GX-16"
    player: Player
    units: tuple[str, ...]

    def words(self) -> str:
        return f"{self.player}: {listed(self.units)} gained experience."


class SkillLearned(Event, frozen=True, tag="galaxy.skill_learned"):
    rule = "GX-16"
    player: Player
    unit: str
    skill: str

    def words(self) -> str:
        return f"{self.player}: {self.unit} learned {self.skill}."


class IntelligenceShared(BriefingEvent, frozen=True, tag="galaxy.intelligence_shared"):
    """It lists all that was offered, new or not, so that the giver learns nothing of the other's map."""

    rule = "GX-2"
    giver: Player
    receiver: Player
    locations: tuple[str, ...]

    def words_for(self, reader: Reader) -> str:
        shared = f"{reader.name(self.giver)} shared {count(len(self.locations), 'location')}"
        return sentence(f"{shared} with {reader.name(self.receiver)}: {', '.join(self.locations)}.")


class LeaveChanged(Event, frozen=True, tag="galaxy.leave_changed"):
    rule = "GX-6"
    owner: Player
    other: Player
    may_pass: bool

    def words(self) -> str:
        verb = "gave" if self.may_pass else "no longer gives"
        return f"{self.owner} {verb} {self.other} leave to pass."


class GovernorNamed(Event, frozen=True, tag="galaxy.governor_named"):
    rule = "GX-19"
    player: Player
    governor: Player

    def words(self) -> str:
        return f"{self.player} named {self.governor} proxy governor."


class GovernorDismissed(Event, frozen=True, tag="galaxy.governor_dismissed"):
    rule = "GX-19"
    player: Player
    governor: Player

    def words(self) -> str:
        return f"{self.governor} is no longer proxy governor for {self.player}."


class ProxyDismissed(Event, frozen=True, tag="galaxy.proxy_dismissed"):
    rule = "CO-4"
    player: Player
    proxy: Player

    def words(self) -> str:
        return f"{self.player} no longer has {self.proxy} as proxy."
