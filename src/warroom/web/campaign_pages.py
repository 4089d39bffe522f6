"""The pages of a campaign that only show things."""

from collections.abc import Container

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from warroom.engine.refusal import Missing
from warroom.engine.text import number_in
from warroom.web import club_night, desk
from warroom.web.cookies import remember
from warroom.web.htmx import is_htmx
from warroom.web.links import qr_code, seat_link
from warroom.web.rendering import DrawnLine
from warroom.web.request_context import Visit, seated

LOG_PAGE = 25
NEWS_LINES = 8
NEWS_REACH = 40
LATEST_LINES = 3
_SEEN_COOKIE = "seen"


def _news(visit: Visit, unseen: int, briefed: Container[str]) -> list[DrawnLine]:
    """When there is too much to show, announcements and lines about the reader come before the merely recent."""
    view = visit.session.view
    recent = visit.lines(view.log_length - min(unseen, NEWS_REACH), view.log_length)
    lines, emblem = [line for line in recent if line.text not in briefed], str(view.players[view.me or ""])[0]
    dullness = [(not line.is_loud, line.is_routine, emblem not in line.text) for line in lines]
    return [lines[index] for index in sorted(sorted(range(len(lines)), key=dullness.__getitem__)[:NEWS_LINES])]


@require_safe
@seated
def now(visit: Visit) -> HttpResponse:
    request, view = visit.request, visit.session.view
    if view.me is None:
        return desk.draw(visit) if view.is_gamesmaster else club_night.watch(visit)
    # A page that refreshes itself keeps the mark that it opened with, so news gathers instead of vanishing.
    mark = request.GET.get("since") if is_htmx(request) else request.COOKIES.get(_SEEN_COOKIE)
    seen = min(number_in(mark, 0), view.log_length)
    unseen = view.log_length - seen
    briefing = visit.session.ruleset.interface.briefing(view)
    if isinstance(briefing, dict):  # TRANSITION
        briefing = list(briefing.values())
    lines = _news(visit, unseen or LATEST_LINES, [line.text for line in briefing])
    response = visit.render("now.html", "./", briefing=briefing, lines=lines, seen=seen, unseen=unseen)
    return remember(response, _SEEN_COOKIE, str(view.log_length), path=visit.home) if unseen else response


@require_safe
@seated
def standings(visit: Visit) -> HttpResponse:
    return visit.render("standings.html", "standings", chart=visit.chart)


@require_safe
@seated
def log(visit: Visit) -> HttpResponse:
    length = visit.session.view.log_length
    until = min(number_in(visit.request.GET.get("until"), length), length)
    older, newer = max(until - LOG_PAGE, 0), until + LOG_PAGE if until < length else 0
    return visit.render("log.html", "log", lines=visit.lines(older, until), older=older, newer=newer)


@require_safe
@seated
def rules(visit: Visit) -> HttpResponse:
    return visit.render("rules.html", "rules")


@require_safe
@seated
def seat(visit: Visit) -> HttpResponse:
    visit.check_own_seat()
    link = seat_link(visit.request, visit.token)
    return visit.render("seat.html", "", link=link, qr=qr_code(link))


@require_safe
@seated
def ruleset_page(visit: Visit, name: str) -> HttpResponse:
    session = visit.session
    for page in session.ruleset.interface.pages:
        if page.name == name:
            context = page.context(session.view, {k: str(v) for k, v in visit.request.GET.items()}, session)
            return visit.render(f"{session.ruleset.key}/{name}.html", page.under or name, **context)
    raise Missing("This campaign has no such page.")
