"""The form that creates a campaign, with its previews of the calendar and of what players are signing up for."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods
from msgspec import Meta, Struct

from warroom.club.coming_up import ComingUp
from warroom.club.expected_players import USUAL_PLAYERS
from warroom.club.form_inputs import nested
from warroom.club.meetings import SetMeetings
from warroom.engine.fields import about, describe
from warroom.engine.inputs import read
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Calendar
from warroom.rulesets import installed, ruleset_called
from warroom.storage import seats
from warroom.web import month_grids
from warroom.web.access import hosts_only
from warroom.web.commitment import Outlook
from warroom.web.form_posts import Attempt, hidden_inputs, inputs_of
from warroom.web.joining import enter_campaign
from warroom.web.rendering import macros, render

_MEETINGS = "meetings."


class Wishes(Struct, frozen=True):
    """What the preset on offer is chosen for."""

    players: seats.ExpectedPlayers = None
    months: Annotated[Annotated[int, Meta(ge=1, le=60)] | None, about("For how many months?", "Optional.")] = None


@require_http_methods(["GET", "HEAD", "POST"])
@hosts_only
def new_campaign(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and "preview" in request.GET:
        return _preview(inputs_of(request), request.GET["preview"])
    attempt = Attempt(request)
    if request.method == "POST":
        with attempt:
            return _create_campaign(request)
    return render(
        "new.html",
        attempt.status,
        rulesets=installed(),
        record=describe(seats.NewCampaign),
        wishes=describe(Wishes),
        meetings=describe(SetMeetings),
        typed=inputs_of(request),
        side_names=_side_names(inputs_of(request)),
        refusal=attempt.refusal,
        secrets=hidden_inputs(request),
    )


def _create_campaign(request: HttpRequest) -> HttpResponse:
    typed = inputs_of(request)
    ruleset = ruleset_called(typed.get("ruleset", ""))
    details = nested(describe(seats.NewCampaign), typed)
    key = request.POST.get("_key", "")
    campaign_id, token = seats.create_campaign(
        details, _house_rules(ruleset, typed), key, meetings=_meetings(typed), from_text=True
    )
    return enter_campaign(request, campaign_id, token, "desk")


def _house_rules(ruleset: Ruleset, typed: Mapping[str, str]) -> dict[str, Any]:
    return nested(describe(ruleset.settings), typed, f"{ruleset.key}.")


def _side_names(typed: Mapping[str, str]) -> list[str]:
    return list(nested(describe(seats.NewCampaign), typed).get("sides", ()))


def _meetings(typed: Mapping[str, str]) -> dict[str, Any] | None:
    if typed.get(f"{_MEETINGS}repeat", "never") == "never":
        return None
    return nested(describe(SetMeetings), typed, _MEETINGS)


def _preview(typed: Mapping[str, str], part: str) -> HttpResponse:
    parts = macros("calendar_parts.html")
    try:
        ruleset = ruleset_called(typed.get("ruleset", ""))
        settings = read(ruleset.settings, _house_rules(ruleset, typed), from_text=True)
        ahead = ComingUp(ruleset, settings, Calendar(), int(time.time()))
        if part == "calendar":
            return HttpResponse(parts.calendar(month_grids.drawn(_with_meetings(ahead, typed))).strip())
        wishes = read(Wishes, nested(describe(Wishes), typed), from_text=True)
    except Refusal as refusal:
        return HttpResponse(macros("log_parts.html").not_yet(refusal))
    # The calendar's own preview says what is wrong with it. Until that is mended, the length is given without it.
    with suppress(Refusal):
        ahead = _with_meetings(ahead, typed)
    outlook = Outlook(ahead, wishes.players or USUAL_PLAYERS)
    offer = outlook.offer(wishes.months, has_sides=any(_side_names(typed)))
    return HttpResponse(parts.length(ruleset, outlook.commitment(), offer))


def _with_meetings(ahead: ComingUp, typed: Mapping[str, str]) -> ComingUp:
    inputs = _meetings(typed)
    if inputs is None:
        return ahead
    action = read(SetMeetings, inputs, from_text=True)
    action.validate(None, "")
    return ahead.after(action)
