"""Files made from a seat's view: spreadsheets, and its calendar."""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from typing import TYPE_CHECKING

import msgspec
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from warroom.club.calendar import day_at
from warroom.engine.log import Line
from warroom.engine.refusal import Missing
from warroom.engine.text import MENTION, plain
from warroom.formats.sheets import Rows, as_csv, as_xlsx
from warroom.storage.seat_session import SeatSession
from warroom.web.access import shows_refusals
from warroom.web.errors import WrongLink
from warroom.web.links import site
from warroom.web.request_context import Visit, seated

if TYPE_CHECKING:
    from icalendar import Timezone

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def attachment(name: str, extension: str, content: bytes, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name, allow_unicode=True) or 'warroom'}.{extension}")
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def as_sheets(name: str, sheets: Mapping[str, Rows], kind: str) -> HttpResponse:
    if kind == "xlsx":
        return attachment(name, kind, as_xlsx(sheets), _XLSX)
    if kind != "csv" or len(sheets) != 1:
        raise Missing("A sheet comes as CSV or XLSX, and all of them together only as XLSX.")
    return attachment(name, kind, as_csv(*sheets.values()), "text/csv; charset=utf-8")


def _rosters(session: SeatSession) -> Rows:
    header = ("Player", "Where", "Name", "Type", "Points", "Models", "Hull", "Hull left", "Notes")
    players = session.view.players
    return [
        header,
        *((players[piece.player].name, *piece[1:]) for piece in session.ruleset.roster_rows(session.view)),
    ]


def _standings(session: SeatSession) -> Rows:
    table, players = session.standings, session.view.players
    header = ("Place", "Player", "Faction", *(each.title for each in (table[0].figures if table else ())), "Note")
    rows = ((row, players[row.player]) for row in table)
    return [
        header,
        *((row.place, who.name, who.faction, *(f.total for f in row.figures), row.note) for row, who in rows),
    ]


def _battles(session: SeatSession) -> Rows:
    def working(line: Line) -> str:
        return "; ".join(f"{each.title}: {each.total}" for each in line.workings)

    def players(line: Line) -> str:
        return ", ".join(dict.fromkeys(found[2] for found in MENTION.finditer(line.text)))

    lines = (msgspec.json.decode(line, type=Line) for line in session.log(0, session.view.log_length))
    results = (
        (line, day_at(session.view.calendar, line.at))
        for line in lines
        if session.ruleset.exports.is_format_1_result(line)
    )
    return [
        ("Turn", "Date", "Players", "Result", "Figures"),
        *((each.turn or "", f"{at:%Y-%m-%d}", players(each), each.text, working(each)) for each, at in results),
    ]


def _ledger(session: SeatSession) -> Rows:
    entries, players = session.ruleset.postings(session.view, session), session.view.players
    return [("Player", "For", "Amount", "Of"), *((players[each.player].name, *each[1:]) for each in entries)]


SHEETS = {"rosters": _rosters, "standings": _standings, "ledger": _ledger, "battles": _battles}


def sheet_of(session: SeatSession, file: str) -> HttpResponse:
    name, _, kind = file.partition(".")
    if name != "all" and name not in SHEETS:
        raise Missing(f"There is no such sheet; try all, {', '.join(SHEETS)}.")
    sheets = {each.capitalize(): make(session) for each, make in SHEETS.items() if name in ("all", each)}
    return as_sheets(session.view.name + f" {name}" * (name != "all"), sheets, kind)


@require_safe
@seated
def sheet(visit: Visit, file: str) -> HttpResponse:
    return sheet_of(visit.session, file)


@cache
def _utc_component() -> "Timezone":
    """Kept, since the library takes 12 ms to search for changes of the clocks."""
    from icalendar import Timezone

    return Timezone.from_tzid("UTC")


def calendar_of(request: HttpRequest, session: SeatSession) -> HttpResponse:
    """What the seat must answer by when or, for a gamesmaster, all that is awaited."""
    from icalendar import Calendar, Event

    view, address = session.view, f"{site(request)}/c/{session.campaign_id}/"
    mine, due = {task.id for task in view.tasks}, dict[int, list[str]]()
    for wait in view.waiting:
        if wait.due and (wait.task in mine or view.is_gamesmaster):
            due.setdefault(wait.due, []).append(
                plain(wait.title + f" ({view.names(wait.owners)})" * (wait.task not in mine))
            )
    for move in session.moves_as_proxy if not view.is_gamesmaster else ():
        if move.due:
            due.setdefault(move.due, []).append(plain(f"{move.title} ({view.players[move.owner]})"))
    if view.ends_at and not view.outcome:
        due.setdefault(view.ends_at, []).append("The campaign ends")
    calendar = Calendar({"prodid": "-//Warroom//EN", "version": "2.0"})
    calendar.add("x-wr-calname", view.name)
    if not due:
        # A calendar must hold at least one component (RFC 5545, 3.6), and this one shows nowhere.
        calendar.add_component(_utc_component())
    for time, titles in due.items():
        event, at = Event(), datetime.fromtimestamp(time, UTC)
        summary = f"{view.name}: {', '.join(dict.fromkeys(titles))}"
        details = {"uid": f"{session.campaign_id}-{time}@warroom", "summary": summary, "url": address}
        for name, value in (*details.items(), ("dtstamp", datetime.now(UTC)), ("dtstart", at)):
            event.add(name, value)
        calendar.add_component(event)
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8")


@require_safe
@shows_refusals
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    if (session := SeatSession.with_feed_key(key)) is None:
        raise WrongLink("There is no such calendar. Its personal link may have been replaced.")
    return calendar_of(request, session)
