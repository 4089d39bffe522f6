"""Opening an installation: its data folder, and its database brought up to date."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.db import Error, connection

from warroom.engine.refusal import Refusal
from warroom.server import database, sqlite_file
from warroom.storage import disk

# This marker file stops a command that is run without DATABASE_URL from quietly using an old SQLite file.
_ON_POSTGRESQL = "on-postgresql"


def exists_in(data: Path) -> bool:
    if os.environ.get("DATABASE_URL") or _has_backups(data):
        return True
    return (data / database.FILE).exists() or (data / _ON_POSTGRESQL).exists()


def how_to_go_back(data: Path) -> str:
    backups = data / "backups"
    return f"To go back to a backup, stop Warroom and copy a daily one from {backups} over {data / database.FILE}."


def open_installation(data: Path, *, url: str = "", is_on_lan: bool = False, is_to_restore: bool = False) -> None:
    """Sets Django up on `data`, through the environment so that the server's workers get the same."""
    os.environ.update(
        DJANGO_SETTINGS_MODULE="warroom.server.settings",
        WARROOM_DATA=str(data.resolve()),
        WARROOM_URL=url,
        WARROOM_ON_LAN="1" if is_on_lan else "",
    )
    django.setup()
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        if connection.vendor == "sqlite":
            _prepare_sqlite(data, is_to_restore)
        _migrate()
        if connection.vendor != "sqlite":
            (data / _ON_POSTGRESQL).touch(mode=0o600)
    except OSError as error:
        raise Refusal(f"Cannot keep data in {data}: {error.strerror}.") from error
    except Error as error:
        where = f"keep data in {data}" if connection.vendor == "sqlite" else "use the database in DATABASE_URL"
        advice = f" {how_to_go_back(data)}" if sqlite_file.is_damage(error.__cause__) else ""
        raise Refusal(f"Cannot {where}: {str(error).splitlines()[0]}.{advice}") from error
    finally:
        # A connection must not cross into a forked worker.
        connection.close()


@contextmanager
def opened_to_restore(data: Path) -> Iterator[None]:
    """Opens an installation even if its database is lost. If restoring then fails, no empty one takes its place."""
    file = data / database.FILE
    has_database = file.exists() and not sqlite_file.is_cut_short(file)
    open_installation(data, is_to_restore=True)
    try:
        yield
    except BaseException:
        if not has_database:
            connection.close()
            file.unlink(missing_ok=True)
        raise


def _prepare_sqlite(data: Path, is_to_restore: bool) -> None:
    from warroom.server import backups

    file = data / database.FILE
    if (marker := data / _ON_POSTGRESQL).exists():
        raise Refusal(f"This Warroom runs on PostgreSQL: set DATABASE_URL or, to use SQLite, delete {marker}.")
    if not is_to_restore:
        _refuse_a_lost_database(data)
    elif sqlite_file.is_cut_short(file):
        file.unlink()
    if sqlite_file.is_a_backup(file):
        # The write-ahead log belongs to the database that was replaced. SQLite would apply it, and spoil the backup.
        sqlite_file.discard_log(file)
        backups.after_going_back()
    disk.make_room_to_open(data)
    disk.fill_reserve(data)
    # The database holds every secret, and SQLite gives its side files the same mode.
    os.close(os.open(file, os.O_CREAT | os.O_RDWR, 0o600))


def _refuse_a_lost_database(data: Path) -> None:
    """Refuses a missing or empty database. Starting afresh would hide the loss, and in time delete the backups."""
    file = data / database.FILE
    if _has_backups(data):
        advice = f"{how_to_go_back(data)} To start afresh, give another --data folder."
        if not file.exists():
            raise Refusal(f"{file} is missing, though there are backups of it. {advice}")
    else:
        advice = "Copy a backup over it or, to start afresh, delete it."
    if sqlite_file.is_cut_short(file):
        raise Refusal(f"{file} is empty: what it held has been lost. {advice}")


def _has_backups(data: Path) -> bool:
    return any(data.glob("backups/*.sqlite3"))


def _migrate() -> None:
    from warroom.server import backups

    with database.migrating_alone():
        schema = database.Schema.of(connection, "The database")
        if schema.is_behind:
            if schema.applied:
                backups.before_migrating()
            schema.migrate()
