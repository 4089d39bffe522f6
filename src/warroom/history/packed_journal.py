"""A whole journal in memory, packed as storage packs it. A campaign file holds one."""

from dataclasses import dataclass, field
from typing import Any

import msgspec
import zstandard
from msgspec import Raw, Struct

from warroom.engine import saves
from warroom.engine.dice import Roll
from warroom.engine.log import Mark
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign
from warroom.history.journal_format import WHOLE_POSITION_EVERY, Receipt, decode_move, unpack
from warroom.history.stored_log import MemoryLog, StoredNumber
from warroom.history.timeline import JournalEntry


class Tampered(Refusal):
    """A campaign file is not as Warroom wrote it."""


class PackedEntry(Struct, omit_defaults=True):
    move: Raw
    rolls: list[Roll]
    receipt: Receipt
    position: bytes
    # The chapter that it began, if it began one.
    chapter: StoredNumber | None = None
    marks: list[Mark] = []

    @classmethod
    def decode(
        cls, move: bytes, rolls: bytes, receipt: bytes, position: bytes, chapter: int | None, marks: bytes | None = None
    ) -> "PackedEntry":
        """Makes one from the columns of its row in the database."""
        return cls(
            Raw(move),
            msgspec.json.decode(rolls, type=list[Roll]),
            msgspec.json.decode(receipt, type=Receipt),
            bytes(position),
            chapter,
            msgspec.json.decode(marks or b"[]", type=list[Mark]),
        )


@dataclass
class PackedJournal:
    """A `History` of the entries up to `last`. Whoever reads through it moves `last` on, and fills the log."""

    ruleset: Ruleset
    entries: list[PackedEntry]
    last: int = 0
    log: MemoryLog = field(default_factory=MemoryLog)

    def entry(self, number: int) -> JournalEntry:
        packed = self.entries[number]
        try:
            move = decode_move(self.ruleset, bytes(packed.move))
        except (Refusal, msgspec.DecodeError):
            raise Tampered(f"Step {number:,} has been changed: it is not a move of {self.ruleset.title}.") from None
        return JournalEntry(number, move, packed.rolls, packed.receipt.defaulted, packed.receipt.serials)

    def position(self, number: int) -> Campaign[Any]:
        try:
            return saves.load(self.ruleset, self._state(number))
        except (zstandard.ZstdError, msgspec.DecodeError, KeyError, TypeError, AttributeError, ValueError):
            raise Tampered(f"Step {number:,} has been changed: its position cannot be read.") from None

    def is_old(self, number: int) -> bool:
        """Whether the entry was stored in an earlier format than today's."""
        return not saves.is_current(self.ruleset, self._state(number))

    def _state(self, number: int) -> bytes:
        since_whole = number % WHOLE_POSITION_EVERY
        whole = self.entries[number - since_whole].position if since_whole else None
        return unpack(self.entries[number].position, whole)
