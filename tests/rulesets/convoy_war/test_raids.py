import copy

import pytest

from tests.rulesets.convoy_war.table import Table
from warroom.engine.dice import Dice
from warroom.engine.move_context import MoveContext
from warroom.rulesets.convoy_war import RULESET
from warroom.rulesets.convoy_war.rules import raids


def hits(dice, squadrons, convoys=(), **house_rules):
    table = Table(**house_rules)
    table.dice += dice
    table.seal(Ana=table.orders(raids=[(squadron, "Ben") for squadron in squadrons]), Ben=table.orders(convoys))
    assert len(table.rolls) == len(dice)
    return table.workings()["Raiders' hits"], table.workings()["Convoys' hits"]


@pytest.mark.rule("CW-7")
@pytest.mark.parametrize(
    ("dice", "expected"), [([1], 0), ([3], 0), ([4], 1), ([5], 1), ([6, 3], 2), ([6, 5], 3), ([6, 6, 6, 4], 7)]
)
def test_a_raiders_die(dice, expected):
    assert hits(dice, ["al"]) == (expected, 0)


@pytest.mark.rule("CW-7")
@pytest.mark.parametrize(("squadron", "expected"), [("as1 as2", 1), ("as1 am1", 0)])
def test_only_a_wholly_submersible_squadron_adds_a_hit(squadron, expected):
    assert hits([1], [squadron]) == (expected, 0)


@pytest.mark.rule("CW-8")
@pytest.mark.parametrize(("die", "expected"), [(3, 0), (4, 1), (5, 1), (6, 2)])
def test_a_convoy_rolls_once_against_a_player_however_many_squadrons_come(die, expected):
    assert hits([1, 1, die], ["al", "ax"], ["b1 b2 b3"]) == (0, expected)


@pytest.mark.rule("CW-7", "CW-8")
def test_the_dice_follow_house_rules():
    rules = {"raid_hit_on": 2, "raid_heavy_on": 5, "convoy_hit_on": 3, "convoy_heavy_on": 4, "submersible_hits": 7}
    convoys = ["b1 b2 b3", "b4 b5 b6"]
    assert hits([5, 2, 3, 4], ["as1 as2"], convoys, plain_hits=2, heavy_hits=5, **rules) == (5 + 2 + 7, 2 + 5)


@pytest.mark.rule("CW-7", "CW-8", "CW-9")
def test_case_four_hits_against_two_cost_2_rp_next_turn_only():
    table = Table(saved_rp=0)
    table.dice += [6, 4, 2, 6, 3]
    table.seal(
        Ana=table.orders(raids=[("am1 am2", "Ben"), ("as1 as2", "Ben")]), Ben=table.orders(["b1 b2 b3", "b4 b5 b6"])
    )
    assert table.workings() == {"Raiders' hits": 4, "Convoys' hits": 2}
    assert table.rp("Ben") == 6
    table.skip_to(2)
    table.seal(Ana=table.orders())
    assert (table.rp("Ben"), table.rp("Ana")) == (4, 6)
    table.skip_to(3)
    assert table.rp("Ben") == 6


@pytest.mark.rule("CW-8", "CW-9")
def test_case_spare_convoy_hits_do_not_carry_to_another_raider():
    table = Table(("Ana", "Ben", "Cleo"), saved_rp=0)
    table.dice += [6, 4, 4, 4, 6]
    table.seal(
        Ana=table.orders(raids=[("al", "Cleo")]),
        Ben=table.orders(raids=[("bl", "Cleo")]),
        Cleo=table.orders(["c1 c2 c3"]),
    )
    table.skip_to(2)
    assert table.rp("Cleo") == 6 - 2


@pytest.mark.rule("CW-7", "CW-8")
def test_case_average_hits_with_the_real_dice():
    table = Table()
    table.seal(Ana=table.orders(raids=[("al", "Ben")]), Ben=table.orders(["b1 b2 b3"]))
    campaign, trials, totals = copy.deepcopy(table.campaign), 20_000, [0, 0]
    for trial in range(trials):
        context = MoveContext(campaign, "p1", 0, Dice(str(trial)), ruleset=RULESET)
        raids.RaidPhase().begin(context)
        for index, working in enumerate(context.logged[0].line.workings):
            totals[index] += working.total
    assert totals[0] / trials == pytest.approx(4 / 5, abs=0.025)
    assert totals[1] / trials == pytest.approx(2 / 3, abs=0.02)
