"""Pictures for a map or a story. What is stored is our own encoding, with none of the sender's tags or location."""

import hashlib
import io
import struct
import warnings
from typing import IO

from msgspec import Struct

from warroom.campaigns import records, sql
from warroom.campaigns.models import Campaign, Picture
from warroom.campaigns.sitting import Sitting
from warroom.engine.refusal import NotYours, Refusal
from warroom.engine.stories import Tell

MOST_BYTES = 15_000_000
MOST_PIXELS = 40_000_000
LONGEST_SIDE = 3000
LONGEST_PHOTO_SIDE = 1400
_MOST_KEPT = 10
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


class Stored(Struct):
    picture: str
    width: int
    height: int


def add(sitting: Sitting, sent: IO[bytes], length: int) -> Stored:
    """`length` is what the sender declares, so that too much is refused unread."""
    if not sitting.view.is_gamesmaster or sitting.view.status != "setup":
        raise NotYours("Only the gamesmaster can add a picture, and only before the start.")
    return _keep(sitting.campaign_id, sent, length, is_photo=False)


def add_photo(sitting: Sitting, sent: IO[bytes], length: int) -> Stored:
    sitting.offer(None, Tell)
    return _keep(sitting.campaign_id, sent, length, is_photo=True)


def _keep(campaign_id: str, sent: IO[bytes], length: int, *, is_photo: bool) -> Stored:
    """Of those that nothing uses, only the last few stay."""
    if length > MOST_BYTES:
        raise Refusal(f"A picture is at most {MOST_BYTES // 10**6} MB, and that is {length / 10**6:.1f}.")
    data, (width, height) = encoded(sent.read(MOST_BYTES), LONGEST_PHOTO_SIDE if is_photo else LONGEST_SIDE)
    name = hashlib.sha256(data).hexdigest()[:24]
    with sql.locked(campaign_id):
        kept = Picture.objects.filter(campaign=campaign_id, is_photo=is_photo)
        state = bytes(Campaign.objects.values_list("state", flat=True).get(id=campaign_id))
        used = records.photos_in_use(campaign_id)
        names = kept.exclude(name=name).order_by("-id").values_list("name", flat=True)
        kept.filter(
            name__in=[each for each in names if each not in used and each.encode() not in state][_MOST_KEPT:]
        ).delete()
        kept.get_or_create(campaign_id=campaign_id, name=name, is_photo=is_photo, defaults={"data": data})
    return Stored(name, width, height)


def find(sitting: Sitting, name: str) -> bytes | None:
    data = Picture.objects.filter(campaign=sitting.campaign_id, name=name).values_list("data", flat=True).first()
    return None if data is None else bytes(data)


def encoded(sent: bytes, longest: int = LONGEST_SIDE) -> tuple[bytes, tuple[int, int]]:
    from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

    too_large = f"A picture is at most {MOST_PIXELS // 10**6} million pixels"
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            opened = Image.open(io.BytesIO(sent), formats=_FORMATS)
        # Only the header has been read so far.
        if opened.width * opened.height > MOST_PIXELS:
            raise Refusal(f"{too_large}, and that is {opened.width:,} by {opened.height:,}.")
        opened.draft("RGB", (longest, longest))
        picture: Image.Image = opened
        if picture.mode == "I;16":
            # Converting clips 16 bits to 8, which would leave a scan blank.
            picture = picture.point(lambda grey: grey / 256)
        picture = picture.convert("RGBA" if opened.has_transparency_data else "RGB")
        # Turning it rewrites its other tags, which fails if they are malformed, so it gets only this one.
        picture.info.clear()
        picture.getexif()[ExifTags.Base.Orientation] = opened.getexif().get(ExifTags.Base.Orientation, 1)
        picture = ImageOps.exif_transpose(picture)
    except Image.DecompressionBombError:
        raise Refusal(f"{too_large}, and that is far more.") from None
    except UnidentifiedImageError:
        raise Refusal("That is not a PNG, JPEG, WebP or GIF picture.") from None
    except (OSError, SyntaxError, ValueError, struct.error):
        raise Refusal("That picture is damaged or cut short.") from None
    picture.thumbnail((longest, longest))
    saved = io.BytesIO()
    picture.save(saved, "WEBP", quality=80, method=2)
    return saved.getvalue(), picture.size
