"""The movement phase: sealed moves (GX-5) and probes' routes (GX-29). Both are judged by what the player knows."""

from collections.abc import Container, Iterator, Mapping
from math import ceil
from typing import Annotated, NamedTuple

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign, Player
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import count, listed
from warroom.kit.board import Graph, first_gap
from warroom.kit.sealed_choices import SealedPhase
from warroom.rulesets.galaxy.rules import latecomers
from warroom.rulesets.galaxy.rules.empire import in_play, leave_from
from warroom.rulesets.galaxy.rules.events.movement import Course, LaunchesCancelled, OrdersSealed, ProbeProgrammed
from warroom.rulesets.galaxy.rules.public_map import known_planets, public_map
from warroom.rulesets.galaxy.rules.state import Galaxy, Orders, Probe, Sighting
from warroom.rulesets.galaxy.rules.view import GalaxyView, location_choices, my_fleet

LONGEST_ROUTE = 300
_Location = Annotated[str, one_of("locations", "Location")]


class Move(Action, frozen=True, tag="move"):
    """The path lists the locations to enter, without the one where the fleet is. An empty one holds position."""

    label = "Plot a course"
    is_sealed = True
    path: Annotated[tuple[_Location, ...], about("Path", rule="GX-5", max_length=LONGEST_ROUTE)] = ()
    invade: Annotated[bool, about("Invade at its end")] = False

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        return {"locations": location_choices(view.game.chart)}

    def check(self, view: GalaxyView, subject: str) -> None:
        fleet = my_fleet(view)
        if fleet.misses_move and self.path:
            raise Refusal("Your fleet misses this move, since its game is unfinished.", "GX-17")
        _check_linked(view.game.chart, fleet.location, self.path, "GX-5")
        most = view.game.settings.fleet_steps
        if len(self.path) > most:
            raise Refusal(f"A fleet makes at most {count(most, 'step')}; that path has {len(self.path)}.", "GX-5")

    def apply(self, context: Context[Galaxy]) -> None:
        _seal(context, Orders(self.path, self.invade))


class Hold(Action, frozen=True, tag="hold"):
    label = "Hold position"
    is_sealed = True

    def apply(self, context: Context[Galaxy]) -> None:
        _seal(context, Orders())


class Absent(Action, frozen=True, tag="absent"):
    """The fleet holds or backs off, as an absent player's does."""

    label = "Give no orders"
    is_sealed = True

    def apply(self, context: Context[Galaxy]) -> None:
        _seal(context, Orders(is_absent=True))


class LaunchProbe(Action, frozen=True, tag="launch_probe"):
    """Sends a probe from where the fleet is. The route lists the locations to enter."""

    label = "Programme a probe"
    path: Annotated[tuple[_Location, ...], about("Route", rule="GX-29", max_length=LONGEST_ROUTE)] = ()

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        return {"locations": location_choices(view.game.chart)}

    def check(self, view: GalaxyView, subject: str) -> None:
        if not self.path:
            raise Refusal("Give the probe a route: it needs at least one step.", "GX-29")
        _check_linked(view.game.chart, my_fleet(view).location, self.path, "GX-29")

    def apply(self, context: Context[Galaxy]) -> None:
        game = context.game
        fleet = game.fleets[context.player_id]
        fleet.probes_in_store -= 1
        fleet.probes.append(Probe(fleet.location, self.path))
        programmed = ProbeProgrammed(
            player=context.player,
            destination=game.place_name(self.path[-1]),
            steps=len(self.path),
            moves=ceil(len(self.path) / game.settings.probe_steps),
            defended=_defences_seen(fleet.sightings, self.path, harmless=game.sides.team(context.player_id)),
        )
        context.emit(programmed, to=(context.player_id,))


class RecallProbes(Action, frozen=True, tag="recall_probes"):
    """Puts the probes that were programmed this turn back in store."""

    label = "Cancel the launch"

    def apply(self, context: Context[Galaxy]) -> None:
        fleet = context.game.fleets[context.player_id]
        launched = [probe for probe in fleet.probes if probe.is_launched]
        fleet.probes_in_store += len(fleet.probes) - len(launched)
        fleet.probes = launched
        context.emit(LaunchesCancelled(context.player), to=(context.player_id,))


def _check_linked(chart: Graph, start: str, path: tuple[str, ...], rule: str) -> None:
    if gap := first_gap(chart.neighbours, start, path):
        here, there = (chart.by_id[location] for location in gap)
        ways = listed(sorted(chart.neighbours[here.id], key=int), "or")
        raise Refusal(f"No route or gate leads from {here} to {there}; from there you can go to {ways}.", rule)


def _seal(context: Context[Galaxy], orders: Orders) -> None:
    game = context.game
    player = context.player_id
    fleet = game.fleets[player]
    known = known_planets(fleet.sightings, public_map(game))
    outlook = Outlook(fleet.location, known, game.sides.team(player), leave_from(game.fleets, player))
    course = course_of(orders, outlook, game.chart, context.players)
    MOVEMENT.seal(context, orders, OrdersSealed(context.player, course))


class Outlook(NamedTuple):
    """What a player knows as they give their orders."""

    location: str
    planets: Mapping[str, Sighting]
    # The player and their allies, and the foes who have given leave to pass.
    friends: tuple[str, ...]
    leave_from: tuple[str, ...]


def course_of(orders: Orders, outlook: Outlook, chart: Graph, players: Mapping[str, Player]) -> Course | None:
    """Reads orders against the player's own map."""
    if orders.is_absent:
        return None
    destination = orders.path[-1] if orders.path else outlook.location
    seen = outlook.planets.get(destination)
    return Course(
        path=orders.path,
        destination=str(chart.by_id[destination]),
        invade=orders.invade,
        is_own_planet=seen is not None and seen.owner in outlook.friends,
        seen_in=seen.turn if seen else None,
        seen_owner=players.get(seen.owner) if seen else None,
        defended=_defences_seen(outlook.planets, orders.path, harmless=outlook.friends + outlook.leave_from),
    )


def _defences_seen(known: Mapping[str, Sighting], path: tuple[str, ...], harmless: Container[str]) -> tuple[str, ...]:
    """Lists the locations on a path where the player's map shows defences, unless their owner is `harmless`."""
    sightings = {location: known[location] for location in path if location in known}
    return tuple(location for location, seen in sightings.items() if seen.has_defences and seen.owner not in harmless)


class MovementPhase(SealedPhase[Galaxy, Orders]):
    """It gathers the orders. They are carried out as the next turn opens."""

    name = "movement"
    step = "Movement"
    kind = "move"
    question = "Fleet orders"
    noun = "orders"
    actions = (Move, Hold, Absent, LaunchProbe, RecallProbes)
    default = Absent()
    default_in_words = "The fleet holds, or backs off from another player."

    def sealed(self, game: Galaxy) -> dict[str, Orders]:
        return game.sealed_orders

    def asked(self, game: Galaxy) -> list[str]:
        return in_play(game)

    def offers(self, game: Galaxy, player: str) -> tuple[type[Action], ...]:
        return (Move, Hold, Absent)

    def free_tasks(self, campaign: Campaign[Galaxy], player: str) -> Iterator[Task]:
        fleet = campaign.game.fleets.get(player)
        if fleet is None:
            return
        offers: list[type[Action]] = []
        if fleet.probes_in_store:
            offers.append(LaunchProbe)
        if any(not probe.is_launched for probe in fleet.probes):
            offers.append(RecallProbes)
        if offers:
            key = TaskKey("probe", campaign.game.turn, player=player)
            yield Task(key=key, title="Probes", owners=(player,), offers=tuple(offers), waits=False, secret=True)

    def advance(self, context: Context[Galaxy]) -> None:
        latecomers.place_latecomers(context)


MOVEMENT = MovementPhase()
