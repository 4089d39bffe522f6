"""The API's calls that take or give a campaign's files."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from warroom.api.authentication import session_of
from warroom.api.json_bodies import documented, reply
from warroom.formats import summary
from warroom.formats.documents import MOST_BYTES
from warroom.storage.pictures import Stored
from warroom.web import calendar_feed, export_import, pictures, sheets

router = Router()


@router.post("/{id}/pictures", openapi_extra=documented(Stored))
def add_picture(request: HttpRequest, id: str) -> HttpResponse:
    """The body is the gamesmaster's picture for a map's `backdrop`, or with `?photo`, a story's or a claim's."""
    return pictures.store_upload(request, session_of(request))


@router.get("/{id}/pictures/{name}")
def picture(request: HttpRequest, id: str, name: str) -> HttpResponse:
    """A map's backdrop, or the photo of a story or a claim, as WebP."""
    return pictures.picture_response(session_of(request), name)


@router.post("/{id}/read")
def read(request: HttpRequest, id: str) -> HttpResponse:
    """The body is a list, a catalogue or a map. The answer is what `warroom read --json` prints. Nothing is saved."""
    return reply(summary.read(request.read(MOST_BYTES + 1)))


@router.get("/{id}/sheets/{file}")
def sheet(request: HttpRequest, id: str, file: str) -> HttpResponse:
    """rosters, standings, ledger, battles or (if there are any) contests, each with .csv or .xlsx; or all.xlsx."""
    return sheets.sheet_of(session_of(request), file)


@router.get("/{id}/calendar")
def calendar(request: HttpRequest, id: str) -> HttpResponse:
    """Your deadlines, as iCalendar."""
    return calendar_feed.calendar_of(request, session_of(request))


@router.get("/{id}/export")
def export(request: HttpRequest, id: str) -> HttpResponse:
    """The whole campaign as one file, for a seat that sees every secret."""
    return export_import.exported(session_of(request))
