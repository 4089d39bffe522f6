"""Spreadsheets, in and out."""

import csv
import io
import re
import warnings
from collections.abc import Mapping, Sequence

from warroom.engine.refusal import Refusal
from warroom.engine.text import plain, quoted
from warroom.formats.documents import Table, some_of

_MOST_ROWS, _MOST_COLUMNS, _MOST_SHEETS = 2000, 40, 20
Rows = Sequence[Sequence[object]]


def read(data: bytes) -> Table:
    """Of several sheets, the one with most numbers."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {
                sheet.title: list(sheet.iter_rows(max_row=_MOST_ROWS + 1, max_col=_MOST_COLUMNS, values_only=True))
                for sheet in book.worksheets[:_MOST_SHEETS]
            }
    # It fails in a great many ways on a damaged file.
    except Exception:
        raise Refusal("That spreadsheet is damaged or cut short.") from None
    filled = {title: rows for title, rows in sheets.items() if any(any(row) for row in rows)}
    if not filled:
        raise Refusal("That spreadsheet is empty.")
    title = max(filled, key=lambda each: sum(str(cell)[:1].isdigit() for row in filled[each] for cell in row))
    if any(any(row) for row in filled[title][_MOST_ROWS:]):
        raise Refusal(f"A spreadsheet has at most {_MOST_ROWS:,} rows.")
    text = io.StringIO()
    for row in filled[title]:
        cells = ["" if cell is None else " ".join(str(cell).split()) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        csv.writer(text, delimiter="\t", lineterminator="\n").writerow(cells)
    others = [quoted(each) for each in filled if each != title]
    return Table(text.getvalue(), [f"Read the sheet {quoted(title)}, and not {some_of(others)}."] * bool(others))


def as_csv(rows: Rows) -> bytes:
    """Text that would run as a formula gets an apostrophe. The mark at the start tells Excel that it is UTF-8."""

    def inert(cell: object) -> object:
        return re.sub(r"^(?=\s*[=+\-@])", "'", plain(cell)) if isinstance(cell, str) else cell

    text = io.StringIO()
    csv.writer(text).writerows([inert(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """The first row of each is its header."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, bold = Workbook(write_only=True), Font(bold=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for index, column in enumerate(zip(*rows, strict=False), 1):
            sheet.column_dimensions[get_column_letter(index)].width = min(
                60, 3 + max(len(str(cell)) for cell in column)
            )
        for number, row in enumerate(rows):
            cells = [WriteOnlyCell(sheet, plain(cell) if isinstance(cell, str) else cell) for cell in row]
            for cell in cells:
                # Otherwise text that begins with "=" is written as a formula.
                cell.data_type = "s" if isinstance(cell.value, str) else "n"
                if not number:
                    cell.font = bold
            sheet.append(cells)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
