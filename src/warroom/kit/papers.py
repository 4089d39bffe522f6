"""Ships with hull, as lines of a roster."""

from collections.abc import Callable, Iterable

from warroom.engine.exports import RosterRow
from warroom.kit.models import V


def vessels(
    player: str, models: Iterable[V], where: str = "", mark: Callable[[V], str] = lambda model: ""
) -> list[RosterRow]:
    """`mark` gives the ruleset's own note on a model, such as that it is submersible."""
    pieces = []
    for model in models:
        notes = [mark(model)]
        if model.fate != "afloat":
            notes.append(model.fate)
        pieces.append(
            RosterRow(
                player,
                where,
                model.name,
                f"{model.model_class}, {model.size}".strip(", "),
                model.points,
                "",
                model.hull,
                model.hull_left,
                ", ".join(filter(None, notes)),
            )
        )
    return pieces
