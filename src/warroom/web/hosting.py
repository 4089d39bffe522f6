"""The host's page: every campaign on this Warroom."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from warroom.campaigns import hosting
from warroom.engine.hosting import Archive, RelinkGamesmaster, Unarchive
from warroom.engine.text import number_in, tidy
from warroom.web.links import qr_code, seat_link
from warroom.web.rendering import form_secrets, render
from warroom.web.visits import go_to, hosts_only


@require_http_methods(["GET", "HEAD", "POST"])
@hosts_only
def campaigns(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _act(request, tidy(request.POST.get("id", "")), request.POST.get("_type", ""))
    after = number_in(request.GET.get("after"), 0)
    found = hosting.listed(after, hosting.PAGE + 1)
    return render(
        "hosting.html",
        campaigns=found[: hosting.PAGE],
        older=after + hosting.PAGE if len(found) > hosting.PAGE else 0,
        secrets=form_secrets(request),
        Archive=Archive,
        Unarchive=Unarchive,
        Relink=RelinkGamesmaster,
    )


def _act(request: HttpRequest, campaign_id: str, tag: str) -> HttpResponse:
    if tag == "delete":
        hosting.delete(campaign_id)
    elif token := hosting.act(campaign_id, tag, (key := request.POST.get("_key", "")) and f"{key} {tag}"):
        link = seat_link(request, token)
        context = {"title": hosting.find(campaign_id).name, "name": "the gamesmaster", "back": "/campaigns"}
        return render("new_link.html", link=link, qr=qr_code(link), **context)
    return go_to(request, "/campaigns")
