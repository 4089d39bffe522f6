"""Reading what earlier versions of Warroom stored."""

from typing import Any

from warroom.engine.log import Line
from warroom.kit.filings import upgrade_filings


def to_format_2(game: dict[str, Any]) -> None:
    upgrade_filings(game)


def is_format_1_result(line: Line) -> bool:
    """Whether a line of the log that has no event told a battle's result."""
    return line.rule == "HX-14"
