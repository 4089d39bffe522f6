"""The API's calls for the host."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from ninja import Router

from warroom.api import schemas
from warroom.api.authentication import HostToken
from warroom.api.json_bodies import body_of, documented, key_of, reply
from warroom.engine.inputs import read as read_input
from warroom.lab.study import Study
from warroom.storage import campaign_file, export_import, hosting, lab_jobs, seats
from warroom.storage.verify import verify
from warroom.web.form_posts import declared_length
from warroom.web.links import seat_link, site

router = Router(auth=HostToken())


@router.get("/hosted", openapi_extra=documented(list[hosting.Hosted]))
def hosted(request: HttpRequest, after: int = 0) -> HttpResponse:
    """Every campaign, newest first and 50 at a time. `after` is how many to skip."""
    return reply(hosting.listed(max(0, min(after, 2**31))))


@router.post("/hosted/{id}", openapi_extra=documented(schemas.HostActed, schemas.HostActing, keyed=True))
def act_as_host(request: HttpRequest, id: str) -> HttpResponse:
    """Archives a campaign, brings it back, or replaces its gamesmaster's link."""
    token = hosting.act(id, body_of(request, schemas.HostActing).type, key_of(request))
    return reply(schemas.HostActed(hosting.find(id), token or None))


@router.delete("/hosted/{id}")
def delete(request: HttpRequest, id: str) -> HttpResponse:
    """Only a backup can bring it back. One is made first if there is room, and `backup` says where."""
    return reply({"backup": hosting.delete(id)})


class DemoSwitch(msgspec.Struct, forbid_unknown_fields=True):
    allowed: bool


@router.get("/demos", openapi_extra=documented(hosting.Demos))
def demos(request: HttpRequest) -> HttpResponse:
    """The demos that visitors have started from the front page, and the bytes that they take."""
    return reply(hosting.visitors_demos())


@router.put("/demos", openapi_extra=documented(hosting.Demos, DemoSwitch))
def allow_demos(request: HttpRequest) -> HttpResponse:
    """Turns visitors' demos on or off. Turning them off deletes them."""
    hosting.allow_demos(body_of(request, DemoSwitch).allowed)
    return demos(request)


@router.post("/import")
def bring_in(request: HttpRequest, check: bool = False) -> HttpResponse:
    """The body is an exported campaign. It is stored, with a new link for every seat, or with `check` only verified."""
    campaign_file.check_size(declared_length(request))
    sent = campaign_file.read_stream(request)  # type: ignore[arg-type]
    if check:
        return reply({"verdict": verify(sent)})
    return reply(export_import.bring_in(sent, site(request), request.headers.get("Idempotency-Key", "")))


@router.post("/campaigns", openapi_extra=documented(schemas.Seated, schemas.Founding, keyed=True))
def create_campaign(request: HttpRequest) -> HttpResponse:
    """Creates a campaign, and answers with the gamesmaster's seat."""
    details = msgspec.structs.asdict(body_of(request, schemas.Founding))
    settings = details.pop("settings")
    meetings = details.pop("meetings")
    campaign_id, token = seats.create_campaign(details, settings, key_of(request), meetings=meetings)
    return reply(schemas.Seated(campaign_id, token, seat_link(request, token)))


@router.post("/lab", openapi_extra=documented(schemas.LabRun, Study))
def start_study(request: HttpRequest) -> HttpResponse:
    """Has bots play campaigns in the background, to test house rules."""
    return study(request, lab_jobs.submit(read_input(Study, body_of(request, dict[str, Any]))))


@router.get("/lab/{id}", auth=None, openapi_extra=documented(schemas.LabRun))
def study(request: HttpRequest, id: str) -> HttpResponse:
    """The report so far. Ask again until it is `over`."""
    run = lab_jobs.find(id)
    return reply(schemas.LabRun(id, f"{site(request)}/lab/{id}", run.is_over, run.problem, lab_jobs.report_of(run)))
