"""Facts from the past, kept in versions so that a correction can put back those of any moment."""

from collections.abc import Sequence
from typing import TypeVar

import msgspec
from msgspec import Struct

from warroom.club.contests import CONTEST_ENTRY, MOST_PHOTOS
from warroom.club.stories import STORY
from warroom.engine.records import Record
from warroom.engine.refusal import Refusal
from warroom.history.journal_format import FOREVER
from warroom.history.record_versions import LASTING_KINDS
from warroom.storage import sql
from warroom.storage.models import Picture
from warroom.storage.models import Record as RecordRow

T = TypeVar("T")
# The kinds of record that may name a photo.
_ILLUSTRATED_KINDS = (STORY, CONTEST_ENTRY)


def save(campaign_id: str, entry: int, records: Sequence[Record]) -> None:
    """Begins a new version of each record at that entry."""
    if not any(record.kind in _ILLUSTRATED_KINDS for record in records):
        _write(campaign_id, entry, records)
        return
    photos_before = photos_in_use(campaign_id)
    _write(campaign_id, entry, records)
    _follow_photos(campaign_id, photos_before)


def _write(campaign_id: str, entry: int, records: Sequence[Record]) -> None:
    sql.write(
        "UPDATE campaigns_record SET until = %s"
        " WHERE campaign_id = %s AND kind = %s AND subject = %s AND number = %s AND since < %s AND until = %s",
        *((entry, campaign_id, each.kind, each.subject, each.number, entry, FOREVER) for each in records),
    )
    sql.write(
        "INSERT INTO campaigns_record (campaign_id, kind, subject, number, data, is_secret, since, until)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s, %s)"
        " ON CONFLICT (campaign_id, kind, subject, number, since) DO UPDATE SET data = excluded.data",
        *(
            (campaign_id, each.kind, each.subject, each.number, each.data, each.is_secret, entry, FOREVER)
            for each in records
        ),
    )


def put_back(campaign_id: str, entry: int, as_of: int) -> None:
    """Makes the records of play, from `entry` on, what they were after entry `as_of`."""
    of_play = RecordRow.objects.filter(campaign=campaign_id).exclude(kind__in=LASTING_KINDS)
    of_play.filter(since__gt=as_of, until=FOREVER).update(until=entry)
    superseded = of_play.filter(since__lte=as_of, until__gt=as_of, until__lt=FOREVER)
    RecordRow.objects.bulk_create(
        RecordRow(campaign_id=campaign_id, since=entry, until=FOREVER, **values)
        for values in superseded.values("kind", "subject", "number", "data", "is_secret")
    )


def read(
    campaign_id: str, kind: str, subject: str, *, as_of: int, until: int, most: int, with_secrets: bool
) -> tuple[tuple[int, bytes], ...]:
    """Gives the number and JSON of those that stood after entry `as_of`, numbered up to `until`, newest first."""
    rows = RecordRow.objects.filter(
        campaign=campaign_id, kind=kind, subject=subject, number__lte=until, since__lte=as_of, until__gt=as_of
    )
    if not with_secrets:
        rows = rows.filter(is_secret=False)
    return tuple(rows.order_by("-number").values_list("number", "data")[:most])


def still_up(found: Sequence[tuple[int, bytes]], kind: type[T]) -> dict[int, T]:
    """Reads records in the order given, less those that have been taken down."""
    decoded: dict[int, T | None] = {number: msgspec.json.decode(data, type=kind | None) for number, data in found}
    return {number: record for number, record in decoded.items() if record is not None}


class _Illustrated(Struct):
    picture: str = ""


def photos_in_use(campaign_id: str, kinds: Sequence[str] = _ILLUSTRATED_KINDS) -> set[str]:
    rows = RecordRow.objects.filter(campaign=campaign_id, kind__in=kinds, until=FOREVER)
    found = (msgspec.json.decode(data, type=_Illustrated | None) for data in rows.values_list("data", flat=True))
    return {record.picture for record in found if record and record.picture}


def _follow_photos(campaign_id: str, before: set[str]) -> None:
    """Refuses a new story or claim whose photo is missing, and deletes the photo of one that has been taken down."""
    now = photos_in_use(campaign_id)
    added = now - before
    photos = Picture.objects.filter(campaign=campaign_id, is_photo=True)
    if photos.filter(name__in=added).count() < len(added):
        raise Refusal("This campaign has no such photo; send it again.")
    if added and len(photos_in_use(campaign_id, [CONTEST_ENTRY])) > MOST_PHOTOS:
        raise Refusal(f"Contests hold at most {MOST_PHOTOS} photos; claim without one, or have one taken down.")
    photos.filter(name__in=before - now).delete()
