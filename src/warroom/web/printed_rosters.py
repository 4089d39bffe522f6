"""A roster as it is printed, with its totals and the boxes to cross off."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from warroom.engine.exports import RosterRow


@dataclass
class PrintedRoster:
    pieces: list[RosterRow] = field(default_factory=list)

    @classmethod
    def by_player(cls, pieces: Iterable[RosterRow]) -> "dict[str, PrintedRoster]":
        rosters: dict[str, PrintedRoster] = {}
        for piece in pieces:
            rosters.setdefault(piece.player, cls()).pieces.append(piece)
        return dict(sorted(rosters.items()))

    @property
    def surviving(self) -> list[RosterRow]:
        """Lists the pieces that count. A ship with no hull left stays on the roster, but adds no points."""
        return [piece for piece in self.pieces if piece.hull_left != 0]

    @property
    def lost(self) -> int:
        return len(self.pieces) - len(self.surviving)

    @property
    def points(self) -> int:
        return sum(piece.points for piece in self.surviving)

    def points_at(self, where: str) -> int:
        return sum(piece.points for piece in self.surviving if piece.where == where)

    @staticmethod
    def boxes(piece: RosterRow) -> tuple[int, int]:
        """Gives how many boxes a piece has, and how many are not crossed: a ship's hull, or else a unit's models."""
        if piece.hull:
            return int(piece.hull), int(piece.hull_left)
        models = int(piece.models or 0)
        return models, models
