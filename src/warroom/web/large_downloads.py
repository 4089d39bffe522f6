"""Downloads that may be too large to hold in memory."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import cast

from django.http import FileResponse, HttpResponse

from warroom.web.downloads import attachment

_MOST_IN_MEMORY = 10_000_000


def attachment_in_parts(name: str, extension: str, parts: Iterable[bytes], content_type: str) -> HttpResponse:
    """Gives the parts as a download. All are written first, so that a failure never sends half a file."""
    file = SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
    for part in parts:
        file.write(part)
    is_small = file.tell() <= _MOST_IN_MEMORY
    file.seek(0)
    if is_small:
        # Only a response that is held in memory gets compressed.
        with file:
            return attachment(name, extension, file.read(), content_type)
    # The response closes the file.
    response = FileResponse(file, content_type=content_type)
    response["Content-Disposition"] = attachment(name, extension, b"", content_type)["Content-Disposition"]
    # Callers only add headers, which a FileResponse takes as an HttpResponse does.
    return cast(HttpResponse, response)
