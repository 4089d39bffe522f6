"""A whole installation as one SQLite file, whichever database it is on."""

import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Count, Sum

from warroom.campaigns.models import Campaign
from warroom.engine.refusal import Refusal
from warroom.server import database, drafts

TICK_SECONDS = 120
# The most that backing up may take, which spaces out a large installation's.
_SHARE_OF_TIME = 0.002
_ROWS_AT_ONCE = 200
_DAILY = "daily-%Y-%m-%d.sqlite3"


def write(file: Path) -> None:
    """One moment's picture, taken while play goes on."""
    live = connections["default"]
    with drafts.replacing(file) as draft:
        if live.vendor == "sqlite":
            _snapshot(Path(live.settings_dict["NAME"]), draft)
        else:
            with database.opened(draft) as copy, transaction.atomic(), live.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                database.Schema(copy, "The copy").migrate(database.Schema(live, "The database").applied[-1:])
                _copy_rows(live, copy)


def restore(file: Path) -> int:
    """Gives the number of campaigns. The file is only read, and may be from an older Warroom."""
    live = connections["default"]
    if Campaign.objects.filter(is_playground=False).exists():
        raise Refusal("There are campaigns here already. Restore into a new --data folder, or an empty database.")
    with drafts.draft_in(settings.DATA) as draft:
        try:
            _snapshot(file, draft)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                raise
            raise Refusal(f"{file} could not be read as a backup: {error}.") from None
        with database.opened(draft) as copy:
            if not (schema := database.Schema(copy, "That backup")).applied:
                raise Refusal(f"{file} is not a backup of Warroom.")
            schema.migrate()
            _copy_rows(copy, live)
    with live.cursor() as cursor:
        for statement in live.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)
    return Campaign.objects.filter(is_playground=False).count()


def before_migrating() -> None:
    write(_folder() / time.strftime("before-upgrade-%Y-%m-%d-%H%M%S.sqlite3", time.gmtime()))


@dataclass
class Daily:
    """Today's backup is made again as play goes on, since a club's laptop may not run again for a week."""

    _backed_up: object = None
    _rests_until: float = 0

    def back_up(self, now: int) -> None:
        today = _folder() / time.strftime(_DAILY, time.gmtime(now))
        play = Campaign.objects.filter(is_playground=False).aggregate(Count("id"), Sum("version"))
        is_due = not today.exists() or (play != self._backed_up and now >= self._rests_until)
        if settings.BACKUPS_KEPT and play["id__count"] and is_due:
            started = time.monotonic()
            _rotate(today, now)
            self._backed_up, self._rests_until = play, now + (time.monotonic() - started) / _SHARE_OF_TIME


def _rotate(today: Path, now: int) -> None:
    earlier = sorted(today.parent.glob("daily-*.sqlite3"), reverse=True)
    if earlier and shutil.disk_usage(today.parent).free < 2 * earlier[0].stat().st_size:
        raise Refusal(f"There is too little room in {today.parent} for another backup.")
    if connections["default"].vendor == "sqlite":
        write(today)
    else:
        _write_apart(today)
    for old in [file for file in earlier if file != today][settings.BACKUPS_KEPT - 1 :]:
        old.unlink(missing_ok=True)
    for abandoned in today.parent.glob(f"{drafts.PREFIX}*"):
        if abandoned.stat().st_mtime < now - 24 * 3600:
            shutil.rmtree(abandoned)


def _write_apart(file: Path) -> None:
    """Copying rows is Python's work, which in the server's own process would starve its pages."""
    command = [sys.executable, "-m", "warroom", "backup", "--output", str(file)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as copier:
        with suppress(psutil.Error):
            psutil.Process(copier.pid).nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
        said = copier.communicate()[1]
    if copier.returncode:
        raise Refusal(said.strip() or "The backup was stopped.")


def _folder() -> Path:
    folder: Path = settings.DATA / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def _snapshot(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as reading:
        reading.execute("VACUUM INTO ?", [str(target)])


def _copy_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """By the tables as they are, which before a migration is not as the models have them."""
    with transaction.atomic(target.alias), target.cursor() as writing:
        tables = [name for name in target.introspection.table_names(writing) if name.startswith("campaigns_")]
        for table in tables:
            writing.execute(f"DELETE FROM {table}")
        for table in tables:
            columns = [f'"{each.name}"' for each in target.introspection.get_table_description(writing, table)]
            names, places = ", ".join(columns), ", ".join(["%s"] * len(columns))
            with source.chunked_cursor() as reading:
                reading.execute(f"SELECT {names} FROM {table}")
                while rows := reading.fetchmany(_ROWS_AT_ONCE):
                    writing.executemany(f"INSERT INTO {table} ({names}) VALUES ({places})", rows)
