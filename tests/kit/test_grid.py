from math import dist

import pytest

from warroom.kit.board import paths_from
from warroom.kit.grid import Grid


@pytest.mark.parametrize(
    ("grid", "place", "expected"),
    [
        (Grid("hex", 5, 5), "0303", "0202 0203 0302 0304 0402 0403"),
        (Grid("hex", 5, 5), "0203", "0103 0104 0202 0204 0303 0304"),
        (Grid("hex", 5, 5), "0101", "0102 0201"),
        (Grid("square", 3, 3), "0202", "0102 0201 0203 0302"),
        (Grid("square", 3, 3, corners=True), "0101", "0102 0201 0202"),
    ],
)
def test_a_grids_neighbours(grid, place, expected):
    assert sorted(grid.neighbours[place]) == expected.split()


@pytest.mark.parametrize("shape", ["hex", "square"])
def test_cells_are_neighbours_exactly_when_they_are_drawn_touching(shape):
    grid = Grid(shape, 6, 7)
    for place in grid.places:
        touching = {other.id for other in grid.places if 0 < dist((place.x, place.y), (other.x, other.y)) < 60}
        assert touching == set(grid.neighbours[place.id])
        assert all(0 <= place.x + x <= grid.width and 0 <= place.y + y <= grid.height for x, y in grid.outline)


@pytest.mark.parametrize("grid", [Grid("hex", 6, 7), Grid("square", 6, 7), Grid("square", 6, 7, corners=True)])
def test_a_distance_is_the_length_of_the_shortest_path(grid):
    for start in grid.by_id:
        paths = paths_from(grid.neighbours, start)
        assert {end: grid.distance(start, end) for end in paths} == {end: len(path) for end, path in paths.items()}


@pytest.mark.parametrize(
    ("shape", "cells", "sides"),
    [("hex", "0303", 6), ("hex", "0303 0304", 10), ("hex", "0303 0304 0403", 12), ("square", "0101 0102 0303", 10)],
)
def test_a_border_leaves_out_shared_sides(shape, cells, sides):
    assert Grid(shape, 5, 5).border(cells.split()).count("M") == sides


@pytest.mark.parametrize("grid", [Grid("hex", 2, 2), Grid("hex", 5, 4), Grid("hex", 6, 3), Grid("square", 4, 3)])
def test_the_rim_encloses_as_much_as_all_the_cells(grid):
    def area(points):
        return sum(ax * by - bx * ay for (ax, ay), (bx, by) in zip(points, [*points[1:], points[0]], strict=True))

    assert area(grid.rim) == area(grid.outline) * grid.columns * grid.rows
