"""The one address that shows an action's form, previews it and sends it."""

import re

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from warroom.club.form_inputs import flattened
from warroom.club.members import Leave
from warroom.club.moves import action_type
from warroom.club.submission import Submission
from warroom.engine.actions import Action
from warroom.engine.fields import Field, rows_field
from warroom.engine.refusal import Refusal, Stale
from warroom.engine.state import GAMESMASTER
from warroom.engine.text import tidy
from warroom.storage import tokens
from warroom.storage.past_seat import PastSeat
from warroom.web import importing
from warroom.web.errors import Attempt, is_live
from warroom.web.forms import Form
from warroom.web.links import qr_code, seat_link
from warroom.web.rendering import macros, render
from warroom.web.request_context import Visit, go_to, inputs_of, seated

_FORM = "form[data-draft]"
_PAGE_OF_A_CAMPAIGN = re.compile(r"[a-z]*(\?[a-z]+=[a-z0-9]+)?")


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def do(visit: Visit) -> HttpResponse:
    request, session = visit.request, visit.session
    if "template" in request.GET:
        return importing.template(action_type(session.ruleset, request.GET.get("type")), request.GET["template"])
    if request.method != "POST":
        return _blank_form(visit)
    task_id, action = request.POST.get("_task"), action_type(session.ruleset, request.POST.get("_type"))
    submission = Submission(task_id, action.tag(), inputs_of(request), is_form=True)
    if "preview" in request.GET:
        return _preview(visit, submission)
    with (attempt := Attempt(request)):
        if importing.has_something(request) and (rows := rows_field(action)):
            return _with_imported_rows(visit, _form(visit, task_id, action), rows)
        # One page has one key and several forms.
        key = request.POST.get("_key", "")
        key = key and f"{key} {task_id} {action.tag()}"
        session.act(submission, key)
    if attempt.refusal:
        form = _form(visit, task_id, action)
        form.refusal, form.paste = attempt.refusal, request.POST.get("_paste", "")
        return _page(visit, form, attempt.status)
    if isinstance(session, PastSeat):
        return go_to(request, f"/c/{session.campaign_id}/amend")
    if action.makes_link:
        return _new_link(visit, key)
    if action is Leave and session.seat != GAMESMASTER:
        return go_to(request, "/")
    if is_live(request) and "stay" in request.GET:
        return HttpResponse(status=204, headers={"HX-Trigger": "wake"})
    return go_to(request, visit.home + _back(visit))


def _blank_form(visit: Visit) -> HttpResponse:
    query = visit.request.GET
    try:
        form = _form(visit, query.get("task"), action_type(visit.session.ruleset, query.get("type")))
    except Stale:
        # Nothing was sent, so nothing went wrong: Back or an old tab led to a task that is over.
        return go_to(visit.request, visit.home + _back(visit))
    return _page(visit, form)


def _new_link(visit: Visit, key: str) -> HttpResponse:
    session, sent = visit.session, inputs_of(visit.request)
    link = seat_link(visit.request, tokens.for_new_link(session.campaign_id, key))
    name = sent.get("name") or session.view.players[tidy(sent["player"])].name
    back = "players" if session.view.is_gamesmaster else "/"
    page = render("new_link.html", title=session.view.name, name=name, link=link, qr=qr_code(link), back=back)
    return _in_place_of_the_form(page, "#new-link", "outerHTML")


def _in_place_of_the_form(page: HttpResponse, part: str, swap: str) -> HttpResponse:
    page["HX-Retarget"], page["HX-Reselect"], page["HX-Reswap"] = _FORM, part, swap
    return page


def _back(visit: Visit) -> str:
    back = visit.request.GET.get("back", "")
    return back if _PAGE_OF_A_CAMPAIGN.fullmatch(back) else ""


def _form(visit: Visit, task_id: str | None, action: type[Action]) -> Form:
    request, session = visit.request, visit.session
    form = Form(session, session.offer(task_id, action), action, _back(visit))
    if request.method == "POST":
        form.typed = inputs_of(request)
    elif isinstance(session, PastSeat) and (sent := session.as_first_sent(action, task_id)):
        widget = session.ruleset.interface.widgets.get(action)
        # A widget with inputs of its own shows what is sealed or filed.
        if widget and widget.read:
            form.sight = sent[1] if action.is_sealed or action.tag() in ("report", "settle") else None
            form.at_first = flattened(form.record, sent[0])
        else:
            form.typed = flattened(form.record, sent[0])
    elif not form.task:
        asked = {part.name: str(request.GET[part.name]) for part in form.record.parts if part.name in request.GET}
        form.at_first = flattened(form.record, action.as_it_stands(session.view)) | asked
    return form


def _page(visit: Visit, form: Form, status: int = 200) -> HttpResponse:
    return visit.render("action.html", "", status, form=form)


def _preview(visit: Visit, submission: Submission) -> HttpResponse:
    parts = macros("log_parts.html")
    try:
        return HttpResponse(parts.preview(visit.session.preview(submission)))
    except Refusal as refusal:
        return HttpResponse(parts.not_yet(refusal))


def _with_imported_rows(visit: Visit, form: Form, field: Field) -> HttpResponse:
    importing.add_rows(visit.request, form, field)
    return _in_place_of_the_form(_page(visit, form), _FORM, "outerHTML show:top")
