"""Hex Conquest's printouts, and the map as a file."""

from collections.abc import Iterator

from warroom.engine.exports import Exports
from warroom.rulesets.hex_conquest.rules.forces import sectors_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView
from warroom.rulesets.hex_conquest.upgrades import is_format_1_result


def _stacks_to_order(view: HexConquestView, player: str) -> Iterator[str]:
    for sector, units in sorted(sectors_of(view.game.world, player).items()):
        numbers = " ".join(f"#{unit.id}" for unit in units)
        yield f"{sector}: {numbers}"


EXPORTS = Exports(
    is_format_1_result=is_format_1_result,
    orders=_stacks_to_order,
    how_to_order="Beside each stack, write which units go to which sector.",
    map="chart.html",
    drawing=lambda view: view.game.world.land,
)
