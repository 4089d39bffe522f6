"""Plain SQL for what every request does: building an ORM query costs several times what running it does."""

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
    """A transaction that waits for any other of that name. SQLite's begin IMMEDIATE, and so wait for every other."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            fetch(_LOCK, name)
        yield


def fetch(query: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return list(cursor.fetchall())


def write(statement: str, *rows: Sequence[Any]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(statement, rows)
