"""A small file that would swell is refused before it has taken much memory."""

import base64
import io
import struct
import subprocess
import sys
import zipfile
import zlib

import pytest

from tests.formats.fixtures import tmx, zipped
from warroom.engine.refusal import Refusal
from warroom.formats.opening import read_files
from warroom.formats.sheets import as_xlsx
from warroom.formats.summary import read

HULL = '<profiles><profile><characteristics><characteristic name="HP">2</characteristic></characteristics></profile>'
SHEET = "xl/worksheets/sheet1.xml"
NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


def roster(selections):
    return f"<roster><forces><force><selections>{selections}</selections></force></forces></roster>"


def workbook(changes):
    """Gives a sound workbook, after each function has changed the part that it is keyed by."""
    with zipfile.ZipFile(io.BytesIO(as_xlsx({"Fleet": [["Duke", 180]]}))) as sound:
        parts = {name: sound.read(name).decode() for name in sound.namelist()}
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, changes[name](text) if name in changes else text)
    return saved.getvalue()


def sheet_of(rows):
    return lambda _: f"<worksheet {NAMESPACE}><sheetData>{rows}</sheetData></worksheet>"


def repeated_sheet(book):
    start = book.index("<sheet ")
    end = book.index("</sheets>")
    return book[:start] + book[start:end] * 300 + book[end:]


def understated(method, size):
    """Gives an archive whose member says that it is 100 bytes."""
    with zipfile.ZipFile(saved := io.BytesIO(), "w", method, compresslevel=1) as archive:
        archive.writestr("a.ros", bytes(size))
    data = bytearray(saved.getvalue())
    struct.pack_into("<I", data, data.rfind(b"PK\1\2") + 24, 100)
    return bytes(data)


def full_map():
    cells = base64.b64encode(zlib.compress(b"\1\0\0\0" * 10**6)).decode()
    return tmx(cells, encoding='encoding="base64" compression="zlib"', size=(1000, 1000))


def shared_profile():
    profile = f'<profile id="p"><characteristics>{"<characteristic/>" * 50_000}</characteristics></profile>'
    links = '<infoLink targetId="p"/>' * 50
    return f"<catalogue>{profile}<selectionEntry><infoLinks>{links}</infoLinks></selectionEntry></catalogue>".encode()


SWELLING = {
    "tags": (lambda: zipped(a_ros=roster("<a/>" * 500_000)), "400,000 tags and values"),
    "JSON": (lambda: zipped(a_json='{"roster":{"forces":[' + "{}," * 300_000 + "{}]}}"), "400,000 tags and values"),
    "one member": (lambda: zipped(a_ros=bytes(10_000_001)), "more than 10 MB"),
    "members": (lambda: zipped(**{f"{n}_ros": roster("") for n in range(21)}), "at most 20"),
    "bzip2": (lambda: understated(zipfile.ZIP_BZIP2, 1000), "packed in a way"),
    "copies": (lambda: roster(f'<selection number="999">{HULL}</profiles></selection>' * 30).encode(), "20,000 units"),
    "typed copies": (lambda: b"999 x Wing (999)\n= 999\n" * 30, "20,000 units"),
    "links": (shared_profile, "too many links"),
    "tiles": (full_map, "more tiles than 99 by 99"),
    "cells": (lambda: workbook({SHEET: sheet_of(f"<row>{'<c/>' * 500_000}</row>")}), "400,000 tags and values"),
    "styles": (
        lambda: workbook({"xl/styles.xml": lambda text: text.replace("</cellXfs>", "<xf/>" * 60_000 + "</cellXfs>")}),
        "400,000 tags and values",
    ),
    "one sheet many times": (
        lambda: workbook({SHEET: sheet_of("<row><c><v>1</v></c></row>" * 500), "xl/workbook.xml": repeated_sheet}),
        "damaged",
    ),
}


@pytest.mark.parametrize("name", SWELLING)
def test_what_would_swell_is_refused(name):
    make, sentence = SWELLING[name]
    with pytest.raises(Refusal, match=sentence):
        read(make())


def test_the_files_of_one_request_share_one_allowance():
    half = zipped(a_ros=roster('<selection type="unit"/>' + "<a/>" * 250_000))
    assert len(read_files([half])[0].units) == 1
    with pytest.raises(Refusal, match="too much to read at once"):
        read_files([half, half])


# The kernel's own peak for this process, since getrusage reports the parent's too.
MEASURE = """
import re, sys
from pathlib import Path
from warroom.engine.refusal import Refusal
from warroom.formats.summary import read_path
for file in sys.argv[1:]:
    try:
        read_path(Path(file))
    except Refusal:
        print("refused")
print(int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) // 1024)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_refusal_comes_before_the_memory_is_taken(tmp_path):
    files = {
        tmp_path / "tags.rosz": zipped(a_ros=roster("<a/>x" * 1_900_000)),
        tmp_path / "understated.rosz": understated(zipfile.ZIP_DEFLATED, 200_000_000),
        tmp_path / "full.tmx": full_map(),
    }
    for file, data in files.items():
        file.write_bytes(data)
    done = subprocess.run([sys.executable, "-c", MEASURE, *files], capture_output=True, text=True, check=True)
    *outcomes, megabytes = done.stdout.split()
    assert outcomes == ["refused"] * 3
    assert int(megabytes) < 180
