"""Events of the news. A false item is the same event as a true one, so no field here may say which it is."""

from typing import ClassVar

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.rulesets.galaxy.rules.events.wording import a_world


class BattleDetected(Event, frozen=True, tag="galaxy.battle_detected"):
    """One battle in the news. The log has a turn's battles together, as `BattlesAnnounced`."""

    kind: ClassVar[str] = "battle"
    rule = "GX-23"
    place: str

    def words(self) -> str:
        return f"Battle detected at {self.place}."


class BattlesAnnounced(Event, frozen=True, tag="galaxy.battles_announced"):
    rule = "GX-23"
    is_hearsay = True
    turn: int
    places: tuple[str, ...]

    @property
    def is_loud(self) -> bool:
        return bool(self.places)

    def words(self) -> str:
        if not self.places:
            return "No battle was detected."
        return f"Turn {self.turn}: battles detected at {listed(self.places)}."


class DistressCalled(Event, frozen=True, tag="galaxy.distress_called"):
    # Stored format 1 had only the sentence, which can be read in more than one way.
    UNVERIFIED: ClassVar[tuple[str, ...]] = ("world", "faction", "attacker_name")

    kind: ClassVar[str] = "distress"
    rule = "GX-24"
    is_loud = True
    place: str
    world: str
    # The attacker is named only if they have no faction.
    faction: str = ""
    attacker_name: str = ""

    def words(self) -> str:
        fleet = f"the {self.faction} fleet" if self.faction else f"the fleet of {self.attacker_name}"
        return f"Distress call from {self.place}, {a_world(self.world)}: under attack by {fleet}."


class BroadcastSent(Event, frozen=True, tag="galaxy.broadcast_sent"):
    # Stored format 1 had the sender's name and emblem, but not their seat.
    UNVERIFIED: ClassVar[tuple[str, ...]] = ("sender",)

    kind: ClassVar[str] = "broadcast"
    rule = "GX-25"
    is_loud = True
    message: str
    # The place that it marks on the Common Knowledge Map, if any.
    place: str = ""
    # None if it is unsigned.
    sender: Player | None = None

    def words(self) -> str:
        opening = f"{self.sender} broadcasts" if self.sender else "An unsigned broadcast"
        if self.place:
            opening += f", marking {self.place}"
        return f"{opening}: “{self.message}”"


NewsEvent = BattleDetected | DistressCalled | BroadcastSent


class BroadcastMade(Event, frozen=True, tag="galaxy.broadcast_made"):
    """Tells those who may see all secrets who sent a broadcast that needed no leave."""

    rule = "GX-25"
    sender: Player

    def words(self) -> str:
        return f"{self.sender} sent a broadcast."


class BroadcastRequested(Event, frozen=True, tag="galaxy.broadcast_requested"):
    rule = "GX-25"
    sender: Player
    message: str

    def words(self) -> str:
        return f"{self.sender} asks leave to broadcast “{self.message}”"


class BroadcastStopped(Event, frozen=True, tag="galaxy.broadcast_stopped"):
    rule = "GX-25"
    broadcast: NewsEvent

    def words(self) -> str:
        return f"The gamesmaster stopped this. {self.broadcast.words()}"


class RumourStarted(Event, frozen=True, tag="galaxy.rumour_started"):
    rule = "GX-25"
    is_history = True

    def words(self) -> str:
        return "The gamesmaster started a rumour."


class FalseLeadPlanted(Event, frozen=True, tag="galaxy.false_lead_planted"):
    rule = "GX-25"
    lead: NewsEvent

    def words(self) -> str:
        return f"A false lead for the next news. {self.lead.words()}"


class FalseLeadsRetracted(Event, frozen=True, tag="galaxy.false_leads_retracted"):
    rule = "GX-25"

    def words(self) -> str:
        return "The gamesmaster took back the false leads that had not gone out."


class FalseLeadPublished(Event, frozen=True, tag="galaxy.false_lead_published"):
    """Tells those who may see all secrets that an item of the news was untrue."""

    rule = "GX-25"
    is_history = True
    lead: NewsEvent

    def words(self) -> str:
        what = "battle detected at" if isinstance(self.lead, BattleDetected) else "distress call from"
        return f"The {what} {self.lead.place} was false: the gamesmaster made it up."
