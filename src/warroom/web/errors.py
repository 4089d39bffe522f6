"""Refusals and failures, as a page, a fragment for a form in use, or JSON."""

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse

from warroom.engine.refusal import NotYours, Refusal, Stale
from warroom.engine.text import plain
from warroom.web.rendering import macros, render


class Unreadable(Refusal):
    pass


class NoSeat(Refusal):
    pass


class Missing(Refusal):
    pass


class TooLarge(Refusal):
    pass


class Failure(Refusal):
    pass


_STATUS = {Unreadable: 400, NoSeat: 401, NotYours: 403, Missing: 404, Stale: 409, TooLarge: 413, Failure: 500}


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(type(refusal), 422)


def is_live(request: HttpRequest) -> bool:
    """Whether the page's script sent this, and so still holds what was typed."""
    return "HTTP_HX_REQUEST" in request.META


def refusal_page(request: HttpRequest, refusal: Refusal, back: str = "/") -> HttpResponse:
    status = status_of(refusal)
    if request.path.startswith("/api/"):
        headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
        return JsonResponse({"error": plain(refusal.sentence), "rule": refusal.rule}, status=status, headers=headers)
    if is_live(request):
        return HttpResponse(macros("ui.html").refusal(refusal, back if status == 409 else ""), status=status)
    return render("error.html", status, refusal=refusal, back=back, typed=_typed(request, refusal))


def _typed(request: HttpRequest, refusal: Refusal) -> list[str]:
    """When a form cannot be shown again, its text at least can be copied."""
    if isinstance(refusal, TooLarge | Unreadable | Failure):
        return []
    plumbing = ("_key", "_task", "_type", "seen", "csrfmiddlewaretoken")
    return [
        value
        for name, value in request.POST.dict().items()
        if name not in plumbing and isinstance(value, str) and value
    ]


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        limits = (
            f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1000} KB and {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields"
        )
        return refusal_page(request, TooLarge(f"That is too much to send at once; the limits are {limits}."))
    if isinstance(exception, DisallowedHost):
        return refusal_page(
            request, Unreadable("Warroom does not answer to this address; start it with --lan or --url.")
        )
    return refusal_page(request, Unreadable("That request could not be read."))


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    response = refusal_page(request, Unreadable(f"This address takes only {allowed}."))
    response.status_code, response["Allow"] = 405, allowed
    return response


def forged(request: HttpRequest, reason: str = "") -> HttpResponse:
    sentence = "That form did not come from this site, or cookies are off. Nothing was changed; reload and try again."
    return refusal_page(request, NotYours(sentence))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_page(request, Missing("There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    return refusal_page(request, Failure("Warroom ran into a fault of its own. The host's terminal has the details."))
