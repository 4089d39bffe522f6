import pytest

from tests.rulesets.convoy_war.table import Table, ship, usual_fleet
from tests.rulesets.table import PRIZED, SUNK
from warroom.rulesets.convoy_war.rules.repairs import Mend, Repair
from warroom.rulesets.convoy_war.rules.resources import purse_totals
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import ConvoyWar, Fleet, Purse
from warroom.rulesets.convoy_war.ui.pages import repair_inputs, resources


def repair(table, **hull):
    return Repair(tuple(Mend(table.model(name).id, regained) for name, regained in hull.items()))


def in_port(**house_rules):
    """Turn 2's repairs, with 12 RP: al is 5 hull short, ax 5 and am1 1, all in Port; am2 is damaged but at sea."""
    table = Table(**house_rules)
    table.seal()
    table.fight(al=5, ax=5, am1=1, am2=1, bl=0)
    table.seal(Ana=table.orders(port="al ax am1"))
    table.move_on()
    return table


@pytest.mark.rule("CW-9", "CW-14", "CW-15", "CW-16")
def test_case_11_rp_8_spent_3_saved():
    table = Table()
    table.seal()
    table.fight(al=5, ax=5, am1=2, am2=2, bl=0)
    # Turn 2 leaves 2 saved of 12, and 3 lost to raids.
    table.dice += [6, 4]
    table.seal(Ana=table.orders(port="al ax am1 am2"), Ben=table.orders(raids=[("bx", "Ana")]))
    table.move_on()
    table.do("Ana", repair(table, al=2, ax=2, am1=2, am2=1))
    table.seal(Ben=table.orders())
    table.fight(as1=0, bl=PRIZED)
    assert table.rp("Ana") == 11
    table.do("Ana", repair(table, al=3, ax=2))
    assert (table.model("al").hull_left, table.model("ax").hull_left) == (8, 9)
    assert table.rp("Ana") == 3 + 6


def rp_from(purse, rules):
    game = ConvoyWar(settings=rules, fleets={"p1": Fleet((), {}, purse=purse)})
    return sum(purse_totals(game, "p1").values())


@pytest.mark.rule("CW-14")
def test_case_never_below_1_rp():
    assert rp_from(Purse(raided_last_turn=9), HouseRules()) == 1


@pytest.mark.rule("CW-14")
@pytest.mark.parametrize(
    ("fates", "ana", "ben"),
    [
        ({"al": 0, "bl": SUNK}, 8, 6),
        ({"a1": SUNK, "a2": SUNK, "a3": 0, "b1": SUNK, "b2": SUNK, "b3": SUNK}, 7, 6),
        ({"a1": SUNK, "b1": SUNK}, 6, 6),
        # Starting hull counts, halved and rounded up once: 3 gives 2, and 3 + 3 gives 3.
        ({"al": 0, "odd": PRIZED}, 8 + 2, 6),
        ({"al": 0, "odd": PRIZED, "other": PRIZED}, 8 + 3, 6),
        ({"al": PRIZED, "bx": SUNK}, 8, 6 + 4),
    ],
)
def test_what_a_battle_adds(fates, ana, ben):
    fleets = {"Ben": [*usual_fleet("b"), ship("odd", hull=3), ship("other", hull=3)]}
    table = Table(("Ana", "Ben", "Cleo", "Dev"), fleets=fleets)
    table.seal()
    table.fight(**fates)
    assert (table.rp("Ana"), table.rp("Ben")) == (ana, ben)


@pytest.mark.rule("CW-14")
def test_resources_follow_house_rules():
    rules = HouseRules(turn_rp=10, decisive_rp=5, marginal_rp=3, prize_percent=25, least_rp=4)
    assert rp_from(Purse(saved=1, result="decisive", prize_hull=9), rules) == 1 + 10 + 5 + 3
    assert rp_from(Purse(result="marginal"), rules) == 13
    assert rp_from(Purse(raided_last_turn=9), rules) == 4


@pytest.mark.rule("CW-15")
@pytest.mark.parametrize(("hull", "cost"), [(0, 0), (1, 1), (2, 3), (3, 5)])
def test_the_price_of_hull(hull, cost):
    table = in_port(saved_rp=99)
    table.do("Ana", repair(table, al=hull))
    assert table.model("al").hull_left == 3 + hull
    assert table.rp("Ana") == 12 - cost + 6


@pytest.mark.rule("CW-14", "CW-15")
def test_repairs_have_limits():
    table = in_port(turn_rp=5)
    table.refuses("Ana", repair(table, al=4), "at most 3 hull a turn", "CW-15")
    table.refuses("Ana", repair(table, am1=2), "am1 is only 1 hull short", "CW-15")
    table.refuses("Ana", repair(table, am2=1), "in Port can be repaired, and am2 is not one", "CW-15")
    table.refuses("Ana", Repair(repair(table, al=1).repairs * 2), "listed twice", "CW-15")
    table.refuses("Ana", repair(table, al=3, ax=3, am1=1), "costs 11 RP, and you have 10", "CW-14")
    table.do("Ana", repair(table, al=3, ax=3))


@pytest.mark.rule("CW-16", "CO-2")
def test_six_rp_are_saved_and_the_default_spends_none():
    table = in_port()
    table.move_on()
    assert table.model("al").hull_left == 3
    assert table.rp("Ana") == table.rp("Ben") == 6 + 6


@pytest.mark.parametrize(("saved_rp", "expected"), [(6, {"al": 1, "ax": 2, "am1": 1}), (12, {})])
def test_the_form_opens_with_only_the_rp_that_cannot_be_saved_spent(saved_rp, expected):
    table = in_port(saved_rp=saved_rp)
    opening = zip(table.fleet("Ana").repairable, repair_inputs(table.view("Ana")).values(), strict=True)
    assert {model.name: int(hull) for model, hull in opening if hull != "0"} == expected


@pytest.mark.rule("CW-14")
def test_the_working_says_what_kind_of_victory_it_was_and_how_prizes_are_counted():
    table = Table(("Ana", "Ben", "Cleo", "Dev"), fleets={"Ben": [*usual_fleet("b"), ship("odd", hull=3)]})
    table.seal()
    table.fight(al=0, odd=PRIZED)
    terms = resources(table.view("Ana"), table.seat("Ana")).terms
    assert [term.label for term in terms] == ["This turn's supplies", "Decisive victory", "Prizes: 50% of 3 hull"]
