import time

import pytest
from django.test import Client

from tests.stored import Stored, words
from warroom.engine.state import GAMESMASTER
from warroom.storage import lab_jobs, seats

pytestmark = pytest.mark.django_db


@pytest.fixture
def host():
    return Client(headers={"Authorization": f"Bearer {seats.new_host_token()}"})


def submit(host, **study):
    return host.post("/api/lab", {"ruleset": "convoy-war", **study}, "application/json")


def finished(host, answer):
    lab_jobs.run_next(int(time.time()))
    return host.get(f"/api/lab/{answer.json()['id']}").json()


def test_a_study_runs_in_the_background_and_its_page_has_the_report(host):
    answer = submit(host, games=4, settings={"last_turn": 2, "vote_from_turn": 2}, against={})
    assert (answer.json()["over"], "Waiting for the lab" in words(host.get(answer.json()["link"]))) == (False, True)
    run = finished(host, answer)
    assert [(each["games"], each["missing"]) for each in run["report"]["sets"]] == [(4, 0), (4, 0), (2, 20), (2, 20)]
    assert run["report"]["sets"][0]["table_games"]["value"] == 6
    assert "If 20% miss each turn" in words(Client().get(run["link"]))


def test_a_study_stops_with_what_it_has_when_its_time_is_up(host, monkeypatch):
    monkeypatch.setattr(lab_jobs, "MOST_SECONDS", 0.5)
    run = finished(host, submit(host, games=1000))
    assert (run["over"], run["problem"], 0 < run["report"]["games"] < 1500) == (True, "", True)
    assert "Time was up after" in words(host.get(run["link"]))


def test_the_lab_is_bounded_and_is_not_for_players(host):
    assert "at most 1,000 campaigns" in submit(host, games=1001).json()["error"]
    assert "has no map" in submit(host, map={}).json()["error"]
    assert [submit(host).status_code for _ in range(4)] == [200, 200, 200, 422]
    stored = Stored.demo()
    ana = stored.person("p1")
    master = stored.person(GAMESMASTER)
    sent = [each.browser.post(f"{each.home}lab", {"lab.players": "4"}) for each in (ana, master)]
    assert [each.status_code for each in (submit(Client()), Client().post("/lab"), *sent)] == [401, 403, 403, 422]


def test_a_map_that_cannot_be_played_is_refused_in_a_sentence(host):
    tiny = {"shape": "hex", "columns": 2, "rows": 2}
    assert "cannot start on that map" in finished(host, submit(host, ruleset="hex-conquest", map=tiny))["problem"]
