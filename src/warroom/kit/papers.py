"""Ships with hull, as lines of a roster."""

from collections.abc import Iterable

from warroom.engine.paperwork import Piece
from warroom.kit.models import Vessel


def vessels(player: str, models: Iterable[Vessel], where: str = "") -> list[Piece]:
    return [
        Piece(
            player,
            where,
            each.name,
            f"{each.model_class}, {each.size}".strip(", "),
            each.points,
            "",
            each.hull,
            each.hull_left,
            each.fate * (each.fate != "afloat"),
        )
        for each in models
    ]
