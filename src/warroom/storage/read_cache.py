"""The few lines and records that pages ask for again and again.

Each is kept under the entry of the journal as of which it was read, so none can be out of date. Nobody may change one.
"""

from functools import lru_cache

import msgspec

from warroom.club.contests import CONTEST_ENTRY
from warroom.engine.contests import ContestEntry
from warroom.engine.records import EVERYONE, SCORES
from warroom.history.journal_format import FOREVER
from warroom.history.player_changes import CHANGES, PlayerChanges
from warroom.history.stored_log import StoredLine
from warroom.storage import log, records

_MOST_CORRECTIONS_SHOWN = 3


@lru_cache(maxsize=128)
def log_window(campaign_id: str, as_of: int, stream: str | None, after: int, until: int) -> list[log.NumberedLine]:
    return log.window(campaign_id, as_of, stream, after, until)


@lru_cache(maxsize=64)
def last_lines(campaign_id: str, as_of: int, streams: tuple[str, ...], until_entry: int, most: int) -> list[StoredLine]:
    return log.standing(campaign_id, streams, until_entry, most)


@lru_cache(maxsize=64)
def scores(campaign_id: str, as_of: int, turn: int) -> tuple[tuple[int, bytes], ...]:
    """Gives each turn up to that one, oldest first, with the JSON of its public scores."""
    found = records.read(campaign_id, SCORES, EVERYONE, as_of=as_of, until=turn, most=turn + 1, with_secrets=False)
    return found[::-1]


@lru_cache(maxsize=128)
def player_changes(campaign_id: str, as_of: int, player: str) -> dict[int, PlayerChanges]:
    """Gives what the last few amendments and rewinds changed for that player, newest first."""
    found = records.read(
        campaign_id, CHANGES, player, as_of=as_of, until=FOREVER, most=_MOST_CORRECTIONS_SHOWN, with_secrets=True
    )
    return {number: msgspec.json.decode(data, type=PlayerChanges) for number, data in found}


@lru_cache(maxsize=32)
def contest_entries(campaign_id: str, as_of: int, contest: str) -> dict[int, ContestEntry]:
    """Gives those that are up, newest first."""
    found = records.read(
        campaign_id, CONTEST_ENTRY, contest, as_of=as_of, until=FOREVER, most=FOREVER, with_secrets=False
    )
    return records.still_up(found, ContestEntry)
