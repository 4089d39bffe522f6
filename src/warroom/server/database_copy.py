"""Copies an installation's rows from one database to another, without visitors' demos.

This is plain SQL because it also runs before a migration, when the tables do not yet match the models.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from warroom.server import sqlite_file

_ROWS_AT_ONCE = 200


def copy_file(source: Path, target: Path, only_campaign: str = "") -> None:
    """Fills an empty SQLite file from another. SQLite does the work, so the server's pages are not slowed."""
    with closing(sqlite3.connect(sqlite_file.address(target, "rw"), uri=True, isolation_level=None)) as copy:
        # A draft that fails is thrown away, and one that does not is synced by its caller.
        copy.execute("PRAGMA journal_mode = OFF")
        copy.execute("PRAGMA synchronous = OFF")
        copy.execute("ATTACH ? AS source", [sqlite_file.address(source, "ro")])
        copy.execute("BEGIN")
        schema = copy.execute(
            "SELECT type, name, sql FROM source.sqlite_master WHERE name NOT LIKE 'sqlite%'"
        ).fetchall()
        for kind, name, definition in schema:
            if kind == "table":
                copy.execute(definition)
                columns = [column[1] for column in copy.execute(f"PRAGMA main.table_info({name})")]
                condition, values = _wanted_rows(name, columns, only_campaign, "source.", "?")
                copy.execute(f"INSERT INTO main.{name} SELECT * FROM source.{name} WHERE {condition}", values)
        for kind, _, definition in schema:
            if kind != "table":
                copy.execute(definition)
        copy.execute("COMMIT")


def copy_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper, only_campaign: str = "") -> None:
    """Replaces the rows of a database that has the same tables. Either may be SQLite or PostgreSQL."""
    with transaction.atomic(target.alias), target.cursor() as writing:
        tables = [name for name in target.introspection.table_names(writing) if name.startswith("campaigns_")]
        for table in tables:
            writing.execute(f"DELETE FROM {table}")
        for table in tables:
            columns = [each.name for each in target.introspection.get_table_description(writing, table)]
            names = ", ".join(f'"{column}"' for column in columns)
            places = ", ".join(["%s"] * len(columns))
            condition, values = _wanted_rows(table, columns, only_campaign, "", "%s")
            with source.chunked_cursor() as reading:
                reading.execute(f"SELECT {names} FROM {table} WHERE {condition}", values)
                while rows := reading.fetchmany(_ROWS_AT_ONCE):
                    writing.executemany(f"INSERT INTO {table} ({names}) VALUES ({places})", rows)


def _wanted_rows(table: str, columns: list[str], only_campaign: str, prefix: str, place: str) -> tuple[str, list[str]]:
    """Gives an SQL condition and its values. `prefix` names the source's tables, and `place` marks a value."""
    if only_campaign:
        wanted, values = f"id = {place}", [only_campaign]
    else:
        wanted, values = "NOT is_playground", []
    of_campaigns = f"campaign_id IN (SELECT id FROM {prefix}campaigns_campaign WHERE {wanted})"
    if table == "campaigns_campaign":
        return wanted, values
    if "campaign_id" in columns:
        return of_campaigns, values
    if "channel_id" in columns:
        return f"channel_id IN (SELECT id FROM {prefix}campaigns_channel WHERE {of_campaigns})", values
    return "TRUE", []
