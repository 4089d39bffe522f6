"""Roster sheets, a battle sheet's QR code, and the map as a file."""

import base64
import io
import json

import pytest
from msgspec.structs import replace
from PIL import Image

from tests.stored import Stored, words
from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER, SPECTATOR

pytestmark = pytest.mark.django_db


def test_a_roster_has_a_total_without_its_lost_ships():
    demo = Stored.demo()
    state = demo.state()
    fleet = state.game.fleets["p1"]
    first, second, third = fleet.models[:3]
    models = (replace(first, points=1000), replace(second, points=250), replace(third, points=60, hull_left=0))
    state.game.fleets["p1"] = replace(fleet, models=models)
    page = Stored.of(demo.ruleset, state).person("p1").page("print?what=rosters")
    assert "Total points, not counting 1 lost 1,250" in words(page)


@pytest.mark.rule("CO-1")
def test_a_battle_sheet_never_lets_a_gamesmaster_settle_their_own_battle():
    demo = Stored.demo()
    demo.play(Move(GAMESMASTER, None, MoveOn(), 0))
    state = demo.state()
    state.gamesmaster_plays = "p1"
    master = Stored.of(demo.ruleset, state).person(GAMESMASTER)
    own, other = sorted(state.game.battles.values(), key=lambda battle: "p1" not in battle.paired)

    def scan(battle):
        return master.page(f"report?of={battle.id}")["Location"]

    assert scan(other).endswith("type=settle")
    assert scan(own).endswith("type=report")

    opponent = Stored(demo.ruleset, master.session.campaign_id).person(own.opponents("p1")[0])
    task = next(task for task in opponent.session.view.tasks if task.offers_type("report"))
    fielded = {state.game.fleets[side].on_battle[0].id: "on" for side in own.paired}
    assert opponent.send(task.id, "report", fielded).status_code == 303
    assert scan(own) == master.home


@pytest.mark.parametrize("key", ["galaxy", "hex-conquest", "sector-war"])
def test_a_map_is_saved_after_the_start_and_used_again(key):
    played = Stored.demo(key, players=2)
    saved = json.loads(played.person(SPECTATOR).page("files?what=map").content)
    assert saved["warroom_map"] == 1

    master = Stored.after(played.ruleset, []).person(GAMESMASTER)
    picture = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(picture, "PNG")
    name = master.browser.post(f"{master.home}pictures", picture.getvalue(), "image/png").json()["picture"]
    saved["map"]["backdrop"] = {"picture": name, "x": 0, "y": 0, "width": 8, "height": 8}
    task = next(task for task in master.session.view.tasks if task.offers_type("set_map"))
    assert master.send(task.id, "set_map", {"map": json.dumps(saved["map"])}).status_code == 303

    again = json.loads(master.page("files?what=map").content)
    assert again["map"] == saved["map"]
    assert Image.open(io.BytesIO(base64.b64decode(again["picture"]))).size == (8, 8)
