"""The append-only journal: every move, its rolls, and the position that it left."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
import zstandard
from django.db.models import Exists, OuterRef

from warroom.club.moves import Move
from warroom.engine import saves
from warroom.engine.dice import Roll
from warroom.engine.log import Mark
from warroom.engine.ruleset import Ruleset
from warroom.engine.serials import Issued
from warroom.engine.state import PUBLIC, Campaign
from warroom.history.journal_format import LEVEL, WHOLE_POSITION_EVERY, Receipt, decode_move, dictionary_of, unpack
from warroom.history.timeline import JournalEntry
from warroom.storage import sql
from warroom.storage.log import DatabaseLog
from warroom.storage.models import Entry, LogLine

_READ_AT_ONCE = 100
_ROLLS = msgspec.json.Decoder(list[Roll])


@dataclass(frozen=True, kw_only=True)
class NewEntry:
    """An entry that is about to be stored. The defaults are those of entry 0, the campaign's creation."""

    number: int = 0
    # Of the request's idempotency key, and of its content.
    key_hash: str = ""
    request_hash: str = ""
    move: Move | None = None
    rolls: list[Roll] = field(default_factory=list)
    receipt: Receipt = field(default_factory=lambda: Receipt([]))
    # The position that it leaves, as `saves.dump` gives it.
    state: bytes
    chapter: int | None = None
    marks: list[Mark] = field(default_factory=list)


def append(campaign_id: str, entry: NewEntry) -> None:
    compressor = zstandard.ZstdCompressor(level=LEVEL, dict_data=_last_whole_position(campaign_id, entry.number))
    row = (
        campaign_id,
        entry.number,
        entry.key_hash,
        entry.request_hash,
        msgspec.json.encode(entry.move),
        msgspec.json.encode(entry.rolls),
        msgspec.json.encode(entry.receipt),
        compressor.compress(entry.state),
        entry.chapter,
        msgspec.json.encode(entry.marks) if entry.marks else None,
    )
    sql.write(
        "INSERT INTO campaigns_entry"
        " (campaign_id, number, key_hash, request_hash, move, rolls, receipt, position, chapter, marks)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s)",
        row,
    )


def _last_whole_position(campaign_id: str, number: int) -> zstandard.ZstdCompressionDict | None:
    """Gives what that entry's position is packed against, or None if it is to stand alone."""
    since_whole = number % WHOLE_POSITION_EVERY
    if not since_whole:
        return None
    query = "SELECT position FROM campaigns_entry WHERE campaign_id = %s AND number = %s"
    [(whole,)] = sql.fetch(query, campaign_id, number - since_whole)
    return dictionary_of(bytes(whole))


def position(ruleset: Ruleset, campaign_id: str, number: int) -> Campaign[Any]:
    return saves.load(ruleset, _state(campaign_id, number))


@lru_cache(maxsize=8)
def start_of_chapter(campaign_id: str, last: int, chapter: int) -> tuple[int, bytes] | None:
    """Gives the entry up to `last` that began that chapter, or else the nearest one before, and the state that it left.

    If a rewind has made several begin it, that is the latest of those that still count.
    """
    own_lines = LogLine.objects.filter(campaign=campaign_id, origin=OuterRef("number"), entry=OuterRef("number"))
    rewound = own_lines.filter(stream=PUBLIC, struck="rewind")
    entries = Entry.objects.filter(~Exists(rewound), campaign=campaign_id, number__lte=last)
    beginnings = entries.filter(chapter__gte=0, chapter__lte=chapter)
    number = beginnings.order_by("-chapter", "-number").values_list("number", flat=True).first()
    if number is None:
        return None
    return number, _state(campaign_id, number)


def _state(campaign_id: str, number: int) -> bytes:
    whole_number = number - number % WHOLE_POSITION_EVERY
    rows = Entry.objects.filter(campaign=campaign_id, number__in=(number, whole_number))
    packed = dict(rows.values_list("number", "position"))
    if number == whole_number:
        return unpack(bytes(packed[number]), None)
    return unpack(bytes(packed[number]), bytes(packed[whole_number]))


@lru_cache(maxsize=1024)
def _read_receipt(stored: bytes) -> Receipt:
    return msgspec.json.decode(stored, type=Receipt)


class _ReplayNotes(msgspec.Struct):
    """The part of a `Receipt` that a replay needs. Its lines are left out, since they are slow to word."""

    defaulted: list[str] = []
    serials: Issued = {}


class _Row(NamedTuple):
    move: bytes
    rolls: bytes
    receipt: bytes


@lru_cache(maxsize=256)
def _read_entry(ruleset: Ruleset, number: int, row: _Row) -> JournalEntry:
    """Decodes an entry, which nobody may change. The journal's page lists the latest again at every move."""
    notes = msgspec.json.decode(row.receipt, type=_ReplayNotes)
    move = decode_move(ruleset, row.move)
    return JournalEntry(number, move, _ROLLS.decode(row.rolls), notes.defaulted, notes.serials)


@dataclass
class Journal:
    """One campaign's `History`, up to entry `last`."""

    ruleset: Ruleset
    campaign_id: str
    last: int
    _rows: dict[int, _Row] = field(default_factory=dict)

    @property
    def log(self) -> DatabaseLog:
        return DatabaseLog(self.campaign_id)

    def receipt(self, number: int) -> Receipt:
        return _read_receipt(self._row(number).receipt)

    def entry(self, number: int) -> JournalEntry:
        return _read_entry(self.ruleset, number, self._row(number))

    def position(self, number: int) -> Campaign[Any]:
        return position(self.ruleset, self.campaign_id, number)

    def _row(self, number: int) -> _Row:
        """Reads the entry's neighbours with it, since whoever asks for one nearly always goes on to the next."""
        if number not in self._rows:
            neighbours = (number - _READ_AT_ONCE // 2, number + _READ_AT_ONCE // 2)
            rows = Entry.objects.filter(campaign=self.campaign_id, number__range=neighbours)
            for found, move, rolls, receipt in rows.values_list("number", "move", "rolls", "receipt"):
                self._rows[found] = _Row(move, rolls, receipt)
        return self._rows[number]
