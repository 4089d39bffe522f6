"""Uploading and serving pictures: the one under a map, and the photos of stories and claims."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from warroom.engine.refusal import Missing
from warroom.storage import pictures
from warroom.storage.seat_session import SeatSession
from warroom.web.form_posts import declared_length
from warroom.web.request_context import Visit, seated


def store_upload(request: HttpRequest, session: SeatSession) -> HttpResponse:
    """Stores the request's whole body as a picture, and answers with its name and size."""
    store = pictures.add_photo if "photo" in request.GET else pictures.add
    stored = store(session, request, declared_length(request))  # type: ignore[arg-type]
    return HttpResponse(msgspec.json.encode(stored), "application/json")


def picture_response(session: SeatSession, name: str) -> HttpResponse:
    if (data := pictures.find(session, name)) is None:
        raise Missing("This campaign has no such picture.")
    return HttpResponse(data, "image/webp", headers={"Cache-Control": "private, max-age=31536000, immutable"})


@require_POST
@seated
def add(visit: Visit) -> HttpResponse:
    return store_upload(visit.request, visit.session)


@require_safe
@seated
def show(visit: Visit, name: str) -> HttpResponse:
    return picture_response(visit.session, name)
