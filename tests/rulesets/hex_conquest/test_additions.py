"""The gamesmaster gives a player a unit."""

import pytest

from tests.rulesets.hex_conquest.table import Lobby, Table
from warroom.club.overrides import AddToForce
from warroom.engine.state import GAMESMASTER

pytestmark = pytest.mark.rule("CO-6")


def walker(points=250, sector=""):
    unit = {"name": "Walker", "models": 1, "points": points}
    return AddToForce({"type": "add_unit", "player": "p1", "unit": unit, "sector": sector}, "Left off the list")


def test_a_unit_gets_the_next_number_and_stands_where_it_is_put_or_else_off_the_map():
    table = Table(Ana="0303 Guard:600", Ben="")
    table.do(GAMESMASTER, walker(sector="0303"))
    table.do(GAMESMASTER, walker())
    assert [(unit.id, unit.points) for unit in table.world.stacks["0303"].units] == [("1", 600), ("3", 250)]
    assert [unit.id for unit in table.world.reserves["p1"]] == ["4"]


def test_before_the_start_it_joins_the_pool():
    table = Lobby(pool=(500, 500))
    table.do(GAMESMASTER, walker())
    assert table.fleet("Ana").points == 1250


@pytest.mark.parametrize(
    ("addition", "sentence"),
    [
        (walker(1001), "A unit is at most 1,000 points"),
        (walker(sector="0907"), "Ana does not hold “0907”"),
        (walker(401, "0303"), "0303 has room for only 400 points"),
    ],
)
def test_a_unit_must_fit_a_sector_of_its_players(addition, sentence):
    Table(Ana="0303 Guard:600", Ben="").refuses(GAMESMASTER, addition, sentence)
