"""The gamesmaster's desk: its overview, the players, and the schedule."""

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from warroom.web import log_lines
from warroom.web.htmx import go_to
from warroom.web.links import join_link, qr_code, watch_link
from warroom.web.request_context import Visit, seated

# The desk points out a player who has been passed over this many times in a row.
_MISSES_TO_POINT_OUT = 2
_LOG_LINES = 5


@require_safe
@seated
def overview(visit: Visit) -> HttpResponse:
    if not visit.entry:
        visit.check_gamesmaster()
    return draw(visit)


def draw(visit: Visit) -> HttpResponse:
    """Draws the overview, which before the start is the lobby."""
    view = visit.session.view
    lines = log_lines.drawn(visit.session, log_lines.latest(visit.session, _LOG_LINES))
    if view.status == "setup":
        link = join_link(visit.request, visit.session.join_code or "")
        return visit.render("lobby.html", visit.desk_tab, lines=lines, link=link, qr=qr_code(link))
    quiet = {
        player: times
        for player, times in view.people.missed.items()
        if times >= _MISSES_TO_POINT_OUT and not view.outcome
    }
    return visit.render("desk.html", visit.desk_tab, lines=lines, chart=visit.chart, quiet=quiet)


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def players(visit: Visit) -> HttpResponse:
    """Shows the players and the campaign's links. A POST replaces the join link or the spectator link."""
    visit.check_gamesmaster()
    request = visit.request
    session = visit.session
    if request.method == "POST":
        session.replace_code(is_to_join="replace" in request.POST)
        return go_to(request, visit.home + ("desk" if request.POST.get("replace") == "desk" else "players"))
    link = join_link(request, session.join_code or "") if "close_joining" in visit.powers else ""
    watch = watch_link(request, session.watch_code)
    return visit.render(
        "players.html", visit.desk_tab, link=link, qr=link and qr_code(link), watch=watch, often=_MISSES_TO_POINT_OUT
    )


@require_safe
@seated
def schedule(visit: Visit) -> HttpResponse:
    visit.check_gamesmaster()
    return visit.render("schedule.html", visit.desk_tab)
