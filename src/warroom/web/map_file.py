"""A campaign's map as a file that the editor opens. `editor.js` saves an unfinished map in the same way."""

import msgspec
from django.http import HttpResponse

from warroom.engine.refusal import Missing
from warroom.storage import pictures
from warroom.storage.seat_session import SeatSession
from warroom.web.downloads import attachment


def map_file(session: SeatSession) -> HttpResponse:
    draw = session.ruleset.exports.drawing
    if draw is None:
        raise Missing("This campaign has no map.")
    drawing = msgspec.to_builtins(draw(session.view))
    contents = {"warroom_map": 1, "map": drawing}
    if backdrop := drawing.get("backdrop"):
        # msgspec writes bytes as base64.
        contents["picture"] = pictures.find(session, backdrop["picture"])
    return attachment(f"{session.view.name} map", "json", msgspec.json.encode(contents), "application/json")
