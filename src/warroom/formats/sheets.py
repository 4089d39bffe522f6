"""Writes spreadsheets, as CSV or XLSX."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

from warroom.engine.text import fit_for_xml, plain

_WIDEST_COLUMN = 60
Rows = Sequence[Sequence[object]]


def as_csv(rows: Rows) -> bytes:
    """Writes CSV, with the byte order mark that tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_csv_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(value: object) -> object:
    """Puts an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    return re.sub(r"^(?=\s*[=+\-@])", "'", plain(value))


def as_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """Writes a workbook. The first row of each sheet is its header."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for number, column in enumerate(zip(*rows, strict=False), 1):
            width = 3 + max(len(str(value)) for value in column)
            sheet.column_dimensions[get_column_letter(number)].width = min(_WIDEST_COLUMN, width)
        for index, row in enumerate(rows):
            cells = _xlsx_cells(sheet, row)
            if index == 0:
                for cell in cells:
                    cell.font = Font(bold=True)
            sheet.append(cells)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _xlsx_cells(sheet: Any, row: Sequence[object]) -> list[Any]:
    from openpyxl.cell import WriteOnlyCell

    cells = [WriteOnlyCell(sheet, fit_for_xml(plain(value)) if isinstance(value, str) else value) for value in row]
    for cell in cells:
        # Left to itself, openpyxl writes text that begins with "=" as a formula.
        cell.data_type = "s" if isinstance(cell.value, str) else "n"
    return cells
