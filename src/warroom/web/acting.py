"""The one address that shows an action's form, previews it and sends it."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from warroom.engine.actions import Action
from warroom.engine.fields import Field, describe
from warroom.engine.play import action_type
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER
from warroom.engine.submission import Submission, nested
from warroom.engine.text import count
from warroom.formats.rows import read_rows
from warroom.web.errors import is_live, status_of
from warroom.web.rendering import macros
from warroom.web.visits import Visit, go_to, inputs_of, seated


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def do(visit: Visit) -> HttpResponse:
    request, sitting = visit.request, visit.sitting
    if request.method != "POST":
        return _form(visit, request.GET.get("task"), action_type(sitting.ruleset, request.GET.get("type")))
    task_id, action = request.POST.get("_task"), action_type(sitting.ruleset, request.POST.get("_type"))
    typed = inputs_of(request)
    submission = Submission(task_id, action.tag(), typed, is_form=True)
    if "preview" in request.GET:
        return _preview(visit, submission)
    try:
        if request.POST.get("_paste", "").strip() and (rows := _rows_field(action)):
            return _with_pasted_rows(visit, task_id, action, rows, typed)
        # One page has one key and several forms.
        key = request.POST.get("_key", "")
        sitting.act(submission, key and f"{key} {task_id} {action.tag()}")
    except Refusal as refusal:
        if is_live(request):
            raise
        return _form(
            visit, task_id, action, typed, status_of(refusal), refusal=refusal, paste=request.POST.get("_paste", "")
        )
    return go_to(request, visit.home + ("desk" if "desk" in request.GET else ""))


def _form(
    visit: Visit,
    task_id: str | None,
    action: type[Action],
    typed: Mapping[str, str] | None = None,
    status: int = 200,
    **extra: Any,
) -> HttpResponse:
    sitting = visit.sitting
    task, widget = sitting.offer(task_id, action), sitting.ruleset.widgets.get(action)
    record = describe(action)
    context: dict[str, Any] = {
        "task": task,
        "action": action,
        "record": record,
        "typed": typed,
        "values": None if typed is None else nested(record, typed),
        "choices": {} if widget else action.choices(sitting.view, task.subject if task else ""),
        "for_desk": task is None or GAMESMASTER in task.owners,
        "refusal": None,
        "notes": [],
        "paste": "",
    }
    template = f"{sitting.ruleset.key}/{widget.template}" if widget else "action.html"
    return visit.render(template, "", status, **context | extra)


def _preview(visit: Visit, submission: Submission) -> HttpResponse:
    parts = macros("log_parts.html")
    try:
        return HttpResponse(parts.preview(visit.sitting.preview(submission)))
    except Refusal as refusal:
        return HttpResponse(parts.not_yet(refusal))


def _rows_field(action: type[Action]) -> Field | None:
    return next((part for part in describe(action).parts if part.kind == "list" and part.parts[0].parts), None)


def _with_pasted_rows(
    visit: Visit, task_id: str | None, action: type[Action], field: Field, typed: Mapping[str, str]
) -> HttpResponse:
    """Pasted text becomes rows of the form, to be checked. It is never saved unseen."""
    values = nested(describe(action), typed)
    room = (field.most or 1000) - len(values[field.name])
    reading = read_rows(visit.request.POST.get("_paste", ""), field.parts[0], room)
    values[field.name] += reading.rows
    notes = [f"Added {count(len(reading.rows), 'row')}. Check them, then save.", *reading.notes[:20]]
    if len(reading.notes) > 20:
        notes.append(f"{len(reading.notes) - 20} more lines were left out too.")
    response = _form(visit, task_id, action, typed, values=values, notes=notes)
    response["HX-Retarget"] = response["HX-Reselect"] = "#form"
    response["HX-Reswap"] = "outerHTML show:top"
    return response
