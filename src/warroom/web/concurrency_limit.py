"""Shares out a node's threads, so that no campaign and no kind of request can hold up the rest.

A request waits for its turn in the event loop, where waiting takes no thread.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TypeVar
from urllib.parse import parse_qs
from weakref import WeakValueDictionary

from django.http import HttpRequest

from warroom.web.errors import Unavailable

T = TypeVar("T")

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
        self._free_threads = asyncio.Semaphore(threads)
        # A campaign is here only while it has a request that is running or waiting.
        self._free_shares = WeakValueDictionary[str, asyncio.Semaphore]()

    @asynccontextmanager
    async def turn_of(self, campaign: str) -> AsyncIterator[None]:
        """Waits until a thread is free for this campaign, or refuses if that takes too long."""
        free_share = self._free_shares.setdefault(campaign, asyncio.Semaphore(self.share))
        async with AsyncExitStack() as turn:
            try:
                async with asyncio.timeout(self.patience_seconds):
                    await turn.enter_async_context(free_share)
                    await turn.enter_async_context(self._free_threads)
            except TimeoutError:
                raise Unavailable("Warroom is busy just now. Nothing is lost, and it is safe to try again.") from None
            yield

    async def run(self, job: Callable[[], T]) -> T:
        """Runs the job on one of the lane's threads. Call it during a turn."""
        thread = None
        try:
            async with self._head_start:
                thread = self._idle_threads.pop()
                running = asyncio.get_running_loop().run_in_executor(thread, job)
                await asyncio.wait([running], timeout=_HEAD_START_SECONDS)
            return await running
        finally:
            if thread:
                self._idle_threads.append(thread)


class Lanes:
    def __init__(self) -> None:
        # Pages take no lock, so with threads of their own they never wait for one.
        self.pages = Lane(threads=8, share=3, patience_seconds=20)
        # A campaign's second change would only hold a thread while it waited for the first one's lock.
        self.changes = Lane(threads=4, share=1, patience_seconds=20)
        # Each of these may take a few hundred megabytes.
        self.files = Lane(threads=2, share=1, patience_seconds=120)

    def lane_for(self, request: HttpRequest) -> Lane:
        if _MAKES_A_FILE.search(request.path):
            return self.files
        if request.method in ("GET", "HEAD"):
            return self.pages
        if _TAKES_A_FILE.search(request.path):
            return self.files
        if _is_preview(request):
            return self.pages
        if request.content_type == "multipart/form-data":
            return self.files
        return self.changes


def _is_preview(request: HttpRequest) -> bool:
    # `request.GET` raises on too many fields, which only the site can turn into a refusal.
    return request.path.endswith("/do") and "preview" in parse_qs(request.META["QUERY_STRING"], keep_blank_values=True)
