from contextlib import suppress
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from warroom.club.form_inputs import nested
from warroom.engine.fields import about, describe
from warroom.engine.inputs import read
from warroom.engine.refusal import Refusal
from warroom.engine.text import listed, ordinal, with_emblem


class Row(Struct, forbid_unknown_fields=True):
    name: Annotated[str, about("Name", min_length=1, max_length=5)]
    hull: Annotated[int, about("Hull", rule="CW-1", ge=1, le=30)]
    size: Annotated[Literal["big", "wee"], about("Size")] = "big"
    diving: Annotated[bool, about("Diving")] = False


class Sheet(Struct):
    rows: Annotated[tuple[Row, ...], about("The list", max_length=2)] = ()


@pytest.mark.parametrize(
    ("row", "sentence"),
    [
        ({"name": "Ark", "hull": 31}, "Hull in row 2 (“Ark”) must be a whole number from 1 to 30; it is “31”."),
        ({"name": "Ark", "hull": "x"}, "Hull in row 2 (“Ark”) must be a whole number from 1 to 30; it is “x”."),
        ({"name": "Ark"}, "Hull in row 2 (“Ark”) is missing."),
        ({"name": " \n", "hull": 1}, "Name in row 2 is missing."),
        (
            {"name": "Albatross", "hull": 1},
            "Name in row 2 (“Albatross”) must be text of at most 5 characters; it has 9.",
        ),
        ({"name": "Ark", "hull": 1, "size": "x"}, "Size in row 2 (“Ark”) must be big or wee; it is “x”."),
        ({"name": "Ark", "hull": 1, "guns": 1}, "There is no field called “guns” in row 2 (“Ark”)."),
    ],
)
def test_a_bad_value_is_named_as_a_person_knows_it(row, sentence):
    with pytest.raises(Refusal) as refusal:
        read(Sheet, {"rows": [{"name": "Fine", "hull": 1}, row]})
    assert refusal.value.sentence == sentence


def test_too_many_rows():
    with pytest.raises(Refusal, match="The list must be a list of at most 2 entries; it has 3"):
        read(Sheet, {"rows": [{"name": "A", "hull": 1}] * 3})


def test_typed_text_cannot_carry_emblems_or_control_characters():
    assert read(Row, {"name": f" {with_emblem(3, 'A')}\x00\u202e\n b ", "hull": 1}).name == "A b"


def test_a_form_is_read_in_order_without_its_blank_rows():
    inputs = {"rows.7.name": "B", "rows.7.hull": " 2", "rows.7.diving": "on", "rows.3.name": " ", "rows.3.hull": ""}
    inputs |= {"rows.1.name": "A", "rows.1.hull": "1"}
    assert read(Sheet, nested(describe(Sheet), inputs), from_text=True).rows == (Row("B", 2, diving=True), Row("A", 1))


keys = st.sampled_from(["rows", "name", "hull", "size", "x` - at `$.rows[5]", "x` - at `$.name.hull"])
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=7)


@given(st.recursive(scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner)))
def test_any_json_is_read_or_refused(raw):
    for struct in (Sheet, Row):
        with suppress(Refusal):
            assert isinstance(read(struct, raw), struct)


def test_words():
    assert [ordinal(n) for n in (1, 2, 3, 4, 11, 12, 21, 42)] == "1st 2nd 3rd 4th 11th 12th 21st 42nd".split()
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


class Change(Struct):
    points: Annotated[int, about("Points", ge=-5000, le=5000)]


@pytest.mark.parametrize(
    ("typed", "number"),
    [("+15", 15), ("+ 15", 15), ("-10", -10), ("−10", -10), ("–10", -10), ("07", 7), ("-0", 0), ("-1,500", -1500)],
)
def test_a_number_is_read_as_people_type_it(typed, number):
    assert read(Change, {"points": typed}, from_text=True).points == number
    assert read(Sheet, {"rows": [{"name": "+15", "hull": "+3"}]}, from_text=True).rows == (Row("+15", 3),)


@pytest.mark.parametrize("typed", ["+", "+-5", "1,5", "0.500", "5+"])
def test_a_doubtful_number_is_refused_as_it_was_typed(typed):
    with pytest.raises(Refusal) as refusal:
        read(Change, {"points": typed}, from_text=True)
    assert refusal.value.sentence == f"Points must be a whole number from -5,000 to 5,000; it is “{typed}”."
