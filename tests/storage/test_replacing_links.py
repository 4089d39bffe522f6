import json

import pytest

from tests.stored import Person, Stored, words
from warroom.club.members import HandOver, ReplaceLink
from warroom.engine.state import GAMESMASTER
from warroom.storage import campaign_file, tokens
from warroom.storage.verify import verify

pytestmark = pytest.mark.django_db


@pytest.mark.rule("CO-3")
def test_a_replaced_link_dies_on_every_device_and_everyone_is_told():
    stored = Stored.demo(turns=1)
    master, phone, tablet, ben = (stored.person(seat) for seat in (GAMESMASTER, "p1", "p1", "p2"))
    token = master.post(None, ReplaceLink("p1")).json()["token"]
    assert [each.get().status_code for each in (phone, tablet, ben)] == [401, 401, 200]
    assert Person(stored.id, token).get().json()["view"]["me"] == "p1"
    assert "The gamesmaster replaced the personal link of Ana." in words(ben.page("log"))
    file = master.get("/export")
    assert token not in file.text
    assert "all check" in verify(campaign_file.read(json.dumps(file.json()).encode()))


def test_a_retry_gives_the_same_link_and_never_revives_one_that_was_replaced_since():
    stored, key = Stored.demo(), tokens.fresh()
    master = stored.person(GAMESMASTER)
    first, again = (master.post(None, ReplaceLink("p1"), key=key).json()["token"] for _ in "12")
    assert (first, Person(stored.id, first).get().status_code) == (again, 200)
    second = master.post(None, ReplaceLink("p1")).json()["token"]
    master.post(None, ReplaceLink("p1"), key=key)
    assert [Person(stored.id, token).get().status_code for token in (first, second)] == [401, 200]


def test_nothing_changes_on_a_preview_a_guessable_key_or_somebody_elses_seat():
    stored = Stored.demo()
    master, ana, before = stored.person(GAMESMASTER), stored.person("p1"), stored.row.version
    assert master.post(None, ReplaceLink("p1"), query="?preview=true").json()["token"] is None
    assert master.post(None, ReplaceLink("p1"), key="1").status_code == 422
    assert ana.post(None, ReplaceLink("p2")).status_code == 403
    assert "not yours to give" in ana.post(None, HandOver("p2", "Zoe")).json()["error"]
    assert "has a seat already" in ana.post(None, HandOver("p1", "ben")).json()["error"]
    assert (stored.row.version, ana.get().status_code) == (before, 200)
