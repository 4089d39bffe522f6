"""Links that people hand on, and their QR codes."""

from functools import lru_cache

import segno
from django.conf import settings
from django.http import HttpRequest
from markupsafe import Markup


def site(request: HttpRequest) -> str:
    """Gives the address at which players reach this Warroom."""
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
