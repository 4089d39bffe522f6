"""The API's calls for the host."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from warroom.api import shapes
from warroom.api.plumbing import HostToken, body_of, documented, key_of, reply
from warroom.campaigns import hosting

router = Router(auth=HostToken())


@router.get("", openapi_extra=documented(list[hosting.Hosted]))
def hosted(request: HttpRequest, after: int = 0) -> HttpResponse:
    """Every campaign, newest first and 50 at a time. `after` is how many to skip."""
    return reply(hosting.listed(max(0, min(after, 2**31))))


@router.post("/{id}", openapi_extra=documented(shapes.HostActed, shapes.HostActing, keyed=True))
def act_as_host(request: HttpRequest, id: str) -> HttpResponse:
    """Archives a campaign, brings it back, or replaces its gamesmaster's link."""
    token = hosting.act(id, body_of(request, shapes.HostActing).type, key_of(request))
    return reply(shapes.HostActed(hosting.find(id), token or None))


@router.delete("/{id}")
def delete(request: HttpRequest, id: str) -> HttpResponse:
    """Only a backup can bring it back."""
    hosting.delete(id)
    return reply({})
