"""Lists go into a form, and come back out of a campaign as sheets."""

import io
import re

import pytest
from openpyxl import load_workbook

from tests.stored import Stored, words
from warroom.club.members import Join
from warroom.club.moves import Move
from warroom.engine.state import GUEST
from warroom.rulesets import ruleset_called

pytestmark = pytest.mark.django_db
ARK = {"models.0.name": "Ark", "models.0.size": "large", "models.0.points": "200", "models.0.hull": "8"}


def lobby(key="convoy-war", names=("Ana", "Ben")):
    return Stored.after(ruleset_called(key), [Move(GUEST, None, Join(name)) for name in names])


def enter(person, inputs):
    zone = {"zone": "Middle Sea"} if person.session.ruleset.key == "sea-zones" else {}
    return person.send(f"fleet-{person.session.seat}", "enter_fleet", inputs | zone)


def cells(page, column):
    return re.findall(rf'name="models\.\d+\.{column}" value="([^"]+)"', page.text)


def test_a_list_can_replace_the_rows():
    page = enter(lobby().person("p1"), ARK | {"_paste": "Eel,small,9,2\nFox,small,9,2", "_replace": "on"})
    assert cells(page, "name") == ["Eel", "Fox"]
    assert "Replaced 1 row with 2 rows" in words(page)


def test_a_list_that_cannot_be_read_replaces_nothing():
    page = enter(lobby().person("p1"), ARK | {"_paste": "Hello", "_replace": "on"})
    assert (page.status_code, cells(page, "name")) == (422, ["Ark"])


def test_a_wrong_total_comes_before_every_other_note():
    page = words(enter(lobby().person("p1"), {"_paste": "Home Fleet\nDuke, large, 180, 8\nTotal, , 200"}))
    assert page.index("says 200 points, but the rows above it add up to 180") < page.index("Added 1 row")


@pytest.mark.parametrize(("key", "mark"), [("convoy-war", "submersible"), ("sea-zones", "foreign")])
def test_a_players_fleet_comes_back_from_the_rosters_sheet(key, mark):
    stored = lobby(key)
    ana = stored.person("p1")
    eel = {"name": "Eel", "class": "Raider", "size": "medium", "points": "20", "hull": "4", mark: "on"}
    sent = enter(ana, ARK | {f"models.1.{name}": value for name, value in eel.items()})
    assert sent.status_code == 303, words(sent)
    assert enter(stored.person("p2"), ARK | {"models.0.name": "Oak"}).status_code == 303

    page = enter(ana, {"_paste": ana.page("sheets/rosters.csv").content.decode("utf-8-sig")})
    assert (cells(page, "name"), cells(page, "class"), cells(page, "hull")) == (["Ark", "Eel"], ["Raider"], ["8", "4"])
    assert re.findall(r'<option value="(\w+)" selected', page.text) == ["large", "medium"]
    assert re.findall(rf'name="models\.(\d)\.{mark}" checked', page.text) == ["1"]


def test_a_name_that_was_stored_with_u_fffe_does_not_break_the_workbook():
    ana = lobby(names=["A\ufffena"]).person("p1")
    enter(ana, ARK | {"models.0.name": "A\uffffrk"})
    rosters = load_workbook(io.BytesIO(ana.page("sheets/all.xlsx").content))["Rosters"]
    assert (rosters["A2"].value, rosters["C2"].value) == ("Ana", "Ark")
