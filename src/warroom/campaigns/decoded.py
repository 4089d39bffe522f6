"""The states last read or written, decoded. One decoding serves every seat that looks at a position.

They are found by their own bytes, so none can be out of date. Nobody may change one: the writer loads its own.
"""

import threading
from typing import Any

from warroom.engine import saves
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign

_MOST = 8
_campaigns: dict[bytes, Campaign[Any]] = {}
_lock = threading.Lock()


def read(ruleset: Ruleset, state: bytes) -> Campaign[Any]:
    return _campaigns.get(state) or keep(state, saves.load(ruleset, state))


def keep(state: bytes, campaign: Campaign[Any]) -> Campaign[Any]:
    with _lock:
        _campaigns[state] = campaign
        if len(_campaigns) > _MOST:
            del _campaigns[next(iter(_campaigns))]
    return campaign
