"""Sector War in the lab."""

from warroom.engine.bots import LabHints
from warroom.engine.text import ordinal
from warroom.kit import reports
from warroom.rulesets.sector_war.rules import auctions, battles, setup, unplayed
from warroom.rulesets.sector_war.rules.state import SectorWar


def _start(game: SectorWar, player: str, is_map_given: bool) -> str:
    """A generated map's homes are all alike, so there only the order of picking can tell."""
    world = game.world
    return (
        f"In {world.chart.sector_of[world.capitals[player]]}"
        if is_map_given
        else f"Picked {ordinal(world.order.index(player) + 1)}"
    )


LAB_HINTS = LabHints(
    shunned_actions=(unplayed.Ready, unplayed.NotPlaying, reports.Dispute, battles.Concede, auctions.Withdraw),
    out=lambda game: game.world.out,
    start=_start,
    drawn_map=lambda view: setup.drawing_of(view.game.world) if view.game.is_map_drawn else None,
    presets={"A weekend": {"credits": 1200, "last_turn": 5}, "A season": {"last_turn": 12}},
)
