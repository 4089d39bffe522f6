"""The gamesmaster's desk: its overview, the players, and the schedule."""

import time
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from warroom.club import calendar
from warroom.club.meeting_days import meeting_days
from warroom.engine.tasks import Wait
from warroom.engine.view import View
from warroom.storage import health
from warroom.storage.seat_session import SeatSession
from warroom.web import log_lines, month_grids
from warroom.web.commitment import commitment_in
from warroom.web.htmx import go_to
from warroom.web.links import join_link, qr_code, watch_link
from warroom.web.request_context import Visit, seated

# The desk points out a player who has been passed over this many times in a row.
_MISSES_TO_POINT_OUT = 2
_LOG_LINES = 5


class AwaitedTask(NamedTuple):
    """A row of the desk's list of what holds the campaign up."""

    wait: Wait
    # Empty if its owners are a secret.
    names: str
    # The player in whose seat the gamesmaster may answer it, if there is one.
    seat: str


def _awaited(session: SeatSession) -> list[AwaitedTask]:
    rows = []
    for wait in session.view.waiting:
        may_answer = len(wait.owners) == 1 and session.may_act_for(wait.owners[0])
        rows.append(AwaitedTask(wait, session.view.names(wait.owners), wait.owners[0] if may_answer else ""))
    return rows


def _gone_quiet(view: View[Any]) -> dict[str, int]:
    """Gives the players who keep being passed over, with how many times in a row."""
    if view.outcome:
        return {}
    return {player: times for player, times in view.people.missed.items() if times >= _MISSES_TO_POINT_OUT}


def _dates_left(view: View[Any]) -> int | None:
    """Counts the meetings to come, if the club's list of dates is about to run out or has."""
    meetings = view.calendar.meetings
    if not meetings or not meetings.dates or view.outcome:
        return None
    left = len(list(meeting_days(view.calendar, calendar.day_at(view.calendar, int(time.time())))))
    return left if left <= 1 else None


@require_safe
@seated
def overview(visit: Visit) -> HttpResponse:
    if not visit.entry:
        visit.check_gamesmaster()
    return draw(visit)


def draw(visit: Visit) -> HttpResponse:
    """Draws the overview, which before the start is the lobby."""
    session = visit.session
    lines = log_lines.drawn(session, log_lines.latest(session, _LOG_LINES))
    # A demo's gamesmaster is a stranger, who is not told of the host's troubles.
    troubles = [] if session.is_playground else health.troubles()
    if session.view.status == "setup":
        link = join_link(visit.request, session.join_code or "")
        return visit.render(
            "lobby.html",
            visit.desk_tab,
            lines=lines,
            troubles=troubles,
            link=link,
            qr=qr_code(link),
            commitment=commitment_in(session),
            is_local_link=urlsplit(link).hostname in ("127.0.0.1", "localhost"),
        )
    return visit.render(
        "desk.html",
        visit.desk_tab,
        lines=lines,
        troubles=troubles,
        awaited=_awaited(session),
        quiet=_gone_quiet(session.view),
        chart=visit.chart,
        dates_left=_dates_left(session.view),
    )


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
    view = visit.session.view
    in_words = calendar.schedule_in_words(view.calendar, view.settings.step_hours)
    # The keys are as the action that cancels a holiday takes them.
    holidays = {f"{first}/{last}": calendar.holiday_in_words(first, last) for first, last in view.calendar.holidays}
    drawn = month_grids.drawn(visit.session.coming_up())
    return visit.render("schedule.html", visit.desk_tab, in_words=in_words, holidays=holidays, drawn=drawn)
