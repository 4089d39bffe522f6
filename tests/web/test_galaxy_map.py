"""The "Your move" line on Galaxy's map."""

import pytest

from tests.rulesets.galaxy.table import Table
from tests.stored import Stored, words
from warroom.rulesets.galaxy.rules.broadcasts import Broadcast

pytestmark = pytest.mark.django_db


def map_of(table, seat):
    return words(Stored.of(table.ruleset, table.campaign).person(seat).page("map"))


def test_it_does_not_lead_away_from_the_form_that_answers_it():
    text = map_of(Table(), "p1")
    assert ("Seal orders" in text, "Your move" in text) == (True, False)


def test_it_is_kept_above_the_form_when_something_else_is_asked_too():
    table = Table(blind="Ana")
    table.do("Ben", Broadcast("Hello"))
    text = map_of(table, "gamesmaster")
    assert ("Seal orders" in text, "Your move" in text) == (True, True)


def test_it_is_said_once():
    table = Table()
    table.planet(2, "Ben")
    table.move(Ana="2!")
    assert map_of(table, "p1").count("Your move") == 1
