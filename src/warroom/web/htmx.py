"""What differs when htmx, the pages' script, sends a request."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect


def is_htmx(request: HttpRequest) -> bool:
    """Says whether htmx sent the request. If so, the page is still open, with whatever was typed into it."""
    return "HTTP_HX_REQUEST" in request.META


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    """Redirects the browser. htmx would follow an ordinary redirect without leaving the page."""
    if is_htmx(request):
        return HttpResponse(status=204, headers={"HX-Redirect": address})
    return HttpResponseRedirect(address, status=303)
