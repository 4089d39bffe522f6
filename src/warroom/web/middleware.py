"""What every response goes through."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware

from warroom.engine.refusal import Missing, Refusal
from warroom.formats import documents
from warroom.storage import campaign_file, pictures, seats
from warroom.web import assets
from warroom.web.cookies import HOST_COOKIE, SEAT_COOKIE, remember
from warroom.web.errors import NOTHING_HERE, TooLarge, refusal_page, wrong_method
from warroom.web.form_posts import declared_length
from warroom.web.htmx import is_htmx

Handler = Callable[[HttpRequest], HttpResponse]

_TEXT_TYPES = ("text/", "application/json", "application/manifest+json", "image/svg+xml")
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' blob:; "
    "manifest-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def is_import_by_host(request: HttpRequest) -> bool:
    """Says whether the host is sending a campaign file. Nobody else may send anything so large."""
    if request.path == "/api/import":
        return seats.is_host(request.headers.get("Authorization", "").partition(" ")[2])
    return request.path == "/import" and seats.is_host(request.COOKIES.get(HOST_COOKIE))


def _most_upload_bytes(request: HttpRequest) -> int:
    if is_import_by_host(request):
        return campaign_file.MOST_BYTES
    if request.path.endswith("/story"):
        return pictures.MOST_BYTES
    return documents.MOST_BYTES


def _check_request(request: HttpRequest) -> None:
    # This raises for a host name that we do not serve, as in DNS rebinding.
    request.get_host()
    # No name of ours has a null in it, and PostgreSQL fails on a query that has one.
    if "\0" in request.path:
        raise Missing(NOTHING_HERE)
    # Django sets no limit on files, and would take in the whole of one before any page could refuse it.
    if request.content_type == "multipart/form-data":
        most = _most_upload_bytes(request)
        if declared_length(request) > most + settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise TooLarge(f"That is too much to send. Files are at most {most // 10**6:,} MB together.")


def guard(get_response: Handler) -> Handler:
    """Refuses requests that no page should see, and puts the security headers on every response."""

    def guarded(request: HttpRequest) -> HttpResponse:
        # With an https --url only the proxy can reach us, so a proxy that omits this header is taken to use https.
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        try:
            _check_request(request)
        except Refusal as refusal:
            return with_safe_headers(refusal_page(request, refusal))
        response = get_response(request)
        if response.status_code == 405:
            response = wrong_method(request, response["Allow"])
        return with_safe_headers(response)

    return guarded


def with_safe_headers(response: HttpResponse) -> HttpResponse:
    if response.status_code != 304:
        response["Content-Security-Policy"] = _CONTENT_SECURITY_POLICY
        response["X-Content-Type-Options"] = "nosniff"
        # Some addresses hold a token, which a referrer would give away.
        response["Referrer-Policy"] = "strict-origin"
    response.setdefault("Cache-Control", "no-store")
    return response


def renew_cookies(get_response: Handler) -> Handler:
    """Sets the cookies again whenever a first page is opened, since a browser drops one 400 days after it was set."""

    def renewing(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Not on a poll, whose late answer could undo a change of seat in another tab.
        is_opened = request.method == "GET" and response.status_code == 200 and not is_htmx(request)
        # The front page and each seat's first page are folders, and every visit passes through one.
        if not is_opened or not request.path.endswith("/") or request.path.startswith("/api/"):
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
    """Serves the static files, with each ruleset's under its key."""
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
