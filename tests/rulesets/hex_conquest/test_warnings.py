"""A warning, or a line about staying silent, says what then happens."""

import pytest

from tests.rulesets.hex_conquest.table import Lobby, Table
from warroom.engine.state import GAMESMASTER
from warroom.engine.text import plain
from warroom.kit.confirmation import Dispute, Void
from warroom.kit.maps import Regenerate
from warroom.kit.readiness import NotPlaying, Ready
from warroom.rulesets.hex_conquest.rules.retreats import Retreat

pytestmark = pytest.mark.rule("CO-2")
BEN_KEEPS_IT = "Ben keeps 0304, and Ana goes back."
ANA_TAKES_IT = "Ana takes 0304 and Ben retreats."
ANA_MAY_TAKE_IT = f"{BEN_KEEPS_IT} But if only Ana is ready by then, {ANA_TAKES_IT}"


def battle(ben="0304 Orks:300", **options):
    table = Table(Ana="0303 Guard:300", Ben=ben, **options)
    table.move("Guard", "0304")
    table.done()
    return table


def task_offering(table, name, action):
    return next(task for task in table.view(name).tasks if action in task.offers)


def warning(table, name, action):
    return plain(action.warning_for(table.view(name), task_offering(table, name, action)))


def if_silent(table, name, action):
    return plain(task_offering(table, name, action).if_silent)


@pytest.mark.parametrize(("reporter", "disputer"), [("Ana", "Ben"), ("Ben", "Ana")])
def test_a_dispute_never_costs_the_defender_the_sector(reporter, disputer):
    table = battle()
    table.do("Ana", Ready())
    table.do(reporter, table.report(reporter))
    table.do(disputer, Dispute("Not so."))
    promised = if_silent(table, GAMESMASTER, Void)
    table.move_on()
    assert (table.at("0304"), promised) == ("Orks", f"It counts as never played. Nobody takes losses. {BEN_KEEPS_IT}")


@pytest.mark.parametrize(
    ("reporter", "sentence", "holding"), [("Ana", ANA_TAKES_IT, "Guard"), ("Ben", BEN_KEEPS_IT, "Orks")]
)
def test_voiding_an_unanswered_report_says_who_holds_the_sector(reporter, sentence, holding):
    table = battle()
    table.do(reporter, table.report(reporter))
    promised = warning(table, GAMESMASTER, Void)
    table.do(GAMESMASTER, Void())
    assert table.at("0304") == holding
    assert promised.endswith(sentence)


@pytest.mark.parametrize(
    ("ready", "sentence", "holding"),
    [
        ("", ANA_MAY_TAKE_IT, "Orks"),
        ("Ana", ANA_TAKES_IT, "Guard"),
        ("Ben", BEN_KEEPS_IT, "Orks"),
        ("Ana Ben", BEN_KEEPS_IT, "Orks"),
    ],
)
def test_a_silent_side_is_told_who_will_hold_the_sector(ready, sentence, holding):
    table = battle()
    for name in ready.split():
        table.do(name, Ready())
    assert if_silent(table, "Ben", NotPlaying).endswith(sentence)
    table.move_on()
    assert table.at("0304") == holding


@pytest.mark.parametrize(
    ("backs_out", "sentence", "holding"), [("Ben", ANA_TAKES_IT, "Guard"), ("Ana", BEN_KEEPS_IT, "Orks")]
)
def test_a_side_that_backs_out_is_told_what_it_gives_up(backs_out, sentence, holding):
    table = battle()
    table.do("Ana", Ready())
    table.do("Ben", Ready())
    assert warning(table, backs_out, NotPlaying).endswith(sentence)
    table.do(backs_out, NotPlaying())
    assert table.at("0304") == holding


@pytest.mark.rule("HX-21")
def test_a_defender_is_told_that_silence_costs_their_home():
    table = battle(homes={"Ben": "0304"})
    table.do("Ana", Ready())
    assert if_silent(table, "Ben", NotPlaying).endswith("Ana takes 0304 and Ben loses their home.")
    table.move_on()
    assert table.standings() == [(1, "Ana", 10), (2, "Ben", 0)]


@pytest.mark.rule("HX-15", "HX-16")
def test_a_silent_retreat_says_that_it_overflows_and_the_spill_names_who_goes():
    table = battle("0304 Orks:300, 0305 Nobs:700 Grots:200")
    table.fight("0304", "Ana")
    assert if_silent(table, "Ben", Retreat) == "All go to 0305, and some spill out."
    table.move_on()
    assert [task.if_silent for task in table.view("Ben").asked] == ["#1 Orks spills out."]
    table.move_on()
    assert table.at("0305") == "Nobs Grots"


def test_rolling_another_map_warns_only_if_one_was_drawn():
    lobby = Lobby()
    assert "Throw away the map that you drew" in warning(lobby, GAMESMASTER, Regenerate)
    lobby.do(GAMESMASTER, Regenerate())
    assert warning(lobby, GAMESMASTER, Regenerate) == ""
