"""Decorators for the pages that belong to no campaign. A campaign's pages use `request_context.seated`."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse

from warroom.engine.refusal import Refusal
from warroom.storage import seats
from warroom.web.cookies import HOST_COOKIE
from warroom.web.errors import refusal_page
from warroom.web.rendering import render

Page = Callable[..., HttpResponse]


def shows_refusals(page: Page) -> Page:
    """Turns a refusal that the page raises into an answer that shows it."""

    @wraps(page)
    def answer(request: HttpRequest, **arguments: str) -> HttpResponse:
        try:
            return page(request, **arguments)
        except Refusal as refusal:
            return refusal_page(request, refusal)

    return answer


def hosts_only(page: Page) -> Page:
    """Lets the host through, and tells anyone else how to get the host's link."""

    @shows_refusals
    @wraps(page)
    def answer(request: HttpRequest) -> HttpResponse:
        if not is_host(request):
            return render("not_host.html", 403 if request.method == "POST" else 200)
        return page(request)

    return answer


def is_host(request: HttpRequest) -> bool:
    return seats.is_host(request.COOKIES.get(HOST_COOKIE))
