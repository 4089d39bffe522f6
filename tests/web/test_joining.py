"""Closing the join link, and the limits on how often one address may try things."""

import pytest
from django.test import Client

from tests.stored import Person, Stored, words
from warroom.engine.state import GAMESMASTER, MOST_PLAYERS
from warroom.rulesets import ruleset_called
from warroom.storage import demos, tokens

pytestmark = pytest.mark.django_db


@pytest.fixture
def lobby():
    return Stored.after(ruleset_called("convoy-war"), [])


def join(code, name, key=None, **headers):
    headers["Idempotency-Key"] = key or tokens.fresh()
    return Client().post(f"/api/join/{code}", {"name": name}, "application/json", headers=headers)


def test_the_join_link_is_closed_opened_and_replaced_before_the_start(lobby):
    master, code = lobby.person(GAMESMASTER), lobby.row.join_code
    master.send(None, "close_joining")
    assert "closed the join link" in join(code, "Ana").json()["error"]
    assert code not in master.page().text
    master.send(None, "open_joining")
    assert join(code, "Ana").status_code == 200
    master.browser.post(f"{master.home}players", {"replace": "desk"})
    assert (join(code, "Ben").status_code, join(lobby.row.join_code, "Ben").status_code) == (404, 200)


def test_sending_a_join_again_does_not_revive_a_link_that_was_replaced(lobby):
    key = tokens.fresh()
    first = Person(lobby.id, join(lobby.row.join_code, "Ana", key).json()["token"])
    assert lobby.person(GAMESMASTER).post(None, {"type": "replace_link", "player": "p1"}).status_code == 200
    join(lobby.row.join_code, "Ana", key)
    assert first.get().status_code == 401


def test_wrong_links_are_limited_while_right_ones_from_that_address_work(lobby):
    statuses = [Client().get(f"/{kind}/{tokens.fresh()}").status_code for kind in ("seat", "join") * 51]
    assert statuses == [401, 404] * 50 + [429] * 2
    refused = Person(lobby.id, "wrong").get()
    assert (refused.status_code, refused["Retry-After"]) == (429, "600")
    assert Person(lobby.id, join(lobby.row.join_code, "Ana").json()["token"]).page().status_code == 200


def test_a_whole_club_joins_from_one_address_with_slips_and_a_flood_is_stopped(lobby, settings):
    settings.IS_BEHIND_PROXY, code, wifi = True, lobby.row.join_code, {"X-Forwarded-For": "198.51.100.7"}
    for number in range(MOST_PLAYERS):
        assert [join(code, name, **wifi).status_code for name in ("", "?", f"Player {number}")] == [422, 422, 200]
    # Only the last address is the proxy's word.
    forged = [join(code, "Eve", **{"X-Forwarded-For": f"10.0.0.{n}, 198.51.100.7"}).status_code for n in range(8)]
    assert forged == [422] * 6 + [429] * 2
    assert join(code, "Eve", **{"X-Forwarded-For": "198.51.100.8"}).status_code == 422


def test_a_pasted_link_opens_here_and_a_ruleset_can_be_read_before_choosing_it():
    opened = Client().post("/open", {"link": "Yours: https://elsewhere.example/seat/a-B_c ."})
    assert (opened["Location"], Client().post("/open", {"link": "//elsewhere.example"}).status_code) == (
        "/seat/a-B_c",
        422,
    )
    assert "CW-1" in Client().get("/rules/convoy-war").text


def test_demos_are_limited(monkeypatch):
    monkeypatch.setattr(demos, "make_for_visitor", lambda ruleset: "code")
    *made, refused = (Client().post("/demo") for _ in range(41))
    assert ({each.status_code for each in made}, "too many demos" in words(refused)) == ({303}, True)
