"""The box that takes a file or pasted text, and turns it into a form's rows. Nothing is saved unseen."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from warroom.engine.actions import Action
from warroom.engine.fields import Field, rows_field
from warroom.engine.refusal import Refusal
from warroom.engine.text import count, listed
from warroom.formats import opening
from warroom.formats.documents import MOST_BYTES, TileMap
from warroom.formats.filling import fill
from warroom.formats.rows import Row
from warroom.web.downloads import as_sheets
from warroom.web.forms import Form
from warroom.web.visits import Visit, seated

_MOST_NOTES = 20


def has_something(request: HttpRequest) -> bool:
    return bool(request.POST.get("_paste", "").strip() or request.FILES.getlist("_file"))


def add_rows(request: HttpRequest, form: Form, field: Field) -> None:
    documents = opening.read_files([file.read() for file in request.FILES.getlist("_file")])
    documents += [opening.read_text(text) for text in (request.POST.get("_paste", ""),) if text.strip()]
    rows, widget = form.values[field.name], form.sitting.ruleset.widgets.get(form.action)
    # A row that has only what the form began with is still blank.
    rows[:] = [row for row in rows if row.get("name") or sum(map(bool, row.values())) > 1]
    reading = fill(documents, field.parts[0], (field.most or 1000) - len(rows), rows)
    notes = reading.notes + (widget.review(form.view, reading.rows) if widget and widget.review else [])
    rows += reading.rows
    notes = _gaps(rows, field.parts[0]) + notes
    done = f"Added {count(len(reading.rows), 'row')}. Nothing is saved until you check the list and send it."
    form.notes = [done if reading.rows else "Pick from the catalogue below.", *notes[:_MOST_NOTES]]
    form.notes += [f"There are {len(notes) - _MOST_NOTES} more notes like those."] * (len(notes) > _MOST_NOTES)
    form.offers = reading.offers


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
