"""Sending and fetching the picture under a map."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from warroom.campaigns import pictures
from warroom.campaigns.sitting import Sitting
from warroom.engine.refusal import Missing
from warroom.engine.text import number_in
from warroom.web.visits import Visit, seated


def added(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    """The request's whole body is the picture."""
    declared = request.META.get("CONTENT_LENGTH") or "0"
    keep = pictures.add_photo if "photo" in request.GET else pictures.add
    stored = keep(sitting, request, number_in(declared, 10**9))  # type: ignore[arg-type]
    return HttpResponse(msgspec.json.encode(stored), "application/json")


def served(sitting: Sitting, name: str) -> HttpResponse:
    if (data := pictures.find(sitting, name)) is None:
        raise Missing("This campaign has no such picture.")
    return HttpResponse(data, "image/webp", headers={"Cache-Control": "private, max-age=31536000, immutable"})


@require_POST
@seated
def add(visit: Visit) -> HttpResponse:
    return added(visit.request, visit.sitting)


@require_safe
@seated
def show(visit: Visit, name: str) -> HttpResponse:
    return served(visit.sitting, name)
