"""Reads one sheet of an XLSX workbook, as rows of text."""

import csv
import io
import re
import warnings
import zipfile
from typing import Any

from warroom.engine.refusal import Refusal
from warroom.engine.text import quoted
from warroom.formats import archives, decoding, vocabulary
from warroom.formats.allowance import Allowance
from warroom.formats.documents import Table, some_of
from warroom.formats.rows import MOST_CHARACTERS

_MOST_ROWS = 2000
_MOST_COLUMNS = 40
_MOST_SHEETS = 20
# openpyxl keeps only the value of a cell, but makes an object of a kilobyte from any other tag, such as a style.
_OTHER_TAG = re.compile(rb"<(?!/|(?:\w{1,9}:)?(?:row|c|v|f|is|si|t)[ />])")
_EXTRA_PARTS_FOR_OTHER_TAG = 7
_DAMAGED = "That spreadsheet is damaged or cut short."
Cells = list[tuple[Any, ...]]


def read(data: bytes, allowance: Allowance) -> Table:
    """Reads the visible sheet that is most like a list: one with a column of points, and then most numbers."""
    sheets, has_hidden = _sheets_of(_checked_copy(data, allowance))
    filled = {title: rows for title, rows in sheets.items() if any(any(row) for row in rows)}
    if not filled:
        raise Refusal("That spreadsheet's visible sheets are empty." if has_hidden else "That spreadsheet is empty.")
    title = max(filled, key=lambda each: _likeness_to_a_list(filled[each]))
    rows = filled[title]
    if any(any(row) for row in rows[_MOST_ROWS:]):
        raise Refusal(f"A spreadsheet has at most {_MOST_ROWS:,} rows.")
    # Every cell can repeat one long text that the file holds only once.
    if sum(len(str(cell)) for row in rows for cell in row if cell is not None) > MOST_CHARACTERS:
        raise Refusal(f"A list is at most {MOST_CHARACTERS:,} characters, and the sheet {quoted(title)} has more.")
    others = [quoted(each) for each in filled if each != title]
    notes = [f"Read the sheet {quoted(title)}, and not {some_of(others)}."] if others else []
    return Table(_as_text(rows), notes)


class _LimitedFile(io.BytesIO):
    """A file that may be read through only a few times. A workbook can name one large sheet a thousand times."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self.bytes_left = 3 * len(data) + 100_000

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self.bytes_left -= len(data)
        if self.bytes_left < 0:
            raise OSError("The workbook reads its own parts over and over.")
        return data


def _checked_copy(data: bytes, allowance: Allowance) -> _LimitedFile:
    """Packs the workbook's XML again, without its pictures, so that openpyxl sees only what has been measured."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, content in archives.unpacked(data, lambda name: name.endswith((".xml", ".rels")), allowance):
            decoded = decoding.decode(content)
            if decoded is None or name in archive.namelist():
                raise Refusal(_DAMAGED)
            xml = decoding.safe_xml(decoded.text, allowance)
            allowance.take_parts(_EXTRA_PARTS_FOR_OTHER_TAG * len(_OTHER_TAG.findall(xml)))
            archive.writestr(name, xml)
    return _LimitedFile(copy.getvalue())


def _sheets_of(file: _LimitedFile) -> tuple[dict[str, Cells], bool]:
    """Gives the cells of each visible sheet, and whether any sheet is hidden."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets = {
                sheet.title: list(sheet.iter_rows(max_row=_MOST_ROWS + 1, max_col=_MOST_COLUMNS, values_only=True))
                for sheet in visible[:_MOST_SHEETS]
            }
    # openpyxl fails in a great many ways on a damaged file.
    except Exception:
        raise Refusal(_DAMAGED) from None
    return sheets, len(visible) < len(book.worksheets)


def _likeness_to_a_list(rows: Cells) -> tuple[bool, int]:
    has_points = any(vocabulary.is_points(str(cell)[:20]) for row in rows[:10] for cell in row)
    return has_points, sum(str(cell)[:1].isdigit() for row in rows for cell in row)


def _as_text(rows: Cells) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in rows:
        cells = ["" if cell is None else " ".join(str(cell).split()) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        writer.writerow(cells)
    return text.getvalue()
