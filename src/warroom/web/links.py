"""Links that people hand on, and the cookies that remember them."""

from functools import lru_cache

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from markupsafe import Markup

HOST_COOKIE = "host"
SEAT_COOKIE = "seat-"
# The longest that browsers allow.
_COOKIE_SECONDS = 400 * 24 * 3600


def site(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def join_link(request: HttpRequest, code: str) -> str:
    return f"{site(request)}/join/{code}"


def watch_link(request: HttpRequest, code: str) -> str:
    return f"{site(request)}/watch/{code}/"


def seat_link(request: HttpRequest, token: str) -> str:
    return f"{site(request)}/seat/{token}"


@lru_cache(maxsize=128)
def qr_code(link: str) -> Markup:
    svg = segno.make(link, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr", title="QR code")
    return Markup(svg.replace("<svg", '<svg role="img"', 1))


def remember(response: HttpResponse, name: str, value: str, path: str = "/") -> HttpResponse:
    secure = settings.IS_HTTPS
    response.set_cookie(name, value, _COOKIE_SECONDS, path=path, secure=secure, httponly=True, samesite="Lax")
    return response
