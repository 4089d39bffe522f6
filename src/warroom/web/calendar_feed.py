"""A seat's deadlines and the club's nights as iCalendar, for a phone's calendar to subscribe to."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from warroom.club.coming_up import MANY_TURNS
from warroom.engine.text import plain
from warroom.storage.seat_session import SeatSession
from warroom.web.access import shows_refusals
from warroom.web.errors import WrongLink
from warroom.web.links import site

# The library is slow to load, so it is imported only when a calendar is asked for.
if TYPE_CHECKING:
    from icalendar import Timezone

# The club does not say when its nights end, and an entry with no length is easy to miss.
_CLUB_NIGHT = timedelta(hours=3)


class _Entry(NamedTuple):
    # It stays the same while the entry does, so that a phone does not show it twice.
    key: str
    at: int
    title: str
    length: timedelta | None = None


@require_safe
@shows_refusals
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    session = SeatSession.with_feed_key(key)
    if session is None:
        raise WrongLink("There is no such calendar. Its personal link may have been replaced.")
    return calendar_of(request, session)


def calendar_of(request: HttpRequest, session: SeatSession) -> HttpResponse:
    from icalendar import Calendar, Event

    name = session.view.name
    feed = Calendar({"prodid": "-//Warroom//EN", "version": "2.0"})
    feed.add("x-wr-calname", name)
    entries = _entries(session)
    if not entries:
        # A calendar must hold at least one component (RFC 5545, 3.6), and this one shows nowhere.
        feed.add_component(_utc_component())
    for entry in entries:
        event = Event()
        event.add("uid", f"{session.campaign_id}-{entry.key}@warroom")
        event.add("summary", plain(f"{name}: {entry.title}"))
        event.add("url", f"{site(request)}/c/{session.campaign_id}/")
        event.add("dtstamp", datetime.now(UTC))
        event.add("dtstart", datetime.fromtimestamp(entry.at, UTC))
        if entry.length:
            event.add("duration", entry.length)
        feed.add_component(event)
    return HttpResponse(feed.to_ical(), "text/calendar; charset=utf-8")


def _entries(session: SeatSession) -> list[_Entry]:
    """Lists the seat's own deadlines, the club's nights, and the closings of the steps that are yet to open."""
    view = session.view
    deadlines = _deadlines(session)
    entries = [_Entry(str(due), due, ", ".join(dict.fromkeys(titles))) for due, titles in deadlines.items()]
    open_step = (view.turn, session.ruleset.phases.get(view.phase))
    for occasion in session.coming_up().occasions(MANY_TURNS):
        title = f"{occasion.title} (turn {occasion.turn})" if occasion.turn else occasion.title
        # Until the start, nobody knows which turn will fall when.
        if occasion.kind == "night" and view.status == "setup":
            title = "Club night"
        if occasion.kind == "night":
            entries.append(_Entry(f"night-{occasion.day}", occasion.at, title, _CLUB_NIGHT))
        elif view.status != "setup" and occasion.at not in deadlines and (occasion.turn, occasion.step) != open_step:
            entries.append(_Entry(str(occasion.at), occasion.at, title))
    return entries


def _deadlines(session: SeatSession) -> dict[int, list[str]]:
    """Gives what the seat must answer by each time or, for a gamesmaster, all that is awaited."""
    view = session.view
    own_tasks = {task.id for task in view.tasks}
    titles = defaultdict(list)
    for wait in view.waiting:
        if wait.due and wait.task in own_tasks:
            titles[wait.due].append(wait.title)
        elif wait.due and view.is_gamesmaster:
            titles[wait.due].append(f"{wait.title} ({view.names(wait.owners)})")
    if not view.is_gamesmaster:
        for move in session.moves_as_proxy:
            if move.due:
                titles[move.due].append(f"{move.title} ({view.players[move.owner]})")
    if view.ends_at and not view.outcome:
        titles[view.ends_at].append("The campaign ends")
    return titles


@cache
def _utc_component() -> "Timezone":
    """Makes it once, since the library takes 12 ms to search for changes of the clocks."""
    from icalendar import Timezone

    return Timezone.from_tzid("UTC")
