"""Facts from the past, kept in versions so that a correction can put back those of any moment."""

from collections.abc import Sequence

import msgspec

from warroom.club.stories import MOST_STORIES, STORY, Story
from warroom.engine.records import EVERYONE, Record
from warroom.engine.refusal import Refusal
from warroom.history.journal_format import FOREVER
from warroom.storage import sql
from warroom.storage.models import Picture

_INSERT = "INSERT INTO campaigns_record (campaign_id, kind, subject, number, data, is_secret, since, until)"


def save(campaign_id: str, entry: int, records: Sequence[Record], as_of: int | None = None) -> None:
    """With `as_of`, all but the stories are first put back as they stood after that entry."""
    if as_of is not None:
        in_play = "WHERE campaign_id = %s AND kind <> %s"
        sql.write(
            f"UPDATE campaigns_record SET until = %s {in_play} AND since > %s AND until = %s",
            (entry, campaign_id, STORY, as_of, FOREVER),
        )
        sql.write(
            f"{_INSERT} SELECT campaign_id, kind, subject, number, data, is_secret, %s, %s FROM campaigns_record"
            f" {in_play} AND since <= %s AND until > %s AND until < %s",
            (entry, FOREVER, campaign_id, STORY, as_of, as_of, FOREVER),
        )
    photos = photos_in_use(campaign_id) if any(record.kind == STORY for record in records) else None
    sql.write(
        "UPDATE campaigns_record SET until = %s"
        " WHERE campaign_id = %s AND kind = %s AND subject = %s AND number = %s AND since < %s AND until = %s",
        *((entry, campaign_id, each.kind, each.subject, each.number, entry, FOREVER) for each in records),
    )
    sql.write(
        f"{_INSERT} VALUES (%s, %s, %s, %s, %s, %s, %s, %s)"
        " ON CONFLICT (campaign_id, kind, subject, number, since) DO UPDATE SET data = excluded.data",
        *(
            (campaign_id, each.kind, each.subject, each.number, each.data, each.is_secret, entry, FOREVER)
            for each in records
        ),
    )
    if photos is not None:
        _follow_photos(campaign_id, photos)


def read(
    campaign_id: str, version: int, of: tuple[str, str], until: int, most: int, *, with_secrets: bool
) -> tuple[tuple[int, bytes], ...]:
    """Those of one kind and subject that stood after entry `version`, newest first."""
    return tuple(
        sql.fetch(
            "SELECT number, data FROM campaigns_record WHERE campaign_id = %s AND kind = %s AND subject = %s"
            f"{'' if with_secrets else ' AND NOT is_secret'} AND number <= %s AND since <= %s AND until > %s"
            " ORDER BY number DESC LIMIT %s",
            *(campaign_id, *of, max(-1, min(until, FOREVER)), version, version, most),
        )
    )


def stories_in(found: Sequence[tuple[int, bytes]]) -> dict[int, Story]:
    """Oldest first, less those taken down."""
    return {
        number: story for number, data in reversed(found) if (story := msgspec.json.decode(data, type=Story | None))
    }


def photos_in_use(campaign_id: str) -> set[str]:
    found = read(campaign_id, FOREVER - 1, (STORY, EVERYONE), FOREVER, 100 * MOST_STORIES, with_secrets=False)
    return {story.picture for story in stories_in(found).values() if story.picture}


def _follow_photos(campaign_id: str, before: set[str]) -> None:
    now, photos = photos_in_use(campaign_id), Picture.objects.filter(campaign=campaign_id, is_photo=True)
    if photos.filter(name__in=now - before).count() < len(now - before):
        raise Refusal("This campaign has no such photo; send it again.")
    photos.filter(name__in=before - now).delete()
