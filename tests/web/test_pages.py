import gzip
import json
import re

import lxml.html
import pytest
from django.test import Client

from tests.stored import Person, Stored, words
from warroom.club.gamesmaster_actions import Announce, MoveOn
from warroom.club.moves import Move
from warroom.engine.fields import describe
from warroom.engine.state import DAY, GAMESMASTER
from warroom.rulesets import installed
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.storage import seats, tokens
from warroom.storage.models import Campaign, Host
from warroom.web import assets

pytestmark = pytest.mark.django_db
MARKUP = '"><b id=x>&{{7*7}}'


@pytest.fixture
def host():
    browser = Client()
    browser.post(f"/host/{seats.new_host_token()}")
    return browser


def create(host, **inputs):
    return host.post("/new", {"name": "Test", "ruleset": "convoy-war", "_key": tokens.fresh()} | inputs)


def seated(browser, campaign):
    return Person(campaign.id, browser.cookies[f"seat-{campaign.id}"].value)


def test_only_the_host_creates_campaigns_and_opening_a_link_changes_nothing():
    link, browser = f"/host/{seats.new_host_token()}", Client()
    assert "Continue as host" in browser.get(link).text
    assert not Host.objects.get().is_claimed
    assert create(browser).status_code == 403
    browser.post(link)
    assert create(browser).status_code == 303
    seats.new_host_token()
    assert create(browser).status_code == 403


def test_every_house_rule_is_on_the_form_and_is_kept(host):
    form = host.get("/new").text
    assert all(f'name="convoy-war.{field.name}"' in form for field in describe(HouseRules).parts)
    refused = create(host, **{"name": "Mine", "convoy-war.advised_most": "1"})
    assert "cannot be smaller" in refused.text
    assert 'value="Mine"' in refused.text
    create(
        host,
        **{
            "convoy-war.repair_costs": "2, 4;7 9",
            "convoy-war.fleet_points": "2,500",
            "convoy-war.reinforce_below": "1.000",
        },
    )
    settings = seated(host, Campaign.objects.get()).session.view.settings
    assert settings == HouseRules(repair_costs=(2, 4, 7, 9), fleet_points=2500, reinforce_below=1000)


def test_creating_or_joining_twice_makes_one(host):
    for _ in range(2):
        create(host, _key="k" * 20)
    campaign, held = Campaign.objects.get(), set()
    for _ in range(2):
        # A fresh browser each time: the first answer, with its cookie, was lost.
        answer = Client().post(f"/join/{campaign.join_code}", {"name": "Ana", "_key": "j" * 20})
        held.add(answer.cookies[f"seat-{campaign.id}"].value)
    [token] = held
    assert list(Person(campaign.id, token).session.view.players) == ["p1"]


@pytest.mark.parametrize("way", ["creation form", "join link", "desk"])
def test_a_gamesmaster_who_takes_a_seat_keeps_the_desk_and_runs_blind(host, way):
    create(host, play_as="Gus" if way == "creation form" else "")
    campaign = Campaign.objects.get()
    if way == "join link":
        host.post(f"/join/{campaign.join_code}", {"name": "Gus", "_key": tokens.fresh()})
    if way == "desk":
        seated(host, campaign).send(None, "join", {"name": "Gus"})
    view = seated(host, campaign).session.view
    assert (view.me, view.is_gamesmaster, view.sees_all) == ("p1", True, False)


def test_a_seat_link_gives_a_guarded_cookie_only_when_pressed():
    stored = Stored.demo()
    link, browser = f"/seat/{stored.person('p2').token}", Client()
    assert "Ben" in browser.get(link).text
    assert f"seat-{stored.id}" not in browser.cookies
    cookie = browser.post(link).cookies[f"seat-{stored.id}"]
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")


def test_nobody_can_pick_a_seat_outside_a_playground():
    stored, browser = Stored.demo(), Client()
    browser.post(f"/join/{stored.row.join_code}", {"seat": GAMESMASTER, "_key": tokens.fresh()})
    assert f"seat-{stored.id}" not in browser.cookies
    assert stored.row.join_code not in "".join(page.text for page in stored.person("p1").crawl().values())


def test_markup_stays_text_everywhere(host):
    create(host, name=MARKUP, play_as=MARKUP)
    campaign, browser = Campaign.objects.get(), Client()
    pages = [browser.get(f"/join/{campaign.join_code}")]
    browser.post(f"/join/{campaign.join_code}", {"name": f"{MARKUP}2", "faction": MARKUP, "_key": tokens.fresh()})
    master, player = seated(host, campaign), seated(browser, campaign)
    row = {"name": MARKUP, "class": MARKUP, "size": "large", "points": 100, "hull": 5}
    report = {"type": "report", "fielded": [{"model": "p1m1", "damage": 1}, {"model": "p2m1"}]}
    for person, task, action in [
        (master, "fleet-p1", {"type": "enter_fleet", "models": [row, row]}),
        (player, "fleet-p2", {"type": "enter_fleet", "models": [row]}),
        (master, "start", {"type": "start"}),
        (master, "orders-1-p1", {"type": "give_orders", "raids": [{"models": ["p1m2"], "target": "p2"}]}),
        (player, "orders-1-p2", {"type": "keep_orders"}),
        (master, "battle-1-p1-p2", report),
        (player, "confirm-1-p1-p2-1-p2", {"type": "dispute", "note": MARKUP}),
        (master, None, {"type": "announce", "text": MARKUP}),
        (master, None, {"type": "end"}),
    ]:
        assert person.post(task, action).status_code == 200
        pages += [*master.crawl().values(), *player.crawl().values(), host.get("/")]
    assert all("<b id=x>" not in page.text for page in pages)
    assert all(MARKUP in words(page) for page in pages)


def test_news_is_what_came_since_the_last_look_with_ones_own_first():
    stored = Stored.demo()
    ana, master = stored.person("p1"), stored.person(GAMESMASTER)
    ana.page()
    assert "Nothing new" in ana.page().text
    master.send(None, "announce", {"text": "Bring dice"})
    for _ in range(4):
        master.send(None, "move_on")
    _, news = words(ana.page()).split("Since you last looked")
    assert "Bring dice" in news
    assert "Ben was silent" not in news
    assert "Nothing new" in ana.page().text


def test_an_announcement_stays_pinned_up_for_a_fortnight():
    stored, shown = Stored.demo(), []
    stored.play(Move(GAMESMASTER, None, Announce("Bring dice"), at=0))
    for day in (14, 15):
        stored.play(Move(GAMESMASTER, None, MoveOn(), at=day * DAY))
        shown.append("From the gamesmaster" in stored.person("p1").page().text)
    assert shown == [True, False]


def test_a_poll_is_one_query_until_something_visible_changes(django_assert_num_queries):
    stored = Stored.demo()
    ana, ben = stored.person("p1"), stored.person("p2")
    ben.send("orders-1-p2", "keep_orders")
    etag = ana.page()["ETag"]
    ben.send("orders-1-p2", "give_orders", {"p2m1": "port"})
    # The first must work out that she sees no change.
    for queries in (2, 1):
        with django_assert_num_queries(queries):
            assert ana.page(**{"If-None-Match": etag}).status_code == 304
    stored.person("p3").send("orders-1-p3", "keep_orders")
    assert ana.page(**{"If-None-Match": etag}).status_code == 200


def test_responses_are_strict_and_need_no_inline_code():
    for page in [Client().get("/"), Client().get("/nowhere"), *Stored.demo(turns=2).person("p1").crawl().values()]:
        assert "default-src 'none'" in page["Content-Security-Policy"]
        assert "unsafe" not in page["Content-Security-Policy"]
        assert (page["Cache-Control"], page["Referrer-Policy"]) == ("no-store", "strict-origin")
        assert not re.search(r"<style|<script>| style=| on\w+=|(?:src|href)=\"(?:https?:)?//", page.text)
    assert Client().get("/", headers={"Host": "elsewhere.example"}).status_code == 400


@pytest.mark.parametrize("key", installed())
def test_everyday_pages_are_light(key):
    stored = Stored.demo(key, players=8, turns=10)
    stored.person(GAMESMASTER).send(None, "move_on")
    for person in (stored.person("p1"), stored.person(GAMESMASTER)):
        for address in person.crawl(most=12):
            sent = person.page(address.removeprefix("./"), **{"Accept-Encoding": "gzip"})
            assert gzip.decompress(sent.content).startswith(b"<!DOCTYPE html>")
            has_map = b'class="board ' in gzip.decompress(sent.content)
            assert len(sent.content) < (11_000 if has_map else 10_000 if address == "rules" else 6000), address


@pytest.mark.parametrize("key", installed())
def test_a_first_visit_is_light(key):
    def weight(address):
        return len(b"".join(Client().get(address, headers={"Accept-Encoding": "gzip"}).streaming_content))

    fonts = [f"{assets.URL}fonts/{file.name}" for file in assets.FOLDER.glob("fonts/*-latin.woff2")]
    for address, page in Stored.demo(key, turns=2).person("p1").crawl(most=12).items():
        linked = re.findall(r'"(/static/[^"]+)"', page.text)
        assert len(gzip.compress(page.content)) + sum(map(weight, {*linked, *fonts})) < 100_000, address


def test_json_in_attributes_survives_as_json(host):
    page = lxml.html.fromstring(host.get("/new").text)
    presets = [json.loads(fills) for fills in page.xpath("//@data-fills")]
    assert presets
    assert all(isinstance(inputs, dict) for inputs in presets)


def test_a_csrf_token_is_masked_afresh_on_every_page(host):
    def token():
        return lxml.html.fromstring(host.get("/new").text).xpath("string(//input[@name='csrfmiddlewaretoken']/@value)")

    assert len({token(), token(), host.cookies["csrftoken"].value}) == 3


def test_text_is_compressed_and_still_polls_but_fonts_are_sent_as_they_are():
    ana = Stored.demo().person("p1")
    accepts_gzip = {"Accept-Encoding": "gzip"}
    page = ana.page(**accepts_gzip)
    assert page["Content-Encoding"] == "gzip"
    assert "Accept-Encoding" in page["Vary"]
    assert ana.page(**accepts_gzip, **{"If-None-Match": page["ETag"]}).status_code == 304
    font = next(assets.FOLDER.glob("fonts/*.woff2"))
    assert "Content-Encoding" not in Client().get(f"{assets.URL}fonts/{font.name}", headers=accepts_gzip)
