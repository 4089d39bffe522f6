"""Dice tables, roll-offs and picking at random."""

from types import SimpleNamespace

import pytest

from tests.rulesets.table import LoadedDice
from warroom.kit.rolls import in_dice_order, pick_at_random
from warroom.kit.tables import DiceTable

WEATHER = DiceTable(("calm", "rain", "fog", "storm"))
TOTALS = DiceTable(range(2, 13), dice=2)
RIVALS = {"a": "Ana", "b": "Ben", "c": "Cleo"}


def showing(*faces):
    """Stands in for a context whose dice show those faces."""
    return SimpleNamespace(dice=LoadedDice(list(faces), None))


def rolled(context):
    return [(roll.purpose, roll.sides, roll.label) for roll in context.dice.rolls]


def test_one_die_has_a_side_for_each_row():
    context = showing(3)
    assert WEATHER.roll(context, "weather", "Weather").row == "fog"
    assert rolled(context) == [("weather", 4, "Weather")]


@pytest.mark.parametrize(("faces", "total"), [((1, 1), 2), ((3, 4), 7), ((6, 6), 12)])
def test_two_dice_are_added_up_and_each_has_its_own_purpose(faces, total):
    context = showing(*faces)
    assert TOTALS.roll(context, "mission", "Mission").row == total
    assert rolled(context) == [("mission die 1", 6, "Mission, die 1"), ("mission die 2", 6, "Mission, die 2")]


def test_a_working_shows_the_dice_and_their_total():
    working = TOTALS.roll(showing(2, 5), "mission").working("Ambush", "GX-13")
    (term,) = working.terms
    assert (working.total, term.label, term.dice, term.rule) == (7, "2D6", (2, 5), "GX-13")


def test_a_row_that_will_not_do_is_rolled_again():
    context = showing(4, 4, 2)
    throws = WEATHER.roll_until(context, lambda row: row != "storm", "weather/", "Weather")
    assert [throw.row for throw in throws] == ["storm", "storm", "rain"]
    assert rolled(context)[:2] == [("weather/1", 4, "Weather"), ("weather/2", 4, "Weather, again")]


def test_a_roll_with_no_label_never_gains_one_so_that_nobody_is_asked_for_a_secret_die():
    context = showing(1, 1, 2, 2)
    TOTALS.roll_until(context, lambda total: total > 2, "secret ")
    assert [roll.label for roll in context.dice.rolls] == [""] * 4


def test_rolling_that_could_never_end_is_an_error():
    with pytest.raises(ValueError, match="never end"):
        WEATHER.roll_until(showing(), lambda row: False, "weather/")


def test_a_table_needs_a_row_for_every_total():
    with pytest.raises(ValueError, match="10 totals"):
        DiceTable(range(10), dice=2)


def test_picking_rolls_a_die_with_a_side_for_each_option():
    context = showing(2)
    assert pick_at_random(context, "xyz", "site") == "y"
    assert rolled(context) == [("site", 3, "")]


def test_in_a_roll_off_only_those_who_tie_roll_again():
    order, working = in_dice_order(showing(4, 9, 4, 1, 10), RIVALS, "initiative", "HX-6", RIVALS)
    assert order == ("b", "c", "a")
    assert [term.dice for term in working.terms] == [(9,), (4, 10), (4, 1)]


def test_a_tie_below_the_places_that_matter_stands():
    context = showing(4, 6, 4)
    order, _ = in_dice_order(context, RIVALS, "first", "GX-13", RIVALS, sides=6, places=1)
    assert (order[0], len(context.dice.rolls)) == ("b", 3)
