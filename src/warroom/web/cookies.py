"""The cookies in which a browser keeps its seats, and the host's token."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

HOST_COOKIE = "host"
# The campaign's id follows this.
SEAT_COOKIE = "seat-"
# The longest that browsers allow.
_LIFETIME_SECONDS = 400 * 24 * 3600


def seat_token(request: HttpRequest, campaign_id: str) -> str:
    return request.COOKIES.get(SEAT_COOKIE + campaign_id, "")


def remember(response: HttpResponse, name: str, value: str, path: str = "/") -> HttpResponse:
    """Sets a lasting cookie, which no script can read."""
    response.set_cookie(
        name, value, _LIFETIME_SECONDS, path=path, secure=settings.IS_HTTPS, httponly=True, samesite="Lax"
    )
    return response
