"""Shares out a node's threads, so that no campaign and no kind of request can hold up the rest.

A request waits for its turn in the event loop, where waiting takes no thread.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar
from urllib.parse import parse_qs
from weakref import WeakValueDictionary

from warroom.web.errors import Unavailable

T = TypeVar("T")

READING_METHODS = ("GET", "HEAD")
# Python runs one thread at a time, and changing between them is dear. So a job runs alone unless it proves slow.
_HEAD_START_SECONDS = 0.02
_MAKES_A_FILE = re.compile(r"/(keepsake|export|verify|sheets/[^/]+)$")
_TAKES_A_FILE = re.compile(r"/(pictures|read|read-map|import)$")


class Lane:
    """Some threads, of which one campaign may have only its share."""

    def __init__(self, *, threads: int, share: int, patience_seconds: float) -> None:
        self.share = share
        self.patience_seconds = patience_seconds
        # A stack, so that the thread whose caches are warm is used again.
        self._idle_threads = [ThreadPoolExecutor(1) for _ in range(threads)]
        self._head_start = asyncio.Lock()
        self._thread_ahead: ThreadPoolExecutor | None = None
        self._free_threads = asyncio.Semaphore(threads)
        # A campaign is here only while it has a request that is running or waiting.
        self._free_shares = WeakValueDictionary[str, asyncio.Semaphore]()

    @asynccontextmanager
    async def turn_of(self, campaign: str) -> AsyncIterator[None]:
        """Waits until a thread is free for this campaign, or refuses if that takes too long."""
        free_share = self._free_shares.get(campaign)
        if free_share is None:
            free_share = self._free_shares[campaign] = asyncio.Semaphore(self.share)
        deadline = asyncio.get_running_loop().time() + self.patience_seconds
        await _acquire(free_share, deadline)
        try:
            await _acquire(self._free_threads, deadline)
            try:
                yield
            finally:
                self._free_threads.release()
        finally:
            free_share.release()

    async def run(self, job: Callable[[], T]) -> T:
        """Runs the job on one of the lane's threads. Call it during a turn."""
        await self._head_start.acquire()
        thread = self._idle_threads.pop()
        self._thread_ahead = thread
        loop = asyncio.get_running_loop()
        timer = loop.call_later(_HEAD_START_SECONDS, self._end_head_start, thread)
        try:
            return await loop.run_in_executor(thread, job)
        finally:
            timer.cancel()
            self._end_head_start(thread)
            self._idle_threads.append(thread)

    def _end_head_start(self, thread: ThreadPoolExecutor) -> None:
        if self._thread_ahead is thread:
            self._thread_ahead = None
            self._head_start.release()


async def _acquire(semaphore: asyncio.Semaphore, deadline: float) -> None:
    # Few requests have to wait, and the others are spared the cost of a timer.
    if not semaphore.locked():
        await semaphore.acquire()
        return
    try:
        async with asyncio.timeout_at(deadline):
            await semaphore.acquire()
    except TimeoutError:
        raise Unavailable("Warroom is busy just now. Nothing is lost, and it is safe to try again.") from None


class Lanes:
    def __init__(self) -> None:
        # Pages take no lock, so with threads of their own they never wait for one.
        self.pages = Lane(threads=8, share=3, patience_seconds=20)
        # A campaign's second change would only hold a thread while it waited for the first one's lock.
        self.changes = Lane(threads=4, share=1, patience_seconds=20)
        # Each of these may take a few hundred megabytes.
        self.files = Lane(threads=2, share=1, patience_seconds=120)

    def lane_for(self, environ: Mapping[str, str]) -> Lane:
        """Picks the lane for a request, as WSGI describes it."""
        path = environ["PATH_INFO"]
        if _MAKES_A_FILE.search(path):
            return self.files
        if environ["REQUEST_METHOD"] in READING_METHODS:
            return self.pages
        if _TAKES_A_FILE.search(path):
            return self.files
        if path.endswith("/do") and "preview" in parse_qs(environ["QUERY_STRING"], keep_blank_values=True):
            return self.pages
        if environ.get("CONTENT_TYPE", "").strip().lower().startswith("multipart/form-data"):
            return self.files
        return self.changes
