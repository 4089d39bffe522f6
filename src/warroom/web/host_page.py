"""The host's page: every campaign on this Warroom."""

from urllib.parse import quote, unquote

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from warroom.club.host_actions import Archive, RelinkGamesmaster, Unarchive
from warroom.engine.text import number_in, tidy
from warroom.rulesets import installed
from warroom.storage import health, hosting
from warroom.web.access import hosts_only
from warroom.web.form_posts import hidden_inputs, idempotency_key
from warroom.web.htmx import go_to
from warroom.web.links import qr_code, seat_link
from warroom.web.rendering import render

_PAGE = "/campaigns"
# Carries what has just been done across the redirect, to be shown once.
_NEWS_COOKIE = "news"


@require_http_methods(["GET", "HEAD", "POST"])
@hosts_only
def campaigns(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _act(request, tidy(request.POST.get("id", "")), request.POST.get("_type", ""))
    after = number_in(request.GET.get("after"), 0)
    # One more than a page shows whether there is a next page.
    found = hosting.listed(after, hosting.PAGE + 1)
    page = render(
        "hosting.html",
        news=unquote(request.COOKIES.get(_NEWS_COOKIE, "")),
        troubles=health.troubles(),
        campaigns=found[: hosting.PAGE],
        older=after + hosting.PAGE if len(found) > hosting.PAGE else 0,
        ruleset_titles={key: ruleset.title for key, ruleset in installed().items()},
        demos=hosting.visitors_demos(),
        secrets=hidden_inputs(request),
        Archive=Archive,
        Unarchive=Unarchive,
        Relink=RelinkGamesmaster,
    )
    if _NEWS_COOKIE in request.COOKIES:
        page.delete_cookie(_NEWS_COOKIE, _PAGE)
    return page


def _act(request: HttpRequest, campaign_id: str, tag: str) -> HttpResponse:
    if tag == "delete":
        return _delete(request, campaign_id)
    if tag in ("demos_on", "demos_off"):
        hosting.allow_demos(tag == "demos_on")
        return go_to(request, _PAGE)
    new_token = hosting.act(campaign_id, tag, idempotency_key(request, tag))
    if not new_token:
        return go_to(request, _PAGE)
    link = seat_link(request, new_token)
    title = hosting.find(campaign_id).name
    return render("new_link.html", title=title, name="the gamesmaster", link=link, qr=qr_code(link), back=_PAGE)


def _delete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    name = hosting.find(campaign_id).name or "The campaign"
    about_backup = hosting.delete(campaign_id)
    response = go_to(request, _PAGE)
    news = quote(f"{name} is deleted. {about_backup}")
    response.set_cookie(_NEWS_COOKIE, news, path=_PAGE, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response
