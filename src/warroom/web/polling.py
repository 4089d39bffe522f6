"""ETags, which let a page that polls learn cheaply that nothing has changed."""

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified

from warroom.storage.seat_session import SeatSession, last_fingerprint
from warroom.web.cookies import seat_token


def with_etag(response: HttpResponse, session: SeatSession) -> HttpResponse:
    response["ETag"] = _etag(session.fingerprint)
    return response


def not_modified(request: HttpRequest, session: SeatSession) -> HttpResponse | None:
    """Gives a 304 if the sender already has the seat's present view."""
    known_etags = request.META.get("HTTP_IF_NONE_MATCH")
    if known_etags and session.fingerprint in known_etags:
        return with_etag(HttpResponseNotModified(), session)
    return None


def not_modified_without_loading(request: HttpRequest, campaign_id: str) -> HttpResponse | None:
    """Gives a 304 if it can do so without loading the campaign. Nearly every request is such a poll."""
    known_etag = request.META.get("HTTP_IF_NONE_MATCH")
    if not known_etag or request.method != "GET":
        return None
    fingerprint = last_fingerprint(campaign_id, seat_token(request, campaign_id))
    if fingerprint and known_etag == _etag(fingerprint):
        return HttpResponseNotModified(headers={"ETag": known_etag})
    return None


def _etag(fingerprint: str) -> str:
    # It is weak because each copy of a page has its own CSRF token and idempotency key.
    return f'W/"{fingerprint}"'
