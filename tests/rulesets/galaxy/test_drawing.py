"""A chart from the editor."""

import pytest

from tests.rulesets.galaxy.test_chart import lobby
from warroom.club.members import Join
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.kit.star_chart import Drawing, Location
from warroom.rulesets.galaxy.rules.events.setup import ChartEdited
from warroom.rulesets.galaxy.rules.setup import Redraw, SetChart, Start

pytestmark = pytest.mark.rule("GX-1")


def row(length, starts=(), **links):
    places = tuple(Location(f"Star {n}", 100 * n, 100, n in starts) for n in range(1, length + 1))
    return SetChart(Drawing(places, **{"routes": tuple((n, n + 1) for n in range(1, length))} | links))


def starts_of(table):
    return sorted(int(fleet.location) for fleet in table.game.fleets.values())


def test_a_drawn_chart_stays_as_players_join_until_another_is_rolled():
    table = lobby(2)
    table.do(GAMESMASTER, row(7, gates=((1, 7),)))
    table.do(GUEST, Join("Cleo"))
    assert (len(table.game.chart.places), sorted(table.game.chart.neighbours["1"])) == (7, ["2", "7"])
    table.do(GAMESMASTER, Redraw())
    assert len(table.game.chart.places) == 15


def test_fleets_begin_at_the_marked_starts():
    table = lobby(2)
    table.do(GAMESMASTER, row(7, starts=(2, 3)))
    table.do(GAMESMASTER, Start())
    assert starts_of(table) == [2, 3]


def test_with_none_marked_they_are_spread_out():
    table = lobby(2)
    table.do(GAMESMASTER, row(9))
    table.do(GAMESMASTER, Start())
    one, other = starts_of(table)
    assert other - one >= 4


def test_too_few_starts_are_pointed_out_and_hold_up_the_start():
    table = lobby(3)
    table.do(GAMESMASTER, row(7, starts=(1, 7)))
    assert table.events(ChartEdited)[-1].words().endswith("Too few starts: the chart has 2, for 3 players.")
    assert Start not in table.offered(GAMESMASTER)


@pytest.mark.parametrize(
    ("chart", "sentence"),
    [
        (row(1), "at least 2 locations"),
        (row(5, routes=((1, 2), (2, 3), (4, 5))), "from the rest of the chart to 4 and 5"),
        (row(3, gates=((2, 1),)), "from 2 to 1 is there twice"),
        (row(3, gates=((2, 2),)), "does not join two locations"),
        (row(3, gates=((2, 4),)), "does not join two locations"),
    ],
)
def test_an_unplayable_chart_is_refused(chart, sentence):
    lobby(2).refuses(GAMESMASTER, chart, sentence)
