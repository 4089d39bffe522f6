"""Every credit and CP has a line in the ledger, and the gamesmaster can put an armada right."""

import msgspec
import pytest

from tests.rulesets.sector_war.table import Lobby, Table
from tests.stored import Stored, words
from warroom.club.members import Join
from warroom.club.overrides import AddToForce, Override
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.kit import ledger
from warroom.rulesets.sector_war.rules.bonuses import BuyBonus, PlayBonus
from warroom.rulesets.sector_war.rules.cards import CardCount
from warroom.rulesets.sector_war.rules.events.payments import (
    BattleRewarded,
    BonusCashed,
    BonusPaidFor,
    CardsPaidFor,
    CardsRefunded,
    DepotIncomePaid,
    StartingFundsGiven,
)
from warroom.rulesets.sector_war.rules.purchases import Buy, Return
from warroom.rulesets.sector_war.rules.state import NEW_FLEET


def history(table, name):
    records = (record for record in table.records if (record.kind, record.subject) == ("ledger", table.seat(name)))
    entries = [msgspec.json.decode(record.data, type=ledger.Entry) for record in records]
    return [(entry.reason, entry.amounts) for entry in entries]


@pytest.mark.rule("AR-2", "AR-3", "AR-16", "AR-21", "AR-23")
def test_each_gain_and_payment_has_a_line_with_its_reason():
    table = Table(Ana="Mid: Kestrel", Ben="Mid: Ember")
    table.move()
    table.fight(Ben="Ember")
    table.play_to("purchase")
    table.buy("Ana", "Ranging", "Kestrel")
    table.do("Ana", Return((table.id("Ana", "Ranging"),)))
    table.do("Ana", BuyBonus("War bonds"))
    table.play_to("logistics", 2)
    table.do("Ana", PlayBonus("War bonds"))
    array = (CardCount("Ranging array"),)
    assert history(table, "Ana") == [
        (StartingFundsGiven(), {"credits": 3000}),
        (CardsPaidFor((CardCount("Kestrel frigate"),)), {"credits": -60}),
        (BattleRewarded("Mid", has_won=True), {"cp": 6}),
        (DepotIncomePaid(1), {"cp": 2}),
        (CardsPaidFor(array), {"credits": -5}),
        (CardsRefunded(array), {"credits": 5}),
        (BonusPaidFor("War bonds"), {"cp": -6}),
        (DepotIncomePaid(1), {"cp": 2}),
        (BonusCashed("War bonds"), {"credits": 100}),
    ]
    assert (table.credits("Ana"), table.cp("Ana")) == (3040, 4)


@pytest.mark.django_db
def test_the_page_of_an_account_with_no_lines_on_record_brings_its_balances_forward():
    table = Table({"starting_cp": 4}, Ana="Mid: Kestrel", Ben="Beta: Ember")
    page = words(Stored.of(table.ruleset, table.campaign).person("p2").page("ledger?player=p1"))
    assert "Brought forward Balance 2,940 credits and 4 CP +2,940 credits" in page


@pytest.mark.rule("CO-6")
@pytest.mark.parametrize(
    ("path", "balances"),
    [
        (("credits",), {"credits": 7, "cp": 4}),
        (("cp_book", "At the start"), {"credits": 2940, "cp": 7}),
        (("income",), {"credits": 2940, "cp": 4}),
    ],
)
def test_an_override_from_format_1_still_means_the_same(path, balances):
    table = Table({"starting_cp": 4}, Ana="Mid: Kestrel", Ben="Beta: Ember")
    table.do(GAMESMASTER, Override(("world", "armadas", "p1", *path), "Agreed", value="7"))
    assert table.account("Ana").balances == balances


def gift(table, card):
    return AddToForce({"type": "add_unit", "card": table.card(card), "fleet": table.id("Ana", "1st")}, "Agreed")


@pytest.mark.rule("CO-6", "AR-24")
def test_the_gamesmaster_adds_units_anywhere_for_nothing_and_they_cannot_be_taken_back():
    table = Table(Ana="Nook: Kestrel", Ben="Beta: Ember")
    table.play_to("purchase")
    for card in ("Pyre", "Swift"):
        table.do(GAMESMASTER, gift(table, card))
    assert (table.contents("Ana"), table.credits("Ana")) == ([("Nook", "Kestrel Pyre Swift")], 3000 - 60)
    table.refuses("Ana", Return((table.id("Ana", "Pyre"),)), "was not bought in this phase")


@pytest.mark.rule("CO-6", "AR-6", "AR-7")
def test_what_the_gamesmaster_adds_must_keep_the_limits():
    table = Table(Ana="Nook: Kestrel 3*Osprey", Ben="Beta: Ember Sable")
    table.refuses(GAMESMASTER, gift(table, "Ranging"), "Choose a ship or a squadron")
    table.refuses(GAMESMASTER, gift(table, "Osprey"), "limited to 3 in a fleet", "AR-6")
    table.refuses(GAMESMASTER, gift(table, "Sable"), "Ben holds Sable Quill", "AR-7")


def damage_path(table):
    fleet = table.id("Ana", "1st")
    return ("world", "armadas", "p1", "fleets", fleet, "ships", table.id("Ana", "Kestrel"), "damage")


@pytest.mark.rule("CO-6", "AR-17")
@pytest.mark.django_db
@pytest.mark.parametrize(("damage", "status"), [(-1, 422), (4, 200), (5, 422)])
def test_a_ships_damage_can_be_overridden_only_to_less_than_its_hull(damage, status):
    table = Table(Ana="Nook: Kestrel", Ben="Beta: Ember")
    master = Stored.of(table.ruleset, table.campaign).person(GAMESMASTER)
    answer = master.post(None, Override(damage_path(table), "Agreed", value=str(damage)))
    assert answer.status_code == status
    assert ("since its hull is 5" in answer.text) == (status == 422)


@pytest.mark.rule("CO-6")
def test_an_impossible_damage_that_is_in_the_journal_already_still_plays():
    table = Table(Ana="Nook: Kestrel", Ben="Beta: Ember")
    table.do(GAMESMASTER, Override(damage_path(table), "Agreed", value="-1"))
    assert table.armada("Ana").fleets[0].ships[0].damage == -1


@pytest.mark.rule("CO-6", "AR-2")
def test_a_player_whose_armada_is_removed_begins_again_with_the_starting_credits():
    table = Lobby()
    table.do("Ana", Buy(table.card("Kestrel"), NEW_FLEET))
    table.do(GAMESMASTER, Override(("world", "armadas", "p1"), "Agreed", "remove"))
    assert (table.armada("Ana").fleets, table.credits("Ana")) == ((), 3000)


@pytest.mark.rule("CO-6")
def test_credits_go_with_an_armada_that_is_moved_to_another_player():
    table = Lobby()
    table.do("Ana", Buy(table.card("Kestrel"), NEW_FLEET))
    table.do(GUEST, Join("Cleo"))
    table.do(GAMESMASTER, Override(("world", "armadas", "p1"), "Agreed", "move", key="Cleo"))
    assert (table.credits("Ana"), table.credits("Cleo")) == (3000, 2940)


@pytest.mark.rule("CO-6")
@pytest.mark.django_db
@pytest.mark.parametrize(
    ("override", "sentence"),
    [
        (Override(("world", "depots"), "Agreed", "add", "nook"), "Give a system by its number. Nook is 8."),
        (Override(("world", "owners"), "Agreed", "add", "Ana", "99"), "The map has no system “99”."),
        (Override(("world", "owners"), "Agreed", "add", "Anna", "8"), "“Anna” is not a player with an armada."),
        (Override(("world", "armadas", "p1", "fleets", "p1f1", "route"), "Agreed", "add", "Mid"), "Mid is 3."),
    ],
)
def test_an_override_must_name_real_systems_and_players(override, sentence):
    table = Table(Ana="Nook: Kestrel", Ben="Beta: Ember")
    master = Stored.of(table.ruleset, table.campaign).person(GAMESMASTER)
    assert sentence in master.post(None, override).json()["error"]
