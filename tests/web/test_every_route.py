"""Every route in the URL table, tried by everyone who should be kept out of some. A new one must be closed to all."""

import json
import re

import pytest
from django.apps import apps
from django.core.cache import cache
from django.test import Client

from tests.routes import routes
from tests.stored import Stored
from warroom.club.members import Join, Remove
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.engine.text import plain
from warroom.rulesets.convoy_war.rules.orders import KeepOrders
from warroom.storage import seats, tokens
from warroom.storage.models import Channel, LogLine

pytestmark = pytest.mark.django_db
OWN, WATCHED, API = "c/<slug:campaign_id>/", "watch/<slug:watch_code>/", "api/campaigns/<id>"


def under(folder, names):
    return {folder + name.removeprefix(".") for name in names.split()}


# The host's pages open only to say that they are the host's.
OPEN = under("", ". new import campaigns gallery sides.css healthz api/openapi.json api/rulesets")
READING = (
    ". standings log rules night screen chronicle contests keepsake files print report sheets/<str:file> <slug:name>"
)
API_READING = under(API, ". /past/<chapter> /prompts /log /rules /scores /records/<kind>/<subject> /sheets/<file>")
API_READING |= under(API, "/calendar /changes /channels /digest /meetings /night /honours /contests /keepsake")
OWN_LINK = {"seat/<slug:token>", "calendar/<slug:key>.ics"}
SEATED = OPEN | OWN_LINK | API_READING | under(OWN, f"{READING} seat notices story")
MAY_OPEN = {
    "stranger": OPEN,
    "removed player": OPEN,
    "player of another campaign": OPEN | OWN_LINK,
    "spectator": OPEN | API_READING | under(WATCHED, READING),
    "another player": SEATED,
    "blind gamesmaster": SEATED
    | under(OWN, "do desk players sides schedule journal house-rules")
    | {f"{API}/invitation"},
}
# What changes nothing that is anyone else's. All else that is sent must leave the database as it was.
MAY_CHANGE = {
    "blind gamesmaster": {f"{OWN}players", f"{API}/spectator-link", f"{API}/join-link", f"{API}/channels/<which>"}
}
THEFTS = (
    {"task": "orders-1-p2", "action": {"type": "keep_orders"}},
    {"action": {"type": "rewind", "to": 1, "reason": "Mine"}},
    {"action": {"type": "override", "path": ["turn"], "value": "5", "reason": "Mine"}},
    {"action": {"type": "appoint_proxy", "player": "p2", "proxy": "p3"}},
    {"action": {"type": "archive"}},
)


@pytest.fixture
def war():
    """The gamesmaster plays p1, p2 has sealed orders, and p4 has been removed."""
    demo = Stored.demo()
    first, *rest = demo.moves()
    assert (first.seat, type(first.action)) == (GUEST, Join)
    stored = Stored.after(demo.ruleset, [Move(GAMESMASTER, None, first.action), *rest], seed="the seed of its dice")
    stored.tokens = {
        "stranger": tokens.fresh(),
        "spectator": stored.row.watch_code,
        "another player": seats.issue(stored.id, "p3"),
        "player of another campaign": seats.issue(demo.id, GAMESMASTER),
        "removed player": seats.issue(stored.id, "p4"),
        "blind gamesmaster": seats.issue(stored.id, GAMESMASTER),
        "victim": seats.issue(stored.id, "p2"),
        "host": seats.new_host_token(),
    }
    stored.play(Move(GAMESMASTER, None, Remove("p4")))
    stored.play(Move("p2", "orders-1-p2", KeepOrders()))
    for seat in ("p2", "public"):
        Channel.objects.create(campaign_id=stored.id, seat=seat, service="ntfy", address="ntfy://a-secret-topic")
    return stored


def address_of(route, war, token):
    values = {"campaign_id": war.id, "id": war.id, "seat": "p2", "when": "instead", "entry": war.row.version}
    values |= {"token": token, "code": token, "watch_code": token, "key": tokens.hashed(token), "which": "club"}
    values |= {"name": "fleet", "file": "rosters.csv", "chapter": 1, "kind": "scores", "subject": "all"}
    path = re.sub(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>", lambda found: str(values[found[1] or found[2]]), route)
    return f"/{path}?what=briefings&type=announce&n={values['entry']}&before=2&lift_fog=true"


def database():
    return [list(model.objects.values_list()) for model in apps.get_models() if model.__name__ != "Installation"]


def attempts(client, address):
    headers = {"Idempotency-Key": tokens.fresh()}
    for theft in THEFTS if re.search(r"/(do|actions)\?", address) else THEFTS[-1:]:
        if address.startswith("/api/"):
            body = theft["action"] if "/hosted" in address else theft
            yield from (
                client.generic(how, address, json.dumps(body), headers=headers) for how in ("POST", "PUT", "DELETE")
            )
            yield client.generic("POST", f"{address}&for=p2", json.dumps(body), headers=headers)
        else:
            fields = {"_task": theft.get("task", ""), "_type": theft["action"]["type"], "_key": tokens.fresh()}
            yield client.post(
                address, theft["action"] | fields | {"forget": "all", "ruleset": "galaxy", "name": "Mine"}
            )


@pytest.mark.parametrize("role", MAY_OPEN)
def test_every_route(war, role):
    token = war.tokens[role]
    sealed = plain(
        json.loads(bytes(LogLine.objects.filter(campaign=war.id, stream="p2").latest("number").line))["text"]
    )
    secrets = [sealed, war.row.seed, "a-secret-topic", *(war.tokens[each] for each in ("victim", "host"))]
    secrets += [] if role == "blind gamesmaster" else [war.row.join_code]
    assert sealed in str(war.person("p2").get("/log").json())
    opened, changed = set(), set()
    for route in dict(routes()):
        cache.clear()
        client, address = Client(headers={"Authorization": f"Bearer {token}"}), address_of(route, war, token)
        client.cookies.load({f"seat-{war.id}": token, "host": token})
        before, answers = database(), [client.get(address), client.get(f"{address}&for=p2")]
        opened |= {route} if answers[0].status_code < 400 else set()
        assert database() == before, route
        answers += attempts(client, address) if route != "demo" else ()
        changed |= {route} if database() != before else set()
        for answer in answers:
            shown = re.sub("<[^>]*>", "", text := answer.content.decode(errors="ignore")) + text
            assert [secret for secret in secrets if secret in shown] == [], route
    assert opened == MAY_OPEN[role]
    assert changed == MAY_CHANGE.get(role, set())
