"""Plain SQL for what every request does: building an ORM query costs several times what running it does."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction


@contextmanager
def locked(name: str) -> Iterator[None]:
    """A transaction that waits for any other of that name. SQLite's begin IMMEDIATE, and so wait for every other."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            fetch("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", name)
        yield


def fetch(query: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return list(cursor.fetchall())


def write(statement: str, *rows: Sequence[Any]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(statement, rows)
