"""What a campaign remembers: the ledger of CP, and the honours and annals once it has ended."""

import pytest

from tests.rulesets.galaxy.table import Table
from tests.stored import Stored, words
from warroom.club.gamesmaster_actions import End
from warroom.club.overrides import Override
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.kit.confirmation import Confirm
from warroom.rulesets.galaxy import RULESET
from warroom.rulesets.galaxy.rules.battles import Report
from warroom.rulesets.galaxy.rules.broadcasts import FalseBattle
from warroom.rulesets.galaxy.rules.events.battles import BattleFought
from warroom.rulesets.galaxy.rules.events.news import BattleDetected, BattlesAnnounced, FalseLeadPublished
from warroom.rulesets.galaxy.rules.events.results import PlanetTaken
from warroom.rulesets.galaxy.rules.purchases import Purchase
from warroom.web.chronicle import annals, honours_in

pytestmark = pytest.mark.django_db


def seat_at(table, seat):
    return Stored.of(RULESET, table.campaign, table.logged, table.records).person(seat)


def short_war():
    """Ana occupies a planet of 6 CP in turn 2, before any leader board. Ben takes Cleo's, of 2 CP, in turn 4."""
    table = Table()
    table.planet(2, "", 6)
    table.planet(9, "Cleo", 2)
    table.move(Ana="2!")
    table.move()
    table.do(GAMESMASTER, FalseBattle("5"))
    table.attack("Ben", "Cleo", 9)
    table.fight("Ben", "Cleo", "Ben")
    table.do(GAMESMASTER, End())
    return table


@pytest.mark.rule("GX-26")
def test_the_honours_rest_on_every_turns_true_scores():
    table = short_war()
    honours = {honour.title: honour for honour in honours_in(seat_at(table, "p3").session)}
    assert honours["The great offensive"][1:] == (("p1",), "Gained 6 points in one turn.")
    assert honours["Longest in the lead"][1:] == (("p1",), "Ahead after 3 turns.")


@pytest.mark.rule("GX-2", "GX-26")
def test_a_spectator_gets_no_honour_that_rests_on_the_secret_scores():
    page = words(seat_at(short_war(), SPECTATOR).page("chronicle"))
    assert "Victory" in page
    assert "The great offensive" not in page


@pytest.mark.rule("GX-8", "GX-25")
def test_the_annals_have_every_conquest_and_mark_a_false_battle():
    events = [line.event for line in annals(seat_at(short_war(), "p3").session)]
    assert [event.place for event in events if isinstance(event, PlanetTaken)] == ["Star2 (2)", "Star9 (9)"]
    assert [event.result.place for event in events if isinstance(event, BattleFought)] == ["Star9 (9)"]
    assert FalseLeadPublished(BattleDetected("Star5 (5)")) in events
    assert not any(isinstance(event, BattlesAnnounced) for event in events)


@pytest.mark.rule("GX-27")
def test_a_player_reads_the_history_of_their_own_cp_and_of_nobody_elses():
    table = Table()
    table.planet(2, "", 4)
    table.move(Ana="2!", Ben="7!")
    table.buy(Ana=Purchase(garrison=("2",), probes=2))
    session = seat_at(table, "p1").session
    postings = RULESET.postings(session.view, session)
    assert [(posting.player, posting.amount) for posting in postings] == [("p1", 3), ("p1", 4), ("p1", -1), ("p1", -2)]
    assert table.cp("Ana") == 4


@pytest.mark.rule("CO-6", "GX-31")
def test_cp_that_the_gamesmaster_sets_count_towards_the_target():
    table = Table(target=10)
    table.do(GAMESMASTER, Override(("accounts", "p2", "balances", "cp"), "A painting prize", value="10"))
    table.move()
    assert (table.campaign.outcome.ending, table.standings()[0]) == ("target", (1, "Ben", 10))


@pytest.mark.rule("GX-25")
def test_the_news_page_marks_a_false_battle_only_for_those_who_may_see_every_secret():
    table = short_war()
    pages = {seat: words(seat_at(table, seat).page("news")) for seat in ("p3", SPECTATOR)}
    assert "Battle detected at Star5 (5).False" in pages["p3"]
    assert "Battle detected at Star5 (5)." in pages[SPECTATOR]
    assert "False" not in pages[SPECTATOR]


@pytest.mark.rule("GX-2")
def test_a_ledger_that_opens_during_the_results_does_not_name_anothers_conquest():
    table = Table()
    table.planet(9, "Cleo", 2)
    table.attack("Ben", "Cleo", 9)
    table.do("Ben", Report("p2"))
    # A campaign of stored format 1 has no accounts until its next move.
    table.game.accounts = {}
    table.records.clear()
    table.do("Cleo", Confirm())
    ledgers = {seat: seat_at(table, seat).get(f"/records/ledger/{seat}").text for seat in ("p1", "p2", "p3")}
    assert [seat for seat, ledger in ledgers.items() if "Star9" in ledger] == ["p2", "p3"]
