from random import Random

import pytest

from tests.rulesets.hex_conquest.table import Lobby, Table, land
from warroom.rulesets.hex_conquest.rules.deployment import Deploy, Huddle
from warroom.rulesets.hex_conquest.rules.deployment_plans import propose
from warroom.rulesets.hex_conquest.rules.events.setup import ArmyDeployed
from warroom.rulesets.hex_conquest.rules.land import Gate, Land, Objective, Sector
from warroom.rulesets.hex_conquest.rules.state import Lot
from warroom.rulesets.hex_conquest.rules.units import Troops

pytestmark = pytest.mark.rule("HX-5")


def plan(text):
    """Such as "0303 1 2, 0304 3": each sector, and the numbers of its units."""
    return Deploy(tuple(Lot(sector, tuple(units)) for sector, *units in map(str.split, text.split(","))))


def deploying(ana="0303", ben="0707", pool=(600, 600, 600), **options):
    table = Lobby(pool=pool, **options)
    table.start(ana, ben)
    return table


@pytest.mark.parametrize(
    ("lots", "sentence"),
    [
        ("0405 1, 0406 2", "starts at home, so your first lot goes in 0406"),
        ("0406 1, 0404 2", "0404 is not joined to your home"),
        ("0406 1, 0507 2", "Dam (0507) is an objective"),
        ("0406 1, 0506 2", "0506 is another player's"),
        ("0406 1 2", "0406 would be 200 points over its capacity"),
        ("0406 1, 0405 1", "is in your plan twice"),
        ("0406 1, 0408 2", "There is no sector “0408”"),
    ],
)
def test_an_illegal_plan_is_refused(lots, sentence):
    deploying("0406", "0506").refuses("Ana", plan(lots), sentence)


def test_a_player_deploys_in_ten_sectors_or_more_only_as_capacities_force():
    chain = [f"03{row:02}" for row in range(1, 8)] + [f"04{row:02}" for row in range(7, 0, -1)]
    eleven = plan(",".join(f"{sector} {number}" for number, sector in enumerate(chain[:11], 1)))
    deploying("0301", pool=[500] * 11).refuses("Ana", eleven, "at most 10 sectors unless capacities force more")
    forced = deploying("0301", pool=[501] * 11)
    forced.do("Ana", eleven)
    forced.do("Ben", Huddle())
    assert sorted(forced.holdings("Ana")) == sorted(chain[:11])


@pytest.mark.rule("CO-3")
def test_plans_are_secret_and_can_change_until_the_last_is_in():
    table = deploying()
    table.do("Ana", plan("0303 1, 0302 2, 0301 3"))
    table.do("Ana", plan("0303 1, 0304 2, 0305 3"))
    assert (table.world.stacks, table.view("Ben").game.sealed_plans) == ({}, {})
    table.do("Ben", Huddle())
    assert (list(table.holdings("Ana")), table.game.phase) == (["0303", "0304", "0305"], "aggression")


def test_plans_are_laid_a_sector_at_a_time_in_dice_order_and_what_is_blocked_goes_back():
    table = deploying("0301", "0305", pool=[600] * 4)
    table.do("Ana", plan("0301 1, 0302 2, 0303 3, 0402 4"))
    table.dice += [3, 8]
    table.do("Ben", plan("0305 1, 0304 2, 0303 3, 0302 4"))
    assert list(table.holdings("Ben")) == ["0303", "0304", "0305"]
    assert list(table.holdings("Ana")) == ["0301", "0302", "0402"]
    assert table.awaited() == ["Ana", "Ben"]
    table.refuses("Ana", plan("0201 1"), "is not waiting to deploy")

    # Both want 0403, and this time Ana is first. Blocked twice, Ben's lot goes next to his home.
    table.do("Ana", plan("0403 3"))
    table.dice += [3, 8]
    table.do("Ben", plan("0403 4"))
    (extra,) = set(table.holdings("Ben")) - {"0303", "0304", "0305"}
    assert (table.holder("0403"), table.game.turn) == ("Ana", 1)
    assert extra in ("0204", "0205", "0306", "0404", "0405")


@pytest.mark.rule("CO-2")
def test_a_silent_player_deploys_nearest_home():
    table = deploying("0303", pool=[1000] * 7)
    table.move_on()
    assert list(table.holdings("Ana")) == "0202 0203 0302 0303 0304 0402 0403".split()


def test_units_with_no_room_wait_off_the_map():
    strip = Land("square", 3, 2, objectives=(Objective("0201", "Dam", 1), Objective("0202", "Mine", 1)))
    table = deploying("0101", "0301", map=strip)
    table.move_on()
    assert table.holdings("Ana") == {"0101": 600, "0102": 600}
    assert ArmyDeployed(table.player("Ana"), 2, off_the_map=Troops(units=1, points=600)) in table.events(ArmyDeployed)


def test_they_enter_only_at_home_in_a_reinforcement_phase():
    table = Table(Ana="reserve Late:300, 0102 Guard:100", Ben="")
    table.cannot_move("Late", "0101", "enter in the reinforcement phase", "HX-5")
    table.done()
    table.cannot_move("Late", "0102", "enter at their home", "HX-5")
    table.move("Late", "0101")
    assert table.at("0101") == "Late AnaKeep"


@pytest.mark.parametrize("elsewhere", ["", ", 0505 Guard:100"])
def test_they_cannot_enter_a_lost_home_and_are_lost_with_the_last_sector(elsewhere):
    table = Table(Ben="0102 Tanks:300", Ana="reserve Late:300" + elsewhere, Cleo="")
    table.move("Tanks", "0101")
    table.done()
    table.fight("0101", "Ben", AnaKeep=10)
    assert ("Late" in table.units()) == bool(elsewhere)
    if elsewhere:
        table.cannot_move("Late", "0101", "while it is friendly ground", "HX-5")


@pytest.mark.rule("HX-28")
@pytest.mark.parametrize(("controller", "dice"), [("ben", []), ("rolled", [2])])
def test_a_gates_first_controller_is_named_or_rolled_and_alone_deploys_there(controller, dice):
    table = Lobby(map=land(gates=(Gate("0304", controller), Gate("0901"))), pool=(600, 600))
    table.start("0303", "0707", then=dice)
    table.refuses("Ana", plan("0303 1, 0304 2"), "0304 is another player's")
    table.do("Ben", plan("0707 1, 0304 2"))
    table.do("Ana", Huddle())
    assert table.holder("0304") == "Ben"


def test_the_proposed_plan_is_always_legal_and_deploys_everything_that_fits():
    for seed in range(40):
        random = Random(seed)
        odd = {f"{random.randint(1, 9):02}{random.randint(1, 6):02}": random.randint(1, 20) * 100 for _ in range(15)}
        drawn = land(("hex", "square")[seed % 2], sectors=tuple(Sector(at, capacity=n) for at, n in odd.items()))
        pool = [random.randint(20, 330) for _ in range(30)]
        table = deploying("0307", "0907", pool, map=drawn)
        lots = propose(table.view("Ana").game, table.seat("Ana"))
        table.do("Ana", Deploy(lots))
        assert sorted(int(unit) for lot in lots for unit in lot.units) == list(range(1, 31))
