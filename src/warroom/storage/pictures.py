"""Pictures for a map, a story or a claim. Each is stored in our own encoding, without the sender's tags."""

import hashlib
from typing import IO

from msgspec import Struct

from warroom.club.claims import Claim
from warroom.club.stories import Tell
from warroom.engine.refusal import NotYours, Refusal
from warroom.storage import demo_budget, records, sql
from warroom.storage.models import Campaign, Picture
from warroom.storage.seat_session import SeatSession

MOST_BYTES = 30_000_000
LONGEST_SIDE = 3000
LONGEST_PHOTO_SIDE = 1400
_MOST_UNUSED = 10


class Stored(Struct):
    picture: str
    width: int
    height: int


def add(session: SeatSession, sent: IO[bytes], declared_length: int) -> Stored:
    """Stores a picture to lie under the map. One that is declared to be too long is refused unread."""
    if not session.view.is_gamesmaster or session.view.status != "setup":
        raise NotYours("Only the gamesmaster can add a picture, and only before the start.")
    return _store(session.campaign_id, sent, declared_length, is_photo=False)


def add_photo(session: SeatSession, sent: IO[bytes], declared_length: int) -> Stored:
    """Stores a photo for a story or a claim, if the seat may make either."""
    if Claim not in session.powers:
        session.offer(None, Tell)
    return _store(session.campaign_id, sent, declared_length, is_photo=True)


def _store(campaign_id: str, sent: IO[bytes], declared_length: int, *, is_photo: bool) -> Stored:
    # Pillow is slow to import, so that is put off until a picture comes.
    from warroom.storage.image_encoding import redraw

    if declared_length > MOST_BYTES:
        raise Refusal(f"A picture is at most {MOST_BYTES // 10**6} MB, and that is {declared_length / 10**6:.1f}.")
    data, (width, height) = redraw(sent.read(MOST_BYTES), LONGEST_PHOTO_SIDE if is_photo else LONGEST_SIDE)
    name = hashlib.sha256(data).hexdigest()[:24]
    demo_budget.make_room(campaign_id, len(data))
    with sql.locked(campaign_id):
        _delete_old_unused(campaign_id, is_photo=is_photo, sparing=name)
        Picture.objects.get_or_create(campaign_id=campaign_id, name=name, is_photo=is_photo, defaults={"data": data})
    return Stored(name, width, height)


def _delete_old_unused(campaign_id: str, *, is_photo: bool, sparing: str) -> None:
    """Deletes all but the newest few of the pictures that no story, claim or map uses."""
    others = Picture.objects.filter(campaign=campaign_id, is_photo=is_photo).exclude(name=sparing)
    in_records = records.photos_in_use(campaign_id)
    # Each ruleset keeps its map's picture in a place of its own, so the whole stored state is searched for the name.
    state = bytes(Campaign.objects.values_list("state", flat=True).get(id=campaign_id))
    newest_first = others.order_by("-id").values_list("name", flat=True)
    unused = [name for name in newest_first if name not in in_records and name.encode() not in state]
    others.filter(name__in=unused[_MOST_UNUSED:]).delete()


def find(session: SeatSession, name: str) -> bytes | None:
    data = Picture.objects.filter(campaign=session.campaign_id, name=name).values_list("data", flat=True).first()
    return None if data is None else bytes(data)


def as_stored(data: bytes) -> bytes:
    """Gives a picture from a campaign file in our own encoding, which it usually is in already."""
    from warroom.storage import image_encoding

    if image_encoding.is_redrawn(data, LONGEST_SIDE):
        return data
    return image_encoding.redraw(data, LONGEST_SIDE)[0]
