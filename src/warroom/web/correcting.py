"""The journal's pages: finding an old action, amending it, and rewinding."""

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from warroom.club.corrections import Amend, Change, Correction, Rewind, UndoablePower
from warroom.club.form_inputs import nested
from warroom.engine.fields import describe
from warroom.engine.inputs import read
from warroom.engine.refusal import Refusal
from warroom.engine.text import number_in
from warroom.history.replay import open_dice
from warroom.history.timeline import is_play
from warroom.storage import amending, journal_reading
from warroom.storage.journal_reading import Fate, ListedEntry
from warroom.web import correction_cards as cards
from warroom.web.form_posts import Attempt, inputs_of
from warroom.web.htmx import go_to
from warroom.web.request_context import Visit, seated

JOURNAL_PAGE = 20
_LONGEST_SEARCH = 100
_MOST_AMENDMENTS_SHOWN = 5
_FATES: dict[Fate, str] = {
    "stands": "",
    "replaced": "It has been amended since.",
    "struck": "It has been undone or struck out.",
    "rewound": "It was set aside by a rewind.",
}


@require_safe
@seated
def journal(visit: Visit) -> HttpResponse:
    visit.check_gamesmaster()
    if Rewind.tag() not in visit.powers:
        return visit.render("journal.html", visit.desk_tab, entries=None)
    query = visit.request.GET
    words = query.get("words", "")[:_LONGEST_SEARCH]
    page = journal_reading.read_page(visit.session, number_in(query.get("until"), 2**31), JOURNAL_PAGE, words)
    return visit.render(
        "journal.html",
        visit.desk_tab,
        entries=[cards.entry_card(listed) for listed in page.entries],
        older=page.older,
        words=words,
        draft=amending.draft(visit.session),
    )


@require_safe
@seated
def entry(visit: Visit) -> HttpResponse:
    listed = _entry_named_by(visit, "n")
    move = listed.entry.move
    fate = journal_reading.fate_of(visit.session, listed.entry.number)
    details_address = ""
    if (move.task and move.action.__struct_fields__) or isinstance(move.action, UndoablePower):
        details_address = cards.past_form_address(listed.entry.number, move.seat, move.task or "", move.action.tag())
    return visit.render(
        "entry.html",
        visit.desk_tab,
        entry=cards.entry_card(listed),
        made_at=move.at,
        lines=listed.lines,
        fate=_FATES[fate],
        can_be_amended=is_play(move) and fate != "rewound",
        details_address=details_address,
        seat_address=cards.past_seat_address(listed) if move.task else "",
        dice=() if fate == "rewound" else open_dice(listed.entry.rolls),
        is_correction=isinstance(move.action, Correction),
    )


@require_safe
@seated
def rewind(visit: Visit) -> HttpResponse:
    listed = _entry_named_by(visit, "before")
    review = amending.review_of(visit.session, Rewind(listed.entry.number - 1, ""))
    amendments = review.kept or review.lost
    return visit.render(
        "rewind.html",
        visit.desk_tab,
        entry=cards.entry_card(listed),
        review=review,
        amendments=cards.change_cards(visit.session, amendments[:_MOST_AMENDMENTS_SHOWN]),
        amendments_not_shown=len(amendments[_MOST_AMENDMENTS_SHOWN:]),
        conflicts=cards.conflicts_of(visit.session, review),
        reason=describe(Rewind).part("reason"),
    )


def _entry_named_by(visit: Visit, parameter: str) -> ListedEntry:
    visit.check_gamesmaster()
    return journal_reading.read_entry(visit.session, number_in(visit.request.GET.get(parameter), 0))


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def amend(visit: Visit) -> HttpResponse:
    visit.check_gamesmaster()
    attempt = Attempt(visit.request)
    if visit.request.method == "POST":
        with attempt:
            return go_to(visit.request, visit.home + _change_draft(visit))
    return _draft_page(visit, attempt)


def _change_draft(visit: Visit) -> str:
    """Saves the draft, or takes a change from it or adds one, as the form says. Gives the page to show next."""
    session = visit.session
    sent = inputs_of(visit.request)
    if "reason" in sent:
        key = visit.request.POST.get("_key", "")
        amending.save_draft(session, sent["reason"], number_in(sent.get("seen"), -1), key)
        return "log"
    if "forget" in sent:
        changes = enumerate(amending.draft(session))
        kept = [change for index, change in changes if sent["forget"] not in (str(index), "all")]
        amending.keep_draft(session, kept)
        return "amend" if kept else "journal"
    amending.add_to_draft(session, read(Change, nested(describe(Change), sent), from_text=True))
    return "amend"


def _draft_page(visit: Visit, attempt: Attempt) -> HttpResponse:
    session = visit.session
    changes = amending.draft(session)
    review = None
    problem = None
    try:
        if changes:
            review = amending.review_of(session, Amend(tuple(changes), ""))
    except Refusal as refusal:
        problem = refusal
    return visit.render(
        "amend.html",
        visit.desk_tab,
        attempt.status,
        changes=cards.change_cards(session, changes),
        review=review,
        conflicts=cards.conflicts_of(session, review) if review else None,
        problem=problem,
        refusal=attempt.refusal,
        reason=describe(Amend).part("reason"),
        typed=inputs_of(visit.request),
        seen=amending.whole_past(session).journal.last,
    )
