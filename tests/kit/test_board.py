import re

from warroom.kit.board import Graph, Place, arrow, first_gap, neighbours_of, parts_of, paths_from

RING = Graph(
    places=tuple(Place(name, "", 0, 0) for name in "abcdef"),
    routes=(("a", "b"), ("b", "c"), ("c", "d"), ("d", "e"), ("e", "a")),
    gates=(("d", "f"),),
)


def test_paths_are_shortest_and_use_gates():
    assert paths_from(RING.neighbours, "a") == {
        "a": (),
        "b": ("b",),
        "e": ("e",),
        "c": ("b", "c"),
        "d": ("e", "d"),
        "f": ("e", "d", "f"),
    }


def test_paths_keep_to_a_length_and_enter_but_never_pass_a_place_that_halts():
    assert set(paths_from(RING.neighbours, "a", 1)) == set("abe")
    paths = paths_from(RING.neighbours, "a", halts=lambda place: place in "ae")
    assert (paths["e"], paths["d"]) == (("e",), ("b", "c", "d"))


def test_the_first_gap_in_a_path():
    assert first_gap(RING.neighbours, "a", ["e", "d", "f"]) is None
    assert first_gap(RING.neighbours, "a", ["b", "d", "a"]) == ("b", "d")


def test_the_largest_part_comes_first():
    assert parts_of(neighbours_of("abcdef", ["ab", "cd", "de"])) == [["c", "d", "e"], ["a", "b"], ["f"]]


def test_an_arrow_runs_between_its_gaps_and_its_head_points_onwards():
    path = arrow(Place("a", "", 30, 100), Place("b", "", 90, 180), (10, 20))
    points = [tuple(map(int, pair)) for pair in re.findall(r"(-?\d+) (-?\d+)", path)]
    assert ((36, 108) in points, (78, 164) in points) == (True, True)
    assert all((x - 30) * 0.6 + (y - 100) * 0.8 < 81 for x, y in points)
