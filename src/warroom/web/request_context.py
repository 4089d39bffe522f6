"""What each page of a campaign is handed: a `Visit`, which holds the request and the visitor's seat."""

import time
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from markupsafe import Markup

from warroom.club.club_night import upcoming
from warroom.engine.actions import Action
from warroom.engine.refusal import NotYours, Refusal
from warroom.engine.state import GAMESMASTER, Night
from warroom.engine.tasks import Task
from warroom.engine.text import plain
from warroom.storage.past_seat import PastSeat
from warroom.storage.seat_session import SeatSession
from warroom.web import assets, standings_chart
from warroom.web.access import Page
from warroom.web.cookies import seat_token
from warroom.web.errors import NoSeat, WrongLink, refusal_page
from warroom.web.form_posts import hidden_inputs
from warroom.web.forms import Form
from warroom.web.page_frame import frame_for
from warroom.web.polling import not_modified, not_modified_without_loading, with_etag
from warroom.web.rendering import cards_of, macros, render


class MoveLink(NamedTuple):
    """A link to something that the visitor is asked to do."""

    heading: str
    title: str
    address: str


@dataclass
class Visit:
    """One request for a page of a campaign. Templates get it as `visit`."""

    request: HttpRequest
    session: SeatSession
    # The folder that holds the pages of this seat, such as /c/ID/.
    home: str
    # Only when the visitor is in their own seat.
    token: str = ""

    @property
    def entry(self) -> int:
        """Gives the number of the journal entry that the visitor is amending, or 0."""
        return self.session.entry if isinstance(self.session, PastSeat) else 0

    @property
    def night(self) -> Night | None:
        """Gives the next club night, if one has been called."""
        return upcoming(self.session.view, int(time.time())) if self.session.view.calendar.night else None

    @cached_property
    def powers(self) -> dict[str, type[Action]]:
        """Gives the actions that the visitor may take without a task, by tag."""
        return {power.tag(): power for power in self.session.powers}

    @property
    def map(self) -> Any:
        """Gives the macros that draw the ruleset's map, if it has one."""
        ruleset = self.session.ruleset
        return macros(f"{ruleset.key}/{ruleset.exports.map}") if ruleset.exports.map else None

    @cached_property
    def secrets(self) -> Markup:
        """Draws the hidden inputs that every form needs."""
        return hidden_inputs(self.request)

    @property
    def cards(self) -> Any:
        """Gives the ruleset's own macros for the Now page and the desk."""
        return cards_of(self.session.ruleset.key)

    @property
    def waiting_for_others(self) -> dict[str, list[str]]:
        """Lists the other people who are awaited, under the title of what they must do."""
        view = self.session.view
        mine = {task.id for task in view.tasks}
        awaited: dict[str, list[str]] = {}
        for wait in view.waiting:
            if wait.task not in mine:
                awaited.setdefault(wait.title if wait.owners else "Other players, in secret", []).extend(wait.owners)
        return awaited

    def moves_elsewhere(self, drawn: tuple[str, ...] = ()) -> tuple[MoveLink, ...]:
        """Lists the visitor's moves, without those of the owners whose tasks this page has already `drawn`."""
        players = self.session.view.players
        links = []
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

    @property
    def ruleset_style(self) -> Markup:
        return assets.style_sheet_link(self.session.ruleset.key)

    @property
    def chart(self) -> tuple[object, ...]:
        """Gives the arguments of the `ui.chart` macro, or nothing until there are two turns to join."""
        return standings_chart.of_rivals(self.session.view, self.session.standings, self.charted_scores)

    @cached_property
    def charted_scores(self) -> standings_chart.StoredScores:
        return standings_chart.up_to_now(self.session.view, self.session.standings, self.session.scores_by_turn())

    def warnings(self, task: Task) -> tuple[str, ...]:
        """Gives the warning of each action that the task offers."""
        return tuple(action.warning_for(self.session.view, task) for action in task.offers)

    def form(self, task: Task, tag: str, back: str = "") -> Form:
        """Builds the form of one of the task's actions, to be drawn inside another page."""
        return Form(self.session, task, next(action for action in task.offers if action.tag() == tag), back)

    @property
    def desk_tab(self) -> str:
        """Gives the desk's address. It is the first page of a gamesmaster who does not play."""
        return "desk" if self.session.view.me else "./"

    def check_own_seat(self) -> None:
        """Refuses a spectator, and anyone who is sitting in another's seat."""
        if not self.token:
            raise NotYours("That page belongs to the holder of a seat.")

    def check_gamesmaster(self) -> None:
        """Refuses everyone but a gamesmaster in their own seat."""
        if not self.session.view.is_gamesmaster:
            raise NotYours("The desk is the gamesmaster's.")
        self.check_own_seat()

    def render(self, template: str, tab: str, status: int = 200, /, **context: Any) -> HttpResponse:
        view = self.session.view
        page_frame = frame_for(self.session.ruleset, view, tab)
        return render(template, status, visit=self, view=view, tab=tab, page_frame=page_frame, **context)


def seated(page: Page) -> Page:
    """Hands a page its `Visit`. Answers in the page's place if there is no seat, a refusal, or nothing new."""

    @wraps(page)
    def answer(
        request: HttpRequest,
        campaign_id: str = "",
        watch_code: str = "",
        seat: str = "",
        when: str = "",
        entry: str = "",
        **page_arguments: str,
    ) -> HttpResponse:
        if campaign_id and not seat and (unchanged := not_modified_without_loading(request, campaign_id)):
            return unchanged
        visit = None
        try:
            visit = _as_spectator(request, watch_code) if watch_code else _in_own_seat(request, campaign_id)
            if entry:
                visit = _in_the_past(visit, seat, when, int(entry))
            elif seat:
                visit = _in_another_seat(visit, seat)
            if request.method == "POST":
                return page(visit, **page_arguments)
            return not_modified(request, visit.session) or with_etag(page(visit, **page_arguments), visit.session)
        except Refusal as refusal:
            return refusal_page(request, refusal, back=visit.home if visit else "/")

    return answer


def _as_spectator(request: HttpRequest, watch_code: str) -> Visit:
    session = SeatSession.as_spectator(watch_code)
    if session is None:
        raise WrongLink("No campaign has that spectator link. It may have been replaced.")
    return Visit(request, session, f"/watch/{watch_code}/")


def _in_own_seat(request: HttpRequest, campaign_id: str) -> Visit:
    token = seat_token(request, campaign_id)
    session = SeatSession.with_token(token)
    if session is None and token:
        raise NoSeat(
            "This browser has no seat in that campaign any more. "
            "Its link may have been replaced, so ask your gamesmaster for a new one."
        )
    if session is None or session.campaign_id != campaign_id:
        raise NoSeat("This browser has no seat in that campaign. Open your personal link, or the join link.")
    return Visit(request, session, f"/c/{campaign_id}/", token)


def _in_another_seat(own: Visit, seat: str) -> Visit:
    # Each seat has a folder of its own, so that the pages' relative links stay in that seat.
    return Visit(own.request, own.session.acting_for(seat), f"{own.home}for/{seat}/")


def _in_the_past(own: Visit, seat: str, when: str, entry: int) -> Visit:
    """Seats a gamesmaster just before a journal entry, to enter something "before" it or "instead" of it."""
    session = PastSeat.before(own.session, entry, seat, replaces=when == "instead")
    return Visit(own.request, session, f"{own.home}{when}/{entry}/{seat}/")
