"""Notices, sent only to a mock on this machine."""

import json
import re
import threading
import time
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.ntfy import NotifyNtfy

from tests.rulesets.convoy_war.table import usual_fleet
from tests.rulesets.galaxy.table import Table as Galaxy
from tests.stored import Stored, words
from tests.wrong_results import stored_with_a_wrong_result
from warroom.club.absence import AppointProxy, BeAway
from warroom.club.gamesmaster_actions import Announce, MoveOn
from warroom.club.members import HandOver, Join, OpenJoining, Remove
from warroom.club.moves import Move as Played
from warroom.club.schedule import Extend, SetSchedule
from warroom.engine.state import DAY, GAMESMASTER, GUEST, HOUR, SPECTATOR
from warroom.rulesets.convoy_war.rules.fleets import EnterFleet
from warroom.rulesets.convoy_war.rules.orders import KeepOrders
from warroom.rulesets.galaxy.rules.orders import Hold, Move
from warroom.storage import chat_services, outbox
from warroom.storage.models import Notice

pytestmark = pytest.mark.django_db


class Chat(ThreadingHTTPServer):
    """Answers as Discord's webhooks or ntfy do, unless `answers` has something else for it."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Webhook)
        self.heard, self.answers, self.times, self.now = {}, [], [], int(time.time())

    def after(self, seconds=10):
        """What each webhook is sent, once that much more time has passed."""
        self.heard, self.now = {}, self.now + seconds
        for channel in outbox.claim_due(self.now):
            outbox.send(channel, self.now)
        return self.heard


class _Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, headers = self.server.answers.pop(0) if self.server.answers else (200 if "topic" in body else 204, {})
        self.server.times.append(time.monotonic())
        self.server.last = self.path, body
        if status in (200, 204):
            text = body.get("content") or body.get("message") or body["embeds"][0]["description"]
            self.server.heard[self.path.rpartition("/")[2].partition("?")[0].rstrip("x")] = text
        self.send_response(status)
        for name, value in {**headers, "Content-Length": "0"}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def chat(monkeypatch):
    with Chat() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(NotifyDiscord, "notify_url", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(NotifyNtfy, "cloud_notify_url", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(NotifyDiscord, "clock_skew", timedelta(0))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        chat_services.service_at.cache_clear()
        yield server
        server.shutdown()


def connect(person, which, name="", address=""):
    body = {"address": address or f"https://discord.com/api/webhooks/417429632418316298/{name:x<68}"}
    return person.program.put(f"{person.api_home}/channels/{which}", body, "application/json")


def connected(chat, stored=None):
    stored = stored or Stored.demo(players=2)
    master, ana = stored.person(GAMESMASTER), stored.person("p1")
    connect(master, "club", "club"), connect(ana, "mine", "ana")
    assert {"club", "ana"} == set(chat.after())
    return stored, master, ana


def test_the_club_hears_public_news_and_a_player_hears_their_move(chat):
    _, master, ana = connected(chat)
    ana.post("orders-1-p1", KeepOrders())
    assert chat.after() == {}
    master.post(None, Announce("Thursday!")), master.post(None, MoveOn())
    heard = chat.after()
    assert "• The gamesmaster says: “Thursday!”\n• Turn 1, Battles step. Waiting for " in heard["club"]
    assert "• Your move: " in heard["ana"]
    assert heard["ana"].endswith(ana.home)
    assert (chat.after(), Notice.objects.count()) == ({}, 0)


@pytest.mark.rule("CO-6")
def test_after_an_amendment_the_club_hears_the_right_result_and_a_player_what_changed_for_them(chat):
    stored, amendment = stored_with_a_wrong_result()
    _, master, _ = connected(chat, stored)
    master.post(None, amendment)
    heard = chat.after()
    assert re.findall("• (.{22})", heard["club"]) == ["The gamesmaster correc", "As corrected: Ana v Be"]
    [notice] = re.findall("• (The gamesmaster corrected turn 1.*)", heard["ana"])
    assert re.search("No longer so: Ana v Ben[^.]* for Ana.*Instead: Ana v Ben[^.]* for Ben", notice)


def test_a_reminder_comes_once_and_only_while_the_deadline_is_unmet(chat):
    stored, master, ana = connected(chat)
    connect(stored.person("p2"), "mine", "ben")
    master.post(None, SetSchedule(("monday",), least_hours=100))
    master.post(None, Extend(72))
    ana.post("orders-1-p1", KeepOrders())
    chat.after()
    heard = chat.after(stored.row.deadline - chat.now - DAY)
    assert list(heard) == ["ben"]
    assert heard["ben"].count("Reminder: Orders for turn 1. With no answer by Thu") == 1
    master.post(None, Announce("Hurry"))
    assert "ben" not in chat.after(3600)


def test_a_proxy_hears_of_a_move_that_is_open_and_nobody_of_one_that_is_over(chat):
    stored, master, ana = connected(chat, Stored.demo(players=3))
    ben = stored.person("p2")
    ben.post(None, AppointProxy(proxy="p1")), ben.post(None, BeAway())
    assert "Your move, for Ben: Orders for turn 1." in chat.after()["ana"]
    master.post(None, MoveOn()), master.post(None, MoveOn()), ana.post("orders-2-p1", KeepOrders())
    assert re.findall("• (.*)", chat.after()["ana"]) == ["Your move, for Ben: Orders for turn 2."]


def test_a_failure_is_retried_later_and_later_and_fails_no_action(chat):
    _, master, _ = connected(chat)
    chat.answers = [(500, {})] * 2
    assert master.post(None, Announce("Once")).status_code == 200
    assert [list(chat.after(seconds)) for seconds in (10, 25, 10, 50)] == [[], [], [], []]
    assert (len(chat.times), "The last 2 tries failed" in words(master.page("notices"))) == (4, True)
    assert chat.after(15)["club"].count("Once") == 1


def test_a_service_s_limits_are_honoured(chat):
    _, master, _ = connected(chat)
    for number in range(3):
        master.post(None, Announce(str(number) * 1000))
    chat.answers = [(429, {"Retry-After": "1"})]
    messages = [chat.after(seconds).get("club", "") for seconds in (10, 1, 7, 6)]
    assert chat.times[3] - chat.times[2] >= 1
    assert [len(message) > 1000 for message in messages] == [True, False, True, True]
    assert max(map(len, messages)) <= 2000


def test_names_cannot_ping_or_inject_markup(chat):
    _, master, _ = connected(chat)
    master.post(None, HandOver("p2", "@everyone <@&1> *x* `y`"), key="k" * 20)
    master.post(None, Announce("[a](https://example.org) <!channel> ||z|| _u_ ~s~"))
    for text in (chat.after()["club"].rpartition("\n")[0], master.get("/digest").json()["text"]):
        assert "everyone" in text
        assert not set(text) & set("@<>*`[]|_~")
        assert "://" not in text


@pytest.mark.parametrize(
    "address",
    [
        "json://127.0.0.1/hook",
        "ntfy://127.0.0.1/topic",
        "https://ntfy.sh/topic?attach=notes.txt",
        "https://ntfy.sh/topic?+X-Email=a",
        "https://ntfy.sh/topic?:name=a",
        "https://discord.com.example.org/api/webhooks/1/a",
        f"discord://417429632418316298/{'a' * 68}?template=notes.txt",
        "",
    ],
)
def test_only_known_services_are_taken(address):
    stored = Stored.demo()
    answer = stored.person("p1").program.put(
        f"/api/campaigns/{stored.id}/channels/mine", {"address": address}, "application/json"
    )
    assert (answer.status_code, "not an address of Discord" in answer.json()["error"]) == (422, True)


def test_each_known_service_is_understood_and_the_host_may_allow_others(settings, chat):
    ana = Stored.demo().person("p1")
    addresses = {
        "Slack": "https://hooks.slack.com/services/T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ",
        "Telegram": "tgram://123456789:abcdefg_hijklmnop/-100123",
        "ntfy": " https://ntfy.sh/quiet-harbour ",
        "Pushover": f"pover://{'u' * 30}@{'a' * 30}",
    }
    settings.NOTIFIES_ANY_ADDRESS = True
    for service, address in (addresses | {"JSON": f"json://127.0.0.1:{chat.server_port}/hook"}).items():
        assert connect(ana, "mine", address=address).json() == {
            "mine": {"service": service, "failures": 0, "gone": False}
        }


def test_channels_are_their_owners_and_die_with_their_links(chat):
    stored, master, ana = connected(chat, Stored.demo(players=3))
    assert [connect(each, "club", "x").status_code for each in (ana, stored.person(SPECTATOR))] == [403, 403]
    assert "417429632418316298" not in master.get("/export").text + ana.page("notices").text
    master.post(None, Remove("p1")), master.post(None, MoveOn())
    assert list(chat.after()) == ["club"]


@pytest.mark.rule("GX-23")
def test_secret_business_reaches_only_its_owners(chat):
    heard = []
    for invades in (True, False):
        table = Galaxy()
        table.planet(7, "Cleo")
        stored, *_ = connected(chat, Stored.of(table.ruleset, table.campaign, table.logged))
        connect(stored.person("p2"), "mine", "ben"), chat.after()
        for player, action in (
            ("p1", Hold()),
            ("p3", Hold()),
            ("p2", Move(("7", "6") if not invades else ("7",), invades)),
        ):
            stored.person(player).post(f"move-1-{player}", action)
        heard.append({name: text.replace(stored.id, "") for name, text in chat.after().items()})
    assert "An attack on Star7" in heard[0]["ben"]
    assert not [text for name, text in heard[0].items() if name != "ben" and ("Star7" in text or "Ben" in text)]


@pytest.mark.rule("CO-4")
def test_a_gamesmaster_hears_of_a_request_that_holds_nobody_up(chat):
    stored, master, _ = connected(chat)
    connect(master, "mine", "master")
    master.post(None, OpenJoining())
    stored.play(Played(GUEST, None, Join("Zed")))
    chat.after()
    stored.person("p3").post("fleet-p3", EnterFleet(tuple(usual_fleet("z"))))
    assert "• Your move: Zed asks to join." in chat.after()["master"]


@pytest.mark.parametrize(
    ("service", "address"),
    [
        ("Discord", f"https://canary.discord.com/api/v10/webhooks/4174/{'a' * 68}"),
        ("Telegram", "tgram://123456789:abcdefg_hijklmnop/@our_club"),
        ("Telegram", "tgram://bot123456789:abcdefg_hijklmnop/-100123:7"),
        ("Slack", "https://hooks.slack.com/triggers/T1JJ3T3L2/123456/abcdef0123"),
        ("Slack", "https://hooks.slack.com/workflows/T1JJ3T3L2/A1BRTD4JD/123456/abcdef0123"),
        ("ntfy", "ntfy.sh/quiet-harbour"),
        ("ntfy", "ntfy://quiet-harbour"),
    ],
)
def test_addresses_are_taken_as_the_services_give_them(service, address):
    assert connect(Stored.demo().person("p1"), "mine", address=address).json()["mine"]["service"] == service


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("https://ntfy.sh/my secret topic", "Give one topic"),
        ("https://ntfy.sh/club/ana", "Give one topic"),
        ("https://ntfy.sh/häfen", "Give one topic"),
        ("https://ntfy.sh", "Give one topic"),
        ("tgram://123456789:abcdefg_hijklmnop", "Give the chat"),
        ("tgram://123456789:abcdefg_hijklmnop/!!", "Give the chat"),
    ],
)
def test_an_address_that_would_reach_strangers_or_nobody_is_refused(address, advice):
    ana = Stored.demo().person("p1")
    answer = ana.program.put(f"{ana.api_home}/channels/mine", {"address": address}, "application/json")
    assert answer.status_code == 422
    assert advice in answer.json()["error"]


def test_a_discord_thread_gets_its_notices(chat):
    address = f"https://discord.com/api/webhooks/4174/{'thread':x<68}?thread_id=55"
    connect(Stored.demo().person("p1"), "mine", address=address)
    assert "Warroom will send" in chat.after()["thread"]
    assert "thread_id=55" in chat.last[0]


def test_a_dead_webhook_is_left_alone_and_a_corrected_address_is_greeted_at_once(chat):
    _, master, _ = connected(chat)
    chat.answers = [(404, {})]
    master.post(None, Announce("Anyone?"))
    sent_before = len(chat.times)
    assert [chat.after(seconds) for seconds in (10, 60, 2 * HOUR)] == [{}, {}, {}]
    assert len(chat.times) == sent_before + 1
    assert "there is no such address, so Warroom has stopped" in words(master.page("notices"))
    connect(master, "club", "right")
    assert list(chat.after(1)) == ["right"]


def test_ntfy_gets_a_title_and_no_more_bytes_than_it_takes(chat):
    master = Stored.demo().person(GAMESMASTER)
    connect(master, "club", address="https://ntfy.sh/quiet-harbour")
    chat.after()
    master.post(None, Announce("🚢" * 1000))
    chat.after()
    message = chat.last[1]
    assert message["title"].startswith("Warroom · The ")
    assert "🚢" in message["message"]
    assert len(message["message"].encode()) < 4096
    assert message["message"].endswith(master.home)
