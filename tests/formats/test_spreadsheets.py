"""Spreadsheets as people save them, and as Warroom writes them."""

import io

import pytest
from openpyxl import Workbook, load_workbook

from tests.formats.fixtures import ROSTER
from warroom.engine.fields import describe
from warroom.engine.text import tidy
from warroom.formats.filling import fill
from warroom.formats.opening import read_files
from warroom.formats.sheets import as_csv, as_xlsx
from warroom.formats.summary import read
from warroom.rulesets.convoy_war.rules.state import NewModel

ROSTERS = [
    ["Player", "Where", "Name", "Type", "Points", "Models", "Hull", "Hull left", "Notes"],
    ["Ana", "", "=Duke", "Battleship, large", 180, "", 8, 5, ""],
    ["Ana", "", "Eel", "medium", 90, "", 4, 4, "submersible"],
    ["Ben", "", "Fox", "Frigate, small", 30, "", 2, 2, ""],
]


@pytest.mark.parametrize("data", [as_csv(ROSTERS), as_xlsx({"Ledger": [[1, 2, 3]] * 9, "Rosters": ROSTERS})])
def test_our_own_rosters_come_back_with_their_sizes_and_marks(data):
    assert [unit.size for unit in read(data).units] == ["large", "medium", "small"]
    assert read(data).notes[0] == "That has the lists of Ana and Ben, and all of them were read."
    assert fill(read_files([data]), describe(NewModel), 9, player="Ana").rows == [
        {"name": "=Duke", "class": "Battleship", "size": "large", "points": "180", "hull": "8"},
        {"name": "Eel", "size": "medium", "points": "90", "hull": "4", "submersible": "on"},
    ]


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_not_read(state):
    book = Workbook()
    book.active.append(["Duke", 180])
    prices = book.create_sheet("Prices")
    prices.sheet_state = state
    for row in (["Name", "Points"], ["Eel", 90], ["Fox", 30]):
        prices.append(row)
    book.save(saved := io.BytesIO())
    roster = read(saved.getvalue())
    assert ([unit.name for unit in roster.units], roster.notes) == (["Duke"], [])


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Orzeł", "Błyskawica", "Żuraw"]),
        ("cp1251", ["Аврора", "Варяг"]),
        ("cp1252", ["Épée", "Frégate légère", "Rêve"]),
        ("cp1252", ["König", "Möwe"]),
    ],
)
def test_a_code_page_is_recognised_and_mentioned(encoding, names):
    text = "Name;Points\n" + "".join(f"{name};90\n" for name in names)
    roster = read(text.encode(encoding))
    assert [unit.name for unit in roster.units] == names
    assert "not in UTF-8" in roster.notes[0]
    assert read(text.encode()).notes == []


@pytest.mark.parametrize(
    "data",
    [ROSTER.replace(b'"pts"', b'"Point(s)"'), b"Name,Point(s)\nDuke,295", b"Duke, large, 295 Point(s), 8"],
    ids=["roster", "header", "cell"],
)
def test_points_with_a_plural_in_brackets(data):
    roster = read(data)
    assert (roster.total, roster.notes) == (295, [])


@pytest.mark.parametrize("character", ["\ufffe", "\uffff", "\x0b", "\x01", "\ud800"], ids=ascii)
def test_a_stored_name_that_xml_cannot_hold_is_written_without_the_character(character):
    book = load_workbook(io.BytesIO(as_xlsx({"Fleet": [["Name"], [f"Du{character}ke"]]})))
    assert book["Fleet"]["A2"].value == "Duke"


def test_typed_text_loses_what_is_no_character():
    assert tidy("D\ufffeu\uffffk\udc00e 🚢") == "Duke 🚢"
