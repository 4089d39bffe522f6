"""The front page, and what it leads to: a ruleset's rules, a pasted link and a demo."""

import re
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from warroom.engine.refusal import Missing, Refusal
from warroom.engine.view import View
from warroom.rulesets import installed, ruleset_called
from warroom.storage import demos, health
from warroom.storage.seat_session import SeatSession
from warroom.web.access import is_host, shows_refusals
from warroom.web.cookies import SEAT_COOKIE
from warroom.web.form_posts import hidden_inputs
from warroom.web.htmx import go_to
from warroom.web.rate_limits import DEMOS
from warroom.web.rendering import render

_LINK = re.compile(r"/(?P<kind>seat|join|host|watch)/[\w-]+", re.ASCII)


class HeldSeat(NamedTuple):
    """A row of the list of campaigns in which this browser has a seat."""

    campaign_id: str
    title: str
    details: str
    has_a_move: bool = False


@require_safe
@shows_refusals
def front(request: HttpRequest) -> HttpResponse:
    tokens = [token for name, token in request.COOKIES.items() if name.startswith(SEAT_COOKIE)]
    return render(
        "front.html",
        held_seats=[_held_seat(session) for session in SeatSession.with_tokens(tokens)],
        is_host=is_host(request),
        allows_demos=demos.are_allowed(),
        troubles=health.troubles(),
        rulesets=installed(),
        secrets=hidden_inputs(request),
    )


def _held_seat(session: SeatSession) -> HeldSeat:
    try:
        view = session.view
    except Exception:
        # The campaign's own page says why. It must not hide the others.
        return HeldSeat(session.campaign_id, "A campaign that cannot be opened", "Tell this Warroom's host.")
    details = ["Demo"] if session.is_playground else []
    details.append(view.players[view.me].name if view.me else "Gamesmaster")
    details.append(_stage(view))
    return HeldSeat(session.campaign_id, view.name, " · ".join(details), any(task.waits for task in view.tasks))


def _stage(view: View[Any]) -> str:
    if view.is_archived:
        return "archived"
    if view.status == "setup":
        return "setting up"
    if view.status == "running" and view.turn:
        return f"turn {view.turn}"
    return view.status


@require_safe
@shows_refusals
def rules(request: HttpRequest, key: str) -> HttpResponse:
    if key not in installed():
        raise Missing("There is no such ruleset here.")
    return render("public_rules.html", ruleset=installed()[key])


@require_POST
@shows_refusals
def open_link(request: HttpRequest) -> HttpResponse:
    """Opens a pasted link. An app on a phone's home screen has no address bar, and its own cookies."""
    found = _LINK.search(request.POST.get("link", ""))
    if not found:
        raise Refusal("That is not a link from Warroom. Check that it was copied whole.")
    if found["kind"] == "watch":
        return go_to(request, f"{found[0]}/")
    return go_to(request, found[0])


@require_POST
@shows_refusals
def demo(request: HttpRequest) -> HttpResponse:
    """Makes a demo campaign for a visitor, and sends them to pick a seat in it."""
    ruleset = ruleset_called(request.POST.get("ruleset") or next(iter(installed())))
    DEMOS.check(request)
    return go_to(request, f"/join/{demos.make_for_visitor(ruleset)}")
