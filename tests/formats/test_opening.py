"""Whatever is sent is read, or refused in a sentence that names the cause."""

import base64
import csv
import io
import zlib
from contextlib import suppress
from random import Random

import pytest
from openpyxl import load_workbook

from tests.formats.fixtures import CATALOGUE, FLEET, ROSTER, SYSTEM, tmx, zipped
from tests.formats.layouts import LAYOUTS
from tests.formats.test_battlescribe import new_recruit, selection
from tests.formats.test_lists import ARMIES, FLEETS
from warroom.engine.fields import describe
from warroom.engine.refusal import Refusal
from warroom.formats.filling import fill
from warroom.formats.opening import read_files
from warroom.formats.sheets import as_csv, as_xlsx
from warroom.formats.summary import read
from warroom.rulesets.convoy_war.rules.state import NewModel
from warroom.rulesets.sector_war.rules.cards import Card

SHEET = as_xlsx({"Notes": [["Ours"]], "Fleet": [["My fleet"], [], ["Ship", "Points"], ["Duke", 1200], ["Eel", 90.0]]})
BAD = {
    "empty": (b" \n", "is empty"),
    "cut XML": (ROSTER[:700], "damaged or cut short, at line"),
    "cut JSON": (new_recruit(1, selection("A", 1))[:50], "damaged or cut short"),
    "cut archive": (zipped(a_ros=ROSTER)[:300], "archive is damaged or cut short"),
    "cut sheet": (zipped(**{"xl/workbook_xml": "<"}), "spreadsheet is damaged"),
    "PDF": (b"%PDF-1.7 ...", "That is a PDF"),
    "binary": (bytes(range(256)) * 4, "not text"),
    "web page": (b"<html><body/></html>", "some other kind of XML"),
    "other JSON": (b'{"name": "x"}', "not a roster, a catalogue or a map"),
    "deep XML": (b"<roster>" + b"<a>" * 9000, "nested too deeply"),
    "deep JSON": (b'{"roster":' + b'{"a":[' * 9000, "nested too deeply"),
    "large": (b"<" * 10_000_001, "10 MB"),
    "long": (b"Duke 180\n" * 9000, "at most 50,000 characters"),
    "swelling archive": (zipped(a_ros=b" " * 31_000_000), "unpacks to more than 30 MB"),
    "swelling layer": (
        tmx(base64.b64encode(zlib.compress(bytes(10**7))).decode(), encoding='encoding="base64" compression="zlib"'),
        "layer of that map is damaged",
    ),
    "short layer": (tmx("1,2"), "does not have as many cells"),
    "vast map": (tmx(size=(9999, 9999)), "more than 1,000,000 cells"),
    "staggered map": (tmx(orientation='orientation="staggered"'), "reads hexagonal, orthogonal and isometric"),
    "no number": (ROSTER.replace(b"180.0", b"NaN"), "“NaN” where a number should be"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_with_the_cause(name):
    with pytest.raises(Refusal) as refusal:
        read(BAD[name][0])
    assert BAD[name][1] in refusal.value.sentence


def test_xml_reads_no_other_file(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("99")
    doctype = f'<!DOCTYPE roster [<!ENTITY x SYSTEM "{secret.as_uri()}">]>\n<roster '.encode()
    with pytest.raises(Refusal, match="definitions of its own"):
        read(ROSTER.replace(b"<roster ", doctype).replace(b">8<", b">&x;<"))


def test_a_workbook_is_read_from_its_sheet_of_figures():
    roster = read(SHEET)
    assert [(each.name, each.points) for each in roster.units] == [("Duke", 1200), ("Eel", 90)]
    assert roster.notes == ["Read the sheet “Fleet”, and not “Notes”.", "Left out line 1, “My fleet”."]


def test_a_ship_named_like_a_formula_stays_text():
    rows = [["Name", "Points"], ["=1+1", -5], ["@SUM(A1)", 3], [" +1", 3]]
    cell = load_workbook(io.BytesIO(as_xlsx({"Fleet": rows})))["Fleet"]["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    written = list(csv.reader(io.StringIO(as_csv(rows).decode("utf-8-sig"))))
    assert written[1:] == [["'=1+1", "-5"], ["'@SUM(A1)", "3"], ["' +1", "3"]]


def test_spoilt_files_are_read_or_refused_and_never_crash():
    texts = (FLEET, *FLEETS.values(), *ARMIES.values(), *list(LAYOUTS.values())[::9])
    map = b'{"orientation":"hexagonal","layers":[{"width":2,"height":1,"data":[1,2]}],"tilesets":[{"firstgid":1}]}'
    sound = (ROSTER, CATALOGUE, SYSTEM, tmx(), map, new_recruit(9, selection("A", 9)), zipped(a_ros=ROSTER), SHEET)
    random = Random(1)
    were_read = 0
    for _ in range(2000):
        data = bytearray(random.choice((*sound, *(text.encode() for text in texts))))
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(data))
            other = random.randrange(len(data))
            slips = (b"", b"-", b"0", b"999999", b"\n", b"null", b"[]", b"(", b"x", data[other : other + 25])
            data[at : at + random.choice((0, 1, 1, 9))] = random.choice(slips)
        record = random.choice((None, NewModel, Card))
        with suppress(Refusal):
            fill(read_files([bytes(data)]), describe(record), 500) if record else read(bytes(data))
            were_read += 1
    assert were_read > 500
