import jsonschema
import pytest
from django.test import Client

from tests.stored import Person, Stored
from warroom.engine.state import GAMESMASTER
from warroom.storage import seats, tokens

pytestmark = pytest.mark.django_db
KEEP = {"type": "keep_orders"}


def send(path, body, token=None, key=None):
    headers = {"Idempotency-Key": key or tokens.fresh()} | ({"Authorization": f"Bearer {token}"} if token else {})
    return Client(enforce_csrf_checks=True).post(f"/api/{path}", body, "application/json", headers=headers)


def test_a_campaign_from_creation_to_its_end():
    wanted = {"name": "By program", "ruleset": "convoy-war", "settings": {"last_turn": 1}}
    assert send("campaigns", wanted, "not the host").status_code == 401
    created = send("campaigns", wanted, seats.new_host_token()).json()
    master = Person(created["id"], created["token"])
    code = master.get("/invitation").json()["code"]
    assert "at least 16" in send(f"join/{code}", {"name": "Ana"}, key="1").json()["error"]
    ana, ben = (Person(created["id"], send(f"join/{code}", {"name": name}).json()["token"]) for name in ("Ana", "Ben"))
    assert ana.get("/invitation").status_code == 403
    for player in (ana, ben):
        [prompt] = player.get("/prompts").json()["prompts"]
        models = [{"name": "Ship", "size": "large", "points": 2000, "hull": 5}]
        assert player.post(prompt["task"], {"type": "enter_fleet", "models": models}).status_code == 200
    for _ in range(2):
        assert master.post(None, {"type": "move_on"}).status_code == 200
    fielded = [{"model": "p1m1"}, {"model": "p2m1", "damage": 5}]
    ana.post(ana.get("/prompts").json()["prompts"][0]["task"], {"type": "report", "fielded": fielded})
    while not (position := ben.get().json())["ended"]:
        master.post(None, {"type": "move_on"})
    assert [(row["name"], row["place"], row["score"]) for row in position["standings"]] == [
        ("Ana", 1, 2),
        ("Ben", 2, 0),
    ]
    assert ben.get("/scores").json()["turns"]["1"] == {"p1": 2, "p2": 0}
    [roster] = ben.get("/records/roster/p2").json()["records"]
    assert (roster["number"], roster["data"]["models"][0]["hull_left"]) == (1, 5)
    assert ben.get("/records/roster/p2?until=0").json() == {"records": []}


def test_answers_fit_the_openapi_document():
    document, ana = Client().get("/api/openapi.json").json(), Stored.demo(turns=2).person("p1")
    answers = {(path, "get"): ana.get(path) for path in ("", "/prompts", "/log", "/rules", "/scores")}
    answers["/actions", "post"] = ana.post("orders-3-p1", KEEP)
    for (path, method), answer in answers.items():
        described = document["paths"][f"/api/campaigns/{{id}}{path}"][method]["responses"]["200"]
        jsonschema.validate(answer.json(), described["content"]["application/json"]["schema"])
    assert answers["", "get"].json().keys() >= {"id", "ruleset", "turn", "phase", "ended", "view", "standings"}
    [prompt] = answers["/prompts", "get"].json()["prompts"]
    assert prompt["default"] == KEEP
    assert prompt["actions"][0]["schema"]["properties"]["raids"]["items"]["properties"]["target"]["enum"] == [
        "p2",
        "p3",
        "p4",
    ]


def test_the_log_pages_oldest_first_without_gaps():
    ana, entries, after = Stored.demo(turns=6).person("p1"), [], 0
    while after is not None:
        page = ana.get(f"/log?after={after}").json()
        entries, after = entries + page["entries"], page["next"]
    assert entries[0]["text"] == "Ana joined as Northern League."
    assert entries[-1]["text"] == "Turn 7 begins."
    assert [entry["number"] for entry in entries] == list(range(1, len(entries) + 1))
    assert len(entries) > 100
    assert ana.get(f"/log?after={10**30}").json() == {"entries": [], "next": None}
    assert "“after” cannot be read" in ana.get("/log?after=x").json()["error"]


def test_a_preview_saves_nothing_and_a_retry_acts_once():
    stored = Stored.demo()
    ana, version = stored.person("p1"), stored.row.version
    previewed = ana.post("orders-1-p1", KEEP, query="?preview=true").json()
    assert (previewed["saved"], stored.row.version) == (False, version)
    first, second = (ana.post("orders-1-p1", KEEP, key="once").json() for _ in range(2))
    assert (first, stored.row.version) == (second, version + 1)
    assert [entry["text"] for entry in first["entries"]] == [entry["text"] for entry in previewed["entries"]]


@pytest.mark.parametrize(
    ("body", "status", "sentence"),
    [
        ({"task": "orders-0-p1", "action": KEEP}, 409, "task is over"),
        ({"task": "orders-1-p2", "action": KEEP}, 403, "That task is for Ben"),
        ({"action": {"type": "announce", "text": "Hi"}}, 403, "Only the gamesmaster"),
        ({"action": KEEP}, 422, "which task"),
        ({"task": "orders-1-p1", "action": {"type": "confirm"}}, 422, "does not answer this task"),
        ({"task": "orders-1-p1", "action": {"type": ["x"]}}, 422, "no action called"),
        ({"task": "orders-1-p1", "action": {}}, 422, "needs a “type”"),
        ({"task": "orders-1-p1", "action": {"type": "give_orders", "port": 3}}, 422, "In port must be a list"),
        ({"task": "orders-1-p1", "action": {"type": "give_orders", "convoys": [[]]}}, 422, "you picked 0"),
        ({"task": 5}, 422, "wrong shape"),
        ("{", 400, "not readable JSON"),
        (b'{"task": "\xff", "action": {}}', 400, "not readable JSON"),
        pytest.param('{"action": {"a": ' + "[" * 100_000, 400, "not readable JSON", id="deep"),
        pytest.param(" " * 600_000, 413, "too much", id="large"),
    ],
)
def test_a_bad_request_gets_a_sentence_and_changes_nothing(body, status, sentence):
    stored = Stored.demo()
    version = stored.row.version
    answer = send(f"campaigns/{stored.id}/actions", body, stored.person("p1").token)
    assert (answer.status_code, stored.row.version) == (status, version)
    assert sentence in answer.json()["error"]


def test_tokens_and_keys_are_required():
    stored = Stored.demo()
    master = stored.person(GAMESMASTER)
    assert "Authorization: Bearer" in master.browser.get(master.api_home).json()["error"]
    for token in ("wrong", Stored.demo().person(GAMESMASTER).token):
        answer = Person(stored.id, token).get()
        assert (answer.status_code, "does not belong" in answer.json()["error"]) == (401, True)
    answer = master.program.post(f"{master.api_home}/actions", {"action": {"type": "move_on"}}, "application/json")
    assert (answer.status_code, "Idempotency-Key" in answer.json()["error"]) == (422, True)
    assert Client().get("/api/nowhere").json()["error"] == "There is nothing at this address."


def test_a_gamesmaster_is_told_what_can_be_added_to_a_force():
    stored = Stored.demo(players=2)
    [addition] = stored.person(GAMESMASTER).get("/prompts").json()["additions"]
    assert (addition["type"], "player" in addition["schema"]["properties"]) == ("add_model", True)
    assert stored.person("p1").get("/prompts").json()["additions"] == []
