"""Reads and writes the API's JSON as msgspec structs, and describes them for django-ninja's OpenAPI file."""

from typing import Any, TypeVar

import msgspec
from django.http import HttpRequest, HttpResponse
from msgspec import Struct

from warroom.api.schemas import Problem
from warroom.engine.refusal import Refusal
from warroom.engine.schema import schema
from warroom.engine.text import plain_json
from warroom.web.errors import Unreadable

S = TypeVar("S")


def reply(body: object, status: int = 200) -> HttpResponse:
    return HttpResponse(plain_json(msgspec.json.encode(body)), "application/json", status)


def body_of(request: HttpRequest, shape: type[S]) -> S:
    """Decodes the request's JSON body as that type, or refuses."""
    try:
        return msgspec.json.decode(request.body, type=shape)
    except msgspec.ValidationError as error:
        raise Refusal(f"The body has the wrong shape: {error}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(f"The body is not readable JSON: {error}.") from None


def key_of(request: HttpRequest) -> str:
    """Gives the request's idempotency key, or refuses."""
    if key := request.headers.get("Idempotency-Key"):
        return key
    raise Refusal("Send an Idempotency-Key header: a value of your own for each request, the same on a retry.")


def documented(answer: Any, body: type[Struct] | None = None, *, keyed: bool = False) -> dict[str, Any]:
    """Describes a route's body and answers for OpenAPI. A `keyed` route needs an idempotency key."""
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
