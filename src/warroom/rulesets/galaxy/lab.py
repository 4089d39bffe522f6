"""Galaxy in the lab."""

from warroom.engine.bots import LabHints
from warroom.engine.text import count
from warroom.kit import reports
from warroom.kit.star_chart import Drawing
from warroom.rulesets.galaxy.rules import battle_setup, invasion, natives, reporting
from warroom.rulesets.galaxy.rules.state import Galaxy
from warroom.rulesets.galaxy.rules.view import GalaxyView


def _start(game: Galaxy, player: str, is_map_given: bool) -> str:
    home = game.fleets[player].path[0]
    return (
        f"At {game.chart.by_id[home]}"
        if is_map_given and game.starts
        else f"With {count(len(game.chart.neighbours[home]), 'way')} out"
    )


def _drawn_map(view: GalaxyView) -> Drawing | None:
    return Drawing.of(view.game.chart, view.game.starts) if view.game.is_chart_edited else None


LAB_HINTS = LabHints(
    optional_tasks=("probe",),
    shunned_actions=(
        *(
            battle_setup.Propose,
            reporting.Ready,
            reporting.NotPlaying,
            reporting.Refer,
            reporting.Adjourn,
            reports.Dispute,
        ),
        *(natives.NameGuest, natives.AskAround, natives.NoStandIn, natives.StandDown, invasion.DefendNothing),
    ),
    out=lambda game: (player for player, fleet in game.fleets.items() if fleet.status != "empire"),
    start=_start,
    drawn_map=_drawn_map,
    presets={
        "A weekend": {"locations_each": 3, "last_turn": 6, "board_from_turn": 2},
        "A season": {"locations_each": 4, "last_turn": 13},
    },
)
