"""A cache of decoded campaign states, so that one decoding serves every seat that looks at a position.

The key is the stored state itself, so no entry can be out of date. Never change a cached campaign.
"""

import threading
from typing import Any

from warroom.engine import saves
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign

# This counts stored bytes. Decoded, the states take about five times as much.
_MOST_BYTES = 16_000_000
_campaigns: dict[bytes, Campaign[Any]] = {}
_cached_bytes = 0
_lock = threading.Lock()


def read(ruleset: Ruleset, state: bytes) -> Campaign[Any]:
    campaign = _campaigns.get(state)
    if campaign is None:
        campaign = saves.load(ruleset, state)
        keep(state, campaign)
    return campaign


def keep(state: bytes, campaign: Campaign[Any]) -> None:
    """Caches a state, and drops the oldest ones if there is no room."""
    global _cached_bytes
    with _lock:
        if state not in _campaigns:
            _cached_bytes += len(state)
        _campaigns[state] = campaign
        while _cached_bytes > _MOST_BYTES:
            oldest = next(iter(_campaigns))
            del _campaigns[oldest]
            _cached_bytes -= len(oldest)
