"""What is proposed for the later entries that an amendment makes illegal."""

import msgspec
import pytest

from tests.history.club import FOUR, amend_as_proposed, at_battle
from tests.rulesets.sector_war.table import AT
from tests.rulesets.sector_war.table import Table as Sector
from tests.rulesets.table import SUNK
from warroom.club.corrections import Change
from warroom.kit.confirmation import Confirm
from warroom.kit.damage import Damage
from warroom.rulesets.convoy_war.rules.battles import Report
from warroom.rulesets.sector_war.rules.forces import PickForce
from warroom.rulesets.sector_war.rules.movement import Orders
from warroom.rulesets.sector_war.rules.purchases import Buy

pytestmark = pytest.mark.rule("CO-6")


def remedies(conflicts):
    return [(conflict.what, conflict.remedy) for conflict in conflicts]


def report_instead(table, entry, **damage):
    """Puts a report with that damage to those ships in place of an entry."""
    move = table.journal.entry(entry).move
    report = Report(tuple(Damage(table.model(name).id, taken) for name, taken in damage.items()))
    return Change(entry, "replace", move.seat, move.task, msgspec.to_builtins(report))


def after_a_quiet_battle():
    """Gives the table in turn 2, and the entry of turn 1's report."""
    table = at_battle()
    table.fight(a1=0, al=0, b1=0)
    return table, table.entry_of(Report)


def test_an_order_with_two_moves_keeps_the_legal_one_and_the_battle_that_it_led_to():
    table = Sector(Ana="Alpha: Kestrel; Birch: Heron", Ben="Beta: Ember").keep_journal()
    table.move(Ana="Ash")
    first_orders = Change(1, "replace", "p1", "orders-1-p1", msgspec.to_builtins(Orders(())))
    table.play_to("movement", 2)
    table.move(Ana="Mid,Beta")
    table.fight(Ben="Ember")

    conflicts = amend_as_proposed(table, first_orders)

    # The first fleet never reached Ash, and no lane leads from Alpha to Mid.
    assert remedies(conflicts) == [("Give orders", "legal_part")]
    assert [fleet.at for fleet in table.armada("Ana").fleets] == [AT["Alpha"], AT["Beta"]]
    assert table.armada("Ben").fleets == ()


def test_a_battle_is_fought_without_a_ship_whose_purchase_is_struck_out():
    table = Sector(Ana="Alpha: Kestrel", Ben="Ash: Ember").keep_journal()
    table.play_to("purchase")
    table.buy("Ana", "Heron", "1st")
    table.play_to("movement", 2)
    table.move(Ana="Ash")
    table.fight(Ana="Heron=1 Kestrel=1", Ben="Ember")

    conflicts = amend_as_proposed(table, Change(table.entry_of(Buy), "drop"))

    assert remedies(conflicts) == [("Pick your force", "legal_part"), ("Report the result", "legal_part")]
    assert [ship.damage for ship in table.armada("Ana").fleets[0].ships] == [1]
    assert table.armada("Ben").fleets == ()


def test_a_battle_outlasts_the_striking_out_of_a_force_pick():
    table = Sector(Ana="Alpha: Kestrel", Ben="Ash: Ember").keep_journal()
    table.move(Ana="Ash")
    table.fight(Ben="Ember")
    conflicts = amend_as_proposed(table, Change(table.entry_of(PickForce), "drop"))
    assert remedies(conflicts) == [("Report the result", "gamesmasters_report"), ("Confirm", "strike")]
    assert table.armada("Ben").fleets == ()


def test_a_battle_whose_fleets_never_meet_is_counted_as_lost():
    table = Sector(Ana="Alpha: Kestrel", Ben="Ash: Ember").keep_journal()
    table.move(Ana="Ash")
    table.fight(Ben="Ember")
    conflicts = table.review(Change(1, "drop")).conflicts
    assert [conflict.what for conflict in conflicts if conflict.battles_lost] == ["Report the result"]


def test_orders_keep_what_does_not_name_a_ship_that_had_sunk():
    table, first_report = after_a_quiet_battle()
    table.do("Ana", table.orders(convoys=["a1 a2 a3", "a4 a5 a6"], port="al"))
    amend_as_proposed(table, report_instead(table, first_report, a1=2, b1=0))
    # A convoy is exactly 3 small models, so the whole of the first goes.
    orders = table.game.sealed_orders["p1"]
    assert (orders.convoys, orders.port) == ((table.ids("a4 a5 a6"),), table.ids("al"))


def test_a_report_takes_no_more_hull_than_a_ship_would_have_had_left():
    table, first_report = after_a_quiet_battle()
    table.seal()
    table.fight(al=6, ax=1, bl=7)
    conflicts = amend_as_proposed(table, report_instead(table, first_report, al=3, ax=0, b1=0))
    assert ("Report the result", "legal_part") in remedies(conflicts)
    assert [table.model(name).hull_left for name in ("al", "ax", "bl")] == [0, 9, 1]


def test_a_report_whose_side_has_lost_its_only_ship_gets_another_with_no_damage():
    table, first_report = after_a_quiet_battle()
    table.seal()
    table.fight(a1=0, b2=SUNK)
    amend_as_proposed(table, report_instead(table, first_report, a1=2, b1=0))
    assert (table.model("b2").hull_left, table.vp()) == (0, {"Ana": 2, "Ben": 2})


def test_players_who_would_have_been_paired_otherwise_keep_the_battles_that_they_played():
    table = at_battle(FOUR)
    table.fight(a1=0, b1=SUNK)
    first_report = table.entry_of(Report)
    table.fight("Cleo", "Dev", c1=0, d1=SUNK)
    table.seal()
    assert {"Ana", "Cleo"} in table.pairs()
    table.fight("Ana", "Cleo", a2=0, c2=SUNK)
    table.fight("Ben", "Dev", b2=0, d2=SUNK)

    conflicts = amend_as_proposed(table, report_instead(table, first_report, a1=2, b1=0))

    assert [conflict.remedy for conflict in conflicts] == ["answer"]
    assert table.vp() == {"Ana": 2, "Ben": 4, "Cleo": 2, "Dev": 0}


def test_a_confirmation_goes_to_the_first_report_when_its_correction_is_struck_out():
    table = at_battle()
    table.do("Ana", table.report(a1=0, b1=SUNK))
    table.do("Ana", table.report(a1=SUNK, b1=0))
    table.do("Ben", Confirm())
    conflicts = amend_as_proposed(table, Change(table.entry_of(Report), "drop"))
    assert (remedies(conflicts), table.vp()) == ([("Confirm", "other_task")], {"Ana": 2, "Ben": 0})
