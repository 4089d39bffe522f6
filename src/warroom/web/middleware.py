"""What every response goes through."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware

from warroom.engine.text import number_in
from warroom.formats import documents
from warroom.storage import campaign_file, pictures, seats
from warroom.web import assets
from warroom.web.errors import TooLarge, is_live, not_found, refusal_page, wrong_method
from warroom.web.links import HOST_COOKIE, SEAT_COOKIE, remember

Handler = Callable[[HttpRequest], HttpResponse]

_TEXT_TYPES = ("text/", "application/json", "application/manifest+json", "image/svg+xml")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' blob:; "
    "manifest-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def _unnameable(request: HttpRequest) -> HttpResponse | None:
    """Nothing of ours has a null in its name, and PostgreSQL cannot be asked about one."""
    return not_found(request, ValueError()) if "\0" in request.path else None


def is_import_by_host(request: HttpRequest) -> bool:
    """Only the host may send anything as large as a campaign file."""
    if request.path == "/api/import":
        return seats.is_host(request.headers.get("Authorization", "").partition(" ")[2])
    return request.path == "/import" and seats.is_host(request.COOKIES.get(HOST_COOKIE))


def _too_large(request: HttpRequest) -> HttpResponse | None:
    """Django sets no limit on files, and would take in all of one before any page could refuse it."""
    if request.content_type != "multipart/form-data":
        return None
    if is_import_by_host(request):
        most = campaign_file.MOST_BYTES
    elif request.path.endswith("/story"):
        most = pictures.MOST_BYTES
    else:
        most = documents.MOST_BYTES
    if number_in(request.META.get("CONTENT_LENGTH") or "0", 10**10) <= most + settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return None
    return refusal_page(
        request, TooLarge(f"That is too much to send. Files are at most {most // 10**6:,} MB together.")
    )


def guard(get_response: Handler) -> Handler:
    def guarded(request: HttpRequest) -> HttpResponse:
        request.get_host()  # Refuses a name that we do not serve, as in DNS rebinding.
        # Only the proxy can reach us, so one that does not say is taken to have been asked as --url has it.
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        response = _unnameable(request) or _too_large(request) or get_response(request)
        if response.status_code == 405:
            response = wrong_method(request, response["Allow"])
        return with_safe_headers(response)

    return guarded


def with_safe_headers(response: HttpResponse) -> HttpResponse:
    if response.status_code != 304:
        response["Content-Security-Policy"] = _POLICY
        response["X-Content-Type-Options"] = "nosniff"
        # Some paths are tokens.
        response["Referrer-Policy"] = "strict-origin"
    response.setdefault("Cache-Control", "no-store")
    return response


def renew_cookies(get_response: Handler) -> Handler:
    """A browser drops a cookie 400 days after it was last set, so opening a page sets it again."""

    def renewing(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Not on a poll, whose late answer could undo a change of seat in another tab.
        is_opened = request.method == "GET" and response.status_code == 200 and not is_live(request)
        if not is_opened or not response.get("Content-Type", "").startswith("text/html"):
            return response
        # A campaign's page opens only if that campaign's cookie is good.
        if request.resolver_match and "campaign_id" in request.resolver_match.kwargs:
            name = SEAT_COOKIE + request.resolver_match.kwargs["campaign_id"]
            remember(response, name, request.COOKIES[name])
        if seats.is_host(request.COOKIES.get(HOST_COOKIE)):
            remember(response, HOST_COOKIE, request.COOKIES[HOST_COOKIE])
        return response

    return renewing


def serve_assets(get_response: Handler) -> Any:
    serving = WhiteNoiseMiddleware(get_response)
    for key, folder in assets.RULESET_FOLDERS.items():
        serving.add_files(str(folder), prefix=assets.URL + key)
    return serving


class CompressText(GZipMiddleware):
    """Django's compression, with its defence against BREACH, for text only."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(_TEXT_TYPES)
        # Such a download is mostly photos, and needs its Content-Length to show that it arrived whole.
        is_large_download = response.streaming and not request.path.startswith(assets.URL)
        if not is_text or is_large_download:
            return response
        return super().process_response(request, response)
