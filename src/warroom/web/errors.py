"""Refusals and failures, as a page, a fragment for a form in use, or JSON."""

import re
import sys

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    SuspiciousOperation,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError

from warroom.engine.refusal import Missing, NotYours, Refusal, Stale
from warroom.engine.text import plain
from warroom.web.htmx import is_htmx
from warroom.web.rate_limits import MINUTES, WRONG_LINKS, TooOften
from warroom.web.rendering import macros, render

NOTHING_HERE = "There is nothing at this address."


class Unreadable(Refusal):
    """The request is malformed."""


class NoSeat(Refusal):
    """The sender has no token, or a wrong one."""


class WrongLink(Missing):
    """No campaign has that join link or spectator link."""


class Unavailable(Refusal):
    """Warroom cannot answer now, and it is safe to try again."""


class TooLarge(Refusal):
    """The request passes a limit on size."""


class TimedOut(Refusal):
    """The request stopped arriving."""


class Failure(Refusal):
    """Warroom has a fault of its own."""


_STATUSES = {
    Unreadable: 400,
    NoSeat: 401,
    NotYours: 403,
    Missing: 404,
    WrongLink: 404,
    TimedOut: 408,
    Stale: 409,
    TooLarge: 413,
    TooOften: 429,
    Failure: 500,
    Unavailable: 503,
}
_API_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": str(MINUTES * 60)},
    503: {"Retry-After": "5"},
}
_HIDDEN_INPUTS = ("_key", "_task", "_type", "seen", "csrfmiddlewaretoken")


def status_of(refusal: Refusal) -> int:
    """Gives the HTTP status of a refusal. One that the rules make is 422."""
    return next((_STATUSES[kind] for kind in type(refusal).__mro__ if kind in _STATUSES), 422)


def refusal_page(request: HttpRequest, refusal: Refusal, back: str = "/") -> HttpResponse:
    """Answers with a refusal, in the form that the sender can show."""
    if isinstance(refusal, NoSeat | WrongLink) and WRONG_LINKS.is_exceeded_with(request):
        refusal = TooOften(f"{refusal.sentence} Many wrong links have come from your network; right ones still work.")
    status = status_of(refusal)
    if request.path.startswith("/api/"):
        headers = _API_HEADERS.get(status)
        return JsonResponse({"error": plain(refusal.sentence), "rule": refusal.rule}, status=status, headers=headers)
    if is_htmx(request):
        return HttpResponse(macros("ui.html").refusal(refusal, back if status == 409 else ""), status=status)
    return render("error.html", status, refusal=refusal, back=back, typed=_text_that_was_typed(request, refusal))


def _text_that_was_typed(request: HttpRequest, refusal: Refusal) -> list[str]:
    """Lists a form's text, so that it can be copied from the error page when the form cannot be shown again."""
    # A request that was refused before it reached a page has a body that must not be read.
    if isinstance(refusal, TooLarge | Unreadable) or request.resolver_match is None:
        return []
    try:
        sent = request.POST.dict()
    except (OSError, SuspiciousOperation, MultiPartParserError):
        # Reading the body is what failed.
        return []
    return [value for name, value in sent.items() if name not in _HIDDEN_INPUTS and isinstance(value, str) and value]


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answers a request that Django could not read."""
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        kilobytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1000
        fields = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        limits = f"{kilobytes} KB, {fields:,} fields and {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files"
        return refusal_page(request, TooLarge(f"That is too much to send at once; the limits are {limits}."))
    if isinstance(exception, DisallowedHost):
        return refusal_page(
            request, Unreadable("Warroom does not answer to this address; start it with --lan or --url.")
        )
    return refusal_page(request, Unreadable("That request could not be read."))


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    response = refusal_page(request, Unreadable(f"This address takes only {allowed}."))
    response.status_code = 405
    response["Allow"] = allowed
    return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    sentence = "That form did not come from this site, or cookies are off. Nothing was changed; reload and try again."
    return refusal_page(request, NotYours(sentence))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_page(request, Missing(NOTHING_HERE))


def storage_trouble(fault: BaseException) -> Unavailable:
    """Explains a failure of the database or the disk."""
    is_full = re.search("disk is full|No space left|quota", str(fault))
    why = "Warroom's disk is full, so tell its host" if is_full else "Warroom cannot reach its storage just now"
    return Unavailable(f"{why}. Nothing is lost, and it is safe to send this again.")


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(fault := sys.exception(), OperationalError | OSError):
        return refusal_page(request, storage_trouble(fault))
    return refusal_page(request, Failure("Warroom ran into a fault of its own. The host's terminal has the details."))
