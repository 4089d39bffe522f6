"""The plainest pages of a campaign: its standings, its rules, a seat's link, and any of the ruleset's own."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from warroom.engine.refusal import Missing
from warroom.web import standings_chart
from warroom.web.links import qr_code, seat_link
from warroom.web.request_context import Visit, seated


@require_safe
@seated
def standings(visit: Visit) -> HttpResponse:
    session = visit.session
    players_chart: tuple[object, ...] = ()
    if session.view.sides:
        players_chart = standings_chart.of_players(session.view, session.standings, visit.charted_scores)
    return visit.render("standings.html", "standings", chart=visit.chart, players_chart=players_chart)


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
    query = {key: str(value) for key, value in visit.request.GET.items()}
    for page in session.ruleset.interface.pages:
        if page.name == name:
            context = page.context(session.view, query, session)
            return visit.render(f"{session.ruleset.key}/{name}.html", page.under or name, **context)
    raise Missing("This campaign has no such page.")
