"""Writes files that hold secrets, so that only their owner can read them and none is ever left half written."""

import errno
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from warroom.engine.refusal import Refusal
from warroom.server import database

PREFIX = "unfinished-"


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """Gives an empty private file in the folder, which is deleted afterwards."""
    if not folder.is_dir():
        raise Refusal(f"There is no folder {folder}.")
    with tempfile.TemporaryDirectory(prefix=PREFIX, dir=folder) as scratch:
        draft = Path(scratch) / "draft"
        draft.touch(mode=0o600)
        yield draft


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Gives a draft to fill, which then takes the file's place."""
    if file.exists() and (file.resolve().name.startswith(database.FILE) or not file.is_file()):
        raise Refusal(f"{file} is a live database, or no ordinary file. Give another name.")
    try:
        with draft_in(file.parent) as draft:
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(file)
        _sync_folder(file.parent)
    except OSError as error:
        raise Refusal(f"Cannot write {file}: {error.strerror}.") from error


def _sync_folder(folder: Path) -> None:
    """Writes a file's new name to the disk, so that a power cut cannot lose it once older backups are gone."""
    # Windows cannot open a folder to sync it.
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            # Some network drives cannot sync a folder.
            if error.errno != errno.EINVAL:
                raise
        finally:
            os.close(descriptor)
