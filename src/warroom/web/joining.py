"""Links that give a seat. Chat apps fetch links, so opening one changes nothing until its button is pressed."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from warroom.club.members import Join
from warroom.club.sides import side_choices
from warroom.club.submission import Submission
from warroom.engine.fields import describe
from warroom.engine.state import GAMESMASTER
from warroom.storage import demo_budget, demos, seats
from warroom.storage.seat_session import SeatSession
from warroom.web.access import shows_refusals
from warroom.web.commitment import commitment_in
from warroom.web.cookies import HOST_COOKIE, SEAT_COOKIE, remember, seat_token
from warroom.web.errors import NoSeat, WrongLink
from warroom.web.form_posts import Attempt, hidden_inputs, inputs_of
from warroom.web.htmx import go_to
from warroom.web.rate_limits import JOINS
from warroom.web.rendering import render

_get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def enter_campaign(request: HttpRequest, campaign_id: str, token: str, page: str = "") -> HttpResponse:
    """Keeps the seat's token in the browser, and sends it to one of the campaign's pages."""
    return remember(go_to(request, f"/c/{campaign_id}/{page}"), SEAT_COOKIE + campaign_id, token)


def _seat_held(request: HttpRequest, campaign_id: str) -> SeatSession | None:
    """Gives the seat that this browser already has in the campaign, if any."""
    return SeatSession.with_token(seat_token(request, campaign_id))


@_get_or_post
@shows_refusals
def host(request: HttpRequest, token: str) -> HttpResponse:
    """Serves the host's link."""
    if not seats.is_host(token):
        raise NoSeat("That host's link is wrong, or has been replaced. The host-link command prints a new one.")
    if request.method != "POST":
        return render("host.html", allows_demos=demos.are_allowed(), secrets=hidden_inputs(request))
    seats.claim_host(token)
    return remember(go_to(request, "/"), HOST_COOKIE, token)


@_get_or_post
@shows_refusals
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    """Serves a personal link."""
    if (session := SeatSession.with_token(token)) is None:
        raise NoSeat("That link belongs to no seat. Check that it was copied whole.")
    if request.method == "POST":
        return enter_campaign(request, session.campaign_id, token)
    held = _seat_held(request, session.campaign_id)
    other = held if held and held.seat != session.seat else None
    return render("take_seat.html", view=session.view, other=other, secrets=hidden_inputs(request))


@_get_or_post
@shows_refusals
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Serves a join link."""
    guest = SeatSession.as_guest(code)
    if guest is None:
        raise WrongLink("No campaign has that join link. Check that it was copied whole.")
    if guest.is_playground:
        return _pick_any_seat(request, guest)
    held = _seat_held(request, guest.campaign_id)
    attempt = Attempt(request)
    if request.method == "POST":
        with attempt:
            return _seat_new_player(request, guest.campaign_id, held)
    return render(
        "join.html",
        attempt.status,
        guest=guest,
        held=held,
        commitment=commitment_in(guest),
        record=describe(Join),
        typed=inputs_of(request),
        sides=side_choices(guest.view) if guest.view.sides.players_pick and guest.view.status == "setup" else None,
        picked=request.POST.get("_side", ""),
        refusal=attempt.refusal,
        secrets=hidden_inputs(request),
    )


def _seat_new_player(request: HttpRequest, campaign_id: str, held: SeatSession | None) -> HttpResponse:
    JOINS.check(request, campaign_id)
    submission = Submission(None, Join.tag(), inputs_of(request), is_form=True)
    key = request.POST.get("_key", "")
    side = request.POST.get("_side", "")
    if held is None:
        return enter_campaign(request, campaign_id, seats.join(campaign_id, submission, key, side))
    # A browser holds one seat in a campaign. A gamesmaster becomes a player in theirs, and a player stays as they are.
    if held.view.me is None:
        seats.join_as(held.seat, campaign_id, submission, key, side)
    return go_to(request, f"/c/{campaign_id}/")


def _pick_any_seat(request: HttpRequest, guest: SeatSession) -> HttpResponse:
    """Lets a visitor to a demo take any seat."""
    seat = request.POST.get("seat")
    if seat and (seat == GAMESMASTER or seat in guest.view.present):
        JOINS.check(request, guest.campaign_id)
        demo_budget.make_room(guest.campaign_id)
        if seat != GAMESMASTER or not guest.ruleset.phases:
            demos.let_bots_answer(guest.ruleset, guest.campaign_id, seat)
        return enter_campaign(request, guest.campaign_id, seats.issue(guest.campaign_id, seat))
    return render("pick_seat.html", guest=guest, view=guest.view, secrets=hidden_inputs(request))
