"""How much visitors' demos may store. Anyone can start one, so together they get little room."""

from functools import lru_cache

from django.conf import settings
from django.db import connection

from warroom.engine.refusal import Refusal
from warroom.storage import deleting, disk, sql
from warroom.storage.models import Campaign

MOST_DEMOS = 50
MOST_BYTES = 30_000_000
MOST_BYTES_EACH = 6_000_000
# With less than this free, the disk is left to the club.
LEAST_FREE_BYTES = 100_000_000
# About what a row takes besides its contents: keys, hashes and indexes.
_ROW_BYTES = 250

# Each table's large columns. These tables change only with a campaign's version; the others, at any time.
_HISTORY = {
    "campaigns_entry": "length(move) + length(rolls) + length(receipt) + length(position)",
    "campaigns_logline": "length(line)",
    "campaigns_record": "length(data)",
}
_BELONGINGS = {"campaigns_picture": "length(data)", "campaigns_draft": "length(changes)", "campaigns_seat": "0"}


class NoRoom(Refusal):
    pass


def sizes() -> dict[str, int]:
    """Gives the bytes that each demo takes, oldest first."""
    belongings = " + ".join(_bytes_in(table, columns, "demo.id") for table, columns in _BELONGINGS.items())
    demos = sql.fetch(
        f"SELECT id, version, length(state) + {belongings} FROM campaigns_campaign AS demo"
        " WHERE is_playground ORDER BY created_at, id"
    )
    return {campaign_id: size + _history_bytes(campaign_id, version) for campaign_id, version, size in demos}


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
    """Adding it up reads the whole journal, so that is done once for each version."""
    total = " + ".join(_bytes_in(table, columns, "%s") for table, columns in _HISTORY.items())
    return int(sql.fetch(f"SELECT {total}", *[campaign_id] * len(_HISTORY))[0][0])


def _bytes_in(table: str, columns: str, campaign_id: str) -> str:
    return f"(SELECT COALESCE(SUM({columns} + {_ROW_BYTES}), 0) FROM {table} WHERE campaign_id = {campaign_id})"
