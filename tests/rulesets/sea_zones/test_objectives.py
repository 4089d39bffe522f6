"""Ana holds the objective, in a Tactical Encounter with a limit of 600.

A Crushing Victory there earns 6 XP, and a defeat 2.
"""

import pytest

from tests.rulesets.sea_zones.table import Table, ship, usual_fleet
from tests.rulesets.table import PRIZED, SUNK
from warroom.rulesets.sea_zones.rules.forces import PickForce
from warroom.rulesets.sea_zones.rules.reporting import Report
from warroom.rulesets.sea_zones.rules.state import Flyers
from warroom.rulesets.sea_zones.rules.transports_and_bases import Base, PlaceBase, Trim


def result(objective, fates, fleets=None, **claims):
    """Ana's VP, and each side's XP."""
    table = Table(fleets=fleets).play(fates, aims={"Ana": objective}, **claims)
    return table.scores("vp")["Ana"], *table.scores("xp").values()


@pytest.mark.rule("SZ-16")
def test_photographic_recon():
    assert result("photographic_recon", {"b1": SUNK}, achieved=("p1:photographic_recon",)) == (25, 7, 2)
    assert result("photographic_recon", {"b1": SUNK}) == (25, 6, 2)


@pytest.mark.rule("SZ-17")
@pytest.mark.parametrize(
    ("fates", "expected"),
    [({"b_ship": SUNK}, (240, 6, 1)), ({"b_ship": PRIZED}, (420, 6, 1)), ({"b_ship": 7, "b1": SUNK}, (115, 6, 2))],
)
def test_kill_commodore(fates, expected):
    assert result("kill_commodore", fates) == expected


@pytest.mark.rule("SZ-17", "SZ-18")
def test_the_commodore_and_squadrons_are_as_named_with_the_force():
    table = Table()
    table.meet("decisive")
    everything = table.ids("b_ship b_cruiser b_airship b1 b2 b3")
    table.do("Ben", PickForce(everything, table.model("b1").id, (table.ids("b1 b2"),)))
    table.go_to("report", aims={"Ana": "kill_commodore eliminate_frigates"})
    table.finish({"b1": SUNK, "b2": SUNK, "b3": SUNK})
    assert table.scores("vp")["Ana"] == 38 + 38 + 25 + 80


@pytest.mark.rule("SZ-18")
@pytest.mark.parametrize(
    ("fates", "vp"),
    [
        ({"b1": SUNK, "b2": SUNK, "b3": SUNK}, 3 * 38),
        ({"b1": SUNK, "b2": SUNK, "b3": PRIZED}, 2 * 38 + 50),
        ({"b1": SUNK, "b2": SUNK, "b3": 1}, 50),
    ],
)
def test_eliminate_frigates(fates, vp):
    assert result("eliminate_frigates", fates)[0] == vp


@pytest.mark.rule("SZ-19")
@pytest.mark.parametrize(
    ("fates", "vp"),
    [
        ({"b_airship": SUNK}, 128),
        ({"b_airship": 3}, 43),
        ({"blimp": SUNK}, 20),
        ({"b_cruiser": SUNK}, 60),
        ({"b_airship": PRIZED}, 170),
    ],
)
def test_destroy_airships(fates, vp):
    fleets = {"Ben": [*usual_fleet("b"), ship("blimp", "small", 20, kind="airship")]}
    assert result("destroy_airships", fates, fleets)[0] == vp


@pytest.mark.rule("SZ-20")
def test_air_superiority():
    assert result("air_superiority", {"b1": SUNK}, flyers=(Flyers("p1", 4),)) == (65, 6, 1)
    assert result("air_superiority", {"b1": SUNK}, flyers=(Flyers("p1", 0),)) == (25, 6, 2)


@pytest.mark.rule("SZ-21")
def test_hit_and_run():
    assert result("hit_and_run", {"b1": SUNK}, exited="a1 a2 a_cruiser") == (25, 6, 2 - 1 - 1 - 2)


@pytest.mark.rule("SZ-22", "SZ-31")
@pytest.mark.parametrize(
    ("fates", "expected"),
    [
        ({"b_cruiser": PRIZED, "b_ship": PRIZED}, (540 + 120, 7, 2)),
        ({"b1": PRIZED}, (50, 6, 2)),
        ({"b_ship": SUNK}, (180, 6, 2)),
    ],
)
def test_capture_code_book(fates, expected):
    assert result("capture_code_book", fates) == expected


@pytest.mark.rule("SZ-23")
def test_control_center():
    fates = {"b_ship": SUNK, "b1": PRIZED, "b_cruiser": 3}
    assert result("control_center", fates, achieved=("p1:control_center",)) == (180 + 50 + 30 + 21, 7, 2)
    assert result("control_center", fates) == (260, 6, 2)


@pytest.mark.rule("SZ-24")
def test_victory_at_sea():
    assert result("victory_at_sea", {"b_ship": SUNK, "b1": PRIZED, "b_cruiser": 3}) == (260 + 36, 6, 2)


@pytest.mark.rule("SZ-25")
def test_capture_terrain():
    assert result("capture_terrain", {"b1": SUNK}, achieved=("p1:capture_terrain",)) == (25 + 120, 7, 2)


@pytest.mark.rule("SZ-26")
def test_breakthrough():
    fleets = {"Ana": [ship("one", "large", 200), ship("two", "massive", 100), ship("three", "large", 100)]}
    assert result("breakthrough", {"one": 1}, fleets, exited="one two") == (120, 6, 2)


def test_a_report_asks_only_what_matters_and_must_make_sense():
    table = Table()
    table.meet()
    table.go_to("report", aims={"Ana": "breakthrough control_center", "Ben": "victory_at_sea control_center"})
    table.refuses("Ana", table.report({}, exited="a1"), "No objective depends")
    table.refuses("Ana", table.report({}, achieved=("p2:victory_at_sea",)), "follows from the losses")
    table.refuses("Ana", table.report({"a_ship": SUNK}, exited="a_ship"), "a_ship was destroyed, so it did not leave")
    table.refuses("Ana", table.report({}, achieved=("p1:control_center", "p2:control_center")), "Only one player")
    table.refuses("Ana", table.report({}, conceded="Ana Ben"), "Not everyone")
    table.refuses("Ana", table.report({"b1": 3}), "cannot take 3 damage")


def making_room(objective, ana=(300, 290), ben=(600,)):
    fleets = {
        name: [ship(f"{name}{n}", points=p) for n, p in enumerate(points)]
        for name, points in (("Ana", ana), ("Ben", ben))
    }
    table = Table(fleets=fleets)
    table.meet()
    table.go_to("base" if objective == "base_assault" else "trim", aims={"Ana": objective})
    return table


@pytest.mark.rule("SZ-27")
def test_supply_convoy():
    table = making_room("supply_convoy")
    table.refuses("Ana", Trim(table.ids("Ana0 Ana1"), 2), "your force is 610, 10 over")
    table.refuses("Ana", Trim(table.ids("Ana0"), 4), "from 1 to 3 transports", "SZ-27")
    rp = table.rp("Ana")
    table.do("Ana", Trim(table.ids("Ana0"), 3))
    assert (table.party("Ana").force.points, table.party("Ana").is_smaller) == (330, False)
    table.go_to("report")
    losses = table.report({"Transport 1": SUNK, "Transport 2": PRIZED})
    table.do("Ana", Report(losses.losses, exited=("p1t3",)))
    table.move_on()
    assert (table.scores("vp")["Ben"], table.scores("xp")["Ana"]) == (150, 2 + 1)
    assert (table.rp("Ana"), len(table.fleet("Ana").models), table.fleet("Ben").prizes) == (rp, 2, [])


@pytest.mark.rule("SZ-11", "SZ-27")
@pytest.mark.parametrize(("transports", "is_smaller"), [(1, True), (2, False)])
def test_transports_can_cost_the_smaller_force_award(transports, is_smaller):
    table = making_room("supply_convoy", ana=(530,))
    table.do("Ana", Trim(table.ids("Ana0"), transports))
    assert table.party("Ana").is_smaller == is_smaller


@pytest.mark.rule("SZ-28")
@pytest.mark.parametrize(("holder", "attacker"), [("Ana", "Ben"), ("Ben", "Ana")])
@pytest.mark.parametrize(("fate", "vp"), [(SUNK, 140), (PRIZED, 210), (1, 0)])
def test_base_assault(holder, attacker, fate, vp):
    table = making_room("base_assault", ana=(400,), ben=(400,))
    table.do("Ana", PlaceBase(table.seat(holder)))
    table.refuses(holder, Trim(table.ids(f"{holder}0")), "You hold the base", "SZ-28")
    table.do(holder, Trim(table.ids(f"{holder}0"), base=Base("Airfield", 70, 6)))
    table.finish({"Airfield": fate})
    assert table.scores("vp") == {attacker: vp, holder: 0}


@pytest.mark.rule("SZ-28", "CO-2")
def test_a_silent_holder_gets_a_bunker_and_drops_the_cheapest():
    table = making_room("base_assault", ben=(500, 60, 40))
    table.move_on()
    table.move_on()
    assert [model.name for model in table.party("Ben").force.models] == ["Ben0", "Bunker"]


@pytest.mark.rule("SZ-29", "SZ-7")
@pytest.mark.parametrize(
    ("size", "defeat", "toll"),
    [("tactical", 2, 2), ("decisive", 3, 3), ("strategic", 4, 4), ("control", 5, 5), ("epic", 6, 6)],
)
def test_port_blockade(size, defeat, toll):
    assert Table().play({"b1": SUNK}, size, aims={"Ana": "port_blockade"}).scores("xp")["Ben"] == defeat - toll


@pytest.mark.rule("SZ-29")
def test_a_draw_is_no_blockade():
    assert result("port_blockade", {"a1": SUNK, "b1": SUNK}) == (25, 3, 3)
