"""Sea Zones in the lab."""

from warroom.engine.bots import LabHints
from warroom.rulesets.sea_zones.rules.state import SeaZones


def _start(game: SeaZones, player: str, is_map_given: bool) -> str:
    return "In a Central zone" if game.settings.is_central(game.fleets[player].zone) else "In another zone"


LAB_HINTS = LabHints(
    optional_tasks=("dockyard", "challenge"),
    game_starting_tasks=("challenge",),
    start=_start,
    presets={
        "A weekend": {"starting_points": 1000, "starting_xp": 4, "control_xp": 3},
        "A season": {"leader_points": 4, "rival_points": 3},
    },
)
