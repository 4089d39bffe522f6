"""Locks, and plain SQL for the poll and the writer, where building an ORM query costs more than running it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction

# The limits last for this transaction. A node that dies holding a campaign must not keep it for long.
_LOCK = (
    "SELECT set_config('lock_timeout', '20s', true), set_config('idle_in_transaction_session_timeout', '120s', true),"
    " pg_advisory_xact_lock(hashtextextended(%s, 0))"
)


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Opens a transaction that waits for any other with that name. On SQLite it waits for every other."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            fetch(_LOCK, name)
        yield


def fetch(query: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return list(cursor.fetchall())


def write(statement: str, *rows: Sequence[Any]) -> None:
    """Runs a statement once for each row of parameters."""
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(statement, rows)
