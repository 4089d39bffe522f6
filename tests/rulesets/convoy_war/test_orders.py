import msgspec
import pytest
from msgspec.structs import replace

from tests.rulesets.convoy_war.table import Table
from tests.rulesets.table import SUNK
from warroom.engine.state import GAMESMASTER
from warroom.kit.end_vote import PlayOn
from warroom.rulesets.convoy_war.rules.orders import KeepOrders, Roster, carried_over
from warroom.rulesets.convoy_war.rules.raids import RaidMade
from warroom.rulesets.convoy_war.rules.reinforcements import Postpone
from warroom.rulesets.convoy_war.rules.repairs import Repair
from warroom.rulesets.convoy_war.rules.state import Orders
from warroom.rulesets.convoy_war.ui.pages import read_orders


@pytest.mark.rule("CW-2", "CO-3")
def test_orders_are_secret_and_can_be_changed_until_the_last_is_in():
    table = Table()
    table.do("Ana", table.orders(port="al"))
    table.do("Ana", table.orders(port="ax"))
    assert table.view("Ben").game.sealed_orders == {}
    assert table.view("Ben").game.fleets["p1"].orders == Orders()
    assert table.view("Ana").game.sealed_orders["p1"].port == table.ids("ax")
    assert table.view(GAMESMASTER).game.sealed_orders["p1"].port == table.ids("ax")

    table.do("Ben", KeepOrders())
    assert table.view("Ben").game.fleets["p1"].orders.port == table.ids("ax")
    table.refuses("Ana", table.orders(), "task is over", task="orders-1-p1")


@pytest.mark.rule("CW-2")
def test_each_turns_roster_is_kept_with_hull_actions_and_the_lost():
    table = Table()
    table.seal()
    table.fight(al=3, a1=SUNK, bl=0)
    table.seal(Ana=table.orders(port="al"))
    rosters = {
        record.number: msgspec.json.decode(record.data, type=Roster)
        for record in table.records
        if (record.kind, record.subject) == ("roster", "p1")
    }
    hull = {turn: {model.name: model.hull_left for model in roster.models} for turn, roster in rosters.items()}
    assert (hull[1]["al"], hull[1]["a1"], hull[2]["al"], hull[2]["a1"]) == (8, 2, 5, 0)
    assert (rosters[1].orders.port, rosters[2].orders.port) == ((), table.ids("al"))


@pytest.mark.rule("CW-3")
def test_the_order_of_a_turn():
    table = Table(vote_from_turn=2)
    table.seal()
    table.fight(al=1, bl=0)
    seen = [table.game.phase]
    table.seal(Ana=table.orders(port="al", raids=[("am1 am2", "Ben")]))
    assert [(raid.raider.name, raid.target.name) for raid in table.events(RaidMade)][-1] == ("Ana", "Ben")
    seen.append(table.game.phase)
    table.fight(ax=SUNK, bl=0)
    seen.append(table.game.phase)
    table.dice += [6, 1]
    table.do("Ana", Repair())
    seen.append(table.game.phase)
    table.do("Ana", Postpone())
    seen.append(table.game.phase)
    table.do("Ana", PlayOn())
    table.do("Ben", PlayOn())
    assert seen == ["orders", "battles", "repairs", "reinforcements", "vote"]
    assert (table.game.turn, table.game.phase) == (3, "orders")


@pytest.mark.rule("CW-4")
def test_each_surviving_model_of_ones_own_has_one_action():
    table = Table()
    table.refuses("Ana", table.orders(convoys=["a1 a2 a3"], port="a1"), "a1 is named 2 times", "CW-4")
    table.refuses("Ana", table.orders(port="bl"), "bl is not one", "CW-4")
    table.seal()
    table.fight(al=SUNK, bl=0)
    table.refuses("Ana", table.orders(port="al"), "Only your surviving models", "CW-4")


@pytest.mark.rule("CW-4", "CO-2")
def test_orders_start_from_last_turns():
    table = Table()
    given = table.orders(convoys=["a1 a2 a3"], raids=[("al", "Ben")], port="ax")
    table.seal(Ana=given)
    table.skip_to(2, "battles")
    assert table.fleet("Ana").orders == Orders(given.convoys, given.raids, given.port)
    assert {model.name for model in table.fleet("Ana").on_battle} == {"a4", "a5", "a6", "am1", "am2", "as1", "as2"}


@pytest.mark.rule("CW-4")
def test_a_broken_squadron_or_one_without_a_target_returns_to_battle():
    table = Table(("Ana", "Ben", "Cleo"))
    raids = [("am1 am2", "Ben"), ("al", "Cleo"), ("ax", "Ben")]
    table.seal(Ana=table.orders(convoys=["a1 a2 a3", "a4 a5 a6"], raids=raids))
    fleet = table.fleet("Ana")
    models = tuple(replace(m, hull_left=0) if m.name in ("a1", "am2") else m for m in fleet.models)
    kept = carried_over({"p1": replace(fleet, models=models), "p2": table.fleet("Ben")}, "p1")
    assert kept.convoys == (table.ids("a4 a5 a6"),)
    assert [raid.models for raid in kept.raids] == [table.ids("ax")]


@pytest.mark.rule("CW-5")
@pytest.mark.parametrize(
    ("convoy", "sentence"),
    [
        ("a1 a2", "A convoy is exactly 3 small models; you picked 2."),
        ("a1 a2 a3 a4", "you picked 4"),
        ("a1 a2 am1", "am1 is not one"),
        ("a1 a2 b1", "b1 is not one"),
    ],
)
def test_a_convoy_is_three_small_models(convoy, sentence):
    table = Table()
    table.refuses("Ana", table.orders(convoys=[convoy]), sentence, "CW-5")


@pytest.mark.rule("CW-6")
@pytest.mark.parametrize("squadron", ["am1", "am1 am2 as1", "al ax", "am1 al", "a1 a2", "", "bl"])
def test_a_raiding_squadron_is_two_medium_or_one_large(squadron):
    table = Table()
    table.refuses("Ana", table.orders(raids=[(squadron, "Ben")]), "2 medium models or 1 large", "CW-6")


@pytest.mark.rule("CW-6")
def test_any_number_of_raids_against_any_opponents():
    table = Table(("Ana", "Ben", "Cleo"))
    table.refuses("Ana", table.orders(raids=[("al", "Ana")]), "another player", "CW-6")
    table.seal(Ana=table.orders(raids=[("am1 as1", "Ben"), ("al", "Ben"), ("ax", "Cleo")]))
    assert len(table.rolls) == 3


@pytest.mark.rule("CW-5", "CW-6")
def test_squadron_sizes_are_house_rules():
    table = Table(convoy_smalls=2, raid_mediums=1, raid_larges=2)
    table.do("Ana", table.orders(convoys=["a1 a2"], raids=[("am1", "Ben"), ("al ax", "Ben")]))
    table.refuses("Ana", table.orders(convoys=["a1 a2 a3"]), "exactly 2 small")


def test_the_form_keeps_submersibles_together():
    table = Table()
    raiders = table.ids("am1 as1 as2 am2")
    inputs = dict.fromkeys(raiders, "raid") | {f"{model}.target": "p2" for model in raiders}
    squadrons = [tuple(raid["models"]) for raid in read_orders(table.view("Ana"), "", inputs)["raids"]]
    assert squadrons == [table.ids("as1 as2"), table.ids("am1 am2")]
