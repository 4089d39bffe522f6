"""Removing a campaign's rows, even when the disk is full."""

import sqlite3
from contextlib import suppress

from django.conf import settings
from django.db import OperationalError, connection

from warroom.storage import disk, sql, tokens
from warroom.storage.models import Campaign, Channel, Entry, LogLine, Picture, Record, Seat

_ENTRIES_AT_ONCE = 50


def remove(campaign_id: str) -> None:
    """Removes a campaign all at once if the disk has room for that, and otherwise piece by piece."""
    try:
        _remove_what_is_left(campaign_id)
    except OperationalError as error:
        if not _is_for_lack_of_room(error):
            raise
        disk.spend_reserve(settings.DATA)
        _remove_in_pieces(campaign_id)


def shrink_database() -> None:
    """Gives the disk back the room that deleting has freed, if that is much. SQLite would keep it for itself."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    [(pages, unused, page_bytes)] = sql.fetch(
        "SELECT * FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    # VACUUM makes two copies: a temporary one, and one in the write-ahead log.
    has_room = disk.free_bytes(settings.DATA) > 2 * (pages - unused) * page_bytes
    if unused > pages / 4 and has_room:
        with suppress(OperationalError):
            sql.fetch("VACUUM")
            _checkpoint()


def _is_for_lack_of_room(error: OperationalError) -> bool:
    cause = error.__cause__
    return isinstance(cause, sqlite3.Error) and cause.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR"))


def _remove_what_is_left(campaign_id: str) -> None:
    with sql.locked(campaign_id):
        Campaign.objects.filter(id=campaign_id).delete()


def _remove_in_pieces(campaign_id: str) -> None:
    """Removes a little at a time. Each piece passes through the write-ahead log, which is emptied in between."""
    _checkpoint()
    last_entry = _cancel_links(campaign_id)
    for picture in list(Picture.objects.filter(campaign=campaign_id).values_list("id", flat=True)):
        _checkpoint()
        Picture.objects.filter(id=picture).delete()
    for first in reversed(range(0, last_entry + 1, _ENTRIES_AT_ONCE)):
        _checkpoint()
        with sql.locked(campaign_id):
            Entry.objects.filter(campaign=campaign_id, number__gte=first).delete()
            LogLine.objects.filter(campaign=campaign_id, entry__gte=first).delete()
            Record.objects.filter(campaign=campaign_id, since__gte=first).delete()
    _remove_what_is_left(campaign_id)
    _checkpoint()


def _cancel_links(campaign_id: str) -> int:
    """Cancels every link, so that nobody meets half a campaign. Gives the number of its last entry."""
    with sql.locked(campaign_id):
        Seat.objects.filter(campaign=campaign_id).delete()
        Channel.objects.filter(campaign=campaign_id).delete()
        row = Campaign.objects.filter(id=campaign_id)
        row.update(state=b"", deadline=None, join_code=tokens.join_code(), watch_code=tokens.fresh())
        return row.values_list("version", flat=True).first() or 0


def _checkpoint() -> None:
    """Empties SQLite's write-ahead log."""
    sql.fetch("PRAGMA wal_checkpoint(TRUNCATE)")
