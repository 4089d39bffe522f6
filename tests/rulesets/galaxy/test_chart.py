from itertools import combinations
from random import Random

import pytest

from tests.rulesets.galaxy.table import Table
from tests.rulesets.table import BaseTable
from warroom.club.members import Join
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.kit.board import paths_from
from warroom.rulesets.galaxy import RULESET
from warroom.rulesets.galaxy.rules import chart_generator
from warroom.rulesets.galaxy.rules.settings import DEFENCES, MISSIONS, WORLDS, Mission, World
from warroom.rulesets.galaxy.rules.setup import EditTables, Redraw, Start


def lobby(players, blind=False, **house_rules):
    table = BaseTable(RULESET, house_rules)
    table.usual_face = None
    for number in range(players):
        table.do(GAMESMASTER if blind and not number else GUEST, Join(f"Player {number}"))
    return table


@pytest.mark.rule("GX-1")
@pytest.mark.parametrize(("players", "charts"), [(2, 20), (3, 20), (8, 10), (20, 3), (48, 1)])
def test_charts_are_connected_readable_and_fair(players, charts):
    for seed in range(charts):
        graph, starts = chart_generator.draw(players, 5, Random(seed))
        points = {place.id: (place.x, place.y) for place in graph.places}
        assert list(points) == [str(number) for number in range(1, 5 * players + 1)]
        assert len({place.name for place in graph.places}) == len(paths_from(graph.neighbours, "1")) == 5 * players
        assert not any(chart_generator.crosses(one, other, points) for one, other in combinations(graph.routes, 2))
        for (x, y), (other_x, other_y) in combinations(points.values(), 2):
            assert abs(x - other_x) >= chart_generator.BOX_WIDTH or abs(y - other_y) >= chart_generator.BOX_HEIGHT
        assert all(0 < x < graph.width and 0 < y < graph.height for x, y in points.values())
        assert len(graph.gates) == players // 4

        steps = {start: paths_from(graph.neighbours, start) for start in starts}
        assert len(starts) == players
        assert all(len(steps[one][other]) >= 3 for one, other in combinations(starts, 2))
        assert all(len(graph.neighbours[start]) in (2, 3) for start in starts)
        # Few routes are what makes choke points: a full mesh would have about 3 for each location.
        assert len(graph.routes) < 1.6 * len(points)


def test_two_routes_cross_only_if_each_parts_the_ends_of_the_other():
    points = {"a": (0, 0), "b": (10, 10), "c": (0, 10), "d": (10, 0)}
    assert chart_generator.crosses(("a", "b"), ("c", "d"), points)
    assert not chart_generator.crosses(("a", "c"), ("b", "d"), points)
    assert not chart_generator.crosses(("a", "b"), ("a", "d"), points)


@pytest.mark.rule("GX-1", "GX-2")
def test_the_chart_follows_the_players_and_can_be_rolled_again_until_the_start():
    table = lobby(3)
    first = table.game.chart
    table.do(GAMESMASTER, Redraw())
    assert table.game.chart != first
    assert len(table.view("p1").game.chart.places) == 15
    assert (len(table.view(GAMESMASTER).game.starts), table.view("p1").game.starts) == (3, ())
    table.do(GUEST, Join("Late"))
    shown = table.view(GAMESMASTER).game
    table.do(GAMESMASTER, Start())
    assert (table.game.chart, len(shown.chart.places)) == (shown.chart, 20)
    assert Redraw not in table.offered(GAMESMASTER)
    homes = {location: (planet.owner, planet.cp) for location, planet in table.game.planets.items()}
    assert homes == {fleet.location: (player, 3) for player, fleet in table.game.fleets.items()}
    assert set(homes) == set(shown.starts)


def test_a_blind_gamesmaster_rolls_the_chart_without_seeing_the_starts():
    table = lobby(3, blind=True)
    table.do(GAMESMASTER, Redraw())
    assert table.view(GAMESMASTER).game.starts == ()


@pytest.mark.rule("GX-31")
@pytest.mark.parametrize(("house_rules", "target"), [({"locations_each": 4}, 18), ({}, 23), ({"target": 12}, 12)])
def test_the_target_is_fixed_at_the_start(house_rules, target):
    table = lobby(3, **house_rules)
    table.do(GAMESMASTER, Start())
    assert table.view("p1").game.target == target


@pytest.mark.rule("GX-3")
@pytest.mark.parametrize(
    ("dice", "kind", "cp", "resists_on", "calls_on"),
    [
        ((1, 2), "research station", 4, 3, 2),
        ((2, 2), "forge", 5, 2, 3),
        ((2, 3), "agri", 3, 4, 5),
        ((3, 3), "feral", 2, 5, None),
        ((3, 4), "dead", 1, None, None),
        ((4, 4), "death", 2, 5, None),
        ((4, 5), "feudal", 3, 4, 6),
        ((5, 5), "hive", 5, 2, 3),
        ((5, 6), "civilised", 6, 2, 2),
        ((1, 1, 2, 2, 3, 4), "forge/dead", 3, 2, 3),
        # A 2, a 12 and a repeat are rolled again, and the mean of 2 and 5 is rounded up.
        ((6, 6, 1, 1, 3, 3, 6, 6, 2, 4, 5, 5), "feral/hive", 4, 5, None),
    ],
)
def test_the_first_visit_rolls_the_planet(dice, kind, cp, resists_on, calls_on):
    table = Table(unexplored=True)
    table.dice += dice
    table.move(Ana="2")
    planet = table.game.planets["2"]
    assert (planet.kind, planet.cp, planet.resists_on, planet.calls_on, table.dice) == (
        kind,
        cp,
        resists_on,
        calls_on,
        [],
    )
    table.move(Ana="1")
    table.move(Ana="2")
    assert sum(roll.purpose.startswith("planet") for roll in table.rolls) == len(dice)


@pytest.mark.rule("GX-3")
def test_edited_tables_apply_from_then_on():
    table = Table(unexplored=True)
    table.dice += [3, 4]
    table.move(Ana="2")
    worlds = (*WORLDS[:4], World("tomb", 9, 2), *WORLDS[5:])
    table.refuses(GAMESMASTER, EditTables(worlds, (Mission("Rout", "lopsided"),) * 11, DEFENCES), "not lopsided")
    table.do(GAMESMASTER, EditTables(worlds, MISSIONS, DEFENCES))
    table.dice += [3, 4]
    table.move(Ana="3")
    assert [(table.seen("Ana", at).kind, table.seen("Ana", at).cp) for at in (2, 3)] == [("dead", 1), ("tomb", 9)]
