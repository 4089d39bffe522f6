"""The one address that shows an action's form, previews it and sends it."""

import re
from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from warroom.club.form_inputs import flattened
from warroom.club.meetings import SetMeetings
from warroom.club.members import Leave
from warroom.club.moves import action_type
from warroom.club.submission import Submission
from warroom.engine.actions import Action
from warroom.engine.fields import Field, rows_field
from warroom.engine.refusal import Refusal, Stale
from warroom.engine.state import GAMESMASTER
from warroom.engine.text import tidy
from warroom.engine.view import View
from warroom.storage import tokens
from warroom.storage.past_seat import PastSeat
from warroom.web import list_import, month_grids
from warroom.web.form_posts import Attempt, idempotency_key, inputs_of
from warroom.web.forms import Form
from warroom.web.htmx import go_to, is_htmx
from warroom.web.links import qr_code, seat_link
from warroom.web.rendering import macros, render
from warroom.web.request_context import Visit, seated

_FORM_SELECTOR = "form[data-draft]"
_PAGE_OF_A_CAMPAIGN = re.compile(r"[a-z]*(\?[a-z]+=[a-z0-9]+)?")


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def do(visit: Visit) -> HttpResponse:
    request = visit.request
    ruleset = visit.session.ruleset
    if "template" in request.GET:
        return list_import.blank_sheet(action_type(ruleset, request.GET.get("type")), request.GET["template"])
    if request.method != "POST":
        return _blank_form(visit)
    action = action_type(ruleset, request.POST.get("_type"))
    submission = Submission(request.POST.get("_task"), action.tag(), inputs_of(request), is_form=True)
    if "preview" in request.GET:
        return _preview(visit, submission)
    return _send(visit, action, submission)


def _send(visit: Visit, action: type[Action], submission: Submission) -> HttpResponse:
    """Performs the action, or shows its form again with imported rows or with the refusal."""
    request = visit.request
    key = idempotency_key(request, f"{submission.task} {action.tag()}")
    attempt = Attempt(request)
    with attempt:
        if list_import.has_text_or_files(request) and (rows := rows_field(action)):
            return _with_imported_rows(visit, _form(visit, submission.task, action), rows)
        visit.session.act(submission, key)
        return _next_page(visit, action, key)
    form = _form(visit, submission.task, action)
    form.refusal = attempt.refusal
    form.paste = request.POST.get("_paste", "")
    return _page(visit, form, attempt.status)


def _next_page(visit: Visit, action: type[Action], key: str) -> HttpResponse:
    """Answers a form whose action has been performed."""
    request = visit.request
    if isinstance(visit.session, PastSeat):
        return go_to(request, f"/c/{visit.session.campaign_id}/amend")
    if action.makes_link:
        return _new_link(visit, key)
    if action is Leave and visit.session.seat != GAMESMASTER:
        return go_to(request, "/")
    if is_htmx(request) and "stay" in request.GET:
        # The event makes the open page poll at once.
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
    """Shows the link that an action has just made."""
    session = visit.session
    sent = inputs_of(visit.request)
    link = seat_link(visit.request, tokens.for_new_link(session.campaign_id, key))
    name = sent.get("name") or session.view.players[tidy(sent["player"])].name
    back = "players" if session.view.is_gamesmaster else "/"
    page = render("new_link.html", title=session.view.name, name=name, link=link, qr=qr_code(link), back=back)
    return _in_place_of_the_form(page, "#new-link", "outerHTML")


def _in_place_of_the_form(page: HttpResponse, part: str, swap: str) -> HttpResponse:
    """Has htmx swap one `part` of the page for the form that was sent."""
    page["HX-Retarget"] = _FORM_SELECTOR
    page["HX-Reselect"] = part
    page["HX-Reswap"] = swap
    return page


def _back(visit: Visit) -> str:
    """Gives the page to show afterwards, which must be one of the campaign's own."""
    back = visit.request.GET.get("back", "")
    return back if _PAGE_OF_A_CAMPAIGN.fullmatch(back) else ""


def _form(visit: Visit, task_id: str | None, action: type[Action]) -> Form:
    request = visit.request
    session = visit.session
    form = Form(session, session.offer(task_id, action), action, _back(visit))
    if request.method == "POST":
        form.typed = inputs_of(request)
    elif isinstance(session, PastSeat) and (first_sent := session.as_first_sent(action, task_id)):
        fill_as_first_sent(form, *first_sent)
    elif not form.task:
        in_address = {part.name: str(request.GET[part.name]) for part in form.record.parts if part.name in request.GET}
        form.at_first = flattened(form.record, action.as_it_stands(session.view)) | in_address
    return form


def fill_as_first_sent(form: Form, sent: Action, view_afterwards: View[Any]) -> None:
    """Fills a form in with the journal entry that it is to replace."""
    inputs = flattened(form.record, sent)
    widget = form.session.ruleset.interface.widgets.get(form.action)
    if not (widget and widget.read):
        form.typed = inputs
        return
    form.at_first = inputs
    # A widget with inputs of its own fills them from the sealed orders or the report in its view.
    if form.action.is_sealed or form.action.tag() in ("report", "settle"):
        form.starting_view = view_afterwards


def _page(visit: Visit, form: Form, status: int = 200) -> HttpResponse:
    return visit.render("action.html", "", status, form=form)


def _preview(visit: Visit, submission: Submission) -> HttpResponse:
    parts = macros("log_parts.html")
    try:
        lines = visit.session.preview(submission)
        return HttpResponse(_calendar_after(visit, submission) or parts.preview(lines))
    except Refusal as refusal:
        return HttpResponse(parts.not_yet(refusal))


def _calendar_after(visit: Visit, submission: Submission) -> str:
    """Draws the calendar that would follow, if the submission says when the club meets."""
    action = visit.session.move(submission).action if submission.type == SetMeetings.tag() else None
    if not isinstance(action, SetMeetings):
        return ""
    drawn = month_grids.drawn(visit.session.coming_up().after(action))
    return str(macros("calendar_parts.html").calendar(drawn)).strip()


def _with_imported_rows(visit: Visit, form: Form, field: Field) -> HttpResponse:
    list_import.add_rows(visit.request, form, field)
    return _in_place_of_the_form(_page(visit, form), _FORM_SELECTOR, "outerHTML show:top")
