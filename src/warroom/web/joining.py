"""Links that give a seat. Chat apps fetch links, so opening one changes nothing until its button is pressed."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from warroom.club.members import Join
from warroom.club.submission import Submission
from warroom.engine.fields import describe
from warroom.engine.state import GAMESMASTER
from warroom.storage import demo_budget, demos, seats
from warroom.storage.seat_session import SeatSession
from warroom.web.errors import Attempt, NoSeat, WrongLink
from warroom.web.links import HOST_COOKIE, SEAT_COOKIE, remember
from warroom.web.rendering import form_secrets, render
from warroom.web.request_context import go_to, inputs_of, refusing
from warroom.web.throttle import JOINS

shown_then_sent = require_http_methods(["GET", "HEAD", "POST"])


def enter(request: HttpRequest, campaign_id: str, token: str, page: str = "") -> HttpResponse:
    return remember(go_to(request, f"/c/{campaign_id}/{page}"), SEAT_COOKIE + campaign_id, token)


def _seat_held(request: HttpRequest, campaign_id: str) -> SeatSession | None:
    return SeatSession.with_token(request.COOKIES.get(SEAT_COOKIE + campaign_id, ""))


@shown_then_sent
@refusing
def host(request: HttpRequest, token: str) -> HttpResponse:
    if not seats.is_host(token):
        raise NoSeat("That host's link is wrong, or has been replaced. The host-link command prints a new one.")
    if request.method != "POST":
        return render("host.html", allows_demos=demos.are_allowed(), secrets=form_secrets(request))
    seats.claim_host(token)
    return remember(go_to(request, "/"), HOST_COOKIE, token)


@shown_then_sent
@refusing
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    if (session := SeatSession.with_token(token)) is None:
        raise NoSeat("That link belongs to no seat. Check that it was copied whole.")
    if request.method == "POST":
        return enter(request, session.campaign_id, token)
    held = _seat_held(request, session.campaign_id)
    other = held if held and held.seat != session.seat else None
    return render("take_seat.html", view=session.view, other=other, secrets=form_secrets(request))


@shown_then_sent
@refusing
def join(request: HttpRequest, code: str) -> HttpResponse:
    if (guest := SeatSession.as_guest(code)) is None:
        raise WrongLink("No campaign has that join link. Check that it was copied whole.")
    if guest.is_playground:
        return _pick_any_seat(request, guest)
    held = _seat_held(request, guest.campaign_id)
    typed, attempt = inputs_of(request), Attempt(request)
    if request.method == "POST":
        submission, key = Submission(None, Join.tag(), typed, is_form=True), request.POST.get("_key", "")
        with attempt:
            JOINS.check(request, guest.campaign_id)
            if held is None:
                return enter(request, guest.campaign_id, seats.join(guest.campaign_id, submission, key))
            # A browser holds one seat a campaign: a gamesmaster adds a player's to theirs, and a player has one.
            if held.view.me is None:
                held.act(submission, key)
            return go_to(request, f"/c/{guest.campaign_id}/")
    context = {"guest": guest, "held": held, "record": describe(Join), "typed": typed, "refusal": attempt.refusal}
    return render("join.html", attempt.status, secrets=form_secrets(request), **context)


def _pick_any_seat(request: HttpRequest, guest: SeatSession) -> HttpResponse:
    seat = request.POST.get("seat")
    if seat and (seat == GAMESMASTER or seat in guest.view.present):
        JOINS.check(request, guest.campaign_id)
        demo_budget.make_room(guest.campaign_id)
        if seat != GAMESMASTER or not guest.ruleset.phases:
            demos.let_bots_answer(guest.ruleset, guest.campaign_id, seat)
        return enter(request, guest.campaign_id, seats.issue(guest.campaign_id, seat))
    return render("pick_seat.html", guest=guest, view=guest.view, secrets=form_secrets(request))
