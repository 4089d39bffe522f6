"""Each gets a sentence that names the cause, changes nothing, and keeps what was typed. These run without scripts."""

import re

import pytest
from django.test import Client

from tests.stored import Stored, words
from warroom.club.members import Join
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.rulesets import ruleset_called

pytestmark = pytest.mark.django_db
ROW = {"models.0.name": "Ark Royal", "models.0.size": "large", "models.0.points": "3001", "models.0.hull": "8"}


@pytest.fixture
def lobby():
    return Stored.after(ruleset_called("convoy-war"), [Move(GUEST, None, Join("Ana"))])


@pytest.fixture
def war():
    return Stored.demo()


def refused(stored, send, status, sentence):
    version = stored.row.version
    response = send()
    assert (response.status_code, stored.row.version) == (status, version)
    assert sentence in words(response)
    return response.text


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ({}, "yours is 3,001, 1 over"),
        ({"models.0.points": "lots"}, "Points in row 1 (“Ark Royal”) must be a whole number"),
    ],
)
def test_a_bad_fleet(lobby, change, sentence):
    page = refused(lobby, lambda: lobby.person("p1").send("fleet-p1", "enter_fleet", ROW | change), 422, sentence)
    assert 'value="Ark Royal"' in page
    assert f'value="{(ROW | change)["models.0.points"]}"' in page
    assert '<option value="large" selected' in page


def test_a_paste_joins_the_typed_rows_and_is_not_saved_unseen(lobby):
    ana = lobby.person("p1")
    page = refused(
        lobby, lambda: ana.send("fleet-p1", "enter_fleet", ROW | {"_paste": "Eel,small,9,2"}), 200, "Added 1 row"
    )
    assert re.findall(r'name="models\.\d\.name" value="([^"]+)"', page) == ["Ark Royal", "Eel"]
    page = refused(lobby, lambda: ana.send("fleet-p1", "enter_fleet", ROW | {"_paste": "Hello"}), 422, "No row could")
    assert ">Hello</textarea>" in page


def test_an_illegal_order(war):
    two = [model.id for model in war.state().game.fleets["p1"].models if model.size == "small"][:2]
    send = lambda: war.person("p1").send("orders-1-p1", "give_orders", dict.fromkeys(two, "convoy"))  # noqa: E731
    page = refused(war, send, 422, "A convoy is exactly 3 small models; you picked 2. CW-5")
    assert re.findall(r'name="(\w+)" value="convoy" checked', page) == two


def test_more_damage_than_hull(war):
    war.person(GAMESMASTER).send(None, "move_on")
    game = war.state().game
    battle = next(iter(game.battles.values()))
    mine, theirs = (game.fleets[side].models[0] for side in battle.paired)
    inputs = {mine.id: "on", theirs.id: "on", f"{theirs.id}.damage": "77"}
    send = lambda: war.person(battle.paired[0]).send(f"battle-{battle.id}", "report", inputs)  # noqa: E731
    assert f'name="{theirs.id}.damage" value="77"' in refused(war, send, 422, "so it cannot take 77 damage")


def test_a_stale_page(war):
    page = refused(war, lambda: war.person("p1").send("fleet-p1", "enter_fleet", ROW), 409, "That task is over")
    assert "Ark Royal" in page


def test_a_double_tap(war):
    master, version = war.person(GAMESMASTER), war.row.version
    assert [master.send(None, "move_on", key="same").status_code for _ in range(2)] == [303, 303]
    assert war.row.version == version + 1


def test_a_form_without_its_key(war):
    master = war.person(GAMESMASTER)
    refused(war, lambda: master.browser.post(f"{master.home}do", {"_type": "move_on"}), 422, "idempotency key")


def test_what_is_somebody_elses(war):
    ana = war.person("p1")
    refused(war, lambda: ana.send("orders-1-p2", "keep_orders"), 403, "That task is for Ben, not you.")
    refused(war, lambda: ana.page("do?task=orders-1-p2&type=give_orders"), 403, "That task is for Ben, not you.")
    refused(war, lambda: ana.send(None, "move_on"), 403, "Only the gamesmaster")
    refused(war, lambda: ana.page("desk"), 403, "The desk is the gamesmaster's.")
    refused(war, lambda: war.person(GAMESMASTER).send(None, "deadline", {"due": "1"}), 422, "not possible")


def test_a_missing_wrong_or_foreign_token(war):
    for token in ("", "wrong", Stored.demo().person("p1").token):
        stranger = Client()
        stranger.cookies[f"seat-{war.id}"] = token
        for path in ("", "log", "fleet", "do"):
            response = stranger.get(f"/c/{war.id}/{path}")
            assert (response.status_code, "no seat in that campaign" in response.text) == (401, True)
    assert "belongs to no seat" in Client().get("/seat/wrong").text
    assert Client().get("/join/wrong").status_code == 404


def test_a_forged_form(war):
    master = war.person(GAMESMASTER)
    master.browser.handler.enforce_csrf_checks = True
    refused(war, lambda: master.send(None, "move_on"), 403, "did not come from this site")
    proof = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', master.page().text)[1]
    assert master.send(None, "move_on", {"csrfmiddlewaretoken": proof}).status_code == 303


def test_too_much(war):
    master = war.person(GAMESMASTER)
    refused(war, lambda: master.send(None, "announce", {"text": "x" * 600_000}), 413, "the limits are 500 KB")
    page = refused(war, lambda: master.send(None, "announce", {"text": "x" * 1001}), 422, "at most 1,000 characters")
    assert "x" * 1001 in page


@pytest.mark.parametrize("query", ["log?until=-1", "log?until=²", f"log?until={'9' * 50}", "fleet?player=x&turn=99"])
def test_odd_addresses_show_something_sensible(war, query):
    assert war.person("p1").page(query).status_code == 200
