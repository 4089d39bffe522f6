"""Taking a whole campaign away, checking one, and bringing one in."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from warroom.engine.refusal import NotYours, Refusal
from warroom.storage import campaign_file, export_import
from warroom.storage.seat_session import SeatSession
from warroom.storage.verify import verify
from warroom.web.access import hosts_only
from warroom.web.errors import status_of
from warroom.web.form_posts import hidden_inputs
from warroom.web.large_downloads import attachment_in_parts
from warroom.web.links import site
from warroom.web.rendering import render
from warroom.web.request_context import Visit, seated


def _check_sees_all(session: SeatSession) -> None:
    if session.view.sees_all:
        return
    advice = "Players can have it once the campaign is over."
    if session.view.is_gamesmaster:
        advice = "Break the seal first."
    raise NotYours(f"The whole campaign holds everyone's secrets. {advice}", "CO-3")


def file_for(session: SeatSession) -> campaign_file.CampaignFile:
    _check_sees_all(session)
    return export_import.file_of(session.campaign_id)


def exported(session: SeatSession) -> HttpResponse:
    """Gives the whole campaign as a download, to a seat that sees every secret."""
    _check_sees_all(session)
    parts = export_import.export(session.campaign_id)
    return attachment_in_parts(session.view.name, "warroom.json", parts, "application/json")


@require_safe
@seated
def export(visit: Visit) -> HttpResponse:
    return exported(visit.session)


@require_safe
@seated
def verify_campaign(visit: Visit) -> HttpResponse:
    return visit.render("verified.html", "", verdict=verify(file_for(visit.session)))


@require_http_methods(["GET", "HEAD", "POST"])
@hosts_only
def import_campaign(request: HttpRequest) -> HttpResponse:
    """Takes a campaign file from the host, and stores it or only verifies it."""
    if request.method != "POST":
        return _import_page(request)
    try:
        uploads = request.FILES.getlist("file")
        if not uploads:
            raise Refusal("Choose a campaign file.")
        file = campaign_file.read_stream(uploads[0])
        if "check" in request.POST:
            return _import_page(request, verdict=verify(file))
        return _import_page(request, made=export_import.bring_in(file, site(request), request.POST.get("_key", "")))
    except Refusal as refusal:
        return _import_page(request, refusal=refusal)


def _import_page(
    request: HttpRequest, *, verdict: str = "", made: object = None, refusal: Refusal | None = None
) -> HttpResponse:
    status = status_of(refusal) if refusal else 200
    return render("import.html", status, secrets=hidden_inputs(request), verdict=verdict, made=made, refusal=refusal)
