"""Map files, out of a campaign and into the map editor. `editor.js` saves an unfinished map in the same format."""

import msgspec
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from warroom.engine.refusal import Missing, Refusal
from warroom.formats import opening
from warroom.formats.documents import MOST_BYTES, TileMap
from warroom.storage import pictures
from warroom.storage.seat_session import SeatSession
from warroom.web.downloads import attachment
from warroom.web.request_context import Visit, seated


def download_map(session: SeatSession) -> HttpResponse:
    """Gives the campaign's map, with the picture under it, as a file."""
    draw = session.ruleset.exports.drawing
    if draw is None:
        raise Missing("This campaign has no map.")
    drawing = msgspec.to_builtins(draw(session.view))
    contents = {"warroom_map": 1, "map": drawing}
    if backdrop := drawing.get("backdrop"):
        # msgspec writes bytes as base64.
        contents["picture"] = pictures.find(session, backdrop["picture"])
    return attachment(f"{session.view.name} map", "json", msgspec.json.encode(contents), "application/json")


@require_POST
@seated
def read_map(visit: Visit) -> HttpResponse:
    """Reads the map file in the request's body, and answers with JSON for the map editor."""
    [document, *_] = opening.read_files([visit.request.read(MOST_BYTES + 1)])
    if not isinstance(document, TileMap):
        raise Refusal("That is not a map from Warroom or from Tiled.")
    return HttpResponse(msgspec.json.encode(document), "application/json")
