"""The append-only journal: every move, its rolls, and the position that it left."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import msgspec
import zstandard

from warroom.engine import saves
from warroom.engine.dice import Roll
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign
from warroom.history.journal_format import LEVEL, WHOLE_POSITION_EVERY, Receipt, decode_move, dictionary_of, unpack
from warroom.history.timeline import JournalEntry
from warroom.storage import sql

_READ_AT_ONCE = 25
_RECEIPT, _ROLLS = msgspec.json.Decoder(Receipt), msgspec.json.Decoder(list[Roll])


def append(
    campaign_id: str,
    number: int,
    hashes: tuple[str, str],
    parts: tuple[object, object, Receipt],
    state: bytes,
    chapter: int | None = None,
) -> None:
    """`hashes` are of the request's key and content; `parts` are the move, its rolls and its receipt."""
    position = zstandard.ZstdCompressor(level=LEVEL, dict_data=_reference(campaign_id, number)).compress(state)
    sql.write(
        "INSERT INTO campaigns_entry"
        " (campaign_id, number, key_hash, request_hash, move, rolls, receipt, position, chapter)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)",
        (campaign_id, number, *hashes, *map(msgspec.json.encode, parts), position, chapter),
    )


def position(ruleset: Ruleset, campaign_id: str, number: int) -> Campaign[Any]:
    return saves.load(ruleset, _state(campaign_id, number))


def chapter(campaign_id: str, number: int) -> tuple[int, bytes] | None:
    """The entry that last began it, or else the nearest before it, and the state that it left."""
    found = sql.fetch(
        "SELECT number FROM campaigns_entry WHERE campaign_id = %s AND chapter >= 0 AND chapter <= %s"
        " ORDER BY chapter DESC, number DESC LIMIT 1",
        *(campaign_id, number),
    )
    return (found[0][0], _kept_state(campaign_id, found[0][0])) if found else None


@dataclass
class Journal:
    """One campaign's, up to entry `last`. Corrections read it backwards."""

    ruleset: Ruleset
    campaign_id: str
    last: int
    _rows: dict[int, tuple[bytes, bytes, Receipt]] = field(default_factory=dict)

    def _row(self, number: int) -> tuple[bytes, bytes, Receipt]:
        if number not in self._rows:
            query = "SELECT number, move, rolls, receipt FROM campaigns_entry WHERE campaign_id = %s"
            rows = sql.fetch(
                f"{query} AND number > %s AND number <= %s", self.campaign_id, number - _READ_AT_ONCE, number
            )
            self._rows |= {n: (move, rolls, _RECEIPT.decode(receipt)) for n, move, rolls, receipt in rows}
        return self._rows[number]

    def receipt(self, number: int) -> Receipt:
        return self._row(number)[2]

    def entry(self, number: int) -> JournalEntry:
        move, rolls, receipt = self._row(number)
        return JournalEntry(
            number, decode_move(self.ruleset, move), _ROLLS.decode(rolls), receipt.defaulted, receipt.serials
        )

    def position(self, number: int) -> Campaign[Any]:
        return position(self.ruleset, self.campaign_id, number)


def _state(campaign_id: str, number: int) -> bytes:
    query = "SELECT position FROM campaigns_entry WHERE campaign_id = %s AND number IN (%s, %s) ORDER BY number DESC"
    (packed,), *whole = sql.fetch(query, campaign_id, number, number - number % WHOLE_POSITION_EVERY)
    return unpack(bytes(packed), bytes(whole[0][0]) if whole else None)


_kept_state = lru_cache(maxsize=8)(_state)


def _reference(campaign_id: str, number: int) -> zstandard.ZstdCompressionDict | None:
    if not (since_whole := number % WHOLE_POSITION_EVERY):
        return None
    query = "SELECT position FROM campaigns_entry WHERE campaign_id = %s AND number = %s"
    return dictionary_of(bytes(sql.fetch(query, campaign_id, number - since_whole)[0][0]))
