"""A player's Now page: what is asked of them, what a correction changed for them, and the news."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from warroom.engine.log import Line
from warroom.engine.state import GAMESMASTER, Player
from warroom.engine.tasks import Task, Wait, bare
from warroom.engine.text import listed, number_in, plain
from warroom.engine.view import View
from warroom.history import news
from warroom.history.player_changes import PlayerChanges
from warroom.storage.log import NumberedLine, read_line
from warroom.storage.seat_session import SeatSession
from warroom.web import club_night, desk, log_lines
from warroom.web.cookies import remember
from warroom.web.htmx import go_to, is_htmx
from warroom.web.request_context import Visit, seated

_NEWS_LINES = 8
_NEWS_REACH = 40
# How many lines are shown when none is new.
_LATEST_LINES = 3
_SEEN_COOKIE = "seen"


class ChangesCard(NamedTuple):
    """All the corrections that the player has yet to put away."""

    # That of the latest, which the button that puts the card away sends back.
    number: int
    # Newest first.
    corrections: list[PlayerChanges]
    ran_into_debt: bool
    # What they still owe.
    debts: str
    tasks: list[Task]


class ProxyCard(NamedTuple):
    player: Player
    is_your_move: bool
    note: str


@require_safe
@seated
def now(visit: Visit) -> HttpResponse:
    request, session = visit.request, visit.session
    view = session.view
    if view.me is None:
        return desk.draw(visit) if view.is_gamesmaster else club_night.watch(visit)
    # A proxy's browser sends its own seat's cookies to the other seat too, so the name says whose this is.
    read_cookie = f"read-{view.me}"
    if read := number_in(request.GET.get("read"), 0):
        return remember(go_to(request, visit.home), read_cookie, str(read), path=visit.home)

    # A page that refreshes itself keeps the mark that it opened with, so news gathers instead of vanishing.
    mark = request.GET.get("since") if is_htmx(request) else request.COOKIES.get(_SEEN_COOKIE)
    seen = min(number_in(mark, 0), view.log_length)
    unseen = view.log_length - seen
    briefing = session.ruleset.interface.briefing(view)
    response = visit.render(
        "now.html",
        "./",
        changes=_changes_card(session, number_in(request.COOKIES.get(read_cookie), 0)),
        away_note=_away_note(view, view.me),
        waits=_own_waits(view),
        options=[task for task in view.tasks if not task.asks and GAMESMASTER not in task.owners],
        proxy_cards=_proxy_cards(session) if visit.token else [],
        briefing=briefing,
        lines=log_lines.drawn(session, _news(session, view.players[view.me], unseen, briefing)),
        seen=seen,
        unseen=unseen,
    )
    if unseen:
        remember(response, _SEEN_COOKIE, str(view.log_length), path=visit.home)
    return response


def _news(session: SeatSession, reader: Player, unseen: int, briefing: Sequence[Line]) -> list[NumberedLine]:
    """Picks from the unseen lines, newest first. Those that a correction put into the past are on its own card."""
    recent = log_lines.latest(session, min(unseen or _LATEST_LINES, _NEWS_REACH))
    lines = [each for each in log_lines.not_in(briefing, recent) if not each.line.corrected]
    if len(lines) > _NEWS_LINES:
        lines.sort(key=lambda each: _dullness(each.json, reader))
    return sorted(lines[:_NEWS_LINES], reverse=True)


@lru_cache(maxsize=16384)
def _dullness(stored: bytes, reader: Player) -> tuple[bool, bool, bool]:
    """Sorts announcements first and routine last, and otherwise lines about the reader before the rest."""
    line = read_line(stored)
    return not line.loud, news.is_routine(line), not news.is_about(line, reader)


def _changes_card(session: SeatSession, read_until: int) -> ChangesCard | None:
    unread = {number: changes for number, changes in session.changes().items() if number > read_until}
    if not unread:
        return None
    view = session.view
    newly_asked = {task_id for changes in unread.values() for task_id in changes.tasks}
    return ChangesCard(
        number=max(unread),
        corrections=list(unread.values()),
        ran_into_debt=any(changes.ran_into_debt for changes in unread.values()),
        debts=listed(session.ruleset.debts(view)),
        tasks=[task for task in view.asked if bare(task.id) in newly_asked],
    )


def _away_note(view: View[Any], player: str) -> str:
    """Says what becomes of the player's moves, or gives "" if they are not away."""
    people = view.people
    if player not in people.away or view.outcome:
        return ""
    if not people.is_unattended(player):
        return "A proxy answers."
    if player in view.proxies and view.proxies[player] not in people.away:
        return "A proxy plays the battles. Every other step gets its default at once."
    return "Each step gets its default at once."


def _own_waits(view: View[Any]) -> dict[str, Wait]:
    """Gives, by its task, each wait that a deadline or the gamesmaster could end just now."""
    return {wait.task: wait for wait in view.waiting} if view.status == "running" else {}


def _proxy_cards(session: SeatSession) -> list[ProxyCard]:
    view = session.view
    cards = []
    for player, proxy in view.people.proxies.items():
        if proxy != view.me or view.outcome:
            continue
        titles = [plain(move.title) for move in session.moves_as_proxy if move.owner == player]
        if titles:
            note = "; ".join(titles)
        elif player in view.people.away:
            note = "Nothing is asked of them just now."
        else:
            note = "You will be asked to answer for them while they are away."
        cards.append(ProxyCard(view.players[player], bool(titles), note))
    return cards
