"""Where each Sea Zone lies in the picture: a honeycomb, with the Central ones in the middle."""

import textwrap
from typing import NamedTuple

from warroom.engine.state import Player
from warroom.rulesets.sea_zones.rules.control_points import controller
from warroom.rulesets.sea_zones.rules.view import SeaZonesView

# Half-columns and rows, from the middle outwards.
_PLACES = ((0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1), (-2, 0), (2, 0), (0, 2), (-2, 2), (2, 2), (-1, 3), (1, 3))
_HALF_COLUMN, _ROW, _MARGIN = 59, 102, 76


class Cell(NamedTuple):
    x: int
    y: int
    lines: tuple[str, ...]
    is_central: bool
    controller: Player | None
    # A player for each Control Point.
    points: tuple[Player, ...]


def cells(view: SeaZonesView) -> tuple[Cell, ...]:
    game, rules = view.game, view.game.settings
    zones = sorted(rules.zones, key=lambda zone: not rules.is_central(zone))
    top = min(row for _, row in _PLACES[: len(zones)])
    return tuple(
        Cell(
            x=180 + column * _HALF_COLUMN,
            y=_MARGIN + (row - top) * _ROW,
            lines=tuple(textwrap.wrap(zone, 13, max_lines=2, placeholder="…")),
            is_central=rules.is_central(zone),
            controller=view.players.get(controller(game, zone) or ""),
            points=tuple(
                view.players[p] for p, fleet in game.fleets.items() for _ in range(fleet.control.get(zone, 0))
            ),
        )
        for zone, (column, row) in zip(zones, _PLACES, strict=False)
    )
