"""Sending and fetching the picture under a map."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from warroom.engine.refusal import Missing
from warroom.engine.text import number_in
from warroom.storage import pictures
from warroom.storage.seat_session import SeatSession
from warroom.web.request_context import Visit, seated


def added(request: HttpRequest, session: SeatSession) -> HttpResponse:
    """The request's whole body is the picture."""
    declared = request.META.get("CONTENT_LENGTH") or "0"
    keep = pictures.add_photo if "photo" in request.GET else pictures.add
    stored = keep(session, request, number_in(declared, 10**9))  # type: ignore[arg-type]
    return HttpResponse(msgspec.json.encode(stored), "application/json")


def served(session: SeatSession, name: str) -> HttpResponse:
    if (data := pictures.find(session, name)) is None:
        raise Missing("This campaign has no such picture.")
    return HttpResponse(data, "image/webp", headers={"Cache-Control": "private, max-age=31536000, immutable"})


@require_POST
@seated
def add(visit: Visit) -> HttpResponse:
    return added(visit.request, visit.session)


@require_safe
@seated
def show(visit: Visit, name: str) -> HttpResponse:
    return served(visit.session, name)
