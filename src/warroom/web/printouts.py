"""Pages for the printer, and the page that lists them with the downloads."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpResponse
from django.views.decorators.http import require_safe
from markupsafe import Markup

from warroom.engine.exports import Fixture
from warroom.engine.log import Line
from warroom.engine.refusal import Missing
from warroom.storage import tokens
from warroom.storage.seat_session import SeatSession
from warroom.web import log_lines, month_grids
from warroom.web.htmx import go_to
from warroom.web.links import qr_code, site
from warroom.web.map_file import download_map
from warroom.web.printed_rosters import PrintedRoster
from warroom.web.request_context import Visit, seated
from warroom.web.sheets import sheets_for

_NEWS_LINES = 14
_SPARE_ORDER_LINES = 3
_TURNS_ON_A_SHEET = 6


class BattleSheet(NamedTuple):
    fixture: Fixture
    # It leads to the battle's report.
    qr_code: Markup
    # By player.
    forces: dict[str, PrintedRoster]


class Briefing(NamedTuple):
    reader: SeatSession
    # What the ruleset tells the reader, and then their other latest lines, oldest first.
    lines: list[Line]
    news: list[Line]


def _players_printed_for(visit: Visit) -> list[str]:
    """Lists the players in the running for a gamesmaster, side by side, and only themselves for a player."""
    view = visit.session.view
    if not view.is_gamesmaster:
        return [view.me] if view.me else []
    in_the_running = {row.player for row in visit.session.standings} or set(view.present)
    teams = view.sides.teams_among(player for player in view.players if player in in_the_running)
    return [player for team in teams for player in team]


def _rosters(visit: Visit) -> dict[str, PrintedRoster]:
    by_player = PrintedRoster.by_player(visit.session.ruleset.roster_rows(visit.session.view))
    return {player: by_player[player] for player in _players_printed_for(visit) if player in by_player}


def _battle_sheets(visit: Visit) -> list[BattleSheet]:
    view = visit.session.view
    own_subjects = {task.subject for task in view.tasks}
    sheets = []
    for fixture in visit.session.ruleset.fixtures(view):
        by_player = PrintedRoster.by_player(fixture.pieces)
        forces = {player: by_player[player] for team in view.sides.teams_among(by_player) for player in team}
        if view.is_gamesmaster or fixture.subject in own_subjects or view.me in forces:
            link = f"{site(visit.request)}{visit.home}report?of={fixture.subject}"
            sheets.append(BattleSheet(fixture, qr_code(link), forces))
    return sheets


def _briefings(visit: Visit) -> list[Briefing]:
    view = visit.session.view
    briefings = []
    for player in _players_printed_for(visit):
        if view.sees_all or player == view.me:
            reader = visit.session.as_player(player)
            lines = list(reader.ruleset.interface.briefing(reader.view))
            latest = log_lines.not_in(lines, log_lines.latest(reader, _NEWS_LINES))
            briefings.append(Briefing(reader, lines, [each.line for each in reversed(latest)]))
    return briefings


def _order_sheets(visit: Visit) -> dict[str, list[str]]:
    """Gives the labels of the blank lines on each player's sheet."""
    view = visit.session.view
    ruleset = visit.session.ruleset
    takes_orders = view.turn or not ruleset.phases
    sheets = {}
    for player in _players_printed_for(visit):
        labels = list(ruleset.exports.orders(view, player)) if takes_orders else []
        sheets[player] = labels + [""] * _SPARE_ORDER_LINES
    return sheets


def _public_view(visit: Visit) -> object:
    # Anyone may walk past a wall.
    return visit.session.as_anyone().view


def _own_view(visit: Visit) -> object:
    return visit.session.view


def _calendar(visit: Visit) -> object:
    return month_grids.drawn(visit.session.coming_up(), _TURNS_ON_A_SHEET)


class Printout(NamedTuple):
    title: str
    template: str
    # Gives what the template draws.
    contents: Callable[[Visit], object]
    is_map: bool = False


PRINTOUTS = {
    "rosters": Printout("Roster sheets", "print_rosters.html", _rosters),
    "battles": Printout("Battle sheets", "print_battles.html", _battle_sheets),
    "briefings": Printout("Briefings", "print_briefings.html", _briefings),
    "orders": Printout("Blank order sheets", "print_orders.html", _order_sheets),
    "calendar": Printout("The club's calendar", "print_calendar.html", _calendar),
    "wall-map": Printout("The wall map", "print_map.html", _public_view, is_map=True),
    "own-map": Printout("Your own map", "print_map.html", _own_view, is_map=True),
}


def _on_offer(visit: Visit) -> dict[str, Printout]:
    has_map = visit.session.ruleset.exports.map
    offered = {name: printout for name, printout in PRINTOUTS.items() if has_map or not printout.is_map}
    if not visit.session.view.calendar.meetings or visit.session.view.outcome:
        del offered["calendar"]
    return offered


@require_safe
@seated
def files(visit: Visit) -> HttpResponse:
    """Lists what can be printed or downloaded. With `?what=map`, it downloads the map."""
    if visit.request.GET.get("what") == "map":
        return download_map(visit.session)
    feed = f"{site(visit.request)}/calendar/{tokens.hashed(visit.token)}.ics" if visit.token else ""
    return visit.render("files.html", "", printouts=_on_offer(visit), sheets=sheets_for(visit.session.view), feed=feed)


@require_safe
@seated
def printout(visit: Visit) -> HttpResponse:
    chosen = _on_offer(visit).get(visit.request.GET.get("what", ""))
    if chosen is None:
        raise Missing("There is no such printout.")
    return visit.render(chosen.template, "", printout=chosen, contents=chosen.contents(visit))


@require_safe
@seated
def report(visit: Visit) -> HttpResponse:
    """Sends whoever scans a battle sheet's QR code to their own form for that battle, if they have one."""
    view = visit.session.view
    subject = visit.request.GET.get("of")
    fixtures = visit.session.ruleset.fixtures(view)
    fixture = next((each for each in fixtures if each.subject == subject), None)
    tags = ("report", "settle") if _is_bystander(view.me, fixture) else ("report",)
    for tag in tags:
        for task in view.tasks:
            if task.subject == subject and task.offers_type(tag) and task.kind != "confirm":
                return go_to(visit.request, f"{visit.home}do?task={task.id}&type={tag}")
    return go_to(visit.request, visit.home + (fixture.page if fixture else ""))


def _is_bystander(player: str | None, fixture: Fixture | None) -> bool:
    """Says whether the reader surely has no part in the battle, and so may settle it unconfirmed."""
    if player is None:
        return True
    if fixture is None:
        return False
    return player not in fixture.players and all(piece.player != player for piece in fixture.pieces)
