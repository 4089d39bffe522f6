import threading

import pytest
from django.db import connection

from tests.rulesets.sector_war.table import Lobby, Table
from tests.stored import Stored, everything_shown, words
from warroom.club.moves import Move
from warroom.kit.open_phases import Done
from warroom.rulesets.sector_war.rules.auctions import Bid, Withdraw, Yield
from warroom.rulesets.sector_war.rules.characters import holdings
from warroom.rulesets.sector_war.rules.forces import PickForce
from warroom.rulesets.sector_war.rules.purchases import Return


def market(ana="Alpha: Heron", ben="Beta: Ember+Bram/officer Bram/squadron", cp=8, **others):
    """The purchase phase, with 2 more CP each from the capitals. Ben holds Bram Tolliver."""
    table = Table({"starting_cp": cp}, Ana=ana, Ben=ben, **others)
    table.play_to("purchase")
    return table


def war(**options):
    table = market(**options)
    table.buy("Ana", "Bram/squadron", "1st")
    return table


def holder(table, name):
    return table.campaign.players[holdings(table.world)[name].player].name


@pytest.mark.rule("AR-7", "AR-8")
def test_each_card_of_a_name_is_bought_once_and_all_are_in_one_fleet():
    table = Lobby()
    table.build("Ana", "Kestrel+Ilsa/officer Heron")
    table.build("Ana", "Albatross")
    table.cannot_buy("Ana", "Ilsa/officer", "Heron", why="you have that card already", rule="AR-7")
    table.cannot_buy("Ana", "Ilsa/commander", "Albatross", why="must be in one fleet", rule="AR-8")
    table.buy("Ana", "Ilsa/commander", "Heron")
    assert table.credits("Ana") == 3000 - 60 - 7 - 42 - 105 - 30


@pytest.mark.rule("AR-8")
def test_only_one_card_of_a_name_serves_in_a_battle():
    table = Table(Ana="Mid: Heron", Ben="Mid: Cinder+Regent/commander Regent/squadron")
    table.move()
    ids = [table.id("Ben", each) for each in ("Cinder", "Regent/commander", "Regent/squadron")]
    table.refuses("Ben", PickForce(tuple(ids)), "Only one card of Regent Sorrel serves", "AR-8")
    table.do("Ben", PickForce((ids[0], ids[2])))


@pytest.mark.rule("AR-9")
def test_when_the_squadron_is_destroyed_the_commander_goes_too_and_for_good():
    table = Table(Ana="Mid: Heron", Ben="Mid: Cinder+Regent/commander Regent/squadron; Beta: Ember")
    table.move()
    table.do("Ben", PickForce((table.id("Ben", "Cinder"), table.id("Ben", "Regent/squadron"))))
    table.fight(Ben="Regent/squadron")
    table.play_to("purchase")
    assert table.contents("Ben") == [("Birch", "Cinder"), ("Beta", "Ember")]
    table.cannot_buy("Ben", "Regent/commander", "Ember", why="cannot be bought again", rule="AR-9")


@pytest.mark.rule("AR-9", "CO-1")
@pytest.mark.django_db
def test_a_reports_preview_names_every_card_that_will_leave_play():
    table = Table(Ana="Mid: Heron", Ben="Mid: Cinder+Regent/commander+Ranging Ember Regent/squadron")
    table.move()
    table.pick("Ana", "Ben")
    ana, task = Stored.of(table.ruleset, table.campaign).person("p1"), table.view("Ana").tasks[0].id
    preview = ana.send(task, "report", {f"damage.{table.id('Ben', 'Cinder')}": "6"}, live=True, query="?preview")
    assert "Gone for good: Regent Sorrel (commander) and Regent Sorrel (squadron)." in words(preview)
    unfolded = preview.text.partition('<details class="working" open>')[2].partition("</details>")[0]
    assert all(card in unfolded for card in ("Cinder destroyer", "Ranging array", "(commander)", "(squadron)"))
    assert "Ember" not in unfolded


@pytest.mark.rule("AR-10", "AR-11")
def test_holder_2_buyer_2_holder_3_buyer_3_and_the_holder_yields():
    table = war()
    table.do("Ben", Bid(2))
    table.refuses("Ana", Bid(1), "must match the last bid, so bid at least 2", "AR-10")
    table.do("Ana", Bid(2))
    table.refuses("Ben", Bid(2), "must exceed the last bid, so bid at least 3", "AR-10")
    table.refuses("Ben", Bid(11), "You have 10 CP", "AR-10")
    table.do("Ben", Bid(3))
    table.do("Ana", Bid(3))
    table.do("Ben", Yield())
    assert table.cp_from("bidding_wars") == [-3, -3]
    assert (table.contents("Ana"), table.contents("Ben")) == ([("Alpha", "Heron Bram")], [("Beta", "Ember")])
    assert [table.credits(name) for name in table.names] == [3000 - 42 - 25, 3000 - 45 - 5 - 24]
    table.cannot_buy("Ana", "Bram/officer", "Heron", why="not open to you")
    table.refuses("Ana", Return((table.id("Ana", "Bram"),)), "yours to keep")
    table.cannot_buy("Ben", "Bram/officer", "Ember", why="Try again in the next", rule="AR-11")
    table.play_to("purchase", 2)
    table.buy("Ben", "Bram/officer", "Ember")
    assert Bid in table.offered("Ana")


@pytest.mark.rule("AR-10")
def test_a_buyer_who_yields_pays_their_bid_but_not_for_the_card():
    table = war()
    table.do("Ben", Bid(4))
    table.do("Ana", Yield())
    assert (holder(table, "Bram Tolliver"), table.cp_from("bidding_wars")) == ("Ben", [-1, -4])
    assert (table.contents("Ana"), table.credits("Ana")) == ([("Alpha", "Heron")], 3000 - 42)


@pytest.mark.rule("AR-10", "CO-2")
def test_a_silent_holder_yields_and_is_refunded():
    table = war()
    table.move_on()
    assert (holder(table, "Bram Tolliver"), table.cp_from("bidding_wars")) == ("Ana", [-1, 0])
    assert table.credits("Ben") == 3000 - 45


@pytest.mark.rule("AR-10")
def test_a_buyer_withdraws_for_nothing_only_until_the_holder_answers():
    table = war()
    table.do("Ana", Withdraw())
    assert (table.cp_from("bidding_wars"), table.credits("Ana")) == ([0, 0], 3000 - 42)
    table = war()
    table.do("Ben", Bid(1))
    assert Withdraw not in table.offered("Ana")


@pytest.mark.rule("AR-10")
def test_a_war_needs_another_factions_card_a_cp_and_the_credits():
    table = market(ana="Alpha: Heron+Teo", ben="Beta: Ember Sable", Dev="Delta: Heron")
    table.cannot_buy("Dev", "Teo", "Heron", why="Only another faction's card, or a mercenary one", rule="AR-10")
    table.give("Dev", "credits", 22 - table.credits("Dev"))
    table.cannot_buy("Dev", "Sable", "1st", why="That costs 23 credits")
    table.give("Ana", "cp", -10)
    table.cannot_buy("Ana", "Sable", "1st", why="you need 1 CP", rule="AR-10")


@pytest.mark.rule("AR-10")
def test_a_war_locks_its_name_and_its_cp_and_outlasts_everyones_purchases():
    table = war(ben="Beta: Ember+Doctor Bram/squadron", Dev="Delta: Heron")
    table.cannot_buy("Dev", "Bram/squadron", "1st", why="There is a bidding war for Bram Tolliver")
    table.refuses("Ana", Return((table.id("Ana", "Bram"),)), "There is a bidding war")
    table.do("Ben", Bid(7))
    table.buy("Dev", "Doctor", "Heron")
    table.refuses("Ben", Bid(4), "You have 3 CP")
    for name in table.names:
        table.do(name, Done())
    assert (table.game.phase, table.awaited()) == ("purchase", ["Ana", "Ben"])


@pytest.mark.rule("AR-10")
def test_standing_bids_fight_a_war_while_both_are_away():
    table = war()
    table.do("Ben", Bid(1, up_to=6))
    table.do("Ana", Bid(1, up_to=4))
    assert (table.world.wars["1"].bids, Bid in table.offered("Ana")) == ({"p1": 4, "p2": 5}, True)
    table.do("Ana", Bid(6))
    assert Bid in table.offered("Ben")


@pytest.mark.rule("AR-10")
@pytest.mark.django_db
def test_how_high_a_player_will_go_is_secret(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)
    twins = []
    for ceiling in (None, 9):
        (table := war()).do("Ben", Bid(2, ceiling))
        twins.append(Stored.of(table.ruleset, table.campaign, table.logged))
    tries = [Move("", "war-1-1", Bid(2))]
    assert everything_shown(twins[0], "p1", tries) == everything_shown(twins[1], "p1", tries)
    assert everything_shown(twins[0], "p2") != everything_shown(twins[1], "p2")


@pytest.mark.rule("AR-10")
def test_in_set_up_a_name_that_two_want_goes_by_dice_order():
    table = Lobby()
    table.build("Ben", "Ember+Doctor")
    table.build("Ana", "Heron+Doctor")
    table.start()
    assert (holder(table, "Doctor Fenn"), table.credits("Ben"), table.world.wars) == ("Ana", 3000 - 45, {})


@pytest.mark.rule("AR-10")
@pytest.mark.django_db(transaction=True)
def test_two_who_buy_one_name_at_the_same_moment_make_one_holder_and_one_war():
    table = market(ben="Beta: Ember")
    stored, together = Stored.of(table.ruleset, table.campaign), threading.Barrier(2)

    def buy(name):
        together.wait()
        stored.play(Move(table.seat(name), f"purchase-1-{table.seat(name)}", table.purchase(name, "Sable", "1st")))
        connection.close()

    threads = [threading.Thread(target=buy, args=(name,)) for name in table.names]
    for step in ("start", "join"):
        for thread in threads:
            getattr(thread, step)()
    world = stored.state().game.world
    [fought], holding = world.wars.values(), holdings(world)["Sable Quill"]
    assert ({fought.holder, fought.buyer}, holding.player, len(holding.units)) == ({"p1", "p2"}, fought.holder, 1)
