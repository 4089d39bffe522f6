"""A leaver's final results count."""

import pytest

from tests.rulesets.sector_war.table import Table
from warroom.club.dice_choice import UseRealDice
from warroom.club.members import Leave
from warroom.engine.state import GAMESMASTER
from warroom.kit.confirmation import Confirm
from warroom.rulesets.sector_war.rules.pacts import AcceptPact, OfferPact

pytestmark = pytest.mark.rule("CO-4")


@pytest.mark.rule("AR-16")
def test_an_accepted_report_that_waits_for_real_dice_counts():
    table = Table(
        {"starting_cp": 1},
        Ana="Mid: Kestrel; Nook: Heron",
        Ben="Mid: Cinder; Nook: Ember",
        Dev="Mid: Heron",
    )
    table.move()
    table.pick("Ana", "Ben")
    table.do("Ana", table.report(tokens={"Ana": 300}))
    table.do(GAMESMASTER, UseRealDice())
    # This accepts the report at Nook and closes the bids at Mid, whose order then needs dice.
    table.move_on()
    assert table.campaign.pending_dice
    table.do("Ben", Leave())
    assert table.account("Ana").totals["cp"]["battles"] == 10


@pytest.mark.rule("CO-5", "AR-16", "AR-17")
@pytest.mark.parametrize(
    ("leaver", "last", "cp", "fleet"), [("Ben", "Ana", 10, "Kestrel"), ("Ana", "Ben", 1, "Cinder")]
)
def test_an_undisputed_report_counts_when_the_departure_ends_the_campaign(leaver, last, cp, fleet):
    table = Table(Ana="Mid: Kestrel", Ben="Birch: Cinder Ember")
    table.move(Ben="Mid")
    table.pick("Ana", "Ben")
    table.do("Ana", table.report(tokens={"Ana": 300}, Ben="Ember"))
    table.do(leaver, Leave())
    assert table.account(last).totals["cp"]["battles"] == cp
    assert table.contents(last) == [("Mid" if last == "Ana" else "Birch", fleet)]


@pytest.mark.rule("CO-5")
def test_a_player_who_is_out_does_not_keep_the_campaign_going():
    table = Table(Ana="Alpha: Kestrel", Ben="Beta: Cinder", Dev="Delta: Heron")
    table.world.owners["9"] = table.seat("Ana")
    table.armada("Dev").fleets = ()
    table.play_to("movement", 2)
    assert table.world.out == [table.seat("Dev")]
    assert "the campaign would end" in Leave.warning_for(table.view("Ben"), None)
    table.do("Ben", Leave())
    assert table.campaign.outcome.winners == (table.seat("Ana"),)


@pytest.mark.rule("CO-1", "AR-20")
def test_a_joint_battle_that_is_fought_afresh_is_confirmed_under_a_new_id():
    table = Table(Ana="Mid: Kestrel", Ben="Mid: Cinder", Cleo="Mid: Jackal")
    table.move()
    table.do("Cleo", OfferPact(table.seat("Ana")))
    table.do("Ana", AcceptPact())

    def confirmation(tokens):
        table.do("Ana", table.report(tokens={"Ana": tokens}))
        return next(task.id for task in table.view("Ben").tasks if Confirm in task.offers)

    table.pick("Ana", "Ben", "Cleo")
    before = [confirmation(10), confirmation(20)]
    table.do("Cleo", Leave())
    table.pick("Ana", "Ben")
    assert {confirmation(300), confirmation(310)}.isdisjoint(before)
