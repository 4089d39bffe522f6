"""Lists as people type them in a chat or a spreadsheet, where a total or a date looks just like a unit."""

import pytest

from warroom.engine.fields import describe
from warroom.formats.filling import fill
from warroom.formats.opening import read_text
from warroom.formats.summary import read
from warroom.rulesets.galaxy.rules.state import NewUnit
from warroom.rulesets.sea_zones.rules.state import NewModel

UNITS = [("Lord", 120), ("Spears", 90), ("Bows", 85)]
TYPED = "Lord 120\nSpears 90\nBows 85"
FIRST_FLEET = "Duke, Battleship, large, 180, 8\nEel, Submarine, medium, 90, 4\n"
SECOND_FLEET = "Kaiser, Battleship, large, 200, 8\nFox, Frigate, small, 25, 2\n"


def units(roster):
    return [(unit.name, unit.points) for unit in roster.units]


@pytest.mark.parametrize(
    "text",
    [
        "120 pts\nLord\n90 pts\nSpears\n85 pts\nBows",
        "Border Host\nTotal: 295\n\n120 pts\nLord\n\n90 pts\nSpears\n\n85 pts\nBows",
        "Host (295 points)\n\nHeroes\n120 pts\nLord\n - sword\n\nCore\n90 pts\nSpears\n - shields\n85 pts\nBows",
        "Lord\n120 pts\nSword\n\nSpears\n90 pts\nShields\n\nBows\n85 pts\nArrows",
        "120\tLord\n90\tSpears\n85\tBows",
        "Lord 120, Spears 90, Bows 85",
        "my list: Lord 120, Spears 90 and Bows 85",
        f"[02/01/2027, 19:42] Dave: {TYPED}",
        f"2/1/27, 7:42 PM - Dave: {TYPED}",
        f"{TYPED}\ncomes to 295",
        f"{TYPED}\nthats 295 i think",
        f"{TYPED}\nthe lot 295",
        f"1000pt Fen Folk\n{TYPED}\n295 so far",
        f"Order dice: 3\n{TYPED}",
        f"Dave round 2\n{TYPED}",
        f"Club night Jan 2027\n{TYPED}",
        "Order dice: 3\nLord\tVeteran\t120\nSpears\tRegular\t90\nBows\tRegular\t85\nPlatoon Points: 295",
        "Host 295/300 pts\nLord (120)\nSpears (90)\nBows (85)\nCreated with An App\nApp: v1.17.0 (3) | Data: v310",
        "Lord 100 + sword 15 + hat 5\nSpears 90\nBows 85",
        "Lord 100pts + sword 20pts\nSpears 90pts\nBows 85pts",
        "Lord 120 + a free sword\nSpears 90\nBows 85",
        "Lord, sword 120\nSpears 90\nBows 85",
        "Lord (Hero, large) 120\nSpears (Foot, small) 90\nBows (Foot, small) 85",
        "Lord, 1, 120\nSpears, 20, 90\nBows, 10, 85",
    ],
)
def test_the_same_three_units_however_they_are_typed(text):
    roster = read(text.encode())
    assert (units(roster), roster.warnings) == (UNITS, [])


@pytest.mark.parametrize(
    "text",
    [
        "Total: 300\n120 pts\nLord\n90 pts\nSpears\n85 pts\nBows",
        f"{TYPED}\ncomes to 300",
        f"300 / 500 Army\n{TYPED}",
        "Total: 300\nLord, large, 120, 8\nSpears, small, 90, 2\nBows, small, 85, 2",
    ],
)
def test_a_wrong_total_is_pointed_out(text):
    roster = read(text.encode())
    assert units(roster) == UNITS
    assert roster.warnings == ["The list says that it is 300 points, but its units add up to 295."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Max 80\nBob 60", [("Max", 80), ("Bob", 60)]),
        ("Fox 25\nHare 35\nDuke 60", [("Fox", 25), ("Hare", 35), ("Duke", 60)]),
        ("Fox 25 x2\nDuke 180", [("Fox", 25), ("Fox", 25), ("Duke", 180)]),
        ("Unit,Qty,Points\nFox,2,50\nDuke,1,180\nTotal,,230", [("Fox", 25), ("Fox", 25), ("Duke", 180)]),
        ("Duke (Ship, large) - 180pts\nFox (Ship, small) - 25pts", [("Duke (Ship)", 180), ("Fox (Ship)", 25)]),
    ],
)
def test_what_is_a_unit_stays_one(text, expected):
    roster = read(text.encode())
    assert (units(roster), roster.warnings) == (expected, [])


def test_a_form_with_no_models_takes_the_points_and_not_the_number_of_models():
    reading = fill([read_text("Mob, 20, 170\n5, Guard, 105")], describe(NewUnit), 9)
    assert reading.rows == [{"name": "Mob", "points": "170"}, {"name": "5 Guard", "points": "105"}]


def test_what_a_leader_pays_for_keeps_its_full_cost():
    roster = read(
        b"Frost - Long March\n\n23 / 75 Army\n\nMarshal Orla - WJ: +20\n"
        b"-    Anvil - PC: 12 (Battlegroup Points Used: 12)\n-    Ram - PC: 14 (Battlegroup Points Used: 8)\n\n"
        b"Tracker - PC: 4\n\nPikes - Leader & 9 Grunts: 10\n-    Pike Officer - PC: 3\n"
    )
    assert units(roster) == [("Anvil", 12), ("Ram", 14), ("Tracker", 4), ("Pikes", 13)]
    assert (roster.units[-1].models, roster.warnings) == (10, [])
    assert "total of 23 leaves out 20 battlegroup points" in roster.notes[0]
    assert "“Marshal Orla”" in roster.notes[1]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (f"{FIRST_FLEET}\n{SECOND_FLEET}", "“Kaiser”, on line 4"),
        (f"Ana\n{FIRST_FLEET}Total,,,270\nBen\n{SECOND_FLEET}Total,,,225", "“Kaiser”, on line 6"),
        (
            f"Name,Class,Size,Points,Hull\n{FIRST_FLEET}Name,Class,Size,Points,Hull\n{SECOND_FLEET}",
            "“Kaiser”, on line 5",
        ),
        (FIRST_FLEET * 2, "“Duke”, on line 3"),
    ],
)
def test_two_tables_together_are_pointed_out(text, start):
    [warning] = read(text.encode()).warnings
    assert "two or more lists" in warning
    assert start in warning


@pytest.mark.parametrize(
    "text",
    [
        f"{FIRST_FLEET}\n{SECOND_FLEET}Total,,,495",
        f"{FIRST_FLEET}\nReserves\n{SECOND_FLEET}",
        f"{FIRST_FLEET}\nFox, Frigate, small, 25, 2\nHare, Frigate, small, 25, 2",
    ],
)
def test_a_table_in_parts_is_one_list(text):
    assert read(text.encode()).warnings == []


def test_a_note_can_give_a_value_that_has_no_column():
    sheet = 'Name,Type,Points,Hull,Notes\nGull,"Scout, medium",60,4,"kind: airship, other faction"'
    [row] = fill([read_text(sheet)], describe(NewModel), 9).rows
    assert (row["kind"], row["foreign"]) == ("airship", "on")


def test_what_is_added_along_a_line_is_an_upgrade():
    [unit] = read(b"Lord 100 + sword 15 + tall hat 5").units
    assert [(each.name, each.points) for each in unit.upgrades] == [("sword", 15), ("tall hat", 5)]
