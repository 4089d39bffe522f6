"""Deleting a campaign: the backup that is made first, and a disk with no room for either."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.db import OperationalError, connection

from tests.live_server import warroom
from tests.stored import Stored
from warroom.engine.state import DAY
from warroom.server import backups
from warroom.storage import deleting, hosting
from warroom.storage.models import Campaign

# Run on a small disk of its own. It stores more than the reserve could log, fills the disk, and deletes.
_ON_A_FULL_DISK = """
import sqlite3, sys
from contextlib import closing, suppress
from pathlib import Path
from tests.live_server import demo, warroom

data = Path(sys.argv[1]) / "data"
doomed, kept = demo(data, "--turns", 0), demo(data, "--turns", 0)
with closing(sqlite3.connect(data / "warroom.sqlite3", isolation_level=None)) as database:
    for name in range(12):
        photo = "INSERT INTO campaigns_picture (name, data, is_photo, campaign_id) VALUES (?, ?, TRUE, ?)"
        database.execute(photo, [name, b"x" * 1_000_000, doomed["id"]])
with suppress(OSError), open(data.parent / "filler", "wb", buffering=0) as filler:
    while True:
        filler.write(bytes(4096))
deleted = warroom("delete", doomed["id"], "--yes", "--data", data)
assert deleted.returncode == 0, deleted.stderr
assert "could not be backed up" in deleted.stderr
listed = warroom("campaigns", "--data", data).stdout
assert kept["id"] in listed and doomed["id"] not in listed
assert (data / "warroom.sqlite3").stat().st_size < 1_000_000
"""


def campaigns_in(file):
    with closing(sqlite3.connect(file)) as database:
        return dict(database.execute("SELECT id, version FROM campaigns_campaign"))


@pytest.mark.django_db(transaction=True)
def test_a_campaign_is_backed_up_to_its_last_action_and_that_lasts_as_long_as_a_daily_backup(settings, tmp_path):
    settings.DATA = tmp_path
    doomed, other = Stored.demo(players=2), Stored.demo(players=2)
    doomed.person("gamesmaster").post(None, {"type": "announce", "text": "The last word"})
    version = doomed.row.version
    said = hosting.delete(doomed.id)

    [backup] = tmp_path.glob("backups/*")
    assert str(backup) in said
    assert campaigns_in(backup) == {doomed.id: version}
    assert "Restored 1 campaign" in warroom("restore", backup, "--data", tmp_path / "spare").stdout

    deleted_at = int(backup.stat().st_mtime)
    backups.write(tmp_path / "backups/daily-2020-01-01.sqlite3")
    for day in range(8):
        assert backup.exists()
        backups.Daily().back_up(deleted_at + day * DAY)
    assert [campaigns_in(file).keys() for file in tmp_path.glob("backups/*")] == [{other.id}] * 7


@pytest.mark.django_db(transaction=True)
def test_with_no_room_for_a_backup_the_newest_daily_one_is_kept_instead(settings, tmp_path, monkeypatch):
    def no_room(*arguments, **options):
        raise OSError(28, "No space left on device")

    settings.DATA = tmp_path
    doomed = Stored.demo(players=2)
    backups.Daily().back_up(0)
    monkeypatch.setattr(backups, "write", no_room)
    assert "could not be backed up first" in hosting.delete(doomed.id)
    [kept] = tmp_path.glob("backups/before-delete-*")
    assert doomed.id in campaigns_in(kept)
    assert not Campaign.objects.exists()


def test_a_large_campaign_is_deleted_from_a_disk_that_is_really_full(tmp_path):
    on_a_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = f'mount -t tmpfs -o size=40m small "{tmp_path}"'
    if sys.platform != "linux" or subprocess.run([*on_a_small_disk, mount], capture_output=True).returncode:
        pytest.skip("this system will not mount a small disk")
    command = [*on_a_small_disk, f'{mount} && exec "$@"', "sh", sys.executable, "-c", _ON_A_FULL_DISK, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.django_db(transaction=True)
def test_a_deletion_that_is_cut_short_lets_nobody_in_and_can_be_finished(settings, tmp_path, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite is deleted from in pieces")

    def full_disk(campaign_id):
        cause = sqlite3.OperationalError()
        cause.sqlite_errorname = "SQLITE_FULL"
        raise OperationalError from cause

    settings.DATA = tmp_path
    doomed = Stored.demo(players=2)
    player = doomed.person("p1")
    monkeypatch.setattr(deleting, "_remove_what_is_left", full_disk)
    with pytest.raises(OperationalError):
        hosting.delete(doomed.id)
    monkeypatch.undo()
    assert player.page().status_code == 401
    assert "Delete it again" in hosting.find(doomed.id).problem
    hosting.delete(doomed.id)
    assert not Campaign.objects.exists()
