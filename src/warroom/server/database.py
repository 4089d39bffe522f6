"""Which database an installation uses, and how to reach one that is a file."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from warroom.engine.refusal import Refusal
from warroom.engine.saves import TooNew

FILE = "warroom.sqlite3"
# One for each thread of the lanes and of the background jobs.
MOST_CONNECTIONS = 24
_SQLITE = "django.db.backends.sqlite3"


def settings_for(data: Path, url: str) -> dict[str, Any]:
    """Gives Django's settings for the PostgreSQL database at `url` or, with none, for SQLite in the data folder."""
    return _postgresql_settings(url) if url else _sqlite_settings(data)


def _sqlite_settings(data: Path) -> dict[str, Any]:
    # Only macOS heeds fullfsync, and needs it for a write to reach the disk.
    durable = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"
    options = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": durable}
    return {"ENGINE": _SQLITE, "NAME": data / FILE, "CONN_MAX_AGE": None, "OPTIONS": options}


def _postgresql_settings(url: str) -> dict[str, Any]:
    import dj_database_url

    try:
        found = dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
    except ValueError:
        found = {}
    if found.get("ENGINE") != "django.db.backends.postgresql" or not found.get("NAME"):
        raise Refusal(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/DATABASE, with odd characters %-encoded."
        )
    # PgBouncer refuses settings that are sent on connecting, so `sql.locked` sets the time limits.
    options = {"connect_timeout": 5, "server_side_binding": True, "prepare_threshold": 2} | found.get("OPTIONS", {})
    if options["prepare_threshold"] == "off":
        options["prepare_threshold"] = None
    # A server-side cursor outlives its transaction, after which PgBouncer may hand the connection to someone else.
    return {**found, "DISABLE_SERVER_SIDE_CURSORS": True, "OPTIONS": options}


def pooled(settings: dict[str, Any]) -> dict[str, Any]:
    """Gives the same settings, with Django's pool if they are PostgreSQL's."""
    if settings["ENGINE"] == _SQLITE:
        return settings
    # Without a short reconnect_timeout, tries after an outage would come minutes apart.
    pool = {"min_size": 1, "max_size": MOST_CONNECTIONS, "timeout": 5, "reconnect_timeout": 2}
    # A health check would double the cost of a poll. The background jobs take every connection in turn within
    # seconds, and so clear out those that have died.
    return settings | {"CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": False, "OPTIONS": settings["OPTIONS"] | {"pool": pool}}


@contextmanager
def migrating_alone() -> Iterator[None]:
    """Waits until no other node is changing PostgreSQL's tables, and keeps the others waiting meanwhile."""
    if connections["default"].vendor != "postgresql":
        yield
        return
    # A lock that belongs to a session would outlive us behind PgBouncer, so this one has a transaction of its own.
    with closing(connections.create_connection("default")) as holder:
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended('migrating', 0))")
        yield


@contextmanager
def opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """Opens an SQLite file as a second Django database, for this thread only."""
    database = ConnectionHandler({"default": {}, "file": {"ENGINE": _SQLITE, "NAME": file}})["file"]
    connections["file"] = database
    try:
        yield database
    finally:
        database.close()
        del connections["file"]


@dataclass
class Schema:
    """Which of this version's migrations a database has had."""

    _executor: MigrationExecutor
    applied: list[tuple[str, str]]

    @classmethod
    def of(cls, database: BaseDatabaseWrapper, called: str) -> "Schema":
        """Reads a database's migrations. One from a newer Warroom is refused, under the name that it is `called`."""
        executor = MigrationExecutor(database)
        applied = sorted(executor.loader.applied_migrations)
        if any(migration not in executor.loader.graph.nodes for migration in applied):
            raise TooNew(f"{called} is from a newer Warroom. Upgrade to open it; it has not been touched.")
        return cls(executor, applied)

    @property
    def is_behind(self) -> bool:
        return len(self.applied) < len(self._executor.loader.graph.nodes)

    def migrate(self, to: list[tuple[str, str]] | None = None) -> None:
        self._executor.migrate(to or self._executor.loader.graph.leaf_nodes())
