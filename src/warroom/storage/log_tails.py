"""The last lines of each stream of the log, kept in memory so that a page that follows a move need not ask for them.

Each set is kept under the entry of the journal as of which it stands, so none can be out of date.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from warroom.engine.log import StruckBy
from warroom.storage.models import LogLine

# Enough for the Now page and the first page of the log.
_LINES_KEPT = 100


class Row(NamedTuple):
    number: int
    position: int
    json: bytes
    struck: StruckBy | None


@lru_cache(maxsize=128)
def _tails(campaign_id: str, as_of: int) -> dict[str, list[Row]]:
    """Gives the table, by stream, in which this node keeps what it has read of that campaign at that entry."""
    return {}


def last_rows(campaign_id: str, as_of: int, stream: str, until: int, most: int) -> list[Row]:
    """Lists a stream's last rows that are numbered up to `until`, oldest first."""
    if not most:
        return []
    tails = _tails(campaign_id, as_of)
    if stream not in tails:
        tails[stream] = _read(campaign_id, stream, _LINES_KEPT, entry__lte=as_of)
    tail = tails[stream]
    rows = [row for row in tail if row.number <= until]
    if len(rows) >= most or len(tail) < _LINES_KEPT:
        return rows[-most:]
    return _read(campaign_id, stream, most, number__lte=until)


def carry_forward(campaign_id: str, entry: int, added: Mapping[str, Sequence[Row]]) -> None:
    """Makes a saved entry's tails from those of the one before. It must have struck nothing out."""
    tails = _tails(campaign_id, entry)
    for stream, tail in list(_tails(campaign_id, entry - 1).items()):
        tails[stream] = [*tail, *added[stream]][-_LINES_KEPT:] if stream in added else tail


def _read(campaign_id: str, stream: str, most: int, **limit: int) -> list[Row]:
    lines = LogLine.objects.filter(campaign=campaign_id, stream=stream, **limit).order_by("-number")
    newest_first = list(lines.values_list("number", "position", "line", "struck")[:most])
    return [Row(*values) for values in reversed(newest_first)]
