import pytest

from warroom.kit.board import Graph, Place
from warroom.kit.typed_paths import typed_path

NAMES = ["Sol", "New Terra", "Terra", "7", "Star 2", "Gate to Hell", "Vorax", "61 Cygni", "Terra", "Ba'al Prime"]
# Each joins the next.
CHART = Graph(
    places=tuple(Place(str(number), name, 0, 0) for number, name in enumerate(NAMES, 1)),
    routes=tuple((str(number), str(number + 1)) for number in range(1, len(NAMES))),
)
CASES = [
    ("1", "new terra, Terra", ["2", "3"]),
    ("1", "Sol to New Terra (2) → 03", ["2", "3"]),
    ("6", "7", ["7"]),
    ("3", "4 Star 2 Gate to Hell", ["4", "5", "6"]),
    ("7", "61 Cygni Terra Ba'al Prime", ["8", "9", "10"]),
    ("1", "", []),
]


@pytest.mark.parametrize(("start", "typed", "path"), CASES)
def test_a_path_is_typed_in_numbers_or_names(start, typed, path):
    assert typed_path(CHART, start, typed) == path


def test_an_unknown_word_is_kept_to_be_refused():
    assert typed_path(CHART, "1", "2 Nowhere Terra") == ["2", "nowhere", "3"]
