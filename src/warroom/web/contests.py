"""The page of a campaign's contests, and the form for claiming points with a photo."""

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from warroom.club.claims import Claim
from warroom.club.submission import Submission
from warroom.engine.text import number_in
from warroom.storage import pictures
from warroom.web.form_posts import Attempt, inputs_of
from warroom.web.htmx import go_to
from warroom.web.request_context import Visit, seated

_ENTRIES_A_PAGE = 12


@require_safe
@seated
def contests(visit: Visit) -> HttpResponse:
    """Shows one contest, and every claim that waits for this seat's answer."""
    query = visit.request.GET
    tables = visit.session.contests()
    wanted = tables[-1].id if tables and query.get("contest") == "newest" else query.get("contest")
    shown = next((table for table in tables if table.id == wanted), tables[0] if tables else None)
    entries = list(shown.entries.items()) if shown else []
    if "approve_claim" in visit.powers:
        entries = [(key, entry) for key, entry in entries if not entry.is_waiting]
    first = number_in(query.get("skip"), 0)
    last = first + _ENTRIES_A_PAGE
    return visit.render(
        "contests.html",
        "standings",
        tables=tables,
        shown=shown,
        entries=entries[first:last],
        older=last if last < len(entries) else 0,
    )


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def claim(visit: Visit) -> HttpResponse:
    visit.check_own_seat()
    request = visit.request
    session = visit.session
    session.offer(None, Claim)
    typed = {"contest": request.GET.get("contest") or next(iter(session.view.contests)), "points": "1"}
    attempt = Attempt(request)
    if request.method == "POST":
        typed = inputs_of(request)
        with attempt:
            if photos := request.FILES.getlist("_photo"):
                typed["picture"] = pictures.add_photo(session, photos[0], photos[0].size or 0).picture
            session.act(Submission(None, Claim.tag(), typed, is_form=True), request.POST.get("_key", ""))
            return go_to(request, f"{visit.home}contests?contest={typed['contest'].strip()}")
    return visit.render(
        "claim.html",
        "standings",
        attempt.status,
        claim=Claim,
        choices=Claim.choices(session.view, ""),
        typed=typed,
        refusal=attempt.refusal,
    )
