"""Joins django-ninja's routing to msgspec's structs."""

from typing import Any, TypeVar

import msgspec
from django.http import HttpRequest, HttpResponse
from msgspec import Struct
from ninja.security import HttpBearer

from warroom.api.schemas import Problem
from warroom.engine.refusal import Refusal
from warroom.engine.schema import schema
from warroom.engine.text import plain_json
from warroom.storage import seats
from warroom.storage.seat_session import SeatSession
from warroom.web.errors import NoSeat, Unreadable

S = TypeVar("S")


class SeatToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> SeatSession:
        session = SeatSession.with_token(token) or SeatSession.as_spectator(token)
        assert request.resolver_match
        if session is None or session.campaign_id != request.resolver_match.kwargs["id"]:
            raise NoSeat("That token does not belong to a seat in this campaign.")
        return session.acting_for(str(request.GET["for"])) if "for" in request.GET else session


class HostToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> bool:
        if not seats.is_host(token):
            raise NoSeat("That needs the host's token: the last part of the host's link.")
        seats.claim_host(token)
        return True


def session_of(request: HttpRequest) -> SeatSession:
    session: SeatSession = request.auth  # type: ignore[attr-defined]
    return session


def reply(body: object, status: int = 200) -> HttpResponse:
    return HttpResponse(plain_json(msgspec.json.encode(body)), "application/json", status)


def body_of(request: HttpRequest, shape: type[S]) -> S:
    try:
        return msgspec.json.decode(request.body, type=shape)
    except msgspec.ValidationError as error:
        raise Refusal(f"The body has the wrong shape: {error}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(f"The body is not readable JSON: {error}.") from None


def key_of(request: HttpRequest) -> str:
    if key := request.headers.get("Idempotency-Key"):
        return key
    raise Refusal("Send an Idempotency-Key header: a value of your own for each request, the same on a retry.")


def documented(answer: Any, body: type[Struct] | None = None, *, keyed: bool = False) -> dict[str, Any]:
    """The OpenAPI description of a route's body and answers."""
    extra: dict[str, Any] = {
        "responses": {
            200: _content(answer) | {"description": "OK"},
            "4XX": _content(Problem) | {"description": "Refused"},
        }
    }
    if body:
        extra["requestBody"] = _content(body) | {"required": True}
    if keyed:
        extra["parameters"] = [
            {"in": "header", "name": "Idempotency-Key", "required": True, "schema": {"type": "string"}}
        ]
    return extra


def _content(shape: Any) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema(shape)}}}
