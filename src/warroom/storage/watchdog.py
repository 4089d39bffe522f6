"""Stops rules that never return. They hold a thread and perhaps a lock, which with SQLite is every campaign's."""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

TICK_SECONDS = 1
_due: dict[int, float] = {}
_lock = threading.Lock()


class Runaway(Exception):
    pass


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """Within another, this one's time counts until it is left."""
    outer = _due.get(thread := threading.get_ident(), inf)
    _due[thread] = time.monotonic() + seconds
    try:
        yield
    finally:
        # One that is on its way lands as the lock is let go. Taking it back would hang profilers on Python 3.11.
        with _lock:
            _due[thread] = outer


def stop_runaways(now: int) -> None:
    with _lock:
        for thread, due in list(_due.items()):
            if due < time.monotonic():
                _due[thread] = inf
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Runaway))
