"""The host's powers, and that one campaign's trouble stays its own."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps
from django.db import connection, connections
from django.test import Client

from tests.stored import Person, Stored, words
from warroom import rulesets
from warroom.club.gamesmaster_actions import Announce, Pause
from warroom.club.moves import Move
from warroom.engine.limits import Runaway
from warroom.engine.state import GAMESMASTER, HOUR
from warroom.rulesets.convoy_war.rules.orders import KeepOrders
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.storage import clock, seats, sql, tokens
from warroom.storage.models import Campaign, Entry

pytestmark = pytest.mark.django_db


@pytest.fixture
def host():
    token = seats.new_host_token()
    browser = Client(headers={"Authorization": f"Bearer {token}"})
    browser.cookies["host"] = token
    return browser


def as_host(host, stored, tag):
    headers = {"Idempotency-Key": tokens.fresh()}
    return host.post(f"/api/hosted/{stored.id}", {"type": tag}, "application/json", headers=headers)


def with_deadlines():
    demo = Stored.demo()
    moves = [Move(move.seat, move.task, move.action) for move in demo.moves()]
    return Stored.after(demo.ruleset, moves, settings=HouseRules(step_hours=2))


def at_once(times, work):
    def in_a_thread(number):
        try:
            gate.wait()
            return work(number)
        finally:
            connections.close_all()

    gate = threading.Barrier(times)
    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(in_a_thread, range(times)))


@pytest.mark.parametrize("has_begun", [True, False])
def test_an_archived_campaign_is_read_only_and_its_clock_stops_until_it_is_brought_back(host, has_begun):
    stored = with_deadlines() if has_begun else Stored.after(rulesets.ruleset_called("convoy-war"), [])
    master = stored.person(GAMESMASTER)
    assert master.post(None, {"type": "archive"}).status_code == 403
    assert as_host(host, stored, "archive").json()["campaign"]["archived"]
    assert stored.row.deadline is None
    assert "is archived" in master.post(None, Announce("Hello")).json()["error"]
    assert "Joining is closed" in words(Client().get(f"/join/{stored.row.join_code}"))
    for seat in (GAMESMASTER, *stored.state().players)[:2]:
        pages = stored.person(seat).crawl()
        assert ([each for each, page in pages.items() if page.status_code != 200], "Archived" in pages["./"].text) == (
            [],
            True,
        )
    assert as_host(host, stored, "unarchive").json()["campaign"]["status"] == ("paused" if has_begun else "setup")
    assert master.post(None, Announce("Hello")).status_code == 200
    assert "is sound" in words(master.page("verify"))


def test_the_host_replaces_a_gamesmaster_s_link_in_public(host):
    stored = Stored.demo()
    old = stored.person(GAMESMASTER)
    new = Person(stored.id, as_host(host, stored, "relink_gamesmaster").json()["token"])
    assert (old.get().status_code, new.get().json()["view"]["is_gamesmaster"]) == (401, True)
    assert "The host replaced the gamesmaster" in words(stored.person("p1").page("log"))


def test_deleting_a_campaign_leaves_nothing_of_it_and_all_of_the_others(host):
    def rows():
        return [model.objects.count() for model in apps.get_models()]

    kept, before = Stored.demo(turns=1), rows()
    player = (doomed := Stored.demo(turns=1)).person("p1")
    assert host.delete(f"/api/hosted/{doomed.id}").status_code == 200
    assert (rows(), [each["id"] for each in host.get("/api/hosted").json()]) == (before, [kept.id])
    assert (player.page().status_code, host.delete(f"/api/hosted/{doomed.id}").status_code) == (401, 404)


@pytest.mark.parametrize("damage", [{"state": b"{"}, {"ruleset": "uninstalled"}])
def test_a_campaign_that_cannot_be_loaded_takes_nothing_else_down(host, damage):
    broken, sound = with_deadlines(), with_deadlines()
    Campaign.objects.filter(id=broken.id).update(**damage)
    host.cookies.load({f"seat-{each.id}": seats.issue(each.id, "p1") for each in (broken, sound)})
    for page in (words(host.get("/")), words(host.get("/campaigns"))):
        assert ("cannot be opened" in page, "Test" in page) == (True, True)
    clock.fire_due_deadlines(2 * HOUR)
    assert (sound.state().game.phase, broken.row.deadline) == ("battles", 2 * HOUR + clock.RETRY_SECONDS)
    assert host.delete(f"/api/hosted/{broken.id}").status_code == 200


def test_a_ruleset_that_cannot_be_imported_is_left_out(monkeypatch):
    entries = list(rulesets.entry_points(group="warroom.rulesets"))
    broken = type(entries[0])("broken", "no_such_module:RULESET", "warroom.rulesets")
    monkeypatch.setattr(rulesets, "entry_points", lambda group: [broken, *entries])
    assert rulesets.installed.__wrapped__().keys() == rulesets.installed().keys()


def roll_for_ever(self, context):
    while True:
        context.dice.roll("again")


def emit_for_ever(self, context):
    while True:
        Pause().apply(context)


@pytest.mark.parametrize(
    ("rule", "query"), [(roll_for_ever, ""), (emit_for_ever, ""), (emit_for_ever, "?preview=true")]
)
def test_a_rule_that_goes_round_in_a_circle_is_stopped_and_saves_nothing(monkeypatch, rule, query):
    stored = Stored.demo()
    monkeypatch.setattr(KeepOrders, "apply", rule)
    before = stored.row.state
    with pytest.raises(Runaway):
        stored.person("p1").post("orders-1-p1", KeepOrders(), query=query)
    assert stored.row.state == before


@pytest.mark.django_db(transaction=True)
def test_a_slow_rule_holds_no_lock_and_its_move_is_kept_when_overtaken(monkeypatch):
    stored = Stored.demo()
    version = stored.row.version
    keep_orders = KeepOrders.apply

    def let_another_thread_save_first(self, context):
        monkeypatch.setattr(KeepOrders, "apply", keep_orders)
        at_once(1, lambda _: stored.play(Move(GAMESMASTER, None, Announce("Meanwhile"))))
        keep_orders(self, context)

    monkeypatch.setattr(KeepOrders, "apply", let_another_thread_save_first)
    assert stored.person("p1").post("orders-1-p1", KeepOrders()).status_code == 200
    assert stored.row.version == version + 2


@pytest.mark.django_db(transaction=True)
def test_a_full_disk_is_a_sentence_and_the_same_request_works_once_there_is_room(caplog):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite can be given a size")
    master = Stored.demo().person(GAMESMASTER)
    master.program.raise_request_exception = False
    sql.fetch("PRAGMA max_page_count = 1")
    try:
        answers = ((key, master.post(None, Announce("x" * 1000), key=key)) for key in map(str, range(100_000)))
        key, refused = next((key, answer) for key, answer in answers if answer.status_code != 200)
    finally:
        sql.fetch("PRAGMA max_page_count = 1000000000")
    assert (refused.status_code, "disk is full" in refused.json()["error"]) == (503, True)
    assert master.post(None, Announce("x" * 1000), key=key).status_code == 200
    assert "is sound" in words(master.page("verify"))


@pytest.mark.django_db(transaction=True)
def test_nodes_that_race_fire_a_deadline_once_and_found_a_campaign_once():
    stored = with_deadlines()
    version = stored.row.version
    at_once(4, lambda _: clock.fire_due_deadlines(3 * HOUR))
    assert (stored.row.version, Entry.objects.filter(campaign=stored.id).count()) == (version + 1, version + 2)
    founded = at_once(4, lambda _: seats.create_campaign({"name": "Once", "ruleset": "galaxy"}, {}, "k" * 20))
    assert len(set(founded)) == 1


@pytest.mark.django_db(transaction=True)
def test_on_either_database_a_deleted_campaign_is_in_a_backup_of_its_own(host, settings, tmp_path):
    settings.DATA = tmp_path
    doomed, other = Stored.demo(players=2), Stored.demo(players=2)
    said = host.delete(f"/api/hosted/{doomed.id}").json()["backup"]
    [backup] = tmp_path.glob("backups/before-delete-*")
    assert said == f"It was backed up first, to {backup}."
    assert doomed.id.encode() in backup.read_bytes()
    assert other.id.encode() not in backup.read_bytes()
