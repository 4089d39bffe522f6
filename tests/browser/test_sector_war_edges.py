"""Sector War where play is interrupted: a long catalogue, a start that not all are ready for, and an early end."""

import re
from uuid import uuid4

import msgspec
import pytest
from playwright.sync_api import expect

from tests.browser.club import begin_creating, create_and_join
from tests.browser.test_files import give
from tests.rulesets.sector_war.table import AT, MAP
from warroom.rulesets.sector_war.rules.sample_catalogue import sample_cards


def catalogue(faction, cards):
    lines = [f"{faction} gun {number},upgrade,{faction},{number % 9 + 1}," for number in range(cards)]
    return "\n".join(["name,kind,faction,points,hull", "Rail Battery,upgrade,,9,", *lines])


def test_a_long_catalogue_is_approved_as_a_summary_one_faction_at_a_time(server, new_phone):
    master = new_phone()
    begin_creating(master, server, "Void Fleets", "Sector War")
    create_and_join(master)
    master.go("The catalogue")
    master.go("Clear it")
    master.go("Add cards")
    give(master, "A file to read", f"{catalogue('Navy', 763)}\nArk,ship,Navy,50,".encode())
    master.sees("764 cards ready to add")
    master.sees("“Ark” is a ship, so it needs a hull.")
    expect(master.page.locator(".rows > li")).to_have_count(1)
    assert master.page.evaluate("document.documentElement.scrollHeight") < 2500
    master.inspect("ar-long-import")

    master.page.reload()
    master.sees("Cards from your list")
    master.inspect("ar-long-import-reloaded")
    master.page.locator(".rows > li").get_by_label("Hull").fill("6")
    master.go("Save")
    expect(master.page.get_by_label("Search 765 cards")).to_be_visible()

    master.go("Add cards")
    master.inspect("ar-add-cards-empty")
    give(master, "A file to read", catalogue("Raiders", 30).encode())
    master.sees("Left out 1 card that the catalogue has already")
    master.sees("30 cards ready to add")
    expect(master.control("Save")).to_be_in_viewport()
    master.go("Save")
    expect(master.page.get_by_label("Search 795 cards")).to_be_visible()


class Club:
    """Ana, who is gamesmaster too, and Ben. What is not being looked at is done through the API."""

    def __init__(self, server, new_phone):
        self.phones = {"Ana": new_phone(), "Ben": new_phone()}
        self.server = server
        host = server.host_link.rpartition("/")[2]
        made = self.call("campaigns", host, {"name": "The Nook", "ruleset": "sector-war", "play_as": "Ana"})
        self.path = f"campaigns/{made['id']}"
        self.tokens = {"Ana": made["token"]}
        self.invitation = self.call(f"{self.path}/invitation", made["token"])
        self.tokens["Ben"] = self.call(f"join/{self.invitation['code']}", "", {"name": "Ben"})["token"]
        for name, phone in self.phones.items():
            phone.page.goto(f"{server.url}/seat/{self.tokens[name]}")
            phone.go("Take your seat")

    def call(self, path, token, body=None):
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(uuid4())}
        address = f"{self.server.url}/api/{path}"
        method = "POST" if body else "GET"
        answer = self.phones["Ana"].page.request.fetch(address, method=method, headers=headers, data=body)
        assert answer.ok, answer.text()
        return answer.json()

    def do(self, name, tag, **fields):
        prompts = self.call(f"{self.path}/prompts", self.tokens[name])["prompts"]
        task = next((each["task"] for each in prompts if tag in [action["type"] for action in each["actions"]]), None)
        self.call(f"{self.path}/actions", self.tokens[name], {"task": task, "action": {"type": tag, **fields}})

    def buy(self, name, card, to="new"):
        found = next(id for id, each in sample_cards().items() if each.name.startswith(card))
        self.do(name, "buy", card=found, to=to)

    def play_turn(self, **paths):
        for name, player in (("Ana", "p1"), ("Ben", "p2")):
            courses = [{"fleet": f"{player}f{number}", "path": [AT[to]]} for number, to in paths.get(name, {}).items()]
            self.do(name, "orders", courses=courses)


def warning_of(phone, label):
    return phone.page.locator(f"button:text-is('{label}')").get_attribute("data-warning")


@pytest.mark.rule("CO-1", "CO-2", "CO-5")
def test_a_gamesmaster_who_plays_starts_early_and_ends_in_mid_battle(server, new_phone):
    club = Club(server, new_phone)
    ana, ben = club.phones.values()
    club.do("Ana", "set_map", map=msgspec.to_builtins(MAP))
    for name, faction, ship in (("Ana", "Meridian League", "Kestrel"), ("Ben", "Ashen Throne", "Cinder")):
        club.do(name, "enlist", faction=faction)
        club.buy(name, ship)
    club.do("Ana", "muster")
    ana.go("Now")
    ana.sees("2 of 2 players have an armada, and 1 has marked it ready.")
    assert "taking part with what they have bought: Ben." in warning_of(ana, "Start the campaign")
    ana.inspect("ar-start-card")
    ana.go("Start the campaign")

    club.do("Ana", "pick_home", capital=AT["Ash"])
    club.do("Ben", "pick_home", capital=AT["Birch"])
    ben.go("Standings")
    ben.sees("Your move: Placing fleets")
    ben.go("Armada")
    ben.does_not_see("Your move")
    club.do("Ana", "move_on")
    ben.sees("Your move: Orders for turn 1")
    ben.go("Map")
    ben.does_not_see("Your move")
    club.play_turn(Ana={1: "Mid"}, Ben={1: "Mid"})
    ana.go("Now")
    ana.go("Pick your force")
    ana.go("Bring this force")
    expect(ana.control("I am ready to play")).to_have_count(0)
    ben.go("Now")
    ben.sees("Only Ana is ready. Ben retreats.")
    ben.inspect("ar-only-one-ready")
    ben.go("I cannot play it")
    ben.sees("As things stand, it counts as never played. Only Ana is ready. Ben retreats.")
    ana.go("Now")
    ana.sees("cannot play. Say whether you can")
    ana.does_not_see("A force has yet to be picked")
    assert warning_of(ana, "I am ready to play").endswith("never played. Only Ana is ready. Ben retreats.")
    ben.go("Pick your force")
    ben.go("Bring this force")
    ben.sees(re.compile("(Ana and Ben|Ben and Ana) moved in, and so retreat[.]"))

    tokens = [{"side": "p2", "points": 70}]
    club.do("Ana", "report", tokens=tokens, hits=[{"ship": "p1u2", "damage": 1}])
    club.do("Ben", "report", tokens=tokens, hits=[{"ship": "p1u2", "damage": 3}])
    ana.go("Now")
    ana.sees("Corrected. It was: 4 of 5 hull")
    ana.sees("Ana retreats.")
    ana.inspect("ar-corrected")
    ben.go("Now")
    ben.go("Undo")
    ben.sees("4 of 5 hull")
    ben.does_not_see("Corrected.")

    ana.go("Desk")
    ana.inspect("ar-desk-in-battle")
    club.do("Ana", "end")
    spectator = new_phone()
    spectator.page.goto(club.invitation["spectator_link"])
    expect(spectator.page.get_by_role("heading", name="Ben wins")).to_be_visible()
    ben.go("Now")
    ben.sees(re.compile("undisputed at the end.*7 CP to"))
    ben.inspect("ar-ended")
    ben.go("Map")
    expect(ben.page.locator(".board circle.battle")).to_have_count(0)
