"""The shapes that the map is drawn from (HX-23)."""

from functools import lru_cache
from typing import NamedTuple

from warroom.engine.state import Player
from warroom.kit.board import Place
from warroom.kit.grid import Grid
from warroom.rulesets.hex_conquest.rules.forces import sectors_of
from warroom.rulesets.hex_conquest.rules.land import Ground
from warroom.rulesets.hex_conquest.rules.settings import PLAIN, VOID
from warroom.rulesets.hex_conquest.rules.state import points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class Territory(NamedTuple):
    player: Player
    cells: str
    border: str
    # Each sector's place and points.
    stacks: tuple[tuple[Place, int], ...]


def terrain_paths(ground: Ground) -> dict[str, str]:
    """By class: a terrain's letter, and "barred" over what is impassable."""
    groups: dict[str, list[str]] = {}
    for sector, letter in ground.terrain.items():
        for name in [letter] * (letter != PLAIN) + ["barred"] * (sector not in ground.capacity and letter != VOID):
            groups.setdefault(name, []).append(sector)
    return {name: ground.grid.cells(groups[name]) for name in sorted(groups, key=len)}


@lru_cache(maxsize=128)
def _outlines(grid: Grid, sectors: tuple[str, ...]) -> tuple[str, str]:
    return grid.cells(sectors), grid.border(sectors)


def territories(view: HexConquestView) -> list[Territory]:
    grid, held = view.game.ground.grid, dict[str, dict[str, int]]()
    for sector, stack in sorted(view.game.world.stacks.items()):
        held.setdefault(stack.owner, {})[sector] = points_of(stack.units)
    places = grid.by_id
    return [
        Territory(
            view.players[player], *_outlines(grid, tuple(points)), tuple((places[at], n) for at, n in points.items())
        )
        for player, points in held.items()
    ]


def heartland(view: HexConquestView) -> str:
    """Where the map opens: the viewer's sector that is nearest the middle of them all, or else their home."""
    world = view.game.world
    held = [view.game.ground.grid.by_id[sector] for sector in sectors_of(world, view.me or "")]
    x, y = sum(place.x for place in held), sum(place.y for place in held)
    middle = min(held, key=lambda at: abs(at.x * len(held) - x) + abs(at.y * len(held) - y), default=None)
    return middle.id if middle else world.homes.get(view.me or "", "")
