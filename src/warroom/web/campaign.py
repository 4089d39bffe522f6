"""The pages of a campaign that only show things."""

from collections.abc import Container

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from warroom.engine.refusal import NotYours
from warroom.engine.text import number_in
from warroom.web.errors import Missing, is_live
from warroom.web.links import join_link, qr_code, remember, seat_link
from warroom.web.rendering import DrawnLine, log_line
from warroom.web.visits import Visit, seated

LOG_PAGE = 25
NEWS_LINES = 8
NEWS_REACH = 40
LATEST_LINES = 3
_SEEN_COOKIE = "seen"


def _lines(visit: Visit, after: int, until: int) -> list[DrawnLine]:
    """Newest first."""
    return [log_line(line) for line in reversed(visit.sitting.log(after, until))]


def _news(visit: Visit, unseen: int, briefed: Container[str]) -> list[DrawnLine]:
    """When there is too much to show, announcements and lines about the reader come before the merely recent."""
    view = visit.sitting.view
    recent = _lines(visit, view.log_length - min(unseen, NEWS_REACH), view.log_length)
    lines, emblem = [line for line in recent if line.text not in briefed], str(view.players[view.me or ""])[0]
    dullness = [(not line.is_loud, emblem not in line.text) for line in lines]
    return [lines[index] for index in sorted(sorted(range(len(lines)), key=dullness.__getitem__)[:NEWS_LINES])]


def _chart(visit: Visit) -> tuple[object, ...]:
    """What the chart is drawn from, once there are two turns to join."""
    sitting = visit.sitting
    scores, players = sitting.scores_by_turn(), sitting.view.players
    return (scores, tuple(players[standing.player] for standing in sitting.standings)) if len(scores) > 1 else ()


@require_safe
@seated
def now(visit: Visit) -> HttpResponse:
    request, view = visit.request, visit.sitting.view
    if view.me is None:
        return _desk(visit, "./")
    # A page that refreshes itself keeps the mark that it opened with, so news gathers instead of vanishing.
    mark = request.GET.get("since") if is_live(request) else request.COOKIES.get(_SEEN_COOKIE)
    seen = min(number_in(mark, 0), view.log_length)
    unseen = view.log_length - seen
    briefing = visit.sitting.ruleset.briefing(view)
    lines = _news(visit, unseen or LATEST_LINES, briefing)
    response = visit.render("now.html", "./", briefing=briefing.values(), lines=lines, seen=seen, unseen=unseen)
    return remember(response, _SEEN_COOKIE, str(view.log_length), path=visit.home) if unseen else response


@require_safe
@seated
def desk(visit: Visit) -> HttpResponse:
    if not visit.sitting.view.is_gamesmaster:
        raise NotYours("The desk is the gamesmaster's.")
    return _desk(visit, "desk" if visit.sitting.view.me else "./")


def _desk(visit: Visit, tab: str) -> HttpResponse:
    view = visit.sitting.view
    powers = {power.tag(): power for power in visit.sitting.powers}
    lines = _lines(visit, view.log_length - 5, view.log_length)
    if view.status == "setup":
        link = join_link(visit.request, visit.sitting.join_code or "")
        return visit.render("lobby.html", tab, powers=powers, lines=lines, link=link, qr=qr_code(link))
    return visit.render("desk.html", tab, powers=powers, lines=lines, chart=_chart(visit))


@require_safe
@seated
def standings(visit: Visit) -> HttpResponse:
    return visit.render("standings.html", "standings", chart=_chart(visit))


@require_safe
@seated
def log(visit: Visit) -> HttpResponse:
    length = visit.sitting.view.log_length
    until = min(number_in(visit.request.GET.get("until"), length), length)
    older, newer = max(until - LOG_PAGE, 0), until + LOG_PAGE if until < length else 0
    return visit.render("log.html", "log", lines=_lines(visit, older, until), older=older, newer=newer)


@require_safe
@seated
def rules(visit: Visit) -> HttpResponse:
    return visit.render("rules.html", "rules")


@require_safe
@seated
def seat(visit: Visit) -> HttpResponse:
    link = seat_link(visit.request, visit.token)
    return visit.render("seat.html", "", link=link, qr=qr_code(link))


@require_safe
@seated
def ruleset_page(visit: Visit, name: str) -> HttpResponse:
    sitting = visit.sitting
    for page in sitting.ruleset.pages:
        if page.name == name:
            context = page.context(sitting.view, {k: str(v) for k, v in visit.request.GET.items()}, sitting)
            return visit.render(f"{sitting.ruleset.key}/{name}.html", page.under or name, **context)
    raise Missing("This campaign has no such page.")
