"""The gamesmaster's desk: its overview, the players, and the schedule."""

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from warroom.web.links import join_link, qr_code, watch_link
from warroom.web.request_context import Visit, go_to, seated

# Defaults in a row after which the desk points a player out.
OFTEN = 2


@require_safe
@seated
def overview(visit: Visit) -> HttpResponse:
    if not visit.entry:
        visit.at_the_desk()
    return draw(visit)


def draw(visit: Visit) -> HttpResponse:
    view = visit.session.view
    lines = visit.lines(view.log_length - 5, view.log_length)
    if view.status == "setup":
        link = join_link(visit.request, visit.session.join_code or "")
        return visit.render("lobby.html", visit.desk_tab, lines=lines, link=link, qr=qr_code(link))
    quiet = {player: times for player, times in view.people.missed.items() if times >= OFTEN and not view.outcome}
    return visit.render("desk.html", visit.desk_tab, lines=lines, chart=visit.chart, quiet=quiet)


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def players(visit: Visit) -> HttpResponse:
    visit.at_the_desk()
    request, session = visit.request, visit.session
    if request.method == "POST":
        session.replace_code(is_to_join="replace" in request.POST)
        return go_to(request, visit.home + ("desk" if request.POST.get("replace") == "desk" else "players"))
    link = join_link(request, session.join_code or "") if "close_joining" in visit.powers else ""
    watch = watch_link(request, session.watch_code)
    return visit.render("players.html", visit.desk_tab, link=link, qr=link and qr_code(link), watch=watch, often=OFTEN)


@require_safe
@seated
def schedule(visit: Visit) -> HttpResponse:
    visit.at_the_desk()
    return visit.render("schedule.html", visit.desk_tab)
