"""The box that takes a file or pasted text, and turns it into a form's rows. Nothing is saved unseen."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from warroom.engine.actions import Action
from warroom.engine.fields import Field, rows_field
from warroom.engine.refusal import Refusal
from warroom.engine.text import count, listed
from warroom.formats import opening
from warroom.formats.cells import Row
from warroom.formats.documents import MOST_BYTES, TileMap
from warroom.formats.filling import fill
from warroom.formats.rows import Reading
from warroom.web.downloads import as_sheets
from warroom.web.forms import Form
from warroom.web.request_context import Visit, seated

_MOST_NOTES = 20
_MOST_WARNINGS = 3


def has_something(request: HttpRequest) -> bool:
    return bool(request.POST.get("_paste", "").strip() or request.FILES.getlist("_file"))


def add_rows(request: HttpRequest, form: Form, field: Field) -> None:
    """Puts what was pasted or opened into the form, below its rows or in their place."""
    documents = opening.read_files([file.read() for file in request.FILES.getlist("_file")])
    if (pasted := request.POST.get("_paste", "")).strip():
        documents.append(opening.read_text(pasted))
    record = field.parts[0]
    # A row that has only what the form began with is still blank.
    earlier = [row for row in form.values[field.name] if row.get("name") or sum(map(bool, row.values())) > 1]
    kept = [] if "_replace" in request.POST else earlier
    player = form.view.players[form.view.me].name if form.view.me else ""
    reading = fill(documents, record, (field.most or 1000) - len(kept), kept, player)
    widget = form.session.ruleset.interface.widgets.get(form.action)
    if widget and widget.review:
        reading.notes += widget.review(form.view, reading.rows)
    if not reading.rows:
        kept = earlier
    form.values[field.name] = kept + reading.rows

    notes = _gaps(form.values[field.name], record) + reading.notes
    form.warnings = _first_few(reading.warnings, _MOST_WARNINGS)
    form.notes = [_what_was_done(reading, len(earlier) - len(kept)), *_first_few(notes, _MOST_NOTES)]
    form.offers = reading.offers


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


def _gaps(rows: list[Row], record: Field) -> list[str]:
    needed = [part for part in record.parts if part.required]
    lacking = [part.title.lower() for part in needed if not all(row.get(part.name) for row in rows)]
    unfinished = sum(not all(row.get(part.name) for part in needed) for row in rows)
    return [f"Still to fill in, in {count(unfinished, 'row')}: {listed(lacking)}."] if unfinished else []


def template(action: type[Action], kind: str) -> HttpResponse:
    if (field := rows_field(action)) is None:
        raise Refusal("That form has no rows, so it has no template.")
    return as_sheets(f"{field.title} template", {field.title: [[part.title for part in field.parts[0].parts]]}, kind)


@require_POST
@seated
def read_map(visit: Visit) -> HttpResponse:
    """For the map editor."""
    [first, *_] = opening.read_files([visit.request.read(MOST_BYTES + 1)])
    if not isinstance(first, TileMap):
        raise Refusal("That is not a map from Warroom or from Tiled.")
    return HttpResponse(msgspec.json.encode(first), "application/json")
