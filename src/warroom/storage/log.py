"""The stored log: a public stream of lines, and a private one for each reader."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from warroom.engine.log import Line, Logged, Mark, StruckBy
from warroom.engine.state import PUBLIC
from warroom.history.stored_log import StoredLine
from warroom.storage import log_tails, sql
from warroom.storage.models import Entry, LogLine

# SQLite limits how many values one statement may hold.
_MARKED_AT_ONCE = 500
_COLUMNS = ("stream", "number", "position", "entry", "line", "origin", "struck")
_LINE = msgspec.json.Decoder(Line)
_MARKS = msgspec.json.Decoder(list[Mark])


class NumberedLine(NamedTuple):
    """A line as one reader has it."""

    number: int
    # Its number in the public stream, or 0 if it is private.
    public_position: int
    json: bytes
    struck: StruckBy | None

    @property
    def line(self) -> Line:
        return read_line(self.json)


@lru_cache(maxsize=16384)
def read_line(stored: bytes) -> Line:
    """Decodes a line, and words it from its event. The latest lines are read for every page, so they are kept."""
    return _LINE.decode(stored)


def append(campaign_id: str, entry: int, written: Iterable[Logged], marks: Sequence[Mark]) -> None:
    """Saves what an entry did to the log: the lines that it marked, and those that it wrote."""
    _mark(campaign_id, marks)
    values = []
    added = defaultdict(list)
    for logged in written:
        each = StoredLine.of(logged, entry)
        json = msgspec.json.encode(each.line)
        values.append((campaign_id, each.stream, each.number, each.position, entry, each.origin, json))
        added[each.stream].append(log_tails.Row(each.number, each.position, json, None))
    sql.write(
        "INSERT INTO campaigns_logline (campaign_id, stream, number, position, entry, origin, line)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s)",
        *values,
    )
    if not marks:
        transaction.on_commit(partial(log_tails.carry_forward, campaign_id, entry, added))


def _mark(campaign_id: str, marks: Iterable[Mark]) -> None:
    numbers_by_mark = defaultdict(list)
    for each in marks:
        numbers_by_mark[each.stream, each.struck].append(each.number)
    for (stream, struck), numbers in numbers_by_mark.items():
        for start in range(0, len(numbers), _MARKED_AT_ONCE):
            some = numbers[start : start + _MARKED_AT_ONCE]
            LogLine.objects.filter(campaign=campaign_id, stream=stream, number__in=some).update(struck=struck)


def window(campaign_id: str, as_of: int, stream: str | None, after: int, until: int) -> list[NumberedLine]:
    """Lists the lines that the reader of a private stream, or of none, numbers above `after` and up to `until`.

    A private line is stored with its reader's number, and the public lines fill the numbers that are left.
    """
    latest = log_tails.last_rows(campaign_id, as_of, stream, until, until - after) if stream else []
    private = {row.number: NumberedLine(row.number, 0, row.json, row.struck) for row in latest if row.number > after}
    left = [number for number in range(after + 1, until + 1) if number not in private]
    last_public = until - latest[-1].position if latest else until
    rows = log_tails.last_rows(campaign_id, as_of, PUBLIC, last_public, len(left))
    public = [NumberedLine(number, row.number, row.json, row.struck) for number, row in zip(left, rows, strict=True)]
    return sorted([*private.values(), *public])


def standing(campaign_id: str, streams: Sequence[str], until_entry: int, most: int | None = None) -> list[StoredLine]:
    """Lists the last lines that still count and that belong to entries up to that one, in the order of events."""
    rows = LogLine.objects.filter(campaign=campaign_id, stream__in=streams, struck=None, origin__lte=until_entry)
    latest = rows.order_by("-origin", "-stream", "-number").values_list(*_COLUMNS)[:most]
    lines = (
        StoredLine(stream, number, position, entry, read_line(line), origin)
        for stream, number, position, entry, line, origin, _ in latest
    )
    return sorted(lines, key=lambda each: each.order)


def stored_lines(rows: QuerySet[LogLine]) -> list[StoredLine]:
    return [
        StoredLine(stream, number, position, entry, _LINE.decode(line), origin, struck)
        for stream, number, position, entry, line, origin, struck in rows.values_list(*_COLUMNS)
    ]


@dataclass
class DatabaseLog:
    """One campaign's `StoredLog`."""

    campaign_id: str

    def lines_after(self, entry: int) -> list[StoredLine]:
        lines = stored_lines(LogLine.objects.filter(campaign=self.campaign_id, origin__gt=entry))
        return sorted(lines, key=lambda each: each.order)

    def marks_until(self, entry: int) -> list[Mark]:
        corrections = Entry.objects.filter(campaign=self.campaign_id, number__lte=entry, marks__isnull=False)
        stored = corrections.order_by("number").values_list("marks", flat=True)
        return [each for marks in stored for each in _MARKS.decode(marks)]
