"""Stops rules that never return. They hold a lock, and with SQLite it is every campaign's."""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

TICK_SECONDS = 1
_due: dict[int, float] = {}
_lock = threading.Lock()


class Runaway(Exception):
    pass


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    thread = threading.get_ident()
    _due[thread] = time.monotonic() + seconds
    try:
        yield
    finally:
        with _lock:
            del _due[thread]
            _raise_in(thread, None)


def stop_runaways(now: int) -> None:
    with _lock:
        for thread, due in list(_due.items()):
            if due < time.monotonic():
                _raise_in(thread, ctypes.py_object(Runaway))


def _raise_in(thread: int, fault: object) -> None:
    """None takes back one that has not been raised yet."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), fault)
