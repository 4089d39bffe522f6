"""Club night's page, and the two that show only what everyone knows: the big screen and the spectator's."""

import time
from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from warroom.club.calendar import day_at
from warroom.club.club_night import Programme, Table, programme_for
from warroom.storage.known_games import known_fixtures
from warroom.storage.seat_session import SeatSession
from warroom.web import month_grids
from warroom.web.links import watch_link
from warroom.web.request_context import Visit, seated

# News is picked from this many of the latest lines of the log.
_NEWS_REACH = 60
_NEWS_LINES = 5


def _programme(visit: Visit, session: SeatSession) -> Programme:
    """Gives the tables for club night. Until somebody says that they are coming, it lists the waiting games."""
    fixtures = known_fixtures(session)
    if (called := visit.night) and any(called.coming.values()):
        return programme_for(session.view, session.ruleset, called, fixtures)
    return Programme([Table(fixture, 1, {}, {}) for fixture in fixtures], [])


def _deadline_before_night_ends(visit: Visit) -> int | None:
    """Gives the first deadline of a game, if it would call that game off before club night is over."""
    view = visit.session.view
    night = visit.night
    # The games of a club's own meeting close after it, so any that close sooner are an earlier meeting's.
    if night is None or night.is_regular:
        return None
    games = {fixture.subject for fixture in visit.session.ruleset.fixtures(view)}
    first_due = min((wait.due for wait in view.waiting if wait.due and wait.subject in games), default=None)
    if first_due and day_at(view.calendar, first_due) <= night.day:
        return first_due
    return None


@require_safe
@seated
def night(visit: Visit) -> HttpResponse:
    session = visit.session
    is_at_desk = session.view.is_gamesmaster and visit.token
    screen = f"{watch_link(visit.request, session.watch_code)}screen" if is_at_desk else ""
    return visit.render(
        "night.html",
        visit.desk_tab if is_at_desk else "",
        programme=_programme(visit, session),
        screen=screen,
        drawn=month_grids.drawn(session.coming_up()),
        too_soon=_deadline_before_night_ends(visit),
    )


def _what_everyone_knows(visit: Visit) -> dict[str, Any]:
    public = visit.session.as_anyone()
    latest_news = public.news(_NEWS_REACH)[-_NEWS_LINES:]
    return {"public": public, "programme": _programme(visit, public), "news": latest_news[::-1]}


@require_safe
@seated
def screen(visit: Visit) -> HttpResponse:
    """Shows the big screen. It is the same whoever opens it, since the whole room can see it."""
    night = visit.night
    today = day_at(visit.session.view.calendar, int(time.time()))
    is_tonight = night is not None and night.day == today
    return visit.render("screen.html", "", is_tonight=is_tonight, **_what_everyone_knows(visit))


def watch(visit: Visit) -> HttpResponse:
    """Draws a spectator's first page."""
    return visit.render("watch.html", "./", **_what_everyone_knows(visit))
