"""What becomes of the SQLite file when the server stops, a backup is put in its place, or it is damaged."""

import os
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import PureWindowsPath

import psutil
import pytest
from django.test import Client

from tests.live_server import demo, serving, warroom
from tests.server.crowd import session
from tests.stored import Stored, words
from warroom.engine.state import GAMESMASTER
from warroom.server import sqlite_file, upkeep
from warroom.storage import seats

FILE = "warroom.sqlite3"


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    data = tmp_path_factory.mktemp("installation") / "data"
    campaign = demo(data, "--turns", 0)
    (data / "backups").mkdir()
    assert warroom("backup", "--data", data, "-o", data / "backups/daily-2020-01-01.sqlite3").returncode == 0
    return data, campaign


@pytest.fixture
def data(installation, tmp_path):
    """A folder with one campaign, and an old backup of it."""
    return shutil.copytree(installation[0], tmp_path / "data")


def announce(server, campaign, text):
    headers = {"Authorization": f"Bearer {campaign['seats'][0]['token']}", "Idempotency-Key": text}
    body = {"action": {"type": "announce", "text": text}}
    assert session().post(f"{server.url}/api/campaigns/{campaign['id']}/actions", json=body, headers=headers).ok


def wipe_a_page(file, table):
    with closing(sqlite3.connect(file)) as database:
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(bytes(4096))


@pytest.mark.parametrize("stop", ["Ctrl+C", "SIGTERM"])
def test_a_server_that_is_stopped_leaves_all_play_in_its_file_and_in_a_backup(installation, data, stop):
    with serving(data) as server:
        announce(server, installation[1], "The last word")
        if stop == "Ctrl+C":
            # A terminal signals every process of the job.
            os.killpg(server.pid, signal.SIGINT)
        else:
            os.kill(server.pid, signal.SIGTERM)
        assert psutil.Process(server.pid).wait(60) == 0
    assert b"The last word" in (data / FILE).read_bytes()
    assert b"The last word" in max(data.glob("backups/daily-*")).read_bytes()
    assert list(data.glob(f"{FILE}-*")) == []


def test_the_log_is_emptied_into_the_file_once_play_pauses(data):
    file = data / FILE
    checkpoints = upkeep.IdleCheckpoints(file)
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("UPDATE campaigns_campaign SET seed = 'the latest play'")
        checkpoints.empty_the_log(0)
        assert sqlite_file.log_of(file).stat().st_size > 0
        checkpoints.empty_the_log(1)
        assert sqlite_file.log_of(file).stat().st_size == 0
        assert b"the latest play" in file.read_bytes()


def test_a_backup_copied_over_the_database_is_not_spoilt_by_the_log_that_a_crash_left(installation, data, tmp_path):
    file, backup = data / FILE, data / "backups/daily-2020-01-01.sqlite3"
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("UPDATE campaigns_entry SET receipt = zeroblob(5000)")
        left_by_the_crash = sqlite_file.log_of(file).read_bytes()
    sqlite_file.log_of(file).write_bytes(left_by_the_crash)
    today = data / time.strftime("backups/daily-%Y-%m-%d.sqlite3", time.gmtime())
    today.write_text("The play that the host goes back from")
    shutil.copyfile(backup, file)

    assert warroom("export", installation[1]["id"], "--data", data, "-o", tmp_path / "ours").stderr == ""
    assert sqlite_file.is_sound(file)
    [kept] = data.glob("backups/before-restore-*")
    assert kept.read_text() == "The play that the host goes back from"


def test_a_database_that_is_empty_or_gone_is_not_taken_for_a_new_one_and_can_be_restored(data):
    file = data / FILE
    file.unlink()
    assert "is missing, though there are backups" in warroom("demo", "--data", data, "--turns", 0).stderr
    assert not file.exists()
    file.touch()
    refusal = warroom("campaigns", "--data", data).stderr
    assert "is empty" in refusal
    assert str(data / "backups") in refusal
    assert file.stat().st_size == 0
    wrong_file = data / "notes.txt"
    wrong_file.write_text("This is no backup.")
    assert "could not be read as a backup" in warroom("restore", wrong_file, "--data", data).stderr
    assert "is missing, though there are backups" in warroom("campaigns", "--data", data).stderr
    restored = warroom("restore", data / "backups/daily-2020-01-01.sqlite3", "--data", data)
    assert "Restored 1 campaign" in restored.stdout


@pytest.mark.django_db
def test_damage_that_no_page_has_met_fails_the_health_check_and_is_shown(data):
    host, gamesmaster = Client(), Stored.demo().person(GAMESMASTER)
    host.cookies["host"] = seats.new_host_token()
    upkeep.DamageChecks(data / FILE).check_the_database(0)
    assert host.get("/healthz").status_code == 200

    wipe_a_page(data / FILE, "campaigns_logline")
    upkeep.DamageChecks(data / FILE).check_the_database(0)
    assert host.get("/healthz").status_code == 503
    for page in (host.get("/"), host.get("/campaigns"), gamesmaster.page("desk")):
        assert "The database is damaged" in words(page)
    assert "damaged" not in words(Client().get("/"))


def test_a_request_that_meets_damage_fails_the_health_check_at_once(data):
    with serving(data) as server:
        sqlite_file.checkpoint(data / FILE, patience=20)
        wipe_a_page(data / FILE, "sqlite_autoindex_campaigns_host_1")
        assert session().get(f"{server.url}/host/any").status_code >= 500
        assert session().get(f"{server.url}/healthz").status_code == 503


@pytest.mark.parametrize("name", [r"\\server\share\club.sqlite3", r"C:\Club #1\100% ours?.sqlite3"])
def test_sqlite_is_given_a_windows_path_exactly(name, data, monkeypatch):
    """Elsewhere than on Windows, such a path is the name of one file."""
    monkeypatch.chdir(data)
    shutil.copyfile(FILE, name)
    with closing(sqlite3.connect(sqlite_file.address(PureWindowsPath(name), "ro"), uri=True)) as database:
        assert database.execute("SELECT count(*) FROM campaigns_campaign").fetchall() == [(1,)]
