"""The shapes that the map is drawn from (HX-23)."""

from functools import lru_cache
from typing import NamedTuple

from warroom.engine.sides import Side
from warroom.engine.state import Player
from warroom.kit.board import Place
from warroom.kit.grid import Grid
from warroom.rulesets.hex_conquest.rules.forces import sectors_of
from warroom.rulesets.hex_conquest.rules.land import Ground
from warroom.rulesets.hex_conquest.rules.settings import GROUND, PLAIN, VOID
from warroom.rulesets.hex_conquest.rules.state import total_points
from warroom.rulesets.hex_conquest.rules.units import RESERVE, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class Territory(NamedTuple):
    """All that a player holds. `cells` and `border` are SVG paths. On a side, only the side has a border."""

    player: Player
    cells: str
    border: str
    # Each sector's place and points.
    stacks: tuple[tuple[Place, int], ...]


class Intruders(NamedTuple):
    """Units in a sector that they do not hold: attackers, or a beaten force."""

    player: Player
    place: Place
    points: int
    came_from: tuple[Place, ...] = ()


class Guests(NamedTuple):
    """The allies of its holder who stand in a sector."""

    place: Place
    players: list[Player]
    # Whether their emblems go above the counter, since a home or an objective has its legend below.
    is_above: bool


class AlliedOrders(NamedTuple):
    """What the viewer's allies mean to do."""

    queued_moves: list[tuple[Place, Place]]
    # Each ally's sealed deployment, as an SVG path.
    plans: list[tuple[Player, str]]


class Picture(NamedTuple):
    """All on the map that changes during play."""

    territories: list[Territory]
    homes: list[tuple[Player, Place]]
    attacks: list[Intruders]
    rout: Intruders | None
    # From where to where the viewer's own queued moves go.
    queued_moves: list[tuple[Place, Place]]
    side_borders: list[tuple[Side, str]]
    guests: list[Guests]
    allied_orders: AlliedOrders


class Key(NamedTuple):
    # By letter, the terrain that the map has.
    terrain: dict[str, str]
    has_gates: bool
    has_impassable_sectors: bool


def picture(view: HexConquestView) -> Picture:
    world = view.game.world
    places = view.game.ground.grid.by_id
    homes = [(view.players[player], places[home]) for player, home in world.homes.items()]
    attacks = [
        Intruders(
            view.players[battle.attacker],
            places[battle.sector],
            total_points(battle.attack),
            tuple(places[origin] for assault in battle.assaults for origin in assault.came_from),
        )
        for battle in world.battles.values()
    ]
    rout = None
    if world.rout:
        points = sum(points_of(each.units) for each in world.routs)
        rout = Intruders(view.players[world.rout.player], places[world.rout.sector], points)
    with_legends = {*world.homes.values(), *view.game.ground.objectives}
    guests = [
        Guests(places[sector], [view.players[guest.player] for guest in stack.guests], sector in with_legends)
        for sector, stack in world.stacks.items()
        if stack.guests
    ]
    return Picture(
        territories=_territories(view),
        homes=homes,
        attacks=attacks,
        rout=rout,
        queued_moves=_queued_by(view, view.me or ""),
        side_borders=_side_borders(view),
        guests=guests,
        allied_orders=_allied_orders(view),
    )


def _queued_by(view: HexConquestView, player: str) -> list[tuple[Place, Place]]:
    places = view.game.ground.grid.by_id
    orders = [] if view.outcome else view.game.queued.get(player, [])
    return [(places[order.origin], places[order.to]) for order in orders if order.origin != RESERVE]


def _allied_orders(view: HexConquestView) -> AlliedOrders:
    orders = AlliedOrders([], [])
    for ally in view.sides.allies(view.me or ""):
        orders.queued_moves.extend(_queued_by(view, ally))
        if (plan := view.game.sealed_plans.get(ally)) and not view.outcome:
            orders.plans.append((view.players[ally], view.game.ground.grid.cells([lot.sector for lot in plan])))
    return orders


def _territories(view: HexConquestView) -> list[Territory]:
    grid = view.game.ground.grid
    places = grid.by_id
    points_by_owner: dict[str, dict[str, int]] = {}
    for sector, stack in sorted(view.game.world.stacks.items()):
        points_by_owner.setdefault(stack.owner, {})[sector] = stack.points
    territories = []
    for owner, points in points_by_owner.items():
        cells, border = _outlines(grid, tuple(points))
        stacks = tuple((places[sector], points[sector]) for sector in points)
        territories.append(Territory(view.players[owner], cells, "" if view.sides else border, stacks))
    return territories


def _side_borders(view: HexConquestView) -> list[tuple[Side, str]]:
    stacks = view.game.world.stacks
    borders = []
    for side in view.sides.named:
        held = tuple(sector for sector in sorted(stacks) if stacks[sector].owner in side.members)
        _, border = _outlines(view.game.ground.grid, held)
        borders.append((side, border))
    return borders


@lru_cache(maxsize=128)
def _outlines(grid: Grid, sectors: tuple[str, ...]) -> tuple[str, str]:
    return grid.cells(sectors), grid.border(sectors)


def terrain_paths(ground: Ground) -> dict[str, str]:
    """Draws an SVG path for each style: a terrain's letter, and last "barred", which hatches what is impassable."""
    by_letter: dict[str, list[str]] = {}
    barred = []
    for sector, letter in ground.terrain.items():
        if letter != PLAIN:
            by_letter.setdefault(letter, []).append(sector)
        if sector not in ground.capacity and letter != VOID:
            barred.append(sector)
    return {style: ground.grid.cells(sectors) for style, sectors in (by_letter | {"barred": barred}).items() if sectors}


def key(ground: Ground) -> Key:
    return Key(
        terrain={letter: name for letter, name in GROUND.items() if letter in ground.land.terrain},
        has_gates=bool(ground.gates),
        has_impassable_sectors=len(ground.capacity) < len(ground.terrain),
    )


def heartland(view: HexConquestView) -> str:
    """Picks where the map opens: the viewer's sector that is nearest the middle of them all, or else their home."""
    player = view.me or ""
    places = view.game.ground.grid.by_id
    held = [places[sector] for sector in sectors_of(view.game.world, player)]
    if not held:
        return view.game.world.homes.get(player, "")
    middle_x = sum(place.x for place in held) / len(held)
    middle_y = sum(place.y for place in held) / len(held)
    return min(held, key=lambda place: abs(place.x - middle_x) + abs(place.y - middle_y)).id
