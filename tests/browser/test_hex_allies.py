"""Three against three, with one battle each: a joint attack, an ally's help, and a forced march."""

import re
from uuid import uuid4

import msgspec
import pytest
from playwright.sync_api import expect

from tests.browser.replaying import replay
from tests.rulesets.hex_conquest.table import Lobby, land
from warroom.club.dice_choice import UseOwnDice, UseRealDice
from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.overrides import Override
from warroom.engine.real_dice import TypeDice
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.kit.lobby import Start
from warroom.kit.open_phases import Done
from warroom.rulesets.hex_conquest.rules.aggression_moves import Move
from warroom.rulesets.hex_conquest.rules.deployment import Deploy
from warroom.rulesets.hex_conquest.rules.land import Objective
from warroom.rulesets.hex_conquest.rules.state import Lot

# Each player's home, and the sector in which they have 700 points.
STARTS = {
    "Ana": ("0202", "0303"),
    "Ben": ("0305", "0304"),
    "Cleo": ("0402", "0403"),
    "Dev": ("0505", "0404"),
    "Elin": ("0107", "0207"),
    "Femi": ("0901", "0801"),
}


class War:
    """A campaign on the server whose homes are those above, with real dice so that the initiative can be chosen."""

    def __init__(self, server, phone):
        drawn = land(objectives=(Objective("0604", "Dam", 7),))
        sides = ("Ana Cleo Elin", "Ben Dev Femi")
        self.lobby = Lobby(" ".join(STARTS), drawn, (100, 400, 300), sides, battles_each="one")
        self.lobby.do(GAMESMASTER, Start())
        self.phone = phone
        self.campaign = replay(server, phone.page.request, self.lobby)
        # Two may have rolled the same home.
        while self.call(GAMESMASTER, "")["phase"] == "homes":
            self.do(GAMESMASTER, MoveOn())
        homes = self.call(GAMESMASTER, "")["view"]["game"]["world"]["homes"]
        for name, (home, _) in STARTS.items():
            if homes[self.lobby.seat(name)] != home:
                self.do(GAMESMASTER, Override(("world", "homes", self.lobby.seat(name)), "Agreed", value=home))
        self.do(GAMESMASTER, UseRealDice())

    def call(self, name, path, body=None):
        token = self.campaign.tokens[self.lobby.seat(name)]
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(uuid4())}
        url = f"{self.campaign.url}/api/campaigns/{self.campaign.id}{path}"
        answer = self.phone.page.request.fetch(url, method="POST" if body else "GET", headers=headers, data=body)
        assert answer.ok, answer.text()
        return answer.json()

    def do(self, name, action):
        prompts = self.call(name, "/prompts")["prompts"]
        tasks = (each["task"] for each in prompts if any(offer["type"] == action.tag() for offer in each["actions"]))
        self.call(name, "/actions", {"task": next(tasks, None), "action": msgspec.to_builtins(action)})

    def look(self, name, page=""):
        self.campaign.open(self.phone, self.lobby.seat(name), page)

    def deploy(self, *names):
        for name in names:
            home, front = STARTS[name]
            self.do(name, Deploy((Lot(home, ("1",)), Lot(front, ("2", "3")))))

    def open_the_first_turn(self):
        """Ana attacks Ben, Cleo's move to join her is queued, and all but Ana are done."""
        self.deploy(*STARTS)
        self.do(GAMESMASTER, TypeDice((*self.lobby.in_joining_order(), *self.lobby.initiative_dice())))
        self.do(GAMESMASTER, UseOwnDice())
        self.do("Ana", Move(("2",), "0304"))
        self.do("Cleo", Move(("2",), "0304"))
        for name in ("Cleo", "Elin", "Ben", "Dev", "Femi"):
            self.do(name, Done())


@pytest.mark.rule("CO-7", "HX-29", "HX-30", "HX-31")
def test_allies_fight_together_and_those_left_over_march(server, new_phone):
    phone = new_phone()
    war = War(server, phone)
    war.open_the_first_turn()
    war.look("Ben", "map")
    expect(phone.page.locator(".arrow.waits")).to_have_count(0)
    war.look("Ana", "map")
    phone.sees("1 unit from 0403 to 0304")
    expect(phone.page.locator(".arrow.allied")).to_have_count(1)
    phone.inspect("hx-allied-orders")
    phone.go("I am done")

    war.look("Dev")
    phone.sees("You may send up to 300 points")
    phone.inspect("hx-ally-attacked")
    phone.go("Send help")
    phone.page.get_by_role("checkbox", name="#3 Squad 3").check()
    phone.go("Send help")

    war.look("Elin")
    phone.inspect("hx-march")
    phone.go(re.compile("^0207 700 v 700"))
    phone.choose(re.compile("^Attack 0801"))
    phone.sees("by forced march")
    phone.inspect("hx-march-map")
    phone.tap("Move")
    expect(phone.page.locator(".clash")).to_have_count(2)

    war.look("Cleo")
    phone.go("Report the result")
    phone.choose(re.compile("^Ana.*Cleo"))
    phone.page.get_by_label("Models lost by #3 Squad 3").last.select_option("5")
    phone.sees("Ana takes 0304")
    phone.inspect("hx-joint-report")
    phone.go("Send the report")
    war.look("Dev")
    phone.sees("Dev retreats with 1 unit (150 points).")
    phone.inspect("hx-joint-confirm")
    phone.go("Confirm")

    war.look(SPECTATOR, "map?at=0304")
    phone.sees("800 of 1,000 points")
    expect(phone.page.locator("rect.guest")).to_have_count(1)
    phone.inspect("hx-shared-sector")
