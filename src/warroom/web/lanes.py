"""A campaign may have only a few of a node's threads, so one that is slow or stuck leaves the rest for the others."""

import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from warroom.web.errors import Unavailable

WIDTH = 3
PATIENCE_SECONDS = 3
_LANE = re.compile(r"/(?:c/|api/campaigns/|watch/|join/|seat/)?([^/]*)")
# By lane, when each request in it came in.
_inside: dict[str, list[float]] = {}
_moved = threading.Condition()


@contextmanager
def lane_for(path: str) -> Iterator[None]:
    """Waits while the lane is full but moving."""
    key = found[1] if (found := _LANE.match(path)) else ""
    with _moved:
        while len(inside := _inside.setdefault(key, [])) >= WIDTH:
            if (patience := inside[-1] + PATIENCE_SECONDS - time.monotonic()) <= 0:
                raise Unavailable("This campaign is busy just now. Nothing is lost, and it is safe to try again.")
            _moved.wait(patience)
        inside.append(entered := time.monotonic())
    try:
        yield
    finally:
        with _moved:
            inside.remove(entered)
            if not inside:
                del _inside[key]
            _moved.notify_all()
