"""Visitors' demos cannot crowd a club out: of the write lock, or of the disk."""

import io
import json
import shutil
from random import Random

import pytest
from django.db import connection
from django.test import Client
from PIL import Image

from tests.stored import Stored, words
from warroom.club.gamesmaster_actions import Announce
from warroom.club.submission import Submission
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER
from warroom.lab.bot_club import BotClub
from warroom.rulesets import ruleset_called
from warroom.rulesets.convoy_war.rules.orders import KeepOrders
from warroom.storage import demo_budget, demos, pictures, seats, tokens, writer
from warroom.storage.models import Campaign, Entry, Picture

pytestmark = pytest.mark.django_db
CONVOY_WAR = ruleset_called("convoy-war")


def visitors_demo(created_at=0):
    stored = Stored(CONVOY_WAR, demos.make(CONVOY_WAR, 2, 0, "1", is_playground=True))
    Campaign.objects.filter(id=stored.id).update(created_at=created_at)
    return stored


def give_photos(stored, megabytes):
    Picture.objects.create(campaign_id=stored.id, name="photo", data=bytes(int(megabytes * 10**6)), is_photo=True)


def send_a_photo(stored):
    photo = io.BytesIO()
    Image.frombytes("RGB", (500, 500), Random(1).randbytes(750_000)).save(photo, "PNG")
    return pictures.add_photo(stored.person("p1").session, io.BytesIO(photo.getvalue()), photo.tell())


@pytest.fixture
def host():
    token = seats.new_host_token()
    browser = Client(headers={"Authorization": f"Bearer {token}"})
    browser.cookies["host"] = token
    return browser


@pytest.mark.django_db(transaction=True)
def test_neither_bots_nor_rules_run_inside_the_write_lock(monkeypatch):
    def spy_on(owner, name):
        def spy(*arguments):
            calls.add((name, connection.in_atomic_block))
            return real(*arguments)

        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, spy)

    calls = set()
    spy_on(BotClub, "answer")
    spy_on(writer, "enact")
    join_page = Client().post("/demo", {"ruleset": "convoy-war"})["Location"]
    assert Client().post(join_page, {"seat": "p1"}).status_code == 303
    gamesmaster = Stored(CONVOY_WAR, Campaign.objects.get().id).person(GAMESMASTER)
    assert gamesmaster.post(None, {"type": "move_on"}).status_code == 200
    assert gamesmaster.post(None, {"type": "rewind", "to": 20, "reason": "To see"}).status_code == 200
    assert calls == {("answer", False), ("enact", False)}
    assert "is sound" in words(gamesmaster.page("verify"))


def test_a_batch_that_is_overtaken_saves_nothing():
    stored = visitors_demo()
    batch = writer.Batch.begin(stored.id)
    batch.add("p1", Submission("orders-1-p1", "keep_orders", {}), "slow")
    writer.act(stored.id, "p2", Submission("orders-1-p2", "keep_orders", {}), "quick")
    before = stored.row.state, Entry.objects.count()
    with pytest.raises(writer.Overtaken):
        batch.save()
    assert (stored.row.state, Entry.objects.count()) == before


def test_a_visitor_s_action_that_is_overtaken_is_performed_again_and_a_repeat_acts_once(monkeypatch):
    def overtake_once(batch):
        monkeypatch.undo()
        writer.act(stored.id, GAMESMASTER, Submission(None, "announce", {"text": "First"}), tokens.fresh())
        batch.save()

    stored = visitors_demo()
    monkeypatch.setattr(writer.Batch, "save", overtake_once)
    for _ in range(2):
        assert stored.person("p1").post("orders-1-p1", KeepOrders(), key="once").status_code == 200
    moves = [(move.seat, move.action) for move in stored.moves()]
    assert moves.count(("p1", KeepOrders())) == 1
    assert moves.index((GAMESMASTER, Announce("First"))) < moves.index(("p1", KeepOrders()))


def test_a_demo_that_fails_half_way_leaves_nothing(monkeypatch):
    monkeypatch.setattr(BotClub, "next_move", lambda club, campaign: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        demos.make_for_visitor(CONVOY_WAR)
    assert not Campaign.objects.exists()


def test_a_full_demo_takes_no_more_photos_or_actions_and_a_club_s_campaign_does():
    stored, club = visitors_demo(), Stored.demo(players=2)
    give_photos(stored, 5.9)
    give_photos(club, 7)
    with pytest.raises(Refusal, match="This demo is full"):
        send_a_photo(stored)
    assert stored.person(GAMESMASTER).post(None, Announce("Hello")).status_code == 200
    give_photos(stored, 0.1)
    assert "This demo is full" in stored.person(GAMESMASTER).post(None, Announce("Hello")).json()["error"]
    assert send_a_photo(club).width == 500
    assert club.person(GAMESMASTER).post(None, Announce("Hello")).status_code == 200


def test_the_oldest_demos_make_way_when_together_they_pass_30_mb():
    club = Stored.demo(players=2)
    Campaign.objects.update(created_at=0)
    older = [visitors_demo(created_at) for created_at in range(1, 7)]
    for stored in older:
        give_photos(stored, 5.5)
    newest = Campaign.objects.get(join_code=demos.make_for_visitor(CONVOY_WAR))
    assert {row.id for row in Campaign.objects.all()} == {club.id, newest.id, *(each.id for each in older[1:])}


def test_bots_stop_when_their_demo_is_full(monkeypatch):
    ruleset = ruleset_called("hex-conquest")
    stored = Stored(ruleset, demos.make(ruleset, 4, 0, "1", is_playground=True))
    monkeypatch.setattr(demo_budget, "MOST_BYTES_EACH", demo_budget.sizes()[stored.id] + 1)
    before = stored.row.version
    # With the visitor in none of its seats, they would play to the end.
    demos.let_bots_answer(ruleset, stored.id, "p9")
    assert 0 < stored.row.version - before <= 20


def test_a_disk_that_is_nearly_full_is_left_to_the_club(monkeypatch, tmp_path):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL's disk is not the node's")
    stored, club = visitors_demo(), Stored.demo(players=2)
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=50_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: nearly_full)
    assert "no room for demos" in words(Client().post("/demo"))
    assert stored.person(GAMESMASTER).post(None, Announce("Hello")).status_code == 422
    assert club.person(GAMESMASTER).post(None, Announce("Hello")).status_code == 200


def test_the_host_sees_demos_and_turns_them_off_and_on(host):
    stored, club = visitors_demo(), Stored.demo(players=2)
    give_photos(stored, 2)
    assert stored.id in host.get("/campaigns").text
    [listed] = host.get("/api/demos").json()["campaigns"]
    assert listed["id"] == stored.id
    assert 2_000_000 < listed["size"] < 2_100_000
    assert [each["id"] for each in host.get("/api/hosted").json()] == [club.id]

    assert Client().post("/campaigns", {"_type": "demos_off"}).status_code == 403
    host.post("/campaigns", {"_type": "demos_off"})
    assert [row.id for row in Campaign.objects.all()] == [club.id]
    assert "Try" not in words(Client().get("/"))
    assert "turned demos off" in words(Client().post("/demo"))

    assert host.put("/api/demos", json.dumps({"allowed": True}), "application/json").json()["allowed"]
    assert "Try a demo" in words(Client().get("/"))
    assert Client().post("/demo").status_code == 303
