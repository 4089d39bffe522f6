"""Opening an installation: its data folder, and its database brought up to date."""

import os
from pathlib import Path

import django
from django.db import Error, connection

from warroom.engine.refusal import Refusal
from warroom.server import database

# So that a command run without DATABASE_URL does not quietly use the file that was left behind.
_ON_POSTGRESQL = "on-postgresql"


def is_at(data: Path) -> bool:
    return bool(os.environ.get("DATABASE_URL")) or any(
        (data / name).exists() for name in (database.FILE, _ON_POSTGRESQL)
    )


def open_installation(data: Path, *, url: str = "", is_on_lan: bool = False) -> None:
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
            if (marker := data / _ON_POSTGRESQL).exists():
                raise Refusal(f"This Warroom runs on PostgreSQL: set DATABASE_URL or, to use SQLite, delete {marker}.")
            # The database holds every secret, and SQLite gives its side files the same mode.
            os.close(os.open(data / database.FILE, os.O_CREAT | os.O_RDWR, 0o600))
        _migrate()
        if connection.vendor != "sqlite":
            (data / _ON_POSTGRESQL).touch(mode=0o600)
    except OSError as error:
        raise Refusal(f"Cannot keep data in {data}: {error.strerror}.") from error
    except Error as error:
        where = f"keep data in {data}" if connection.vendor == "sqlite" else "use the database in DATABASE_URL"
        raise Refusal(f"Cannot {where}: {str(error).splitlines()[0]}.") from error
    finally:
        # A connection must not cross into a forked worker. Closing it also lets other nodes migrate.
        connection.close()


def _migrate() -> None:
    from warroom.campaigns import sql
    from warroom.server import backups

    if connection.vendor == "postgresql":
        sql.fetch("SELECT pg_advisory_lock(hashtextextended('migrating', 0))")
    if (schema := database.Schema(connection, "The database")).is_behind:
        if schema.applied:
            backups.before_migrating()
        schema.migrate()
