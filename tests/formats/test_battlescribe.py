import json

import pytest

from tests.formats.fixtures import CATALOGUE, ROSTER, SYSTEM, zipped
from warroom.engine.fields import describe
from warroom.formats.filling import fill
from warroom.formats.opening import read_files, read_text
from warroom.formats.summary import read
from warroom.rulesets.convoy_war.rules.state import NewModel
from warroom.rulesets.hex_conquest.rules.units import NewUnit
from warroom.rulesets.sector_war.rules.cards import Card


def rows(record, *files, present=()):
    return [" ".join(row.values()) for row in fill(read_files(files), describe(record), 99, present).rows]


@pytest.mark.parametrize(
    "data", [ROSTER, zipped(fleet_ros=ROSTER), ROSTER.decode().replace("UTF-8", "UTF-16").encode("utf-16")]
)
def test_a_roster_gives_its_units_and_leaves_out_its_settings(data):
    roster = read(data)
    assert (roster.name, roster.total, roster.notes) == ("Home Fleet", 295, [])
    duke, frigates = roster.units
    assert (duke.name, duke.type, duke.points, duke.hull, duke.size) == ("Iron Duke", "Battleship", 200, 8, "large")
    assert ([(each.name, each.points) for each in duke.upgrades], frigates.models) == ([("Shield", 20)], 3)


def test_a_squadron_of_three_ships_is_three_in_a_fleet_and_one_unit_in_an_army():
    assert rows(NewModel, ROSTER) == [
        "Iron Duke Battleship large 200 8",
        "Frigate small 35 2",
        *["Frigate small 30 2"] * 2,
    ]
    assert rows(NewUnit, ROSTER) == ["Iron Duke Battleship 1 200", "Frigate squadron 3 95"]


def test_a_total_that_the_units_do_not_make_is_pointed_out():
    assert read(ROSTER.replace(b"295.0", b"300.0")).notes == [
        "The list says that it is 300 points, but its units add up to 295."
    ]


def test_the_old_schema_keeps_points_in_attributes_and_selections_under_categories():
    roster = read(b"""<roster points="65.0"><forces><force><categories><category name="Troops"><selections>
        <selection name="Rifles" type="unit" points="5.0" number="1"><selections>
          <selection name="Rifleman" type="model" points="60.0" number="10"/></selections></selection>
        </selections></category></categories></force></forces></roster>""")
    assert [(each.name, each.points, each.models, each.role) for each in roster.units] == [("Rifles", 65, 10, "Troops")]


def selection(name, points, *children, kind="pts"):
    return {
        "name": name,
        "type": "unit",
        "number": 1,
        "costs": [{"name": kind, "value": points}],
        "selections": children,
    }


def new_recruit(total, *selections, kind="pts"):
    roster = {
        "costs": [{"name": kind, "value": total}],
        "forces": [{"selections": selections}],
        "battleScribeVersion": 2.03,
    }
    return json.dumps({"roster": roster}).encode()


@pytest.mark.parametrize(("total", "points"), [(150, 150), (100, 100)], ids=["own costs", "costs rolled up"])
def test_new_recruits_json_and_costs_that_already_include_their_childrens(total, points):
    roster = read(new_recruit(total, selection("Riders", 100, selection("Horses", 50))))
    assert (roster.total, roster.notes) == (points, [])


def test_with_no_points_another_cost_is_used_and_named():
    roster = read(new_recruit(7, selection("Riders", 7, kind=" PL"), kind=" PL"))
    assert (roster.total, roster.notes) == (7, ["That roster has no points, so its “PL” is used."])


@pytest.mark.parametrize("files", [(CATALOGUE, SYSTEM), (zipped(a_cat=CATALOGUE, b_gst=SYSTEM),)])
def test_a_catalogue_gives_cards_with_those_that_it_links_to(files):
    assert rows(Card, *files) == [
        "Lancer I-class Frigate ship Star Navy 50 5",
        "Lancer II-class Frigate ship Star Navy 56 5",
        "Dart Squadron squadron Star Navy 11 4",
        "Vera Lund squadron Star Navy 19 4 Vera Lund",
        "Vera Lund commander Star Navy 25 Vera Lund",
        "Rail Battery modification 9",
    ]


def test_a_catalogue_without_its_game_system_says_so():
    assert read(CATALOGUE).notes == ["2 links lead to another file, such as the game's .gst. Give it too."]


def test_the_old_catalogue_schema():
    [card] = read(b"""<catalogue name="Navy"><entries><entry name="Frigates" type="unit" points="0.0"><entries>
        <entry name="Frigate" type="model" points="30.0"><profiles><profile><characteristics>
        <characteristic name="HP" value="2"/><characteristic name="Class" value="Small Naval"/>
        </characteristics></profile></profiles></entry></entries></entry></entries></catalogue>""").cards
    assert (card.name, card.points, card.hull, card.size) == ("Frigate", 30, 2, "small")


def test_a_catalogue_gives_a_fleet_what_its_text_lacks_and_offers_its_ships():
    reading = fill([read_text("2x Lancer II 56"), *read_files([CATALOGUE, SYSTEM])], describe(NewModel), 9)
    assert reading.rows == [{"name": "Lancer II", "points": "56", "size": "small", "hull": "5"}] * 2
    assert "Filled in “Lancer II” from “Lancer II-class Frigate”." in reading.notes
    assert len(reading.offers) == 4


def test_a_squadron_that_has_the_profile_of_its_ships_is_still_three():
    roster = b"""<roster><forces><force><selections><selection name="Foxes" type="unit"><profiles><profile>
    <characteristics><characteristic name="Hull">2</characteristic></characteristics></profile></profiles><selections>
    <selection name="Fox" type="model" number="3"><costs><cost name="pts" value="90"/></costs></selection>
    </selections></selection></selections></force></forces></roster>"""
    assert [(ship.points, ship.hull) for ship in read(roster).units[0].members] == [(30, 2)] * 3
