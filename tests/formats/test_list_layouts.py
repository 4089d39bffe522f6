"""Lists are read by their structure, whoever wrote them, and one that does not add up says so first."""

from random import Random

import pytest

from tests.formats.layouts import LAYOUTS, POINTS
from warroom.formats.summary import read

ROWS = ("a table with a title", "bars and no header", "all on one line")
NAMES = ["Captain", "Spearmen", "Archers", "Cannon"]


def points(roster):
    return [unit.points for unit in roster.units]


@pytest.mark.parametrize("newline", ["\n", "\r\n\r\n"], ids=["plain", "spaced"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_army_in_every_layout(layout, newline):
    roster = read(LAYOUTS[layout].replace("\n", newline).encode())
    assert points(roster) == POINTS
    assert [unit.name.split()[0] for unit in roster.units] == NAMES
    assert not any("add up" in note or "lists" in note for note in roster.notes)


@pytest.mark.parametrize("layout", [name for name, text in LAYOUTS.items() if "495" in text])
def test_a_wrong_total_is_the_first_thing_said(layout):
    roster = read(LAYOUTS[layout].replace("495", "485").encode())
    assert roster.notes[0] == "The list says that it is 485 points, but its units add up to 495."
    assert points(roster) == POINTS


@pytest.mark.parametrize("layout", [name for name, text in LAYOUTS.items() if "495" in text and name not in ROWS])
def test_two_lists_together_are_pointed_out(layout):
    roster = read(f"{LAYOUTS[layout]}\n\n{LAYOUTS[layout]}".encode())
    assert "lists" in roster.notes[0]
    assert points(roster) == POINTS


PRICES = (
    "{name} ({points})",
    "{name} ({points} points)",
    "{name} [{points}]",
    "{name} [{points}pts]: Knife",
    "{name} - {points}",
    "{name} — {points} pts",
    "{name}: {points}pts",
    "{name} | {points}pts | Fast, Tough(3)",
    "{points} - {name}",
    "[{points}] {name}",
    "{name}\n{indent}{points} pts",
    "{name}\n{indent}  Points: {points}",
)
TOTALS = (
    "Night Raid ({total} points)\n\n{body}",
    "Night Raid {total}/3000 pts\n{body}",
    "Night Raid\n{total}/3000\n\n{body}",
    "++ Night Raid [{total:,}pts] ++\n{body}",
    "Night Raid\nPoints: {total}\n\n{body}",
    "{body}\nTotal: {total}",
    "Night Raid\n\n{body}\n\n{total:,} points",
    "Night Raid - 3000 pts\n{body}\nTotal cost {total} pts",
)
HEADINGS = ("", "{name}", "{name}:", "## {name} [{points} pts]", "+ {name} +", "{name} ({points} pts)", "-- {name} --")
DETAILS = ("", "  • 2x Rifle", "    Enhancement: Hat (+15 pts)", "  - Squad 2", '  Gun (24", A2, AP(1))')
UNITS = ("Warden", "Mk 4 Tank", "T-34/85", "Grey Riders", "Old One-Eye", "Fleet Carrier", "Legio 13 Guard", "Żuraw")


def generated(random):
    """Writes a list in a random style, and gives it with its units' names and points."""
    price, heading, detail = (random.choice(each) for each in (PRICES, HEADINGS, DETAILS))
    indent = random.choice(("", "  ", "\t"))
    bullet = random.choice(("", "", "* "))
    lines = []
    units = []
    for section in random.sample(("Heroes", "Core", "Fast Attack", "Regiment 2"), random.randint(2, 3)):
        own = [(name, random.randint(40, 300)) for name in random.sample(UNITS, random.randint(2, 3))]
        if heading:
            lines.append(heading.format(name=section, points=sum(cost for _, cost in own)))
        for name, cost in own:
            lines.append(indent + bullet + price.format(name=name, points=cost, indent=indent))
            if detail:
                lines.append(indent + detail)
        units += own
    return random.choice(TOTALS).format(body="\n".join(lines), total=sum(cost for _, cost in units)), units


def test_any_mixture_of_styles():
    random = Random(1)
    for _ in range(400):
        text, units = generated(random)
        roster = read(text.encode())
        assert [(unit.name, unit.points) for unit in roster.units] == units, text
        assert not any("add up" in note for note in roster.notes), text


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("++ Raid [200pts] ++\n2x Car [1] Q4+ | 70pts\nMob [10] Q5+ | 60pts", [(70, 1), (70, 1), (60, 10)]),
        ("++ Raid [200pts] ++\n2x Car [3] Q4+ | 140pts\nMob [10] Q5+ | 60pts", [(70, 3), (70, 3), (60, 10)]),
        ("Duke 180\n3x Fox 25\n2x Hare 120\nTotal 375", [(180, 1), *[(25, 1)] * 3, (60, 1), (60, 1)]),
        ("Duke - 180\n20 Levy - 140\nTotal: 320", [(180, 1), (140, 20)]),
        ("Duke - 180\n20 Levy - 7\nTotal: 320", [(180, 1), (140, 20)]),
        ("Duke (180)\nFox x2 (50)\nTotal: 230", [(180, 1), (25, 1), (25, 1)]),
        ("Titan (400 points)\nTotal: 400", [(400, 1)]),
    ],
)
def test_the_total_tells_each_from_together_and_units_from_models(text, units):
    roster = read(text.encode())
    assert ([(unit.points, unit.models) for unit in roster.units], roster.notes) == (units, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Giant (415 points)\nLord (85 points)\n\nBATTLELINE\nMob (180 points)", [415, 85, 180]),
        ("Big 2000/2000 pts\nGod (1000)\nGuard (500)\nGuard (500)", [1000, 500, 500]),
        ("Raid [300 pts]\nLord [100 pts]\nMob [200 pts]", [100, 200]),
        ("Raid (100 points)\nOrks\n\nLord (100 points)\n • Axe", [100]),
        ("1000 points of fun (990 points)\nOrks\n\nLord (490 points)\nMob (500 points)", [490, 500]),
        ("Infantry (65 points)\nCavalry (100 points)\nArtillery (100 points)\nTotal 265", [65, 100, 100]),
    ],
)
def test_a_dear_unit_is_no_title_and_a_title_is_no_unit(text, expected):
    roster = read(text.encode())
    assert (points(roster), roster.warnings) == (expected, [])


@pytest.mark.parametrize(
    "text",
    [
        "Ruler Battleship - Large - 180 pts - 8 HP\nTribal - Medium - 60 pts - 4 HP",
        "Ruler Battleship – large – 180 – 8\nTribal – medium – 60 – 4",
        "Ruler Battleship (Large, 8 HP) - 180 pts\nTribal (Medium, 4 HP) - 60 pts",
        "Ruler Battleship: Large, Points: 180, HP 8\nTribal: Medium, Points: 60, HP 4",
        "Ruler Battleship / Large / 180pts / 8HP\nTribal / Medium / 60pts / 4HP",
        "Home Fleet - 240 pts\n\nRuler Battleship - Large - 180 pts - 8 HP\nTribal - Medium - 60 pts - 4 HP",
        "Ruler Battleship (180)\n  Size: Large\n  Hull: 8\nTribal (60)\n  Size: Medium\n  Hull: 4",
    ],
)
def test_a_ships_size_and_hull_are_not_part_of_its_name(text):
    units = [(unit.name, unit.size, unit.points, unit.hull) for unit in read(text.encode()).units]
    assert units == [("Ruler Battleship", "large", 180, 8), ("Tribal", "medium", 60, 4)]
