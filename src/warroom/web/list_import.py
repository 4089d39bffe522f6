"""Turns a pasted list or an uploaded file into a form's rows, for the person to check before anything is saved."""

from django.http import HttpRequest, HttpResponse

from warroom.engine.actions import Action
from warroom.engine.fields import Field, rows_field
from warroom.engine.refusal import Refusal
from warroom.engine.text import count, listed
from warroom.formats import opening
from warroom.formats.cells import Row
from warroom.formats.documents import Document
from warroom.formats.filling import fill
from warroom.formats.rows import Reading
from warroom.web.downloads import as_sheets
from warroom.web.forms import Form

_MOST_ROWS = 1000
_MOST_NOTES = 20
_MOST_WARNINGS = 3


def has_text_or_files(request: HttpRequest) -> bool:
    return bool(request.POST.get("_paste", "").strip() or request.FILES.getlist("_file"))


def add_rows(request: HttpRequest, form: Form, field: Field) -> None:
    """Puts what was pasted or uploaded into the form, below its rows or in their place."""
    record = field.parts[0]
    earlier = [row for row in form.values[field.name] if not _is_blank(row)]
    kept = [] if "_replace" in request.POST else earlier
    room = (field.most or _MOST_ROWS) - len(kept)
    player = form.view.players[form.view.me].name if form.view.me else ""
    reading = fill(_documents_in(request), record, room, kept, player)
    widget = form.session.ruleset.interface.widgets.get(form.action)
    if widget and widget.review:
        reading.notes += widget.review(form.view, reading.rows)
    if not reading.rows:
        kept = earlier
    form.values[field.name] = kept + reading.rows

    notes = _note_of_gaps(form.values[field.name], record) + reading.notes
    form.warnings = _first_few(reading.warnings, _MOST_WARNINGS)
    form.notes = [_what_was_done(reading, replaced=len(earlier) - len(kept)), *_first_few(notes, _MOST_NOTES)]
    form.offers = reading.offers


def _documents_in(request: HttpRequest) -> list[Document]:
    documents = opening.read_files([file.read() for file in request.FILES.getlist("_file")])
    pasted = request.POST.get("_paste", "")
    if pasted.strip():
        documents.append(opening.read_text(pasted))
    return documents


def _is_blank(row: Row) -> bool:
    # A new row already has one cell filled in, with its default.
    filled_cells = [cell for cell in row.values() if cell]
    return not row.get("name") and len(filled_cells) <= 1


def _what_was_done(reading: Reading, replaced: int) -> str:
    if not reading.rows:
        return "Pick from the catalogue below." if reading.offers else "Nothing was added."
    added = count(len(reading.rows), "row")
    done = f"Replaced {count(replaced, 'row')} with {added}" if replaced else f"Added {added}"
    return f"{done}. Nothing is saved until you check the list and send it."


def _first_few(notes: list[str], most: int) -> list[str]:
    if len(notes) <= most + 1:
        return notes
    return [*notes[:most], f"There are {len(notes) - most} more notes like those."]


def _note_of_gaps(rows: list[Row], record: Field) -> list[str]:
    """Says which required cells are still empty, if any are."""
    needed = [part for part in record.parts if part.required]
    lacking = [part.title.lower() for part in needed if not all(row.get(part.name) for row in rows)]
    unfinished = sum(not all(row.get(part.name) for part in needed) for row in rows)
    return [f"Still to fill in, in {count(unfinished, 'row')}: {listed(lacking)}."] if unfinished else []


def blank_sheet(action: type[Action], kind: str) -> HttpResponse:
    """Gives a spreadsheet that has only the headings of the form's rows. `kind` is csv or xlsx."""
    if (field := rows_field(action)) is None:
        raise Refusal("That form has no rows, so it has no template.")
    return as_sheets(f"{field.title} template", {field.title: [[part.title for part in field.parts[0].parts]]}, kind)
