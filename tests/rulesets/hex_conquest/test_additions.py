"""The gamesmaster gives a player a unit."""

import pytest

from tests.rulesets.hex_conquest.table import Lobby, Table
from tests.stored import Stored
from warroom.club.overrides import AddToForce, Override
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


@pytest.mark.rule("CO-6")
@pytest.mark.django_db
@pytest.mark.parametrize(
    ("how", "sentence"), [("set", "“9999” is not the number of a sector"), ("remove", "a player who has a home")]
)
def test_an_override_cannot_take_a_home_off_the_map(how, sentence):
    master = Stored.demo("hex-conquest", players=2, turns=1).person(GAMESMASTER)
    assert sentence in master.post(None, Override(("world", "homes", "p1"), "Agreed", how, "9999")).json()["error"]


@pytest.mark.rule("CO-6")
@pytest.mark.django_db
def test_an_override_cannot_make_the_map_larger_than_the_editor_could():
    master = Stored.demo("hex-conquest", players=2, turns=1).person(GAMESMASTER)
    assert master.post(None, Override(("world", "land", "columns"), "Agreed", value="500")).status_code == 422
