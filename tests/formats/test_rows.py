from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from warroom.engine.fields import describe
from warroom.engine.refusal import Refusal
from warroom.formats.rows import read_rows
from warroom.rulesets.convoy_war.rules.state import NewModel

DUKE = {"name": "Iron Duke", "class": "Battleship", "size": "large", "points": "1200", "hull": "8"}
EEL = {"name": "Eel", "class": "Submarine", "size": "medium", "points": "90", "hull": "4", "submersible": "on"}


def read(text, most=20):
    return read_rows(text, describe(NewModel), most)


@pytest.mark.parametrize(
    "text",
    [
        "Iron Duke, Battleship, large, 1200, 8\nEel, Submarine, medium, 90, 4, yes",
        "Iron Duke, Battleship, large, 1,200, 8\nEel x1, Submarine, medium, 90, 4, yes",
        "Iron Duke;Battleship;Large;1.200,00;8;no\r\n\r\n;;;\r\nEel;Submarine;MEDIUM;90;4;sub\r\n",
        "Iron Duke\tBattleship\tL\t1,200\t8\t\nEel\tSubmarine\tmed\t90.0\t4\tTRUE",
        "Iron Duke\tBattleship\tlarge\t1200\t8\t0\nEel\tSubmarine\tmedium\t90\t4\t1",
        '\ufeff"Iron Duke","Battleship","large","1,200","8"\n"Eel","Submarine","medium","90","4","x"',
        "HP,Ship,Sub,Cost (pts),Type,Size\n8,Iron Duke,,1200,Battleship,large\n4,Eel,1,90,Submarine,medium",
        "| Name | Class | Size | Points | Hull | Submersible |\n|---|---|---|---|---|---|\n"
        "| Iron Duke | Battleship | large | 1200 | 8 | |\n| Eel | Submarine | medium | 90 | 4 | yes |",
        "- Iron Duke, Battleship, 8 hp, 1200 pts, large\n- Eel, Submarine, submersible, medium, 4hp, 90pts",
    ],
)
def test_the_same_fleet_however_it_was_saved(text):
    reading = read(text)
    assert (reading.rows, reading.notes) == ([DUKE, EEL], [])


def test_what_is_left_out_is_said():
    reading = read(
        "My fleet, 2027\n\nName,Class,Size,Points,Hull,Paint\nIron Duke,Battleship,large,1200,8,red\nTotal,,,1200,"
    )
    assert reading.rows == [DUKE]
    assert reading.notes == [
        "Left out line 1, “My fleet 2027”.",
        "Left out the column headed “Paint”.",
        "Left out line 5, “Total 1200”.",
    ]


def test_spaces_alone_and_quantities():
    frigate = {"name": "Type 2 Frigate", "size": "small", "points": "30", "hull": "2"}
    assert read("3x Type 2 Frigate small 30 pts 2 hp").rows == [frigate] * 3
    assert (
        read("qty,class,size,points,hull\n2,Type 2 Frigate,small,30,2").rows
        == [frigate | {"class": frigate["name"]}] * 2
    )


def test_a_doubtful_cell_is_left_for_the_person_to_correct():
    [row] = read("name;size;points;hull\nEel;m;12.5;4").rows
    assert (row["size"], row["points"]) == ("m", "12.5")
    [row] = read("Eel;Submarine;medium;12.5;4").rows
    assert (row["points"], row["hull"]) == ("12.5", "4")


def test_an_empty_or_spoilt_cell_does_not_shift_its_neighbours():
    [row] = read("Eel\tSubmarine\tmedium\t#REF!\t4").rows
    assert (row["points"], row["hull"]) == ("#REF!", "4")
    [row] = read("Eel\tSubmarine\tmedium\t\t4").rows
    assert row == {"name": "Eel", "class": "Submarine", "size": "medium", "hull": "4"}


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Just some words", "No row could be read"),
        ("999999999x Frigate, small, 30, 2", "room for 20 more rows, and line 1 goes past"),
        ("x" * 50_001, "at most 50,000 characters"),
        ("name,points,qty\nEel,90,some", "quantity on line 2"),
        ('Eel,small,9,2\n"Ark,large,90,8\nOak,large,90,8', "quotation mark on line 2"),
    ],
    ids=["words", "copies", "long", "quantity", "quote"],
)
def test_refusals(text, sentence):
    with pytest.raises(Refusal, match=sentence):
        read(text)


pieces = st.sampled_from([*'\n\t,;|" -()\r\x00', "name", "hp", "qty", "small", "3x ", "12", "1.", "sub", "é", "²"])


@given(st.lists(pieces, max_size=25).map("".join))
def test_any_text_is_read_or_refused(text):
    with suppress(Refusal):
        assert all(row["name"] for row in read(text).rows)
