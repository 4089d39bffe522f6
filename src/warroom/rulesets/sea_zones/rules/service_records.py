"""Each model's service record: how it joined its fleet, its Encounters and its refits."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.rulesets.sea_zones.rules.settings import Grade, grade_name
from warroom.rulesets.sea_zones.rules.state import Model, SeaZones

# The kind of these records. Their subject is the model, and they are numbered by line.
SERVICE = "service"


class JoinedAtTheStart(Event, frozen=True, tag="sea_zones.service_joined_at_the_start"):
    def words(self) -> str:
        return "One of the starting fleet."


class Bought(Event, frozen=True, tag="sea_zones.service_bought"):
    rp: int

    def words(self) -> str:
        return f"Bought for {self.rp:,} RP."


class KeptAsPrize(Event, frozen=True, tag="sea_zones.service_kept_as_prize"):
    rp: int

    def words(self) -> str:
        return f"Taken as a prize, and kept for {self.rp:,} RP."


class AddedByGamesmaster(Event, frozen=True, tag="sea_zones.service_added_by_gamesmaster"):
    def words(self) -> str:
        return "Added by the gamesmaster."


class Refitted(Event, frozen=True, tag="sea_zones.service_refitted"):
    was_lost: bool
    rp: int

    def words(self) -> str:
        verb = "Replaced" if self.was_lost else "Refitted"
        return f"{verb} for {self.rp:,} RP."


class Fought(Event, frozen=True, tag="sea_zones.service_fought"):
    grade: Grade
    opponents: tuple[Player, ...]
    zone: str
    fate: str
    hull_left: int
    hull: int

    def words(self) -> str:
        return f"{grade_name(self.grade)} against {listed(self.opponents)}, in {self.zone}: {self._condition()}."

    def _condition(self) -> str:
        if not self.hull_left:
            return self.fate
        if self.hull_left == self.hull:
            return "unharmed"
        return f"left on {self.hull_left} of {self.hull} hull"


ServiceEvent = JoinedAtTheStart | Bought | KeptAsPrize | AddedByGamesmaster | Refitted | Fought


class ServiceLine(Struct, frozen=True):
    WORDING: ClassVar[tuple[str, ...]] = ("text",)

    text: str
    at: int
    encounter: str = ""
    # A line of stored format 1 has only its text.
    event: ServiceEvent | None = None

    def words(self) -> str:
        return self.event.words() if self.event else self.text


def record_service(context: Context[SeaZones], model: Model, event: ServiceEvent, encounter: str = "") -> Model:
    """Adds a line to a model's record, and gives the model with that line counted."""
    number = model.services + 1
    context.record(SERVICE, model.id, number, ServiceLine(event.words(), context.now, encounter, event))
    return replace(model, services=number)
