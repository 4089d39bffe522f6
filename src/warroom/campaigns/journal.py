"""The append-only journal: every move, its rolls, and the position that it left."""

from collections.abc import Iterator
from typing import Any

import msgspec
import zstandard

from warroom.campaigns import sql
from warroom.campaigns.models import Entry
from warroom.campaigns.packing import WHOLE_POSITION_EVERY, Receipt, decode_move, dictionary_of, unpack
from warroom.engine import saves
from warroom.engine.play import Move
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign


def append(
    campaign_id: str, number: int, hashes: tuple[str, str], parts: tuple[object, object, Receipt], state: bytes
) -> None:
    """`hashes` are of the request's key and content; `parts` are the move, its rolls and its receipt."""
    position = zstandard.ZstdCompressor(level=1, dict_data=_reference(campaign_id, number)).compress(state)
    sql.write(
        "INSERT INTO campaigns_entry (campaign_id, number, key_hash, request_hash, move, rolls, receipt, position)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s, %s)",
        (campaign_id, number, *hashes, *map(msgspec.json.encode, parts), position),
    )


def position(ruleset: Ruleset, campaign_id: str, number: int) -> Campaign[Any]:
    since_whole = number % WHOLE_POSITION_EVERY
    whole = _packed(campaign_id, number - since_whole) if since_whole else None
    return saves.load(ruleset, unpack(_packed(campaign_id, number), whole))


def moves(ruleset: Ruleset, campaign_id: str) -> Iterator[Move]:
    entries = Entry.objects.filter(campaign=campaign_id, number__gt=0).order_by("number")
    return (decode_move(ruleset, stored) for stored in entries.values_list("move", flat=True))


def _packed(campaign_id: str, number: int) -> bytes:
    [(packed,)] = sql.fetch(
        "SELECT position FROM campaigns_entry WHERE campaign_id = %s AND number = %s", campaign_id, number
    )
    return bytes(packed)


def _reference(campaign_id: str, number: int) -> zstandard.ZstdCompressionDict | None:
    since_whole = number % WHOLE_POSITION_EVERY
    return dictionary_of(_packed(campaign_id, number - since_whole)) if since_whole else None
