"""What the map is drawn from, and the same as a list."""

from functools import lru_cache
from itertools import chain, pairwise
from math import atan2, ceil
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.state import Player
from warroom.engine.tasks import Task
from warroom.engine.text import count
from warroom.kit.board import Graph, Place
from warroom.rulesets.sector_war.rules.conquest import takeovers
from warroom.rulesets.sector_war.rules.fleets import everything_in, fleet_with, fleets_at, players_by_system, points_of
from warroom.rulesets.sector_war.rules.map_editing import SetMap
from warroom.rulesets.sector_war.rules.movement import Orders
from warroom.rulesets.sector_war.rules.sector_map import SectorMap
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada
from warroom.rulesets.sector_war.ui.common import Query, task_offering

# In pixels, as chart.html draws them: how far below its system the first counter begins, and each one's row.
_COUNTERS_TOP = 43
_COUNTER_HEIGHT = 20
# On a small map, board.js draws each system up to this much larger.
_MOST_MAGNIFIED = 1.5


class FleetCounter(NamedTuple):
    """All of one player's fleets in a system."""

    player: Player
    fleets: tuple[str, ...]
    points: int
    blockades: bool
    side: str


class Star(NamedTuple):
    place: Place
    sector: str
    is_depot: bool
    owner: Player | None = None
    is_capital: bool = False
    counters: tuple[FleetCounter, ...] = ()
    # Who is taking it, and in how many turns it will be theirs.
    taker: Player | None = None
    turns_left: int = 0
    # The name of its owner's side, if there are sides.
    side: str = ""
    has_enemies: bool = False

    @property
    def description(self) -> str:
        standing = [self._ownership()]
        if self.sector:
            standing.append(self.sector)
        if self.is_depot:
            standing.append("with a depot")
        sentences = [", ".join(standing)]
        for counter in self.counters:
            whose = _with_side(counter.player, counter.side)
            sentences.append(f"{whose}: {', '.join(counter.fleets)}, {count(counter.points, 'point')}")
        if any(counter.blockades for counter in self.counters):
            sentences.append("Blockaded")
        if self.taker:
            sentences.append(f"{self.taker} takes it in {count(self.turns_left, 'turn')}")
        return ". ".join(sentences) + "."

    def _ownership(self) -> str:
        if self.owner is None:
            return "Neutral"
        owner = _with_side(self.owner, self.side)
        return f"The capital of {owner}" if self.is_capital else f"Held by {owner}"


def _with_side(player: Player, side: str) -> str:
    return f"{side} ({player})" if side else str(player)


class Arrows(NamedTuple):
    """One player's sealed orders, or else their last moves."""

    lanes: tuple[tuple[Place, Place], ...]
    emblem: int
    is_sealed: bool


class MapPicture(NamedTuple):
    chart: SectorMap
    # The chart's board, made taller so that no counter hangs over its edge.
    board: Graph
    stars: tuple[Star, ...]
    arrows: list[Arrows]
    # The system that it opens on, if any.
    centre: str
    # The systems that it should bring into view instead, if nothing calls for one in particular.
    own_systems: list[str]


def picture(view: SectorWarView, focus: str = "", *, has_arrows: bool = True) -> MapPicture:
    """Pictures the map. It opens on `focus`, or else on a battle of the viewer's, or else on their fleets.

    Allies' sealed orders are drawn even without `has_arrows`, since the viewer's own are planned round them.
    """
    world = view.game.world
    fleets = my_armada(view).fleets if view.me in world.order else ()
    own_systems = list(dict.fromkeys(fleet.at for fleet in fleets))
    focus = focus or next((system for system in own_systems if system in world.clashes), "")
    all_stars = stars(view)
    movers = (
        world.order if has_arrows else [ally for ally in view.sides.allies(me(view)) if ally in view.game.sealed_orders]
    )
    return MapPicture(
        world.chart,
        _with_room_for_counters(world.chart.graph, all_stars),
        all_stars,
        arrows=[_arrows(view, player) for player in movers],
        centre=focus or next(iter(own_systems), ""),
        own_systems=[] if focus else own_systems,
    )


def _with_room_for_counters(board: Graph, all_stars: tuple[Star, ...]) -> Graph:
    height = board.height
    for star in all_stars:
        # Room is always kept for two, so that the map seldom changes size as fleets move.
        rows = max(2, len(star.counters))
        depth = ceil((_COUNTERS_TOP + _COUNTER_HEIGHT * rows) * _MOST_MAGNIFIED)
        height = max(height, star.place.y + depth)
    return replace(board, height=height)


def stars(view: SectorWarView) -> tuple[Star, ...]:
    world = view.game.world
    counters = _counters_by_system(view)
    changing_hands = takeovers(view.game)
    found = dict(_empty_stars(world.chart, tuple(world.depots)))
    for system in found.keys() & {*world.owners, *counters}:
        owner = world.owners.get(system, "")
        takeover = changing_hands.get(system)
        empty = found[system]
        found[system] = Star(
            empty.place,
            empty.sector,
            empty.is_depot,
            owner=view.players.get(owner),
            is_capital=world.capitals.get(owner) == system,
            counters=tuple(counters.get(system, ())),
            taker=view.players[takeover.player] if takeover else None,
            turns_left=max(1, takeover.due - view.turn) if takeover else 0,
            side=str(view.sides.of(owner) or ""),
            has_enemies=view.sides.have_foes(counter.player.id for counter in counters.get(system, ())),
        )
    return tuple(found.values())


@lru_cache(maxsize=16)
def _empty_stars(chart: SectorMap, depots: tuple[str, ...]) -> dict[str, Star]:
    places = zip(chart.graph.places, chart.sectors, strict=True)
    return {place.id: Star(place, sector, place.id in depots) for place, sector in places}


def _counters_by_system(view: SectorWarView) -> dict[str, list[FleetCounter]]:
    world = view.game.world
    counters: dict[str, list[FleetCounter]] = {}
    for system, players in players_by_system(world).items():
        for player in chain.from_iterable(view.sides.teams_among(players)):
            fleets = fleets_at(world, player, system)
            counter = FleetCounter(
                view.players[player],
                fleets=tuple(fleet.name for fleet in fleets),
                points=points_of(world, everything_in(fleets)),
                blockades=all(fleet.blockades for fleet in fleets),
                side=str(view.sides.of(player) or ""),
            )
            counters.setdefault(system, []).append(counter)
    return counters


def _arrows(view: SectorWarView, player: str) -> Arrows:
    world = view.game.world
    fleets = world.armadas[player].fleets
    sealed = view.game.sealed_orders.get(player)
    if sealed is not None:
        routes = [(fleet_with(fleets, course.fleet).at, *course.path) for course in sealed]
    else:
        routes = [fleet.route for fleet in fleets]
    places = world.chart.graph.by_id
    lanes = tuple([(places[start], places[end]) for route in routes for start, end in pairwise(route)])
    return Arrows(lanes, view.players[player].emblem, is_sealed=sealed is not None)


class SectorOutline(NamedTuple):
    name: str
    is_home: bool
    # Its systems, in order round their middle.
    corners: list[Place]
    top: Place


def sector_outlines(chart: SectorMap) -> list[SectorOutline]:
    outlines = []
    for sector, systems in chart.systems_in.items():
        if sector:
            corners = _round_their_middle([chart.graph.by_id[system] for system in systems])
            top = min(corners, key=lambda place: place.y)
            outlines.append(SectorOutline(sector, sector in chart.home_sectors, corners, top))
    return outlines


def _round_their_middle(places: list[Place]) -> list[Place]:
    x = sum(place.x for place in places) / len(places)
    y = sum(place.y for place in places) / len(places)
    return sorted(places, key=lambda place: atan2(place.y - y, place.x - x))


class MapPage(NamedTuple):
    # The viewer's task that allows each of these, if one does.
    orders: Task | None
    editing: Task | None


def build_map_page(view: SectorWarView, query: Query) -> MapPage:
    return MapPage(task_offering(view, Orders), task_offering(view, SetMap))


def build_systems_page(view: SectorWarView, query: Query) -> tuple[Star, ...]:
    return stars(view)
