"""Hex Conquest in the lab."""

from warroom.engine.bots import LabHints
from warroom.kit import readiness, reports
from warroom.rulesets.hex_conquest.rules.state import HexConquest
from warroom.rulesets.hex_conquest.rules.view import armies


def _start(game: HexConquest, player: str, is_map_given: bool) -> str:
    """Homes are rolled, so they are told apart by how far they are from an objective."""
    steps = min((game.ground.grid.distance(game.world.homes[player], at) for at in game.ground.objectives), default=99)
    return f"{'1 to 2' if steps < 3 else '3 to 5' if steps < 6 else '6+'} from an objective"


LAB_HINTS = LabHints(
    shunned_actions=(readiness.Ready, readiness.NotPlaying, reports.Dispute),
    out=lambda game: (player for player, units in armies(game.world).items() if not units),
    start=_start,
    drawn_map=lambda view: view.game.world.land if view.game.is_map_drawn else None,
    presets={
        "A weekend": {
            "sectors_each": 15,
            "objective_die": 4,
            "objectives_apart": 3,
            "pool_points": 4000,
            "last_turn": 4,
        },
        "A season": {"sectors_each": 30, "pool_points": 4000, "last_turn": 12},
    },
)
