"""What every response goes through."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware

Handler = Callable[[HttpRequest], HttpResponse]

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def guard(get_response: Handler) -> Handler:
    def guarded(request: HttpRequest) -> HttpResponse:
        request.get_host()  # Refuses a name that we do not serve, as in DNS rebinding.
        response = get_response(request)
        if response.status_code != 304:
            response["Content-Security-Policy"] = _POLICY
            response["X-Content-Type-Options"] = "nosniff"
            # Some paths are tokens.
            response["Referrer-Policy"] = "strict-origin"
        response.setdefault("Cache-Control", "no-store")
        return response

    return guarded


def compress_text(get_response: Handler) -> Callable[[HttpRequest], Any]:
    gzip = GZipMiddleware(get_response)

    def compressed(request: HttpRequest) -> Any:
        return get_response(request) if request.path.endswith(".woff2") else gzip(request)

    return compressed
