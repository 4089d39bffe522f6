"""A board of hexes or squares: where its cells lie, which are adjacent, and the SVG paths that draw them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from warroom.kit.board import Graph, Neighbours, Place

Point = tuple[int, int]

# In pixels: a cell's height, half of that, and the distance from one column of hexes to the next.
_CELL = 56
_HALF = 28
_HEX_COLUMN = 48
# The centre of the first cell.
_LEFT = 36
_TOP = 32
# The corners of a cell from its centre, clockwise. A hex begins at its left, and a square at its top left.
_HEX_CORNERS = ((-32, 0), (-16, -28), (16, -28), (32, 0), (16, 28), (-16, 28))
_SQUARE_CORNERS = ((-28, -28), (28, -28), (28, 28), (-28, 28))


class Grid(Struct, frozen=True):
    """Hexes have flat tops, and every second column sits half a hex lower. An id is the column, then the row."""

    shape: Literal["hex", "square"]
    columns: int
    rows: int
    # Whether squares that share only a corner are adjacent.
    corners: bool = False

    @property
    def outline(self) -> tuple[Point, ...]:
        """The corners of a cell, from its centre."""
        return _HEX_CORNERS if self.shape == "hex" else _SQUARE_CORNERS

    @property
    def width(self) -> int:
        return self.places[-1].x + _LEFT

    @property
    def height(self) -> int:
        overhang = _HALF if self.shape == "hex" else 0
        return self.rows * _CELL + overhang + 2 * (_TOP - _HALF)

    @property
    def places(self) -> tuple[Place, ...]:
        """Every cell, down each column in turn."""
        return _as_graph(self).places

    @property
    def neighbours(self) -> Neighbours:
        return _as_graph(self).neighbours

    @property
    def by_id(self) -> Mapping[str, Place]:
        return _as_graph(self).by_id

    @property
    def rim(self) -> list[Point]:
        """The whole grid's outline, clockwise."""
        top = self.places[:: self.rows]
        right = self.places[-self.rows :]
        bottom = self.places[:: -self.rows]
        left = self.places[self.rows - 1 :: -1]
        # The cells along each edge, and which of their corners face outwards.
        edges: list[tuple[Sequence[Place], tuple[int, ...]]]
        if self.shape == "hex":
            edges = [(top, (1, 2)), (right, (2, 3, 4)), (bottom, (4, 5)), (left, (5, 0, 1))]
        else:
            edges = [(top[:1], (0,)), (right[:1], (1,)), (bottom[:1], (2,)), (left[:1], (3,))]
        points = [self._corner(cell, corner) for cells, corners in edges for cell in cells for corner in corners]
        return list(dict.fromkeys(points))

    def _corner(self, cell: Place, number: int) -> Point:
        across, down = self.outline[number]
        return cell.x + across, cell.y + down

    def cells(self, ids: Iterable[str]) -> str:
        """Draws those cells as an SVG path."""
        places = self.by_id
        left, top = self.outline[0]
        sides = " ".join(f"{x - from_x} {y - from_y}" for (from_x, from_y), (x, y) in pairwise(self.outline))
        return "".join(f"M{places[id].x + left} {places[id].y + top}l{sides}z" for id in ids)

    def border(self, ids: Sequence[str]) -> str:
        """Draws the sides that those cells do not share with each other, as an SVG path just inside them."""
        places = self.by_id
        centres = dict.fromkeys((places[id].x, places[id].y) for id in ids)
        path = []
        for (from_x, from_y), (to_x, to_y) in pairwise((*self.outline, self.outline[0])):
            # A side's two ends add up to the way to the cell beyond it.
            beyond_x = from_x + to_x
            beyond_y = from_y + to_y
            start_x = from_x - round(beyond_x / _HALF)
            start_y = from_y - round(beyond_y / _HALF)
            for x, y in centres:
                if (x + beyond_x, y + beyond_y) not in centres:
                    path.append(f"M{x + start_x} {y + start_y}l{to_x - from_x} {to_y - from_y}")
        return "".join(path)

    def distance(self, one: str, other: str) -> int:
        """Counts the steps between two cells, whatever lies between."""
        column, row = divmod(int(one), 100)
        other_column, other_row = divmod(int(other), 100)
        across = other_column - column
        down = other_row - row
        if self.shape == "hex":
            # This slants the rows into axial coordinates, in which a distance is the largest of three differences.
            down -= (other_column - 1) // 2 - (column - 1) // 2
            return max(abs(across), abs(down), abs(across + down))
        if self.corners:
            return max(abs(across), abs(down))
        return abs(across) + abs(down)


@lru_cache(maxsize=8)
def _as_graph(grid: Grid) -> Graph:
    cells: dict[tuple[int, int], Place] = {}
    links = []
    for column in range(grid.columns):
        for row in range(grid.rows):
            place = _cell(grid, column, row)
            links += [(cells[at].id, place.id) for at in _earlier_neighbours(grid, column, row) if at in cells]
            cells[column, row] = place
    return Graph(places=tuple(cells.values()), routes=tuple(links))


def _cell(grid: Grid, column: int, row: int) -> Place:
    cell_id = f"{column + 1:02}{row + 1:02}"
    if grid.shape == "square":
        return Place(cell_id, "", _LEFT + column * _CELL, _TOP + row * _CELL)
    drop = _HALF if column % 2 else 0
    return Place(cell_id, "", _LEFT + column * _HEX_COLUMN, _TOP + row * _CELL + drop)


def _earlier_neighbours(grid: Grid, column: int, row: int) -> list[tuple[int, int]]:
    """Lists the column and row of the cell above, and of those adjacent to the left. Some may be off the grid."""
    rows_to_the_left = [row]
    if grid.shape == "hex":
        rows_to_the_left.append(row + 1 if column % 2 else row - 1)
    elif grid.corners:
        rows_to_the_left += [row - 1, row + 1]
    return [(column, row - 1), *((column - 1, other) for other in rows_to_the_left)]
