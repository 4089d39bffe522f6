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
# The most that backing up may take, which spaces out a large installation's.
_SHARE_OF_TIME = 0.002
_DAILY = "daily-%Y-%m-%d.sqlite3"
_MOMENT = "%Y-%m-%d-%H%M%S"
_BEFORE_DELETE = "before-delete-"


def write(file: Path, only_campaign: str = "") -> None:
    """One moment's picture, taken while play goes on."""
    live = connections["default"]
    with private_files.replacing(file) as draft:
        if live.vendor == "sqlite":
            database_copy.copy_file(Path(live.settings_dict["NAME"]), draft, only_campaign)
        else:
            with database.opened(draft) as copy, transaction.atomic(), live.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                database.Schema(copy, "The copy").migrate(database.Schema(live, "The database").applied[-1:])
                database_copy.copy_rows(live, copy, only_campaign)


def restore(file: Path) -> int:
    """Gives the number of campaigns. The file is only read, and may be from an older Warroom."""
    live = connections["default"]
    if Campaign.objects.filter(is_playground=False).exists():
        raise Refusal("There are campaigns here already. Restore into a new --data folder, or an empty database.")
    with private_files.draft_in(settings.DATA) as draft:
        try:
            with closing(sqlite3.connect(sqlite_file.address(file, "ro"), uri=True)) as reading:
                reading.execute("VACUUM INTO ?", [str(draft)])
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                raise
            raise Refusal(f"{file} could not be read as a backup: {error}.") from None
        with database.opened(draft) as copy:
            if not (schema := database.Schema(copy, "That backup")).applied:
                raise Refusal(f"{file} is not a backup of Warroom.")
            schema.migrate()
            after_going_back()
            database_copy.copy_rows(copy, live)
    with live.cursor() as cursor:
        for statement in live.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)
    return Campaign.objects.filter(is_playground=False).count()


def before_migrating() -> None:
    write(_folder() / f"before-upgrade-{_moment()}.sqlite3")


def before_deleting(campaign_id: str) -> str:
    """Keeps a backup of one campaign, and says where. Deleting is how a host makes room, so a failure is no bar."""
    name = f"{_BEFORE_DELETE}{_moment()}-{campaign_id}.sqlite3"
    try:
        write(_folder() / name, only_campaign=campaign_id)
    except FAILURES as error:
        failure = f"It could not be backed up first. {_cause_of(error)}"
        if dailies := _dailies(time.time()):
            # Renaming needs no room, and saves it from being written over.
            kept = dailies[0].rename(dailies[0].with_name(name))
            return f"{failure} The newest daily backup is kept as {kept}."
        return failure
    return f"It was backed up first, to {_folder() / name}."


def after_going_back() -> None:
    """Keeps today's backup, with the play that a host has gone back from. The next one would write over it."""
    today = settings.DATA / "backups" / time.strftime(_DAILY, time.gmtime())
    if today.exists():
        today.rename(today.with_name(f"before-restore-{_moment()}.sqlite3"))


@dataclass
class Daily:
    """Today's backup is made again as play goes on, since a club's laptop may not run again for a week."""

    _backed_up: object = None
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
        play = Campaign.objects.filter(is_playground=False).aggregate(Count("id"), Sum("version"))
        is_due = not today.exists() or (play != self._backed_up and now >= self._rests_until)
        if settings.BACKUPS_KEPT and play["id__count"] and is_due:
            started = time.monotonic()
            _rotate(today, now)
            self._backed_up = play
            self._rests_until = now + (time.monotonic() - started) / _SHARE_OF_TIME


def _rotate(today: Path, now: int) -> None:
    folder = today.parent
    for abandoned in folder.glob(f"{private_files.PREFIX}*"):
        if abandoned.stat().st_mtime < now - 24 * 3600:
            shutil.rmtree(abandoned)
    if health.is_damaged():
        raise Refusal("The database is damaged, and must not take the place of a sound backup.")
    earlier = _dailies(now)
    if earlier and disk.free_bytes(folder) < 2 * earlier[0].stat().st_size:
        raise Refusal(f"There is too little room in {folder} for another backup.")
    # Both return only once the new backup is on the disk, name and all.
    if connections["default"].vendor == "sqlite":
        write(today)
    else:
        _write_apart(today)
    for old in [file for file in earlier if file != today][settings.BACKUPS_KEPT - 1 :]:
        old.unlink(missing_ok=True)
        if old.name < today.name:
            _forget_deleted_campaigns(until=old.stem.removeprefix("daily-"))


def _forget_deleted_campaigns(until: str) -> None:
    """A deleted campaign's backup lasts as long as that day's daily one."""
    for file in _folder().glob(f"{_BEFORE_DELETE}*.sqlite3"):
        day = file.name.removeprefix(_BEFORE_DELETE)[: len(until)]
        if day <= until:
            file.unlink(missing_ok=True)


def _dailies(now: float) -> list[Path]:
    """Newest first. Any that is dated after today was made while the clock was wrong, and comes last."""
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


def _moment() -> str:
    return time.strftime(_MOMENT, time.gmtime())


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
