"""Club night's page, and the two that show only what everyone knows: the big screen and the spectator's."""

import time
from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from warroom.club.calendar import day_at
from warroom.club.club_night import Programme, Table, programme_for
from warroom.storage.known_games import known_fixtures
from warroom.storage.seat_session import SeatSession
from warroom.web.links import watch_link
from warroom.web.request_context import Visit, seated

_NEWS_REACH = 60


def _programme(visit: Visit, session: SeatSession) -> Programme:
    """With no night called, or no word yet, the games that are waiting are all there is to show."""
    fixtures = known_fixtures(session)
    if (called := visit.night) and any(called.coming.values()):
        return programme_for(session.view, session.ruleset, called, fixtures)
    return Programme([Table(fixture, 1, {}, {}) for fixture in fixtures], [])


def _closes_too_soon(visit: Visit) -> int | None:
    """The first deadline, if it would call a game off before club night is over."""
    view, night = visit.session.view, visit.night
    games = {fixture.subject for fixture in visit.session.ruleset.fixtures(view)}
    due = min((wait.due for wait in view.waiting if wait.due and wait.subject in games), default=None)
    return due if night and due and day_at(view.calendar, due) <= night.day else None


@require_safe
@seated
def night(visit: Visit) -> HttpResponse:
    session = visit.session
    is_master = session.view.is_gamesmaster and visit.token
    screen = f"{watch_link(visit.request, session.watch_code)}screen" if is_master else ""
    return visit.render(
        "night.html",
        visit.desk_tab if is_master else "",
        programme=_programme(visit, session),
        screen=screen,
        too_soon=_closes_too_soon(visit),
    )


def _public(visit: Visit) -> dict[str, Any]:
    public = visit.session.as_anyone()
    return {"public": public, "programme": _programme(visit, public), "news": public.news(_NEWS_REACH)[:-6:-1]}


@require_safe
@seated
def screen(visit: Visit) -> HttpResponse:
    """The same whoever opens it, since a room is looking."""
    return visit.render(
        "screen.html",
        "",
        is_tonight=visit.night and visit.night.day == day_at(visit.session.view.calendar, int(time.time())),
        **_public(visit),
    )


def watch(visit: Visit) -> HttpResponse:
    return visit.render("watch.html", "./", **_public(visit))
