"""The bearer tokens that the API accepts."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from warroom.storage import seats
from warroom.storage.seat_session import SeatSession
from warroom.web.errors import NoSeat


class SeatToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> SeatSession:
        session = SeatSession.with_token(token) or SeatSession.as_spectator(token)
        assert request.resolver_match
        if session is None or session.campaign_id != request.resolver_match.kwargs["id"]:
            raise NoSeat("That token does not belong to a seat in this campaign.")
        if "for" in request.GET:
            return session.acting_for(str(request.GET["for"]))
        return session


class HostToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> bool:
        if not seats.is_host(token):
            raise NoSeat("That needs the host's token: the last part of the host's link.")
        seats.claim_host(token)
        return True


def session_of(request: HttpRequest) -> SeatSession:
    """Gives the seat that `SeatToken` found for this request."""
    session: SeatSession = request.auth  # type: ignore[attr-defined]
    return session
