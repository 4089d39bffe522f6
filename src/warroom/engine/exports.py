"""What a ruleset offers to spreadsheets and to the printer. All of it is made from a view."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import Struct

from warroom.engine.log import Line
from warroom.engine.records import Records
from warroom.engine.view import View


class RosterRow(NamedTuple):
    """A ship or a unit on a roster. What does not apply is empty."""

    player: str
    where: str
    name: str
    type: str
    points: int
    models: int | str = ""
    hull: int | str = ""
    hull_left: int | str = ""
    notes: str = ""


class Fixture(NamedTuple):
    """A battle that is yet to be reported. `subject` is that of its tasks."""

    subject: str
    title: str
    # The players who are wanted at the table.
    players: tuple[str, ...]
    notes: tuple[str, ...]
    pieces: list[RosterRow]
    # Where its players should be until they can report, if not on the Now page.
    page: str = ""
    is_secret: bool = False


class Posting(NamedTuple):
    player: str
    what: str
    amount: int
    currency: str


@dataclass(frozen=True, kw_only=True)
class Exports:
    # What a player gives orders for on paper, and how to write them.
    orders: Callable[[View[Any], str], Iterable[str]] = lambda view, player: ()
    how_to_order: str = ""
    # The ruleset's template whose macros `head` and `wall(view)` draw its map.
    map: str = ""
    # The map as its editor takes it, for a file that another campaign can open.
    drawing: Callable[[View[Any]], Struct] | None = None
    # For rules whose public table hides something: each player's real score after each turn, from secret records.
    # The honours and the chronicle's chart are made from it once the campaign is over.
    true_scores: Callable[[View[Any], Records], Mapping[int, Mapping[str, int]]] | None = None
    # Whether a line of stored format 1, which has words but no event, is a battle's result. It must never change.
    is_format_1_result: Callable[[Line], bool] = lambda line: line.rule == "CO-1"
