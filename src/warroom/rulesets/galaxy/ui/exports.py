"""What Galaxy offers to the printer, to files and to the chronicle."""

from warroom.engine.exports import Exports
from warroom.kit.star_chart import Drawing
from warroom.rulesets.galaxy.rules.leader_board import true_scores
from warroom.rulesets.galaxy.rules.view import GalaxyView
from warroom.rulesets.galaxy.upgrades import is_format_1_result


def chart_as_drawn(view: GalaxyView) -> Drawing:
    """Gives the chart as its editor takes it. Generated starts are left out, or they would fix how many can play."""
    return Drawing.of(view.game.chart, view.game.starts if view.game.is_chart_edited else ())


EXPORTS = Exports(
    orders=lambda view, player: ("Purchases", "A probe's route", "The fleet's path", "Invade, or come in peace"),
    how_to_order="Give locations by their numbers.",
    map="chart.html",
    drawing=chart_as_drawn,
    true_scores=true_scores,
    is_format_1_result=is_format_1_result,
)
