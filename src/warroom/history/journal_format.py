"""How the journal writes moves and positions."""

from functools import lru_cache
from typing import Any

import msgspec
import zstandard
from msgspec import Struct

from warroom.club.corrections import Correction
from warroom.club.moves import Move, action_type
from warroom.engine.log import Line
from warroom.engine.move_context import MoveContext
from warroom.engine.ruleset import Ruleset
from warroom.engine.serials import Issued

# Positions in between are stored as their difference from the last whole one, so any takes two reads and no replay.
WHOLE_POSITION_EVERY = 50
# Below 3, Zstandard misses most of what a large position shares with the whole one.
LEVEL = 3
# The `until` of a record that still stands.
FOREVER = 2**31 - 1
_LARGEST_POSITION = 50_000_000


def unpack(packed: bytes, whole: bytes | None) -> bytes:
    if not 0 < zstandard.frame_content_size(packed) <= _LARGEST_POSITION:
        raise zstandard.ZstdError("a position is not that large")
    return zstandard.ZstdDecompressor(dict_data=dictionary_of(whole) if whole else None).decompress(packed)


@lru_cache(maxsize=6)
def dictionary_of(whole: bytes) -> zstandard.ZstdCompressionDict:
    dictionary = zstandard.ZstdCompressionDict(unpack(whole, None), dict_type=zstandard.DICT_TYPE_RAWCONTENT)
    dictionary.precompute_compress(level=LEVEL)
    return dictionary


class Receipt(Struct, frozen=True, omit_defaults=True):
    """What the actor is told, and told again on a retry."""

    lines: list[Line]
    player: str = ""
    # For replays, and never shown: the tasks that were passed over, and the numbers given to new things.
    defaulted: list[str] = []
    serials: Issued = {}

    @classmethod
    def of(cls, context: MoveContext[Any], stream: str) -> "Receipt":
        return cls(context.lines_in(stream), context.player_id, context.defaulted, context.serials.issued)


class _StoredMove(Struct):
    seat: str
    task: str | None
    action: dict[str, Any]
    at: int
    by: str = ""


def decode_move(ruleset: Ruleset, stored: bytes) -> Move:
    move = msgspec.json.decode(stored, type=_StoredMove)
    return Move(
        move.seat,
        move.task,
        msgspec.convert(move.action, action_type(ruleset, move.action.get("type"))),
        move.at,
        move.by,
    )


def chapter_begun(move: Move, before: int, after: int) -> int | None:
    """A correction begins none, so that the chronicle shows each as it first stood."""
    return after if after != before and not isinstance(move.action, Correction) else None
