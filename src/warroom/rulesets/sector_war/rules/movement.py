"""Sealed moves, and their reveal (AR-14)."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.text import count, quoted
from warroom.kit.board import first_gap
from warroom.kit.sealed_choices import SealedPhase
from warroom.rulesets.sector_war.rules.choices import own_fleets
from warroom.rulesets.sector_war.rules.conquest import end_if_conquered
from warroom.rulesets.sector_war.rules.events.territory import FleetOrder, MovesRevealed, OrdersGiven
from warroom.rulesets.sector_war.rules.fleets import fleet_with, kept_busy
from warroom.rulesets.sector_war.rules.sector_map import SectorMap
from warroom.rulesets.sector_war.rules.state import MOST_FLEETS, Course, Fleet, SectorWar, World
from warroom.rulesets.sector_war.rules.view import SectorWarView, my_armada


class Orders(Action, frozen=True, tag="orders"):
    """A fleet that is not named stays, and goes on with any blockade."""

    label = "Give orders"
    is_sealed = True
    courses: Annotated[tuple[Course, ...], about("Courses", rule="AR-14", max_length=MOST_FLEETS)]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        return {"fleets": own_fleets(view)}

    def check(self, view: SectorWarView, subject: str) -> None:
        ordered = set()
        for course in self.courses:
            fleet = fleet_with(my_armada(view).fleets, course.fleet)
            if fleet.id in ordered:
                raise Refusal(f"{fleet.name} has two orders.", "AR-14")
            ordered.add(fleet.id)
            _check_course(view.game.world.chart, fleet, course)

    def apply(self, context: Context[SectorWar]) -> None:
        _seal_orders(context, self.courses)


class Hold(Action, frozen=True, tag="hold"):
    label = "All fleets hold"
    is_sealed = True

    def apply(self, context: Context[SectorWar]) -> None:
        _seal_orders(context, ())


def _check_course(chart: SectorMap, fleet: Fleet, course: Course) -> None:
    for system in course.path:
        if system not in chart.graph.by_id:
            raise Refusal(f"There is no system {quoted(system)}.", "AR-14")
    if len(course.path) > fleet.lanes:
        raise Refusal(f"{fleet.name} moves at most {count(fleet.lanes, 'lane')}.", "AR-14")
    if gap := first_gap(chart.graph.neighbours, fleet.at, course.path):
        raise Refusal(f"No lane leads from {chart.name(gap[0])} to {chart.name(gap[1])}.", "AR-14")
    if course.path and course.blockade:
        raise Refusal(f"{fleet.name} can move or blockade, but not both.", "AR-13")


def _seal_orders(context: Context[SectorWar], courses: tuple[Course, ...]) -> None:
    orders = named_orders(context.game.world, context.player_id, courses)
    MOVEMENT.seal(context, courses, OrdersGiven(context.player, orders))


def named_orders(world: World, player: str, courses: Iterable[Course]) -> tuple[FleetOrder, ...]:
    """Puts names in place of ids, and leaves out the fleets that only hold."""
    names = {fleet.id: fleet.name for fleet in world.armadas[player].fleets}
    return tuple(
        FleetOrder(names[course.fleet], tuple(map(world.chart.name, course.path)))
        for course in courses
        if course.path or course.blockade
    )


def possible_paths(chart: SectorMap, fleet: Fleet) -> list[tuple[str, ...]]:
    """Lists every way that a fleet may go without doubling back, shortest first."""
    paths = []
    routes: list[tuple[str, ...]] = [(fleet.at,)]
    for _ in range(fleet.lanes):
        routes = [(*route, step) for route in routes for step in chart.graph.neighbours[route[-1]] if step not in route]
        paths += [route[1:] for route in routes]
    return paths


class MovementPhase(SealedPhase[SectorWar, tuple[Course, ...]]):
    name = "movement"
    step = "Move"
    kind = "orders"
    noun = "orders"
    actions = (Orders, Hold)
    default = Hold()
    default_in_words = "All fleets hold."
    reasons_over = {"orders": "the orders have been revealed"}

    def sealed(self, game: SectorWar) -> dict[str, tuple[Course, ...]]:
        return game.sealed_orders

    def asked(self, game: SectorWar) -> list[str]:
        return [player for player in game.world.order if game.world.armadas[player].fleets]

    def title(self, game: SectorWar) -> str:
        return f"Orders for turn {game.turn}"

    def begin(self, context: Context[SectorWar]) -> None:
        # Stored campaigns that ended by conquest stand in this phase, so the start phase must not end them.
        end_if_conquered(context)

    def end(self, context: Context[SectorWar]) -> None:
        game = context.game
        world = game.world
        courses = {course.fleet: course for orders in game.sealed_orders.values() for course in orders}
        game.sealed_orders = {}
        routes = _routes_taken(game, courses)
        for player in self.asked(game):
            armada = world.armadas[player]
            armada.fleets = tuple(
                _moved(fleet, routes[fleet.id], courses.get(fleet.id), game.turn) for fleet in armada.fleets
            )
            moves = (Course(fleet.id, fleet.route[1:], fleet.blockades) for fleet in armada.fleets)
            context.emit(MovesRevealed(context.players[player], named_orders(world, player, moves)))


def _routes_taken(game: SectorWar, courses: Mapping[str, Course]) -> dict[str, list[str]]:
    """Moves all fleets together, a lane at a time. One that then finds an enemy with it goes no further."""
    world = game.world
    owners = {}
    routes = {}
    for player in world.order:
        for fleet in world.armadas[player].fleets:
            owners[fleet.id] = player
            routes[fleet.id] = [fleet.at]
    paths_left = {fleet_id: list(course.path) for fleet_id, course in courses.items() if course.path}
    while paths_left:
        for fleet_id, path in paths_left.items():
            routes[fleet_id].append(path.pop(0))
        players_at: dict[str, set[str]] = {}
        for fleet_id, route in routes.items():
            players_at.setdefault(route[-1], set()).add(owners[fleet_id])
        contested = {system for system, players in players_at.items() if game.sides.have_foes(players)}
        unopposed = {fleet_id for fleet_id, route in routes.items() if route[-1] not in contested}
        paths_left = {fleet_id: path for fleet_id, path in paths_left.items() if path and fleet_id in unopposed}
    return routes


def _moved(fleet: Fleet, route: list[str], course: Course | None, turn: int) -> Fleet:
    """Gives a fleet as it is at the end of its route, which begins where it was."""
    has_moved = len(route) > 1
    blockades = course.blockade if course else fleet.blockades
    fleet = replace(fleet, at=route[-1], route=tuple(route) if has_moved else (), blockades=blockades, lanes=1)
    return kept_busy(fleet, turn) if has_moved or blockades else fleet


MOVEMENT = MovementPhase()
