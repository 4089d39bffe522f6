"""Looks after the database and its backups while the server runs, and when it stops."""

import logging
import sqlite3
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.signals import got_request_exception
from django.db import connection

from warroom.server import backups, installation, sqlite_file
from warroom.storage import background, disk, health

_IDLE_SECONDS = 1
_LAST_CHECKPOINT_SECONDS = 5
_CHECK_SECONDS = 30
# Looking for damage takes at most this share of the time, so a large database is checked less often.
_SHARE_OF_TIME = 0.002
logger = logging.getLogger(__name__)


def start() -> None:
    """Starts the background jobs, in the process that answers requests."""
    if connection.vendor == "sqlite":
        checks = DamageChecks(_database_file())
        # The first check is made before serving, so that `/healthz` never vouches for an unchecked database.
        checks.check_the_database(int(time.time()))
        got_request_exception.connect(note_damage)
        background.every(_CHECK_SECONDS, checks.check_the_database)
        background.every(_CHECK_SECONDS, keep_room_in_reserve)
        background.every(_IDLE_SECONDS, IdleCheckpoints(_database_file()).empty_the_log)
    background.every(backups.TICK_SECONDS, backups.Daily().back_up)


def finish() -> None:
    """Leaves all play in the database's own file, and in today's backup. Call it once the last request is answered."""
    now = int(time.time())
    try:
        if connection.vendor == "sqlite":
            sqlite_file.checkpoint(_database_file(), _LAST_CHECKPOINT_SECONDS)
    except sqlite3.Error as error:
        logger.error("Keep %s, which has the latest play: %s.", sqlite_file.log_of(_database_file()), error)
    try:
        if connection.vendor == "sqlite":
            # The worker process made the earlier checks, and this one does not know what they found.
            DamageChecks(_database_file()).check_the_database(now)
        backups.Daily().back_up(now)
    except backups.FAILURES as error:
        logger.error("No backup was made on stopping. %s", error)
    finally:
        # The last connection to close removes SQLite's side files.
        connection.close()


@dataclass
class IdleCheckpoints:
    """Keeps the database's own file whole between bursts of play, in case the server is given no chance to stop."""

    file: Path
    _last_written: int = 0

    def empty_the_log(self, now: int) -> None:
        try:
            log = sqlite_file.log_of(self.file).stat()
        except FileNotFoundError:
            return
        if log.st_size and log.st_mtime_ns == self._last_written:
            # A checkpoint holds the write lock while it waits, so this one gives up at once. The next tick tries again.
            sqlite_file.checkpoint(self.file, patience=0)
        self._last_written = log.st_mtime_ns


@dataclass
class DamageChecks:
    """Reads the whole database now and then, which is too slow for `/healthz` to do when it is asked."""

    file: Path
    _rests_until: float = 0

    def check_the_database(self, now: int) -> None:
        if time.monotonic() < self._rests_until:
            return
        started = time.monotonic()
        if sqlite_file.is_sound(self.file):
            health.clear(health.DAMAGE)
        else:
            _report_damage()
        self._rests_until = started + (time.monotonic() - started) / _SHARE_OF_TIME


def note_damage(**signal: object) -> None:
    """Reports damage if that is why a request has failed. Django's `got_request_exception` signal calls this."""
    fault = sys.exception()
    if fault and sqlite_file.is_damage(fault.__cause__):
        _report_damage()


def keep_room_in_reserve(now: int) -> None:
    disk.fill_reserve(settings.DATA)


def _report_damage() -> None:
    advice = installation.how_to_go_back(settings.DATA)
    if not health.is_damaged():
        logger.error("%s. %s", health.DAMAGE, advice)
    for_gamesmasters = "Some of what Warroom has stored cannot be read. Tell whoever hosts it, before you play on."
    health.report(health.Trouble(health.DAMAGE, f"Some of it cannot be read. {advice}", for_gamesmasters))


def _database_file() -> Path:
    return Path(connection.settings_dict["NAME"])
