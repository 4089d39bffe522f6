"""The states last read or written, decoded. One decoding serves every seat that looks at a position.

They are found by their own bytes, so none can be out of date. Nobody may change one: the writer loads its own.
"""

import threading
from typing import Any

from warroom.engine import saves
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign

# Of stored states. Decoded, they take about five times as much.
_MOST_BYTES = 16_000_000
_campaigns: dict[bytes, Campaign[Any]] = {}
_bytes = 0
_lock = threading.Lock()


def read(ruleset: Ruleset, state: bytes) -> Campaign[Any]:
    return _campaigns.get(state) or keep(state, saves.load(ruleset, state))


def keep(state: bytes, campaign: Campaign[Any]) -> Campaign[Any]:
    global _bytes
    with _lock:
        _bytes += 0 if state in _campaigns else len(state)
        _campaigns[state] = campaign
        while _bytes > _MOST_BYTES:
            del _campaigns[oldest := next(iter(_campaigns))]
            _bytes -= len(oldest)
    return campaign
