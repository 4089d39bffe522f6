"""Sealed moves, and their reveal (AR-14)."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed, quoted
from warroom.kit.board import first_gap
from warroom.kit.sealed import seal, sealed_tasks
from warroom.rulesets.sector_war.rules.fleets import fleet_with, with_ships
from warroom.rulesets.sector_war.rules.state import MOST_FLEETS, Course, Fleet, SectorWar, World
from warroom.rulesets.sector_war.rules.transfers import own_fleets
from warroom.rulesets.sector_war.rules.view import SectorWarView


class Orders(Action, frozen=True, tag="orders"):
    """A fleet that is not named stays, and goes on with any blockade."""

    label = "Give orders"
    is_sealed = True
    courses: Annotated[tuple[Course, ...], about("Courses", rule="AR-14", max_length=MOST_FLEETS)]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        return {"fleets": own_fleets(view)}

    def check(self, view: SectorWarView, subject: str) -> None:
        chart = view.game.world.chart
        for index, course in enumerate(self.courses):
            fleet = fleet_with(view.game.world.armadas[view.me or ""].fleets, course.fleet)
            if any(other.fleet == fleet.id for other in self.courses[:index]):
                raise Refusal(f"{fleet.name} has two orders.", "AR-14")
            if unknown := [system for system in course.path if system not in chart.graph.by_id]:
                raise Refusal(f"There is no system {quoted(unknown[0])}.", "AR-14")
            if len(course.path) > fleet.lanes:
                raise Refusal(f"{fleet.name} moves at most {count(fleet.lanes, 'lane')}.", "AR-14")
            if gap := first_gap(chart.graph.neighbours, fleet.at, course.path):
                raise Refusal(f"No lane leads from {chart.name(gap[0])} to {chart.name(gap[1])}.", "AR-14")
            if course.path and course.blockade:
                raise Refusal(f"{fleet.name} can move or blockade, but not both.", "AR-13")

    def apply(self, context: Context[SectorWar]) -> None:
        _seal(context, self.courses)


class Hold(Action, frozen=True, tag="hold"):
    label = "All fleets hold"
    is_sealed = True

    def apply(self, context: Context[SectorWar]) -> None:
        _seal(context, ())


def path_name(world: World, path: tuple[str, ...]) -> str:
    return " then ".join(map(world.chart.name, path))


def summary(world: World, player: str, courses: tuple[Course, ...]) -> str:
    names = {fleet.id: fleet.name for fleet in world.armadas[player].fleets}
    parts = [
        f"{names[each.fleet]} {'blockades' if each.blockade else 'to ' + path_name(world, each.path)}"
        for each in courses
        if each.path or each.blockade
    ]
    return listed(parts) or "all fleets hold"


def _seal(context: Context[SectorWar], courses: tuple[Course, ...]) -> None:
    receipt = f"{context.player}: {summary(context.game.world, context.player_id, courses)}."
    seal(context, context.game.sealed_orders, courses, what="their orders", receipt=receipt, rule="AR-14")


def movers(world: World) -> list[str]:
    return [player for player in world.order if world.armadas[player].fleets]


def _routes(world: World, courses: Mapping[str, Course]) -> dict[str, list[str]]:
    """All fleets take a lane together. One that then finds an enemy with it goes no further."""
    owners = {fleet.id: player for player in world.order for fleet in world.armadas[player].fleets}
    routes = {fleet.id: [fleet.at] for player in world.order for fleet in world.armadas[player].fleets}
    going = {id: list(course.path) for id, course in courses.items() if course.path}
    while going:
        for id, path in going.items():
            routes[id].append(path.pop(0))
        present: dict[str, set[str]] = {}
        for id, route in routes.items():
            present.setdefault(route[-1], set()).add(owners[id])
        going = {id: path for id, path in going.items() if path and len(present[routes[id][-1]]) == 1}
    return routes


def keep_busy(fleet: Fleet, turn: int) -> Fleet:
    """Its ships have not spent this turn taking a system (AR-13)."""
    return with_ships(fleet, lambda ship: replace(ship, busy_in=turn))


def reveal(context: Context[SectorWar]) -> None:
    game, world = context.game, context.game.world
    courses = {course.fleet: course for orders in game.sealed_orders.values() for course in orders}
    routes, game.sealed_orders = _routes(world, courses), {}
    for player in movers(world):
        fleets, made = [], []
        for fleet in world.armadas[player].fleets:
            route = tuple(routes[fleet.id])
            blockades = courses[fleet.id].blockade if fleet.id in courses else fleet.blockades
            moved = replace(fleet, at=route[-1], route=route if route[1:] else (), blockades=blockades, lanes=1)
            fleets.append(keep_busy(moved, game.turn) if moved.route or blockades else moved)
            made.append(Course(fleet.id, route[1:], blockades))
        world.armadas[player].fleets = tuple(fleets)
        context.log(f"Revealed for {context.players[player]}: {summary(world, player, tuple(made))}.", "AR-14")


def tasks(game: SectorWar) -> Iterator[Task]:
    return sealed_tasks(
        f"orders-{game.turn}",
        f"Orders for turn {game.turn}",
        movers(game.world),
        game.sealed_orders,
        offers=(Orders, Hold),
        default=Hold(),
        if_silent="All fleets hold.",
    )
