"""The journal's pages: finding an old action, amending it, and rewinding."""

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from warroom.club.corrections import Amend, Change, Rewind
from warroom.club.form_inputs import nested
from warroom.engine.fields import describe, read
from warroom.engine.refusal import Refusal
from warroom.engine.text import number_in
from warroom.history.replay import open_dice
from warroom.history.timeline import is_play
from warroom.storage import amending
from warroom.web.form_posts import Attempt, inputs_of
from warroom.web.htmx import go_to
from warroom.web.request_context import Visit, seated

JOURNAL_PAGE = 20


@require_safe
@seated
def journal(visit: Visit) -> HttpResponse:
    visit.check_gamesmaster()
    if "rewind" not in visit.powers:
        return visit.render("journal.html", visit.desk_tab, entries=None)
    query, session = visit.request.GET, visit.session
    words = query.get("words", "")[:100]
    entries, older = amending.entries(session, number_in(query.get("until"), 2**31), JOURNAL_PAGE, words)
    context = {"entries": entries, "older": older, "words": words, "draft": amending.draft(session)}
    return visit.render("journal.html", visit.desk_tab, **context)


@require_safe
@seated
def entry(visit: Visit) -> HttpResponse:
    visit.check_gamesmaster()
    found, lines = amending.entry(visit.session, number_in(visit.request.GET.get("n"), 0))
    fate = amending.fate(visit.session, found.number)
    dice = () if fate == amending.REWOUND else open_dice(found.rolls)
    context = {
        "deed": found,
        "lines": lines,
        "fate": fate,
        "is_play": is_play(found.move) and fate != amending.REWOUND,
        "dice": dice,
    }
    return visit.render("entry.html", visit.desk_tab, **context)


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def amend(visit: Visit) -> HttpResponse:
    visit.check_gamesmaster()
    with (attempt := Attempt(visit.request)):
        if visit.request.method == "POST":
            return go_to(visit.request, visit.home + _change_draft(visit))
    return _draft_page(visit, attempt)


def _change_draft(visit: Visit) -> str:
    """Gives the page to show next."""
    session, sent = visit.session, inputs_of(visit.request)
    if "reason" in sent:
        amending.save_draft(
            session, sent["reason"], number_in(sent.get("seen"), -1), visit.request.POST.get("_key", "")
        )
        return "log"
    if "forget" in sent:
        kept = [each for n, each in enumerate(amending.draft(session)) if sent["forget"] not in (str(n), "all")]
        amending.keep_draft(session, kept)
        return "amend" if kept else "journal"
    amending.add_to_draft(session, read(Change, nested(describe(Change), sent), from_text=True))
    return "amend"


def _draft_page(visit: Visit, attempt: Attempt) -> HttpResponse:
    session, review, problem = visit.session, None, None
    changes = amending.draft(session)
    try:
        review = amending.review(session, Amend(tuple(changes), "")) if changes else None
    except Refusal as refused:
        problem = refused
    return visit.render(
        "amend.html",
        visit.desk_tab,
        attempt.status,
        changes=[(change, amending.entry(session, change.entry).entry) for change in changes],
        review=review,
        problem=problem,
        refusal=attempt.refusal,
        reason=describe(Amend).part("reason"),
        typed=inputs_of(visit.request),
        seen=session.behind_the_seal()[1].last,
        entry=lambda number: amending.entry(session, number),
    )


@require_safe
@seated
def rewind(visit: Visit) -> HttpResponse:
    visit.check_gamesmaster()
    found, lines = amending.entry(visit.session, number_in(visit.request.GET.get("before"), 0))
    review = amending.review(visit.session, Rewind(found.number - 1, ""))
    return visit.render(
        "rewind.html", visit.desk_tab, deed=found, lines=lines, review=review, reason=describe(Rewind).part("reason")
    )
