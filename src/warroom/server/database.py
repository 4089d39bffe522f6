"""Which database an installation uses, and how to reach one that is a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from warroom.engine.refusal import Refusal
from warroom.engine.saves import TooNew

FILE = "warroom.sqlite3"
_SQLITE = "django.db.backends.sqlite3"


def settings_for(data: Path, url: str) -> dict[str, Any]:
    if not url:
        # Only macOS heeds fullfsync, and needs it to reach the disk.
        durable = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"
        options = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": durable}
        return {"ENGINE": _SQLITE, "NAME": data / FILE, "CONN_MAX_AGE": None, "OPTIONS": options}
    import dj_database_url

    try:
        found = dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
    except ValueError:
        found = {}
    if found.get("ENGINE") != "django.db.backends.postgresql" or not found.get("NAME"):
        raise Refusal(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/DATABASE, with odd characters %-encoded."
        )
    # A node that dies holding a campaign must not keep it for long.
    limits = {"connect_timeout": 5, "options": "-c lock_timeout=20s -c idle_in_transaction_session_timeout=120s"}
    prepared = {"server_side_binding": True, "prepare_threshold": 2}
    return {**found, "OPTIONS": limits | prepared | found.get("OPTIONS", {})}


@contextmanager
def opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """A second database, for this thread."""
    database = ConnectionHandler({"default": {}, "file": {"ENGINE": _SQLITE, "NAME": file}})["file"]
    connections["file"] = database
    try:
        yield database
    finally:
        database.close()
        del connections["file"]


class Schema:
    """How a database's tables stand against this version's."""

    def __init__(self, database: BaseDatabaseWrapper, called: str) -> None:
        self._executor = MigrationExecutor(database)
        self.applied = sorted(self._executor.loader.applied_migrations)
        if not set(self.applied) <= set(self._executor.loader.graph.nodes):
            raise TooNew(f"{called} is from a newer Warroom. Upgrade to open it; it has not been touched.")

    @property
    def is_behind(self) -> bool:
        return len(self.applied) < len(self._executor.loader.graph.nodes)

    def migrate(self, to: list[tuple[str, str]] | None = None) -> None:
        self._executor.migrate(to or self._executor.loader.graph.leaf_nodes())
