"""Holds a request's body until all of it has come, and an answer until all of it has gone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

from warroom.web.errors import Unavailable

# Anything larger goes to a temporary file.
MOST_IN_MEMORY = 256_000
# For each campaign, so that slow or silent phones cannot fill the disk.
MOST_ON_DISK = 200_000_000


@dataclass(eq=False)
class Spool:
    campaign: str
    file: IO[bytes] = field(default_factory=partial(SpooledTemporaryFile, MOST_IN_MEMORY))
    size: int = 0

    @property
    def is_on_disk(self) -> bool:
        return self.size > MOST_IN_MEMORY

    def write(self, data: bytes) -> None:
        self.file.write(data)
        self.size += len(data)


class Spools:
    """Every spool that is in use. Only the event loop may call this."""

    def __init__(self) -> None:
        self._in_use: set[Spool] = set()

    @contextmanager
    def holding(self, *spools: Spool) -> Iterator[None]:
        """Counts those spools as in use, and closes them afterwards."""
        self._in_use.update(spools)
        try:
            yield
        finally:
            self._in_use.difference_update(spools)
            for spool in spools:
                spool.file.close()

    def check_room_for(self, spool: Spool) -> None:
        """Refuses if its campaign's other spools have used up the campaign's share of the disk."""
        others = [each for each in self._in_use if each.campaign == spool.campaign and each is not spool]
        if sum(each.size for each in others if each.is_on_disk) > MOST_ON_DISK:
            raise Unavailable("Too many files are on their way just now. Nothing is lost; try again in a minute.")
