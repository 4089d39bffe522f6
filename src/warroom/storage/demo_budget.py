"""How much visitors' demos may store. Anyone can start one, so together they get little room."""

from functools import lru_cache

from django.conf import settings
from django.db import connection
from django.db.models import Expression, Model, OuterRef, Subquery, Sum, Value
from django.db.models.functions import Coalesce, Length

from warroom.engine.refusal import Refusal
from warroom.storage import deleting, disk
from warroom.storage.models import Campaign, Draft, Entry, LogLine, Picture, Record, Seat

MOST_DEMOS = 50
MOST_BYTES = 30_000_000
MOST_BYTES_EACH = 6_000_000
# With less than this free, the disk is left to the club.
LEAST_FREE_BYTES = 100_000_000
# About what a row takes besides its contents: keys, hashes and indexes.
_ROW_BYTES = 250


class NoRoom(Refusal):
    """A demo may not grow."""


def sizes() -> dict[str, int]:
    """Gives the bytes that each demo takes, oldest first."""
    demos = Campaign.objects.filter(is_playground=True).order_by("created_at", "id")
    size = Length("state") + _bytes_in(Picture, "data") + _bytes_in(Draft, "changes") + _bytes_in(Seat)
    return {
        campaign_id: size_without_history + _history_bytes(campaign_id, version)
        for campaign_id, version, size_without_history in demos.values_list("id", "version", size)
    }


def make_room(campaign_id: str, wanted_bytes: int = 0) -> None:
    """Lets a demo grow, at the cost of the oldest others, or refuses. A club's campaign is not limited."""
    if not Campaign.objects.filter(id=campaign_id, is_playground=True).exists():
        return
    check_disk()
    taken = sizes()
    own_bytes = taken.pop(campaign_id, 0) + wanted_bytes
    if own_bytes > MOST_BYTES_EACH:
        raise NoRoom(
            f"This demo is full: a demo holds at most {MOST_BYTES_EACH // 10**6} MB, with its photos."
            " Start another from the front page. A real campaign has no such limit."
        )
    while taken and (len(taken) >= MOST_DEMOS or own_bytes + sum(taken.values()) > MOST_BYTES):
        oldest = next(iter(taken))
        deleting.remove(oldest)
        del taken[oldest]


def check_disk() -> None:
    if connection.vendor == "sqlite" and disk.free_bytes(settings.DATA) < LEAST_FREE_BYTES:
        raise NoRoom("This Warroom's disk is nearly full, so it has no room for demos just now.")


@lru_cache(maxsize=4 * MOST_DEMOS)
def _history_bytes(campaign_id: str, version: int) -> int:
    """Adds up the journal, log and records. That is slow, and they change only with `version`, so it is cached."""
    journal = _bytes_in(Entry, "move", "rolls", "receipt", "position")
    size = journal + _bytes_in(LogLine, "line") + _bytes_in(Record, "data")
    return sum(Campaign.objects.filter(id=campaign_id).values_list(size, flat=True))


def _bytes_in(table: type[Model], *large_columns: str) -> Expression:
    """Builds a subquery for the bytes that the outer query's campaign takes in a table."""
    row_bytes = sum(map(Length, large_columns), start=Value(_ROW_BYTES))
    rows = table._default_manager.filter(campaign=OuterRef("id")).values("campaign")
    return Coalesce(Subquery(rows.annotate(total=Sum(row_bytes)).values("total")), 0)
