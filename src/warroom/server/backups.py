"""A whole installation as one SQLite file, whichever database it is on. Visitors' demos are left out."""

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
from django.db import Error, connections, transaction
from django.db.models import Count, Sum

from warroom.engine.refusal import Refusal
from warroom.server import database, database_copy, private_files, sqlite_file
from warroom.storage import disk, health
from warroom.storage.models import Campaign

TICK_SECONDS = 120
# What can go wrong in making a backup.
FAILURES = (Refusal, OSError, Error, sqlite3.Error)
# Backing up takes at most this share of the time, so a large installation is backed up less often.
_SHARE_OF_TIME = 0.002
_DAILY = "daily-%Y-%m-%d.sqlite3"
_TIMESTAMP = "%Y-%m-%d-%H%M%S"
_BEFORE_DELETE = "before-delete-"


def write(file: Path, only_campaign: str = "") -> None:
    """Writes a backup of the database as it is at one moment, while play goes on."""
    live = connections["default"]
    with private_files.replacing(file) as draft:
        if live.vendor == "sqlite":
            database_copy.copy_file(Path(live.settings_dict["NAME"]), draft, only_campaign)
        else:
            with database.opened(draft) as copy, transaction.atomic(), live.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                last_migration = database.Schema.of(live, "The database").applied[-1:]
                database.Schema.of(copy, "The copy").migrate(last_migration)
                database_copy.copy_rows(live, copy, only_campaign)


def restore(file: Path) -> int:
    """Fills an empty installation from a backup, perhaps an older Warroom's. Gives the number of campaigns."""
    live = connections["default"]
    if Campaign.objects.filter(is_playground=False).exists():
        raise Refusal("There are campaigns here already. Restore into a new --data folder, or an empty database.")
    with private_files.draft_in(settings.DATA) as draft:
        _copy_backup(file, draft)
        with database.opened(draft) as copy:
            schema = database.Schema.of(copy, "That backup")
            if not schema.applied:
                raise Refusal(f"{file} is not a backup of Warroom.")
            schema.migrate()
            after_going_back()
            database_copy.copy_rows(copy, live)
    with live.cursor() as cursor:
        for statement in live.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)
    return Campaign.objects.filter(is_playground=False).count()


def _copy_backup(file: Path, draft: Path) -> None:
    """Copies a backup, so that bringing its tables up to date leaves the host's own file untouched."""
    try:
        with closing(sqlite3.connect(sqlite_file.address(file, "ro"), uri=True)) as reading:
            reading.execute("VACUUM INTO ?", [str(draft)])
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise
        raise Refusal(f"{file} could not be read as a backup: {error}.") from None


def before_migrating() -> None:
    write(_folder() / f"before-upgrade-{_timestamp()}.sqlite3")


def before_deleting(campaign_id: str) -> str:
    """Backs one campaign up, and says where. A failure is only reported, since deleting is how a host makes room."""
    name = f"{_BEFORE_DELETE}{_timestamp()}-{campaign_id}.sqlite3"
    try:
        write(_folder() / name, only_campaign=campaign_id)
    except FAILURES as error:
        failure = f"It could not be backed up first. {_cause_of(error)}"
        if dailies := _dailies(time.time()):
            # Renaming needs no room, and saves that backup from being overwritten.
            kept = dailies[0].rename(dailies[0].with_name(name))
            return f"{failure} The newest daily backup is kept as {kept}."
        return failure
    return f"It was backed up first, to {_folder() / name}."


def after_going_back() -> None:
    """Sets today's backup aside when a host goes back to an older one, so that the next does not overwrite it."""
    today = settings.DATA / "backups" / time.strftime(_DAILY, time.gmtime())
    if today.exists():
        today.rename(today.with_name(f"before-restore-{_timestamp()}.sqlite3"))


@dataclass
class Daily:
    """Makes today's backup, and renews it as play goes on, since a club's laptop may not run again for a week."""

    _progress_backed_up: object = None
    _rests_until: float = 0

    def back_up(self, now: int) -> None:
        try:
            self._back_up_if_due(now)
        except FAILURES as error:
            health.report(_stopped(_cause_of(error)))
            raise
        health.clear(health.NO_BACKUPS)

    def _back_up_if_due(self, now: int) -> None:
        today = _folder() / time.strftime(_DAILY, time.gmtime(now))
        # Any action, and any new or deleted campaign, changes one of these.
        progress = Campaign.objects.filter(is_playground=False).aggregate(Count("id"), Sum("version"))
        is_due = not today.exists() or (progress != self._progress_backed_up and now >= self._rests_until)
        if settings.BACKUPS_KEPT and progress["id__count"] and is_due:
            started = time.monotonic()
            _rotate(today, now)
            self._progress_backed_up = progress
            self._rests_until = now + (time.monotonic() - started) / _SHARE_OF_TIME


def _rotate(today: Path, now: int) -> None:
    """Writes today's backup, and then deletes the oldest ones."""
    folder = today.parent
    for abandoned in folder.glob(f"{private_files.PREFIX}*"):
        if abandoned.stat().st_mtime < now - 24 * 3600:
            shutil.rmtree(abandoned)
    if health.is_damaged():
        raise Refusal("The database is damaged, and must not take the place of a sound backup.")
    earlier = _dailies(now)
    if earlier and disk.free_bytes(folder) < 2 * earlier[0].stat().st_size:
        raise Refusal(f"There is too little room in {folder} for another backup.")
    # Either way the new backup is safely on the disk before an old one is deleted.
    if connections["default"].vendor == "sqlite":
        write(today)
    else:
        _write_in_another_process(today)
    for old in [file for file in earlier if file != today][settings.BACKUPS_KEPT - 1 :]:
        old.unlink(missing_ok=True)
        if old.name < today.name:
            _forget_deleted_campaigns(until=old.stem.removeprefix("daily-"))


def _forget_deleted_campaigns(until: str) -> None:
    """Deletes the backups of campaigns that were deleted on that day or before."""
    for file in _folder().glob(f"{_BEFORE_DELETE}*.sqlite3"):
        day = file.name.removeprefix(_BEFORE_DELETE)[: len(until)]
        if day <= until:
            file.unlink(missing_ok=True)


def _dailies(now: float) -> list[Path]:
    """Lists the daily backups, newest first. One dated after today was made by a wrong clock, and comes last."""
    today = time.strftime(_DAILY, time.gmtime(now))
    found = settings.DATA.glob("backups/daily-*.sqlite3")
    return sorted(found, key=lambda file: (file.name <= today, file.name), reverse=True)


def _stopped(cause: str) -> health.Trouble:
    return health.Trouble(
        health.NO_BACKUPS,
        for_host=f"{cause} Warroom tries again every {TICK_SECONDS // 60} minutes.",
        for_gamesmasters="Play is still saved, but Warroom cannot make its daily backup. Tell whoever hosts it.",
    )


def _cause_of(error: Exception) -> str:
    if isinstance(error, Refusal):
        return error.sentence
    if isinstance(error, OSError):
        return f"{error.filename or 'A file'}: {error.strerror}."
    return f"The database said: {str(error).splitlines()[0]}."


def _timestamp() -> str:
    return time.strftime(_TIMESTAMP, time.gmtime())


def _write_in_another_process(file: Path) -> None:
    """Runs the `backup` command. Copying rows in the server's own process would slow its pages."""
    command = [sys.executable, "-m", "warroom", "backup", "--output", str(file)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as copier:
        with suppress(psutil.Error):
            psutil.Process(copier.pid).nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
        errors = copier.communicate()[1]
    if copier.returncode:
        raise Refusal(errors.strip() or "The backup was stopped.")


def _folder() -> Path:
    folder: Path = settings.DATA / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder
