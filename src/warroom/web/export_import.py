"""Taking a whole campaign away, checking one, and bringing one in."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from warroom.engine.refusal import NotYours, Refusal
from warroom.storage import campaign_file, export_import
from warroom.storage.seat_session import SeatSession
from warroom.storage.verify import verify
from warroom.web.errors import status_of
from warroom.web.large_files import attachment_in_parts
from warroom.web.links import site
from warroom.web.rendering import form_secrets, render
from warroom.web.request_context import Visit, hosts_only, seated


def _check_sees_all(session: SeatSession) -> None:
    if not session.view.sees_all:
        how = (
            "Break the seal first." if session.view.is_gamesmaster else "Players can have it once the campaign is over."
        )
        raise NotYours(f"The whole campaign holds everyone's secrets. {how}", "CO-3")


def file_for(session: SeatSession) -> campaign_file.CampaignFile:
    _check_sees_all(session)
    return export_import.of(session.campaign_id)


def exported(session: SeatSession) -> HttpResponse:
    _check_sees_all(session)
    parts = export_import.export(session.campaign_id)
    return attachment_in_parts(session.view.name, "warroom.json", parts, "application/json")


@require_safe
@seated
def export(visit: Visit) -> HttpResponse:
    return exported(visit.session)


@require_safe
@seated
def check(visit: Visit) -> HttpResponse:
    return visit.render("verified.html", "", verdict=verify(file_for(visit.session)))


@require_http_methods(["GET", "HEAD", "POST"])
@hosts_only
def bring_in(request: HttpRequest) -> HttpResponse:
    verdict, made, refusal = "", None, None
    if request.method == "POST":
        try:
            if not (files := request.FILES.getlist("file")):
                raise Refusal("Choose a campaign file.")
            sent = campaign_file.read_stream(files[0])
            if "check" in request.POST:
                verdict = verify(sent)
            else:
                made = export_import.bring_in(sent, site(request), request.POST.get("_key", ""))
        except Refusal as refused:
            refusal = refused
    status = status_of(refusal) if refusal else 200
    return render("import.html", status, secrets=form_secrets(request), verdict=verdict, made=made, refusal=refusal)
