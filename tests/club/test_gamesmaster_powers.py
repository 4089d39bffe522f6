"""Overrides, house rules, real dice and orders on paper."""

import pytest

from tests.history.club import at_battle
from tests.rulesets.convoy_war.table import Table
from tests.rulesets.galaxy.table import Table as Galaxy
from warroom.club.corrections import Amend, Change, Rewind
from warroom.club.dice_choice import UseRealDice
from warroom.club.gamesmaster_actions import BreakSeal
from warroom.club.house_rules import ChangeRules
from warroom.club.overrides import Override
from warroom.engine.real_dice import LetWarroomRoll, TypeDice
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER
from warroom.kit.confirmation import Confirm
from warroom.rulesets.convoy_war.rules.orders import KeepOrders

pytestmark = pytest.mark.rule("CO-6")


@pytest.mark.parametrize(
    ("path", "value", "sentence"),
    [
        ("fleets p1 models p1m1 hull_left", "3", "no more than that left"),
        ("fleets p1 models p1m1 hull_left", "lots", "must be a whole number"),
        ("fleets p1 models p1m1 size", "tiny", "must be large, massive, medium or small"),
        ("fleets p1 models p1m1 hull_left", "2", "its value already"),
        ("fleets p9 purse saved", "1", "no such value"),
        ("phase", "vote", "no such value"),
        ("fleets p1", "1", "several values"),
        ("battles 1-p1-p2 paired 0", "p7", "could not play on"),
    ],
)
def test_an_override_that_makes_no_sense_is_refused(path, value, sentence):
    at_battle().refuses(GAMESMASTER, Override(tuple(path.split()), "Why", value=value), sentence)


def test_a_report_filed_before_an_override_takes_no_more_hull_than_is_left():
    table = at_battle()
    table.do("Ana", table.report(al=0, bl=5))
    table.do(GAMESMASTER, Override(("fleets", "p2", "models", "p2m11", "hull_left"), "A mine", value="2"))
    table.do("Ben", Confirm())
    assert (table.model("bl").hull_left, table.model("bl").fate) == (0, "destroyed")


def test_a_secret_value_is_overridden_in_secret_and_only_behind_a_broken_seal():
    table, giving = Galaxy(blind="Ana").keep_journal(), Override(("planets", "5", "owner"), "A gift", value="Ben")
    for action in (giving, Rewind(0, "Why"), Amend((Change(1, "drop"),), "Why")):
        table.refuses(GAMESMASTER, action, "the seal must be broken first", "CO-3")
    table.do(GAMESMASTER, BreakSeal())
    table.do(GAMESMASTER, giving)
    assert table.owner(5) == "Ben"
    assert table.said("overrode a secret value: “A gift”")
    assert (table.said("Star5"), table.told("Ben", "Star5"), table.told("Cleo", "Star5")) == (False, True, False)


def test_a_house_rule_changes_from_now_on_unless_it_would_change_the_past():
    table = at_battle()
    table.do(GAMESMASTER, ChangeRules({"turn_rp": 9}, "Too poor"))
    assert (table.rp("Ana"), table.said("From now on, “")) == (9, True)
    table.refuses(GAMESMASTER, ChangeRules({"decisive_vp": 5}, "Why"), "would change what is past")
    table.refuses(GAMESMASTER, ChangeRules({"turn_rp": "many"}, "Why"), "must be a whole number")


def test_real_dice_are_asked_for_typed_in_and_logged():
    table = Table()
    table.do(GAMESMASTER, UseRealDice())
    table.seal(Ana=table.orders(raids=[("al", "Ben")]), Ben=table.orders(convoys=["b1 b2 b3"]))
    assert ([die.sides for die in table.view(GAMESMASTER).dice_wanted], table.view("Ben").dice_wanted) == ([6, 6], ())
    table.refuses("Ana", KeepOrders(), "waiting for the gamesmaster to roll", task="orders-1-p1")
    table.refuses(GAMESMASTER, TypeDice((7, 1)), "a D6 cannot show 7")
    table.refuses(GAMESMASTER, TypeDice((6,)), "needs 2 dice")
    table.do(GAMESMASTER, TypeDice((6, 4)))
    # The raider's 6 rolls again (CW-7).
    table.do(GAMESMASTER, TypeDice((5,)))
    assert table.said("Ana raided Ben, 3 hits to 1")
    assert table.said("typed in real dice: 6, 4.")
    assert [(roll.face, roll.is_real) for roll in table.rolls] == [(6, True), (5, True), (4, True)]
    table.move_on()
    table.seal()
    table.do(GAMESMASTER, LetWarroomRoll())
    assert (table.game.phase, table.rolls[-1].is_real) == ("battles", False)


def test_orders_on_paper_are_entered_by_the_gamesmaster_and_the_log_says_so():
    table = Table()
    table.do("Ana", table.orders(port="al"), by=GAMESMASTER)
    assert (table.said("The gamesmaster entered that for Ana."), table.view("Ben").game.sealed_orders) == (True, {})
    with pytest.raises(Refusal, match="no longer act for"):
        table.do("Ana", KeepOrders(), by="Ben")
