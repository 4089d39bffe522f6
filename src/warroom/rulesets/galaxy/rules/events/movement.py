"""Events of ordering and moving fleets and probes."""

from typing import Literal

from msgspec import Struct

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import count, listed, sentence
from warroom.rulesets.galaxy.rules.events.wording import ANYONE, BriefingEvent, Reader, Survey, fleets_of, ownership

RetreatCause = Literal["gave_way", "beaten", "lost_planet", "no_orders_abroad", "no_orders_when_met"]
# By cause, the words for it and its rule.
_RETREAT_CAUSES: dict[RetreatCause, tuple[str, str]] = {
    "gave_way": ("gives way", "GX-21"),
    "beaten": ("is beaten", "GX-15"),
    "lost_planet": ("has lost the planet under it", "GX-15"),
    "no_orders_abroad": ("has no orders at another player's planet", "GX-20"),
    "no_orders_when_met": ("has no orders when another arrives", "GX-20"),
}

Progress = Literal["entered", "stopped_short", "stopped_by_defences", "held", "backed_off"]
_PROGRESS: dict[Progress, str] = {
    "entered": "entered",
    "stopped_short": "stopped short at",
    "stopped_by_defences": "was stopped by defences at",
    "held": "held at",
    "backed_off": "is now at",
}


class Course(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A fleet's orders, with what its player's own map says of them."""

    # The locations to enter, and the name of the place where the fleet should end up.
    path: tuple[str, ...]
    destination: str
    invade: bool
    # Whether the destination is the player's or an ally's.
    is_own_planet: bool = False
    # The turn in which the destination was last seen, if ever, and who held it then.
    seen_in: int | None = None
    seen_owner: Player | None = None
    # The locations on the way where defences were seen that the fleet has no leave to pass.
    defended: tuple[str, ...] = ()

    def words_for(self, reader: Reader) -> str:
        return f"{self._route()}, {self._intention(reader)}{_defences_warning(self.defended, 'stop the fleet')}"

    def _route(self) -> str:
        if not self.path:
            return f"hold at {self.destination}"
        if len(self.path) == 1:
            return f"to {self.destination}"
        return f"to {self.destination} via {listed(self.path[:-1])}"

    def _intention(self, reader: Reader) -> str:
        if self.is_own_planet and self.seen_owner:
            return "your own planet." if reader.is_player(self.seen_owner) else f"a planet of {self.seen_owner}."
        intention = "and invade" if self.invade else "in peace"
        if self.seen_in is None:
            return f"{intention}. It is unexplored."
        return f"{intention}. It was {ownership(self.seen_owner)} in turn {self.seen_in}."


def orders_in_words(course: Course | None, reader: Reader = ANYONE) -> str:
    return course.words_for(reader) if course else "no orders, so the fleet holds or backs off."


def _defences_warning(locations: tuple[str, ...], harm: str) -> str:
    # This is only a warning, since the defences may have fallen after they were seen.
    return f" The defences seen at {listed(locations)} may {harm}." if locations else ""


class OrdersSealed(Event, frozen=True, tag="galaxy.orders_sealed"):
    player: Player
    # None if they gave no orders.
    course: Course | None

    @property
    def rule(self) -> str:
        return "GX-5" if self.course else "GX-20"

    def words(self) -> str:
        return f"Orders of {self.player}: {orders_in_words(self.course)}"


class ProbeProgrammed(Event, frozen=True, tag="galaxy.probe_programmed"):
    rule = "GX-29"
    player: Player
    destination: str
    steps: int
    moves: int
    # The locations on its route where other players' defences were seen.
    defended: tuple[str, ...] = ()

    def words(self) -> str:
        journey = f"{count(self.steps, 'step')} in {count(self.moves, 'move')}"
        warning = _defences_warning(self.defended, "destroy it")
        return f"{self.player}: a probe to {self.destination}, {journey}.{warning}"


class LaunchesCancelled(Event, frozen=True, tag="galaxy.launches_cancelled"):
    rule = "GX-29"
    player: Player

    def words(self) -> str:
        return f"{self.player} cancelled this turn's launches."


class ProbeReported(BriefingEvent, frozen=True, tag="galaxy.probe_reported"):
    rule = "GX-29"
    player: Player
    place: str
    survey: Survey
    fate: Literal["flies_on", "finished", "destroyed"] = "flies_on"

    def words_for(self, reader: Reader) -> str:
        probe = "Your probe" if reader.is_player(self.player) else f"A probe of {self.player}"
        text = f"{probe} reached {self.place}: {self.survey.words_for(reader)}"
        if self.fate == "destroyed":
            return f"{text} The defences destroyed it."
        if self.fate == "finished":
            return f"{text} Its route ends here."
        return text


class FleetReported(BriefingEvent, frozen=True, tag="galaxy.fleet_reported"):
    player: Player
    progress: Progress
    place: str
    survey: Survey

    @property
    def rule(self) -> str:
        return "GX-6" if self.progress == "stopped_by_defences" else "GX-5"

    def words_for(self, reader: Reader) -> str:
        fleet = reader.own(self.player, "fleet")
        return sentence(f"{fleet} {_PROGRESS[self.progress]} {self.place}: {self.survey.words_for(reader)}")


class FleetsCameLater(BriefingEvent, frozen=True, tag="galaxy.fleets_came_later"):
    rule = "GX-5"
    player: Player
    place: str
    others: tuple[Player, ...]

    def words_for(self, reader: Reader) -> str:
        return sentence(f"{fleets_of(self.others)} came to {self.place} after {reader.name(self.player)}.")


class FleetBackedOff(BriefingEvent, frozen=True, tag="galaxy.fleet_backed_off"):
    player: Player
    cause: RetreatCause
    # Where it is now.
    place: str
    was_at_start: bool = False

    @property
    def rule(self) -> str:
        _, rule = _RETREAT_CAUSES[self.cause]
        return rule

    def words_for(self, reader: Reader) -> str:
        cause, _ = _RETREAT_CAUSES[self.cause]
        move = "has nowhere further back to go than" if self.was_at_start else "backs off to"
        return sentence(f"{reader.own(self.player, 'fleet')} {cause}, and {move} {self.place}.")


class ScannedFleet(Struct, frozen=True):
    player: Player
    place: str


class ScannerReported(BriefingEvent, frozen=True, tag="galaxy.scanner_reported"):
    rule = "GX-28"
    player: Player
    place: str
    fleets: tuple[ScannedFleet, ...]

    def words_for(self, reader: Reader) -> str:
        found = listed(f"the fleet of {fleet.player} at {fleet.place}" for fleet in self.fleets)
        return sentence(f"{reader.own(self.player, 'scanner')} on {self.place} sees {found or 'no fleet'}.")


class TurnBegan(Event, frozen=True, tag="galaxy.turn_began"):
    rule = "GX-4"
    turn: int

    def words(self) -> str:
        return f"The fleets have moved, and turn {self.turn} begins."
