"""Plain SQL for what every request does: building an ORM query costs several times what running it does."""

from collections.abc import Sequence
from typing import Any

from django.db import connection


def fetch(query: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return list(cursor.fetchall())


def write(statement: str, *rows: Sequence[Any]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(statement, rows)
