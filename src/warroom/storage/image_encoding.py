"""Turns a picture that someone sent into our own encoding, within a bounded amount of memory."""

import io
import math
import os
import struct
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from warroom.engine.refusal import Refusal

# Each limit keeps decoding to about 250 MB. A JPEG can be decoded at an eighth of its size, a PNG or GIF takes
# 4 bytes a pixel, and a WebP up to 20.
_MOST_PIXELS = {"JPEG": 110_000_000, "PNG": 40_000_000, "GIF": 40_000_000, "WEBP": 13_000_000}
_LONGEST_SIDE_SENT = 30_000
_PIXELS_IN_A_BAND = 1_000_000
# A smaller JPEG cannot reach the limit in JPEGMEM.
_LARGE_JPEG_PIXELS = 25_000_000
# A progressive JPEG is held whole while it is decoded. This is libjpeg's own limit on that.
os.environ["JPEGMEM"] = "200M"

Size = tuple[int, int]


def redraw(sent: bytes, longest_side: int) -> tuple[bytes, Size]:
    """Gives the picture as WebP, upright, no larger than asked, and with none of the sender's tags."""
    with _opened(sent) as source:
        size = _fitted(source.size, longest_side)
        source.draft("RGB", size)
        picture = _shrunk(source, size)
        # Turning a picture rewrites its tags, which fails if any is malformed, so the copy gets only the orientation.
        picture.getexif()[ExifTags.Base.Orientation] = source.getexif().get(ExifTags.Base.Orientation, 1)
        ImageOps.exif_transpose(picture, in_place=True)
    # Frees the decoder's memory before the encoder takes its own.
    del source
    saved = io.BytesIO()
    picture.save(saved, "WEBP", quality=80, method=2)
    return saved.getvalue(), picture.size


def is_redrawn(data: bytes, longest_side: int) -> bool:
    """Says whether a picture is already what `redraw` would make, so that redrawing would only blur it."""
    with _opened(data) as picture:
        has_tags = "exif" in picture.info or "xmp" in picture.info
        if picture.format != "WEBP" or has_tags or max(picture.size) > longest_side:
            return False
        # Refuses one that is damaged.
        picture.load()
    return True


@contextmanager
def _opened(sent: bytes) -> Iterator[Image.Image]:
    """Reads the header, and turns any failure to read the rest into a refusal."""
    if_unreadable = "That picture is damaged or cut short."
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(io.BytesIO(sent), formats=list(_MOST_PIXELS))
        # Pillow calls a JPEG "MPO" when the camera has put a second picture in it, as many phones do.
        kind = "JPEG" if picture.format == "MPO" else str(picture.format)
        _check_size(kind, *picture.size)
        if kind == "JPEG" and picture.width * picture.height > _LARGE_JPEG_PIXELS:
            if_unreadable = "That picture is damaged, or takes too much memory to open. Send a smaller copy."
        with closing(picture):
            yield picture
    except Image.DecompressionBombError:
        most = max(_MOST_PIXELS.values()) // 10**6
        raise Refusal(f"A picture is at most {most} million pixels, and that is far more.") from None
    except UnidentifiedImageError:
        raise Refusal("That is not a PNG, JPEG, WebP or GIF picture.") from None
    except (OSError, EOFError, SyntaxError, ValueError, struct.error):
        raise Refusal(if_unreadable) from None


def _check_size(kind: str, width: int, height: int) -> None:
    found = f"and that is {width:,} by {height:,}"
    if width * height > _MOST_PIXELS[kind]:
        name = "WebP" if kind == "WEBP" else kind
        raise Refusal(f"A {name} is at most {_MOST_PIXELS[kind] // 10**6} million pixels, {found}.")
    if max(width, height) > _LONGEST_SIDE_SENT:
        raise Refusal(f"A picture's side is at most {_LONGEST_SIDE_SENT:,} pixels, {found}.")


def _fitted(size: Size, longest_side: int) -> Size:
    scale = min(1, longest_side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _shrunk(source: Image.Image, size: Size) -> Image.Image:
    """Resizes a band of rows at a time. Converting and resizing the whole would each make a full-size copy."""
    width, height = size
    picture = Image.new("RGBA" if source.has_transparency_data else "RGB", size)
    scale = source.height / height
    rows_in_a_band = math.ceil(_PIXELS_IN_A_BAND / source.width / scale)
    # The filter reads this far beyond a band, and would leave a seam without it.
    margin = math.ceil(2 * scale)
    for top in range(0, height, rows_in_a_band):
        bottom = min(top + rows_in_a_band, height)
        first_row = max(0, math.floor(top * scale) - margin)
        last_row = min(source.height, math.ceil(bottom * scale) + margin)
        band = source.crop((0, first_row, source.width, last_row))
        if band.mode == "I;16":
            # Converting clips 16 bits to 8, which would leave a scan blank.
            band = band.point(lambda grey: grey / 256)
        inside_margins = (0, top * scale - first_row, band.width, min(bottom * scale - first_row, band.height))
        picture.paste(band.convert(picture.mode).resize((width, bottom - top), box=inside_margins), (0, top))
    return picture
