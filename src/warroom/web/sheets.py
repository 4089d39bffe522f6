"""A campaign's spreadsheets, made from a seat's view and from the lines of its log that still count."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from warroom.club.calendar import day_at
from warroom.club.friendlies import Friendly
from warroom.engine.log import Line
from warroom.engine.refusal import Missing
from warroom.engine.results import Result
from warroom.engine.side_standings import SideStanding, rank_sides
from warroom.engine.state import Player
from warroom.engine.view import View
from warroom.formats.sheets import Rows
from warroom.history import format_1, news
from warroom.storage.seat_session import SeatSession
from warroom.web.downloads import as_sheets
from warroom.web.request_context import Visit, seated


class BattleRow(NamedTuple):
    """A row of the Battles sheet. Sizes and scores are in the order of the players."""

    turn: int | str
    date: str
    players: str
    result: str
    figures: str
    place: str = ""
    sizes: str = ""
    scores: str = ""
    winner: str = ""


def _rosters(session: SeatSession) -> Rows:
    players = session.view.players
    rows = [row._replace(player=players[row.player].name) for row in session.ruleset.roster_rows(session.view)]
    return [("Player", "Where", "Name", "Type", "Points", "Models", "Hull", "Hull left", "Notes"), *rows]


def _standings(session: SeatSession) -> Rows:
    table = session.standings
    titles = [figure.title for figure in table[0].figures] if table else []
    rows = []
    for standing in table:
        player = session.view.players[standing.player]
        totals = [figure.total for figure in standing.figures]
        rows.append((standing.place, player.name, player.faction, *totals, standing.note))
    header = ("Place", "Player", "Faction", *titles, "Note")
    if not session.view.sides:
        return [header, *rows]
    sides = (session.view.sides.of(standing.player) for standing in table)
    players = [(side.name if side else "", *row) for side, row in zip(sides, rows, strict=True)]
    return [("Side", *header), *map(_side_row, rank_sides(session.view, table)), *players]


def _side_row(standing: SideStanding) -> tuple[str | int, ...]:
    totals = [figure.total for figure in standing.figures]
    note = "The whole side's mean" if standing.is_mean else "The whole side's total"
    return standing.side.name, standing.place, "", "", *totals, note


def _ledger(session: SeatSession) -> Rows:
    players = session.view.players
    postings = session.ruleset.postings(session.view, session)
    rows = [posting._replace(player=players[posting.player].name) for posting in postings]
    return [("Player", "For", "Amount", "Of"), *rows]


def _battles(session: SeatSession) -> Rows:
    view = session.view
    rows = [_battle_row(view, stored.line) for stored in session.results()]
    rows += [_friendly_row(view, friendly) for friendly in session.friendlies().values()]
    header = tuple(column.capitalize() for column in BattleRow._fields)
    return [header, *sorted(rows, key=lambda row: row.turn or 0)]


def _friendly_row(view: View[Any], friendly: Friendly) -> BattleRow:
    result = f"Friendly, which counts for nothing: {friendly.result}."
    return BattleRow(
        turn=friendly.turn or "",
        date=day_at(view.calendar, friendly.at).isoformat(),
        players=", ".join(player.name for player in (*friendly.winners, *friendly.others)),
        result=f"{result} “{friendly.note}”" if friendly.note else result,
        figures="",
        winner=_names(friendly.winners) or "Draw",
    )


def _battle_row(view: View[Any], line: Line) -> BattleRow:
    row = BattleRow(
        turn=news.turn_of(line) or "",
        date=day_at(view.calendar, line.at).isoformat(),
        players="",
        result=line.text,
        figures="; ".join(f"{working.title}: {working.total}" for working in line.workings),
    )
    if not line.has_event:
        return row._replace(players=", ".join(format_1.names_in(line)))
    result: Result = line.event.result
    return row._replace(
        players=", ".join(_names(side.players) or "a neutral side" for side in result.sides),
        place=result.place,
        sizes=_side_by_side(side.size for side in result.sides),
        scores=_side_by_side(side.score for side in result.sides),
        winner=_winner(result),
    )


def _names(players: Iterable[Player]) -> str:
    return " and ".join(player.name for player in players)


def _winner(result: Result) -> str:
    if result.winners:
        return _names(result.winners)
    # Against a neutral side, a result does not tell a draw from a defeat.
    return "Draw" if all(side.players for side in result.sides) else "No player"


def _side_by_side(figures: Iterable[int | None]) -> str:
    """Joins them with "v", since a spreadsheet would read 3-1 or 3/1 as a date."""
    cells = ["?" if figure is None else str(figure) for figure in figures]
    return " v ".join(cells) if set(cells) != {"?"} else ""


def _contests(session: SeatSession) -> Rows:
    rows = []
    for table in session.contests():
        counted = [entry for entry in reversed(table.entries.values()) if not entry.is_waiting]
        for row in table.standings:
            notes = "; ".join(f"{entry.note} ({entry.points})" for entry in counted if entry.player == row.player)
            rows.append((table.name, row.place, session.view.players[row.player].name, row.score, notes))
    return [("Contest", "Place", "Player", "Points", "For"), *rows]


SHEETS: dict[str, Callable[[SeatSession], Rows]] = {
    "rosters": _rosters,
    "standings": _standings,
    "ledger": _ledger,
    "battles": _battles,
}


def sheets_for(view: View[Any]) -> dict[str, Callable[[SeatSession], Rows]]:
    return SHEETS | {"contests": _contests} if view.contests else SHEETS


def sheet_of(session: SeatSession, file: str) -> HttpResponse:
    sheets = sheets_for(session.view)
    name, _, kind = file.partition(".")
    if name == "all":
        return as_sheets(session.view.name, {each.capitalize(): make(session) for each, make in sheets.items()}, kind)
    if name not in sheets:
        raise Missing(f"There is no such sheet; try all, {', '.join(sheets)}.")
    return as_sheets(f"{session.view.name} {name}", {name.capitalize(): sheets[name](session)}, kind)


@require_safe
@seated
def sheet(visit: Visit, file: str) -> HttpResponse:
    return sheet_of(visit.session, file)
