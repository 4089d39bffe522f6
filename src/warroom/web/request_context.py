"""What the pages of a campaign share: finding the visitor's seat, answering polls, and the frame around a page."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified, HttpResponseRedirect
from markupsafe import Markup

from warroom.club.club_night import upcoming
from warroom.engine.actions import Action
from warroom.engine.refusal import NotYours, Refusal
from warroom.engine.state import GAMESMASTER, Night
from warroom.engine.tasks import Task
from warroom.engine.text import plain
from warroom.storage import seats
from warroom.storage.past_seat import PastSeat
from warroom.storage.seat_session import SeatSession, last_fingerprint
from warroom.web.errors import NoSeat, WrongLink, is_live, refusal_page
from warroom.web.forms import Form
from warroom.web.links import HOST_COOKIE, SEAT_COOKIE
from warroom.web.rendering import DrawnLine, cards_of, form_secrets, log_line, macros, render

Page = Callable[..., HttpResponse]


class MoveLink(NamedTuple):
    heading: str
    title: str
    address: str


@dataclass
class Visit:
    request: HttpRequest
    session: SeatSession
    home: str
    # Only when the visitor is in their own seat.
    token: str = ""

    @property
    def entry(self) -> int:
        """Of the journal, if the visitor is putting something in its place or before it."""
        return self.session.entry if isinstance(self.session, PastSeat) else 0

    @property
    def night(self) -> Night | None:
        return upcoming(self.session.view, int(time.time())) if self.session.view.calendar.night else None

    @cached_property
    def powers(self) -> dict[str, type[Action]]:
        return {power.tag(): power for power in self.session.powers}

    @property
    def map(self) -> Any:
        """The macros that draw the ruleset's map, if it has one."""
        ruleset = self.session.ruleset
        return macros(f"{ruleset.key}/{ruleset.exports.map}") if ruleset.exports.map else None

    @cached_property
    def secrets(self) -> Markup:
        return form_secrets(self.request)

    @property
    def cards(self) -> Any:
        """The ruleset's own macros for the Now page and the desk."""
        return cards_of(self.session.ruleset.key)

    @property
    def waiting_for_others(self) -> dict[str, list[str]]:
        """Who else is awaited, gathered under what for."""
        view = self.session.view
        mine = {task.id for task in view.tasks}
        awaited: dict[str, list[str]] = {}
        for wait in view.waiting:
            if wait.task not in mine:
                awaited.setdefault(wait.title if wait.owners else "Other players, in secret", []).extend(wait.owners)
        return awaited

    def moves_elsewhere(self, drawn: tuple[str, ...] = ()) -> tuple[MoveLink, ...]:
        """The visitor's moves, less those of the owners whose tasks this page has `drawn`."""
        players, links = self.session.view.players, []
        for move in self.session.moves:
            if move.owner in drawn:
                continue
            if move.is_as_proxy:
                heading = f"Your move, for {players[move.owner].name}"
                links.append(MoveLink(heading, plain(move.title), f"for/{move.owner}/"))
            else:
                address = self.desk_tab if move.owner == GAMESMASTER else "./"
                links.append(MoveLink("Your move", plain(move.title), address))
        return tuple(links)

    @cached_property
    def tabs(self) -> tuple[tuple[str, str], ...]:
        view = self.session.view
        return (
            ("./", "Desk" if view.is_gamesmaster and not view.me else "Now"),
            *((page.name, page.title) for page in self.session.ruleset.interface.pages if page.title),
            *(("standings", "Standings"), ("log", "Log"), ("rules", "Rules")),
            *([("desk", "Desk")] if view.me and view.is_gamesmaster else []),
        )

    def lines(self, after: int, until: int) -> list[DrawnLine]:
        """Newest first."""
        return [log_line(line) for line in reversed(self.session.log(after, until))]

    @property
    def chart(self) -> tuple[object, ...]:
        """What the chart is drawn from, once there are two turns to join."""
        scores, players = self.session.scores_by_turn(), self.session.view.players
        return (scores, tuple(players[row.player] for row in self.session.standings)) if len(scores) > 1 else ()

    def warnings(self, task: Task) -> tuple[str, ...]:
        """One for each of its offers."""
        return tuple(action.warning_for(self.session.view, task) for action in task.offers)

    def form(self, task: Task, tag: str, back: str = "") -> Form:
        return Form(self.session, task, next(action for action in task.offers if action.tag() == tag), back)

    @property
    def desk_tab(self) -> str:
        return "desk" if self.session.view.me else "./"

    def in_own_seat(self) -> None:
        if not self.token:
            raise NotYours("That page belongs to the holder of a seat.")

    def at_the_desk(self) -> None:
        if not self.session.view.is_gamesmaster:
            raise NotYours("The desk is the gamesmaster's.")
        self.in_own_seat()

    def render(self, template: str, tab: str, status: int = 200, /, **context: Any) -> HttpResponse:
        return render(template, status, visit=self, view=self.session.view, tab=tab, **context)


def refusing(page: Page) -> Page:
    @wraps(page)
    def answer(request: HttpRequest, **arguments: str) -> HttpResponse:
        try:
            return page(request, **arguments)
        except Refusal as refusal:
            return refusal_page(request, refusal)

    return answer


def hosts_only(page: Page) -> Page:
    @refusing
    @wraps(page)
    def answer(request: HttpRequest) -> HttpResponse:
        if not is_host(request):
            return render("not_host.html", 403 if request.method == "POST" else 200)
        return page(request)

    return answer


def is_host(request: HttpRequest) -> bool:
    return seats.is_host(request.COOKIES.get(HOST_COOKIE))


def seated(page: Page) -> Page:
    """Gives a page its `Visit`, and answers for it when there is no seat or nothing has changed."""

    @wraps(page)
    def answer(request: HttpRequest, **arguments: str) -> HttpResponse:
        back = "/"
        if answered := _at_a_glance(request, arguments):
            return answered
        try:
            visit = _arrive(request, arguments)
            back = visit.home
            visit = _in_another_seat(visit, arguments) if "seat" in arguments else visit
            back = visit.home
            if request.method == "POST":
                return page(visit, **arguments)
            return unchanged(request, visit.session) or poll_headers(page(visit, **arguments), visit.session)
        except Refusal as refusal:
            return refusal_page(request, refusal, back=back)

    return answer


def _at_a_glance(request: HttpRequest, arguments: dict[str, str]) -> HttpResponse | None:
    """Nearly every request is a poll of one's own seat that finds nothing new."""
    known, id = request.META.get("HTTP_IF_NONE_MATCH"), arguments.get("campaign_id")
    if not known or not id or "seat" in arguments or request.method != "GET":
        return None
    fingerprint = last_fingerprint(id, request.COOKIES.get(SEAT_COOKIE + id, ""))
    return HttpResponseNotModified(headers={"ETag": known}) if known == f'W/"{fingerprint}"' and fingerprint else None


def _arrive(request: HttpRequest, arguments: dict[str, str]) -> Visit:
    """Takes the arguments that it uses out of `arguments`."""
    if code := arguments.pop("watch_code", ""):
        if (session := SeatSession.as_spectator(code)) is None:
            raise WrongLink("No campaign has that spectator link. It may have been replaced.")
        return Visit(request, session, f"/watch/{code}/")
    campaign_id = arguments.pop("campaign_id")
    session = SeatSession.with_token(token := request.COOKIES.get(SEAT_COOKIE + campaign_id, ""))
    if session is None and token:
        raise NoSeat(
            "This browser has no seat in that campaign any more. "
            "Its link may have been replaced, so ask your gamesmaster for a new one."
        )
    if session is None or session.campaign_id != campaign_id:
        raise NoSeat("This browser has no seat in that campaign. Open your personal link, or the join link.")
    return Visit(request, session, f"/c/{campaign_id}/", token)


def _in_another_seat(own: Visit, arguments: dict[str, str]) -> Visit:
    """Each has a folder of its own, in which every page's relative links work as they are."""
    seat = arguments.pop("seat")
    if "entry" not in arguments:
        return Visit(own.request, own.session.acting_for(seat), f"{own.home}for/{seat}/")
    when, entry = arguments.pop("when"), int(arguments.pop("entry"))
    session = PastSeat.before(own.session, entry, seat, replaces=when == "instead")
    return Visit(own.request, session, f"{own.home}{when}/{entry}/{seat}/")


def unchanged(request: HttpRequest, session: SeatSession) -> HttpResponse | None:
    known = request.META.get("HTTP_IF_NONE_MATCH")
    return poll_headers(HttpResponseNotModified(), session) if known and session.fingerprint in known else None


def poll_headers(response: HttpResponse, session: SeatSession) -> HttpResponse:
    response["ETag"] = f'W/"{session.fingerprint}"'
    return response


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    if is_live(request):
        return HttpResponse(status=204, headers={"HX-Redirect": address})
    return HttpResponseRedirect(address, status=303)


def inputs_of(request: HttpRequest) -> dict[str, str]:
    """What the person filled in, without the form's own plumbing."""
    posted = request.POST
    return {name: str(posted[name]) for name in posted if name[:1] != "_" and name != "csrfmiddlewaretoken"}
