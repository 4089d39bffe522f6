"""What the pages of a campaign share: finding the visitor's seat, answering polls, and the frame around a page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified, HttpResponseRedirect
from markupsafe import Markup

from warroom.campaigns.sitting import Sitting
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task
from warroom.web.errors import NoSeat, is_live, refusal_page
from warroom.web.forms import Form
from warroom.web.links import SEAT_COOKIE
from warroom.web.rendering import cards_of, form_secrets, render

Page = Callable[..., HttpResponse]


@dataclass
class Visit:
    request: HttpRequest
    sitting: Sitting
    token: str

    @property
    def home(self) -> str:
        return f"/c/{self.sitting.campaign_id}/"

    @cached_property
    def secrets(self) -> Markup:
        return form_secrets(self.request)

    @property
    def cards(self) -> Any:
        """The ruleset's own macros for the Now page and the desk."""
        return cards_of(self.sitting.ruleset.key)

    @property
    def waiting_for_others(self) -> dict[str, list[str]]:
        """Who else is awaited, gathered under what for."""
        view = self.sitting.view
        mine = {task.id for task in view.tasks}
        awaited: dict[str, list[str]] = {}
        for wait in view.waiting:
            if wait.task not in mine:
                awaited.setdefault(wait.title if wait.owners else "Secret business", []).extend(wait.owners)
        return awaited

    @cached_property
    def tabs(self) -> tuple[tuple[str, str], ...]:
        view = self.sitting.view
        return (
            ("./", "Now" if view.me else "Desk"),
            *((page.name, page.title) for page in self.sitting.ruleset.pages if page.title),
            *(("standings", "Standings"), ("log", "Log"), ("rules", "Rules")),
            *([("desk", "Desk")] if view.me and view.is_gamesmaster else []),
        )

    def form(self, task: Task, tag: str, back: str = "") -> Form:
        return Form(self.sitting, task, next(action for action in task.offers if action.tag() == tag), back)

    def render(self, template: str, tab: str, status: int = 200, /, **context: Any) -> HttpResponse:
        return render(template, status, visit=self, view=self.sitting.view, tab=tab, **context)


def refusing(page: Page) -> Page:
    @wraps(page)
    def answer(request: HttpRequest, **arguments: str) -> HttpResponse:
        try:
            return page(request, **arguments)
        except Refusal as refusal:
            return refusal_page(request, refusal)

    return answer


def seated(page: Page) -> Page:
    """Gives a page its `Visit`, and answers for it when there is no seat or nothing has changed."""

    @wraps(page)
    def answer(request: HttpRequest, campaign_id: str, **arguments: str) -> HttpResponse:
        token = request.COOKIES.get(SEAT_COOKIE + campaign_id, "")
        sitting = Sitting.with_token(token)
        if sitting is None or sitting.campaign_id != campaign_id:
            sentence = "This browser has no seat in that campaign. Open your personal link, or the join link."
            return refusal_page(request, NoSeat(sentence))
        visit = Visit(request, sitting, token)
        try:
            if request.method == "POST":
                return page(visit, **arguments)
            return unchanged(request, sitting) or poll_headers(page(visit, **arguments), sitting)
        except Refusal as refusal:
            return refusal_page(request, refusal, back=visit.home)

    return answer


def unchanged(request: HttpRequest, sitting: Sitting) -> HttpResponse | None:
    known = request.META.get("HTTP_IF_NONE_MATCH")
    return poll_headers(HttpResponseNotModified(), sitting) if known and sitting.fingerprint in known else None


def poll_headers(response: HttpResponse, sitting: Sitting) -> HttpResponse:
    response["ETag"] = f'W/"{sitting.fingerprint}"'
    return response


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    if is_live(request):
        return HttpResponse(status=204, headers={"HX-Redirect": address})
    return HttpResponseRedirect(address, status=303)


def inputs_of(request: HttpRequest) -> dict[str, str]:
    """What the person filled in, without the form's own plumbing."""
    posted = request.POST
    return {name: str(posted[name]) for name in posted if name[:1] != "_" and name != "csrfmiddlewaretoken"}
