"""Room on the disk that holds the data folder, and the little that is held back for when it fills."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

# SQLite needs room even to open a database, or to delete from one.
_RESERVE_FILE = "reserve"
RESERVE_BYTES = 8_000_000
_BYTES_TO_OPEN = 200_000


def free_bytes(data: Path) -> int:
    return shutil.disk_usage(data).free


def fill_reserve(data: Path) -> None:
    """Fills the reserve file, as far as that leaves the same amount free."""
    reserve = data / _RESERVE_FILE
    missing = min(RESERVE_BYTES - _size_of(reserve), free_bytes(data) - RESERVE_BYTES)
    if missing > 0:
        reserve.touch(mode=0o600)
        with reserve.open("ab") as file:
            # Zeros would take no room on a disk that compresses.
            file.write(os.urandom(missing))


def make_room_to_open(data: Path) -> None:
    """On a full disk, gives up just enough of the reserve for the database to be opened."""
    reserve = data / _RESERVE_FILE
    if free_bytes(data) < _BYTES_TO_OPEN:
        with suppress(FileNotFoundError):
            os.truncate(reserve, max(0, _size_of(reserve) - _BYTES_TO_OPEN))


def spend_reserve(data: Path) -> None:
    """Gives all of the reserve back to the disk."""
    (data / _RESERVE_FILE).unlink(missing_ok=True)


def _size_of(file: Path) -> int:
    return file.stat().st_size if file.exists() else 0
