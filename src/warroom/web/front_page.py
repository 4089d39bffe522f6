"""The front page, and the two ways on from it."""

import re
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from warroom.club.form_inputs import nested
from warroom.engine.fields import describe
from warroom.engine.refusal import Missing, Refusal
from warroom.engine.view import View
from warroom.rulesets import installed, ruleset_called
from warroom.storage import demos, health, seats
from warroom.storage.models import Campaign
from warroom.storage.seat_session import SeatSession
from warroom.web.errors import Attempt
from warroom.web.joining import enter
from warroom.web.links import SEAT_COOKIE
from warroom.web.rendering import form_secrets, render
from warroom.web.request_context import go_to, hosts_only, inputs_of, is_host, refusing
from warroom.web.throttle import DEMOS


@require_safe
@refusing
def front(request: HttpRequest) -> HttpResponse:
    held = [token for name, token in request.COOKIES.items() if name.startswith(SEAT_COOKIE)]
    return render(
        "front.html",
        campaigns=[(session, _view_if_sound(session)) for session in SeatSession.with_tokens(held)],
        is_host=is_host(request),
        allows_demos=demos.are_allowed(),
        troubles=health.troubles(),
        rulesets=installed(),
        secrets=form_secrets(request),
    )


def _view_if_sound(session: SeatSession) -> View[Any] | None:
    """One campaign that cannot be opened must not hide the others. Its own page says why."""
    with suppress(Exception):
        return session.view
    return None


@require_safe
@refusing
def rules(request: HttpRequest, key: str) -> HttpResponse:
    if key not in installed():
        raise Missing("There is no such ruleset here.")
    return render("public_rules.html", ruleset=installed()[key])


@require_POST
@refusing
def open_link(request: HttpRequest) -> HttpResponse:
    """On a home screen there is no address bar, and an iPhone keeps the browser's seats apart."""
    if not (found := re.search(r"/(seat|join|host|watch)/[\w-]+", request.POST.get("link", ""), re.ASCII)):
        raise Refusal("That is not a link from Warroom. Check that it was copied whole.")
    return go_to(request, found[0] + "/" * (found[1] == "watch"))


@require_POST
@refusing
def demo(request: HttpRequest) -> HttpResponse:
    ruleset = ruleset_called(request.POST.get("ruleset") or next(iter(installed())))
    DEMOS.check(request)
    return go_to(request, f"/join/{demos.make_playground(ruleset)}")


@require_http_methods(["GET", "HEAD", "POST"])
@hosts_only
def new_campaign(request: HttpRequest) -> HttpResponse:
    typed, record = inputs_of(request), describe(seats.NewCampaign)
    with (attempt := Attempt(request)):
        if request.method == "POST":
            ruleset = ruleset_called(typed.get("ruleset", ""))
            house_rules, key = (
                nested(describe(ruleset.settings), typed, f"{ruleset.key}."),
                request.POST.get("_key", ""),
            )
            campaign_id, token = seats.create_campaign(nested(record, typed), house_rules, key, from_text=True)
            return enter(request, campaign_id, token, "desk")
    context = {"record": record, "typed": typed, "refusal": attempt.refusal}
    return render("new.html", attempt.status, rulesets=installed(), secrets=form_secrets(request), **context)


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    if health.is_damaged():
        return HttpResponse(f"{health.DAMAGE}.\n", "text/plain", status=503)
    # If the database cannot be reached, this raises, and the answer is 503.
    Campaign.objects.exists()
    return HttpResponse("ok\n", "text/plain")
