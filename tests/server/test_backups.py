import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client

from tests import postgres
from tests.live_server import demo, serving, warroom
from tests.server.crowd import Crowd
from tests.stored import Stored, words
from warroom.engine.refusal import Refusal
from warroom.engine.state import DAY, GAMESMASTER
from warroom.server import backups
from warroom.storage import demos, health, migrations, seats
from warroom.storage.models import Campaign, Picture

# `warroom`, as a later version with one more migration.
_UPGRADED = """
import sys, django.conf.global_settings as defaults, warroom.cli
sys.path.append(sys.argv.pop(1))
defaults.MIGRATION_MODULES = {"campaigns": "later"}
warroom.cli.main()
"""
_MIGRATION = """
from django.db import migrations, models
class Migration(migrations.Migration):
    dependencies = [("campaigns", "{}")]
    operations = [migrations.AddField("campaign", "later", models.IntegerField(null=True))]
"""


def rows_of(file):
    with closing(sqlite3.connect(file)) as database:
        return sorted(line for line in database.iterdump() if line.startswith('INSERT INTO "campaigns_'))


def upgraded(folder, *arguments, database=""):
    shutil.copytree(migrations.__path__[0], folder / "later", dirs_exist_ok=True)
    (folder / "later/9999_later.py").write_text(_MIGRATION.format(MigrationLoader(None).graph.leaf_nodes()[0][1]))
    command = [sys.executable, "-c", _UPGRADED, folder, *arguments]
    return subprocess.run(command, capture_output=True, text=True, env={"DATABASE_URL": database})


def test_a_backup_made_in_play_moves_to_postgresql_and_back_and_plays_on_with_the_same_links(tmp_path):
    here, there, back = (tmp_path / name for name in ("here", "there", "back"))
    first, campaign = tmp_path / "first", demo(here)
    with serving(here) as server, (crowd := Crowd(server.url, campaign)).playing():
        crowd.wait_for(10)
        assert warroom("backup", "--data", here, "-o", first).returncode == 0
        assert len(list(here.glob("backups/daily-*"))) == 1
    assert first.stat().st_mode & 0o077 == 0
    with postgres.running() as database:
        assert "Restored 1 campaign" in warroom("restore", first, "--data", there, database=database.url).stdout
        assert "campaigns here already" in warroom("restore", first, "--data", there, database=database.url).stderr
        assert upgraded(tmp_path, "campaigns", "--data", there, database=database.url).returncode == 0
        assert "from a newer Warroom" in warroom("campaigns", "--data", there, database=database.url).stderr
    assert "runs on PostgreSQL" in warroom("backup", "--data", there, "-o", first).stderr
    [second] = there.glob("backups/before-upgrade-*")
    assert rows_of(second) == rows_of(first) != []
    assert warroom("restore", second, "--data", back).returncode == 0
    with serving(back, port=server.port):
        crowd.earlier = len(crowd.archive().steps)
        for member in crowd.members:
            member.acknowledged.clear()
        with crowd.playing():
            crowd.wait_for(10)
        assert "is sound" in crowd.check()


def test_an_upgrade_is_backed_up_first_and_what_is_newer_or_no_backup_is_refused_untouched(tmp_path):
    demo(data := tmp_path / "data", "--turns", 0)
    before = rows_of(file := data / "warroom.sqlite3")
    assert len(json.loads(upgraded(tmp_path, "campaigns", "--json", "--data", data).stdout)["campaigns"]) == 1
    [backup] = data.glob("backups/before-upgrade-*")
    assert rows_of(backup) == before != rows_of(file)
    assert upgraded(tmp_path, "restore", backup, "--data", tmp_path / "later").returncode == 0

    newer = file.read_bytes()
    (cut := tmp_path / "cut").write_bytes(backup.read_bytes()[:30_000])
    assert "from a newer Warroom" in warroom("serve", "--data", data).stderr
    assert "from a newer Warroom" in warroom("restore", file, "--data", tmp_path / "new").stderr
    assert "could not be read as a backup" in warroom("restore", cut, "--data", tmp_path / "new").stderr
    assert file.read_bytes() == newer


def test_no_command_writes_over_the_database_and_a_damaged_one_is_a_sentence(tmp_path):
    campaign, file = demo(tmp_path, "--turns", 0), tmp_path / "warroom.sqlite3"
    for command in (["backup"], ["export", campaign["id"]]):
        assert "is a live database" in warroom(*command, "--data", tmp_path, "-o", file).stderr
    with closing(sqlite3.connect(file)) as database:
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'campaigns_campaign'")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(bytes(4096))
    assert warroom("campaigns", "--data", tmp_path).stderr == "The database failed: database disk image is malformed.\n"


@pytest.mark.django_db(transaction=True)
def test_a_backup_is_made_each_day_follows_its_play_and_the_newest_seven_are_kept(settings, tmp_path):
    settings.DATA = tmp_path
    master, daily = Stored.demo(players=2).person("gamesmaster"), backups.Daily()
    for now in range(0, 9 * DAY, DAY // 2):
        master.post(None, {"type": "announce", "text": f"It is {now}"})
        daily.back_up(now)
    assert f"It is {now}".encode() in (tmp_path / "backups/daily-1970-01-09.sqlite3").read_bytes()
    kept = sorted(file.name for file in (tmp_path / "backups").iterdir())
    assert kept == [f"daily-1970-01-0{day}.sqlite3" for day in range(3, 10)]


@pytest.mark.django_db(transaction=True)
def test_a_backup_made_with_the_clock_a_year_ahead_is_not_taken_for_the_newest(settings, tmp_path):
    settings.DATA = tmp_path
    settings.BACKUPS_KEPT = 2
    Stored.demo(players=2)
    backups.Daily().back_up(365 * DAY)
    (tmp_path / "backups/before-delete-1970-01-01-120000-ours.sqlite3").touch()
    backups.Daily().back_up(0)
    backups.Daily().back_up(DAY)
    assert sorted(file.name for file in (tmp_path / "backups").iterdir()) == [
        "before-delete-1970-01-01-120000-ours.sqlite3",
        "daily-1970-01-01.sqlite3",
        "daily-1970-01-02.sqlite3",
    ]


@pytest.mark.django_db(transaction=True)
def test_a_backup_has_every_row_of_the_clubs_and_nothing_of_a_visitors_demo(tmp_path):
    club = Stored.demo(turns=1)
    backups.write(tmp_path / "before")
    demo_id = Campaign.objects.get(join_code=demos.make_for_visitor(club.ruleset)).id
    seats.issue(demo_id, "p1")
    Picture.objects.create(campaign_id=demo_id, name="photo", data=b"A stranger's photo")
    backups.write(tmp_path / "after")
    assert rows_of(tmp_path / "after") == rows_of(tmp_path / "before") != []
    assert demo_id.encode() not in (tmp_path / "after").read_bytes()


@pytest.mark.django_db(transaction=True)
def test_backups_that_stop_for_lack_of_room_are_shown_until_they_go_on(settings, tmp_path, monkeypatch):
    settings.DATA = tmp_path
    club, host, daily = Stored.demo(players=2), Client(), backups.Daily()
    host.cookies["host"] = seats.new_host_token()
    visitor = Stored(club.ruleset, demos.make(club.ruleset, 2, 0, "1", is_playground=True)).person(GAMESMASTER)
    gamesmaster = club.person(GAMESMASTER)
    daily.back_up(0)
    full = shutil.disk_usage(tmp_path)._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: full)
    with pytest.raises(Refusal):
        daily.back_up(DAY)
    monkeypatch.undo()
    assert f"too little room in {tmp_path}" in words(host.get("/"))
    assert f"too little room in {tmp_path}" in words(host.get("/campaigns"))
    desk = words(gamesmaster.page("desk"))
    assert "Backups have stopped" in desk
    assert str(tmp_path) not in desk
    for page in (Client().get("/"), visitor.page("desk"), club.person("p1").page()):
        assert "Backups" not in words(page)
    daily.back_up(DAY)
    assert "Backups have stopped" not in words(gamesmaster.page("desk"))


@pytest.mark.django_db(transaction=True)
def test_a_new_backup_s_name_is_on_the_disk_before_an_old_one_is_deleted(settings, tmp_path, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("another process writes PostgreSQL's")

    def note_the_folder(descriptor):
        if os.fstat(descriptor).st_ino == folder.stat().st_ino:
            synced.append(sorted(file.name for file in folder.iterdir()))

    settings.DATA, settings.BACKUPS_KEPT = tmp_path, 1
    folder, synced = tmp_path / "backups", []
    Stored.demo(players=2)
    backups.Daily().back_up(0)
    monkeypatch.setattr(os, "fsync", note_the_folder)
    backups.Daily().back_up(DAY)
    assert synced == [["daily-1970-01-01.sqlite3", "daily-1970-01-02.sqlite3"]]
    assert [file.name for file in folder.iterdir()] == ["daily-1970-01-02.sqlite3"]


@pytest.mark.django_db(transaction=True)
def test_a_damaged_database_does_not_take_the_place_of_a_sound_backup(settings, tmp_path):
    settings.DATA = tmp_path
    gamesmaster = Stored.demo(players=2).person(GAMESMASTER)
    backups.Daily().back_up(0)
    gamesmaster.post(None, {"type": "announce", "text": "After the damage"})
    health.report(health.Trouble(health.DAMAGE, "", ""))
    with pytest.raises(Refusal, match="damaged"):
        backups.Daily().back_up(1)
    assert b"After the damage" not in (tmp_path / "backups/daily-1970-01-01.sqlite3").read_bytes()
