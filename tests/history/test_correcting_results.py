"""Correcting a result from the battle itself, with or without the seal."""

import html
import re

import msgspec
import pytest

from tests.rulesets.convoy_war.table import Table, usual_fleet
from tests.rulesets.galaxy.table import Table as Galaxy
from tests.rulesets.table import SUNK
from tests.stored import Stored, words
from warroom.club.corrections import Amend, Change, CorrectResult, Rewind, Undo
from warroom.club.gamesmaster_actions import BreakSeal, End
from warroom.club.members import Join
from warroom.engine import saves
from warroom.engine.results import BattleSettled
from warroom.engine.state import GAMESMASTER, PUBLIC, SPECTATOR
from warroom.engine.tasks import TaskKey
from warroom.history import news
from warroom.kit.lobby import Start
from warroom.rulesets.convoy_war.rules.fleets import EnterFleet
from warroom.rulesets.convoy_war.rules.orders import KeepOrders
from warroom.rulesets.convoy_war.rules.repairs import Mend, Repair
from warroom.rulesets.galaxy.rules.invasion import Defend, PressOn
from warroom.storage import export_import, tokens
from warroom.storage.verify import verify

pytestmark = [pytest.mark.rule("CO-6"), pytest.mark.django_db]

BATTLE = "1-p1-p2"
# The first small ship of Ana's sinks, and not Ben's.
BEN_WON = {"fielded": [{"model": "p1m1", "damage": 2}, {"model": "p2m1"}]}
ANA_WON = {"fielded": [{"model": "p1m1"}, {"model": "p2m1", "damage": 2}]}
BEN_WON_IN_THE_FORM = {"p1m1": "on", "p1m1.damage": "2", "p2m1": "on", "p2m1.damage": "0"}


def correction(battle=BATTLE, report=BEN_WON, **fields):
    return CorrectResult(battle=battle, report=report, reason="The wrong way round", **fields)


def won_by_ana(**house_rules):
    table = Table(**house_rules).keep_journal()
    table.seal()
    table.fight(a1=0, b1=SUNK)
    return table


def run_blind(**house_rules):
    """Ben is the gamesmaster, and has not broken the seal. It is turn 1, and orders are revealed."""
    table = Table(("Ana",), start=False, **house_rules)
    table.do(GAMESMASTER, Join("Ben"))
    table.do(GAMESMASTER, EnterFleet(tuple(usual_fleet("b"))))
    table.do(GAMESMASTER, Start())
    table.keep_journal().seal()
    return table


def stored_from(table):
    return Stored.after(table.ruleset, table.moves, settings=table.game.settings)


def scores(person):
    return {row["name"]: row["score"] for row in person.get().json()["standings"]}


def post_step(person, inputs, step=""):
    fields = {**inputs, "_step": step, "_reason": "The wrong way round", "_key": tokens.fresh()}
    return person.browser.post(f"{person.home}correct?battle={BATTLE}", fields)


def test_a_result_is_corrected_and_corrected_again():
    table = won_by_ana()
    table.skip_to(3)
    table.do(GAMESMASTER, correction())
    assert (table.game.turn, table.vp()) == (3, {"Ana": 0, "Ben": 2})
    assert table.events(BattleSettled)[-1].accepted.how == "entered"
    table.do(GAMESMASTER, correction(report={"fielded": [{"model": "p1m1"}, {"model": "p2m1"}]}))
    assert (table.model("a1").hull_left, table.model("b1").hull_left) == (2, 2)


@pytest.mark.parametrize("accept", [lambda table: table.move_on(), lambda table: table.do(GAMESMASTER, End())])
def test_a_result_that_nobody_confirmed_is_corrected_and_corrected_again(accept):
    table = Table().keep_journal()
    table.seal()
    table.do("Ana", table.report(a1=0, b1=SUNK))
    accept(table)
    table.do(GAMESMASTER, correction())
    assert table.vp() == {"Ana": 0, "Ben": 2}
    table.do(GAMESMASTER, correction(report={"fielded": [{"model": "p1m1"}, {"model": "p2m2", "damage": 2}]}))
    assert (table.vp(), table.model("a1").hull_left) == ({"Ana": 2, "Ben": 0}, 2)


def with_a_battle_that_hangs_on_the_first():
    """Ana won in turn 1, and in turn 2 fought with the ship that would have sunk had she lost."""
    table = won_by_ana()
    table.seal()
    table.fight(a1=1, b2=SUNK)
    table.do("Ana", table.orders(port="a1 al"))
    return table


def test_correcting_a_result_back_brings_back_all_that_the_first_correction_took():
    table = with_a_battle_that_hangs_on_the_first()
    before = saves.copy(table.ruleset, table.campaign).game
    for _ in range(2):
        table.do(GAMESMASTER, correction())
        assert table.model("a1").hull_left == 0
        table.do(GAMESMASTER, correction(report=ANA_WON))
        assert table.game == before
    assert "is sound" in verify(export_import.file_of(stored_from(table).id))


def test_a_rewind_keeps_only_the_later_of_two_corrections_of_a_result():
    table = with_a_battle_that_hangs_on_the_first()
    before_orders = table.journal.last - 1
    table.do(GAMESMASTER, correction())
    table.do(GAMESMASTER, correction(report=ANA_WON))
    table.do(GAMESMASTER, Rewind(before_orders, "Back"))
    assert (table.vp(), table.model("a1").hull_left) == ({"Ana": 4, "Ben": 0}, 1)


def test_only_a_corrected_result_can_be_retracted():
    table = won_by_ana()
    table.refuses(GAMESMASTER, Amend((Change(table.journal.last, "retract"),), "No"), "Only a corrected result")


def test_only_a_gamesmaster_corrects_only_a_result_that_counts_and_only_with_a_legal_report():
    table = won_by_ana()
    table.refuses("Ana", correction(), "Only the gamesmaster")
    table.refuses(GAMESMASTER, correction("2-p1-p2"), "no such result")
    table.refuses(GAMESMASTER, correction(report={"fielded": [{"model": "p1m1"}]}), "Each side fields", "CW-11")
    table.do("Ben", Undo())
    table.refuses(GAMESMASTER, correction(), "no such result")


def test_a_blind_gamesmaster_corrects_a_result_but_can_slip_in_no_other_change():
    table = run_blind()
    table.fight(a1=0, b1=SUNK)
    table.do("Ana", table.orders(port="a1 al"))
    table.do(GAMESMASTER, correction(changes=(Change(table.journal.last, "drop"),)))
    assert (table.vp(), table.campaign.seal_broken) == ({"Ana": 0, "Ben": 2}, False)
    # Ana's sealed orders took their proposal unseen, and lost only the ship that had sunk.
    assert table.game.sealed_orders["p1"].port == table.ids("al")


@pytest.mark.rule("CO-3")
def test_nothing_that_a_blind_gamesmaster_is_shown_depends_on_sealed_orders():
    def shown_when_ana_seals(*ports):
        table = run_blind()
        table.fight(a1=0, b1=SUNK)
        for port in ports:
            table.do("Ana", table.orders(port=port))
        master = stored_from(table).person(GAMESMASTER)
        return [
            words(master.page(f"correct?battle={BATTLE}")),
            words(post_step(master, BEN_WON_IN_THE_FORM)),
            master.post(None, correction(), query="?preview=true").json(),
            master.post(None, correction("2-p1-p2"), query="?preview=true").json(),
            master.post(None, correction()).json(),
            master.get("/log").json(),
            master.get().json() | {"id": ""},
        ]

    # The corrected result sinks a1, so only the first of these conflicts with it.
    assert timeless(shown_when_ana_seals("a1 al")) == timeless(shown_when_ana_seals("a2", "al"))


def timeless(shown):
    return re.sub(r'"at":\d+', "", msgspec.json.encode(shown).decode())


def test_a_blind_gamesmaster_is_shown_the_public_conflicts_but_no_entry_s_number():
    table = run_blind(turn_rp=4)
    table.fight(al=3, ax=3, bl=0)
    table.seal(Ana=table.orders(port="al ax"))
    table.fight(a1=0, b1=SUNK)
    # 4 saved, 4 for the turn and 2 for a decisive win pay for two repairs of 5.
    table.do("Ana", Repair((Mend(table.model("al").id, 3), Mend(table.model("ax").id, 3))))
    master = stored_from(table).person(GAMESMASTER)
    review = master.post(None, correction("2-p1-p2"), query="?preview=true").json()["review"]
    [conflict] = review["conflicts"]
    assert conflict["player"] == "p1"
    assert (conflict["what"], conflict["proposed"]) == ("Make repairs", {"entry": 0, "how": "allow"})
    assert ("Ana › Victory Points", "2", "0") in [tuple(each.values())[:3] for each in review["differences"]]


@pytest.mark.rule("CO-3")
def test_a_secret_result_is_corrected_only_once_the_seal_is_broken():
    table = Galaxy(blind="Cleo")
    table.planet(2, "Ben")
    table.keep_journal().move(Ana="2!")
    table.do("Ana", PressOn())
    table.do("Ben", Defend("2"))
    table.fight("Ana", "Ben", "Ana")
    assert table.owner(2) == "Ana"
    ben_won = {"winner": table.seat("Ben")}
    for fought_or_not in ("2-2", "2-3"):
        table.refuses(GAMESMASTER, correction(fought_or_not, ben_won), "no such result to correct")
    table.do(GAMESMASTER, BreakSeal())
    table.do(GAMESMASTER, correction("2-2", ben_won))
    assert table.owner(2) == "Ben"


@pytest.mark.rule("CO-3")
def test_a_corrected_secret_result_does_not_tell_a_bystander_whose_orders_it_spoiled():
    table = Galaxy()
    table.planet(2, "Ben")
    table.keep_journal().move(Ana="2!")
    table.do("Ana", PressOn())
    table.do("Ben", Defend("2"))
    table.fight("Ana", "Ben", "Ana")
    table.move(Ana="3")
    table.move()
    table.do(GAMESMASTER, correction("2-2", {"winner": table.seat("Ben")}))
    assert table.at("Ana") == 1
    changed = [each for each in table.journal.log.lines_after(0) if each.struck or each.line.corrected]
    public = [each.line for each in changed if each.stream == PUBLIC]
    assert [line for line in public if news.is_about(line, table.campaign.players["p1"])] == []


def test_the_page_opens_filled_in_shows_what_would_change_and_saves():
    master = stored_from(won_by_ana()).person(GAMESMASTER)
    form = master.page(f"correct?battle={BATTLE}").text
    assert re.search(r'<input[^>]*name="p2m1.damage"[^>]*value="2"', form)
    refused = post_step(master, {"p1m1": "on"})
    assert (refused.status_code, "Each side fields" in words(refused)) == (422, True)
    assert "Ben › Victory Points 0 → 2" in words(post_step(master, BEN_WON_IN_THE_FORM))
    assert scores(master) == {"Ana": 2, "Ben": 0}
    assert post_step(master, BEN_WON_IN_THE_FORM, "save").status_code == 303
    assert scores(master) == {"Ana": 0, "Ben": 2}


def test_the_page_opens_filled_in_with_a_report_that_the_gamesmaster_made_for_the_natives():
    stored = Stored.demo("galaxy", turns=5, seed="7")
    report = next(move for move in stored.moves() if move.seat == GAMESMASTER and move.action.tag() == "report")
    master = stored.person(GAMESMASTER)
    battles = (result.line.event.battle for result in master.session.results())
    battle = next(each for each in battles if TaskKey.read(report.task).is_about(each))
    form = master.page(f"correct?battle={battle}").text
    assert re.findall(r'name="winner"\s+value="(\w+)"\s+checked', form) == [report.action.winner]


@pytest.mark.parametrize("seat", ["p1", SPECTATOR])
def test_the_page_is_the_gamesmaster_s(seat):
    person = stored_from(won_by_ana()).person(seat)
    assert person.page(f"correct?battle={BATTLE}").status_code == 403


def test_enter_something_else_opens_filled_in_with_what_is_left_of_the_orders():
    table = won_by_ana()
    table.do("Ana", table.orders(port="a1 al"))
    master = stored_from(table).person(GAMESMASTER)
    post_step(master, BEN_WON_IN_THE_FORM, "draft")
    [address] = re.findall(r'href="([^"]*)">Enter something else', master.page("amend").text)
    form = master.page(html.unescape(address)).text
    ticked = re.findall(r'<input[^>]*name="([^"]*)"[^>]*value="port"[^>]*checked', form)
    assert ticked == [table.model("al").id]


def test_the_journal_names_a_playing_gamesmaster_for_their_own_moves_only():
    table = run_blind()
    table.fight(a1=0, b1=SUNK)
    table.do(GAMESMASTER, KeepOrders())
    table.do(GAMESMASTER, BreakSeal())
    journal = words(stored_from(table).person(GAMESMASTER).page("journal"))
    assert "Ben: Keep last turn's orders Turn 2" in journal
    assert "The gamesmaster: Keep" not in journal
    assert "The gamesmaster: Start the campaign" in journal
    assert "The gamesmaster: Break the seal" in journal
