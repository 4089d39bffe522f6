"""Pages for the printer, and the page that lists them with the downloads."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from warroom.engine.exports import Fixture, RosterRow
from warroom.engine.log import Line
from warroom.engine.refusal import Missing
from warroom.storage import tokens
from warroom.storage.seat_session import SeatSession
from warroom.web import log_lines
from warroom.web.htmx import go_to
from warroom.web.links import qr_code, site
from warroom.web.map_file import download_map
from warroom.web.rendering import render
from warroom.web.request_context import Visit, seated
from warroom.web.sheets import SHEETS

PRINTOUTS = {
    "rosters": "Roster sheets",
    "battles": "Battle sheets",
    "briefings": "Briefings",
    "orders": "Blank order sheets",
    "wall-map": "The wall map",
    "own-map": "Your own map",
}
_NEWS_LINES = 14


def _on_offer(visit: Visit) -> dict[str, str]:
    return {name: title for name, title in PRINTOUTS.items() if "map" not in name or visit.session.ruleset.exports.map}


def _without_the_lost(pieces: Iterable[RosterRow]) -> list[RosterRow]:
    """A ship with no hull left stays on a roster, but adds nothing to its points."""
    return [piece for piece in pieces if piece.hull_left != 0]


@require_safe
@seated
def files(visit: Visit) -> HttpResponse:
    if visit.request.GET.get("what") == "map":
        return download_map(visit.session)
    feed = f"{site(visit.request)}/calendar/{tokens.hashed(visit.token)}.ics" if visit.token else ""
    return visit.render("files.html", "", printouts=_on_offer(visit), sheets=SHEETS, feed=feed)


def _briefing(reader: SeatSession) -> tuple[SeatSession, list[Line], list[Line]]:
    """Gives the reader, their ruleset's briefing for them, and the rest of their latest lines, oldest first."""
    briefing = list(log_lines.briefing_of(reader))
    latest = log_lines.not_in(briefing, log_lines.latest(reader, _NEWS_LINES))
    return reader, briefing, [each.line for each in reversed(latest)]


@require_safe
@seated
def printout(visit: Visit) -> HttpResponse:
    session, what = visit.session, visit.request.GET.get("what", "")
    view, exports = session.view, session.ruleset.exports
    if what not in _on_offer(visit):
        raise Missing("There is no such printout.")
    # A gamesmaster prints for everyone whose affairs they may see, and a player for themselves.
    players = [row.player for row in session.standings] or list(view.present)
    players = [each for each in view.players if (each in players if view.is_gamesmaster else each == view.me)]
    pieces: dict[str, list[RosterRow]] = {player: [] for player in players}
    for piece in session.ruleset.roster_rows(view) if what == "rosters" else ():
        pieces.get(piece.player, []).append(piece)
    readers = [
        session.as_player(each) for each in players if what == "briefings" and (view.sees_all or each == view.me)
    ]
    mine = {task.subject for task in view.tasks}
    return render(
        "print.html",
        visit=visit,
        view=view,
        what=what,
        title=PRINTOUTS[what],
        exports=exports,
        players=players,
        pieces=pieces,
        without_the_lost=_without_the_lost,
        fixtures=[
            each
            for each in (session.ruleset.fixtures(view) if what == "battles" else ())
            if view.is_gamesmaster or each.subject in mine or any(piece.player == view.me for piece in each.pieces)
        ],
        briefings=[_briefing(each) for each in readers],
        chart=visit.map if "map" in what else None,
        # Anyone may walk past a wall.
        charted=session.as_anyone().view if what == "wall-map" else view,
        qr_to=lambda subject: qr_code(f"{site(visit.request)}{visit.home}report?of={subject}"),
    )


@require_safe
@seated
def report(visit: Visit) -> HttpResponse:
    """Where a battle sheet's QR code leads: each reader's own form for it, if they have one."""
    view, subject = visit.session.view, visit.request.GET.get("of")
    fixtures = visit.session.ruleset.fixtures(view)
    fixture = next((each for each in fixtures if each.subject == subject), None)
    tags = ("report", "settle") if _is_bystander(view.me, fixture) else ("report",)
    for tag in tags:
        for task in view.tasks:
            if task.subject == subject and task.offers_type(tag) and task.kind != "confirm":
                return go_to(visit.request, f"{visit.home}do?task={task.id}&type={tag}")
    return go_to(visit.request, visit.home + (fixture.page if fixture else ""))


def _is_bystander(player: str | None, fixture: Fixture | None) -> bool:
    """Whether the reader surely has no part in the battle. Settling needs nobody's confirmation."""
    if player is None:
        return True
    if fixture is None:
        return False
    return player not in fixture.players and all(piece.player != player for piece in fixture.pieces)
