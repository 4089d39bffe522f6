"""The SQLite database as files on a disk: the database itself, and the write-ahead log (WAL) beside it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath
from urllib.parse import quote

# From SQLite's file format.
_HEADER_BYTES = 100
_LOG_FLAG = 18
_KEEPS_A_LOG = 2


def address(file: PurePath, mode: str) -> str:
    """Gives the file's URI. Slashes are escaped too, or SQLite would refuse the server's name in a Windows share."""
    return f"file:{quote(os.fsencode(file), safe='')}?mode={mode}"


def log_of(file: Path) -> Path:
    return file.with_name(f"{file.name}-wal")


def checkpoint(file: Path, patience: float) -> None:
    """Moves what is in the log into the database, and empties the log. Waits `patience` seconds for other users."""
    with closing(sqlite3.connect(address(file, "rw"), uri=True, timeout=patience)) as database:
        database.execute("PRAGMA fullfsync = ON")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def is_cut_short(file: Path) -> bool:
    """Says whether the file has lost even its header. SQLite would take it for new, and delete the log beside it."""
    return file.exists() and file.stat().st_size < _HEADER_BYTES


def is_a_backup(file: Path) -> bool:
    """Says whether a backup has been copied over the database: its header says that it keeps no log.

    Ask only before this process opens the database, since closing a file gives up all its locks.
    """
    if not file.exists():
        return False
    with file.open("rb") as opened:
        header = opened.read(_HEADER_BYTES)
    return header.startswith(b"SQLite format 3\0") and header[_LOG_FLAG] != _KEEPS_A_LOG


def discard_log(file: Path) -> None:
    log_of(file).unlink(missing_ok=True)
    file.with_name(f"{file.name}-shm").unlink(missing_ok=True)


def is_damage(error: BaseException | None) -> bool:
    """Says whether an error from SQLite means that the file's pages are damaged."""
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_sound(file: Path) -> bool:
    """Reads every page of the database, and says whether all are whole."""
    try:
        with closing(sqlite3.connect(address(file, "ro"), uri=True)) as database:
            return database.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise
