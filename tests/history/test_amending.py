"""Changing an old entry, and playing the later ones again."""

import msgspec
import pytest

from tests.history.club import FOUR, amend, at_battle
from tests.rulesets.convoy_war.table import Table
from tests.rulesets.galaxy.table import Table as Galaxy
from tests.rulesets.sea_zones.table import Table as Sea
from tests.rulesets.sea_zones.table import ship
from tests.rulesets.table import SUNK
from warroom.club.corrections import Amend, Change, Rewind
from warroom.club.dice_choice import UseRealDice
from warroom.club.game_values import Difference
from warroom.club.overrides import Override
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER
from warroom.kit.confirmation import Confirm
from warroom.rulesets.convoy_war.rules.battles import Report, Settle
from warroom.rulesets.convoy_war.rules.repairs import Mend, Repair
from warroom.rulesets.sea_zones.rules.challenges import Challenge
from warroom.rulesets.sea_zones.rules.dockyard import Buy, Convert
from warroom.rulesets.sea_zones.rules.reporting import Report as SeaReport
from warroom.rulesets.sea_zones.rules.settings import SIZES

pytestmark = pytest.mark.rule("CO-6")


def test_damage_on_the_wrong_ship_moves_to_the_right_one():
    table = at_battle()
    table.fight(al=3, bl=0)
    table.skip_to(3)
    amend(table, table.change(Report, table.report(ax=3, bl=0)))
    assert (table.model("al").hull_left, table.model("ax").hull_left, table.game.turn) == (8, 7, 3)
    assert table.said("The gamesmaster corrected turn 1: “It was wrong”")


def test_a_result_entered_on_the_wrong_battle_moves_to_the_right_one():
    table = at_battle(FOUR)
    first, second = table.game.battles
    table.do(GAMESMASTER, table.report(Settle, al=0, bl=SUNK), f"settle-{first}-0")
    right = msgspec.to_builtins(table.report(Settle, cl=0, dl=SUNK))
    amend(table, Change(table.entry_of(Settle), "replace", GAMESMASTER, f"settle-{second}-0", right))
    assert (table.vp(), table.pairs()) == ({"Ana": 0, "Ben": 0, "Cleo": 2, "Dev": 0}, [{"Ana", "Ben"}])
    assert (table.model("bl").hull_left, table.model("dl").hull_left) == (8, 0)


def test_winnings_that_were_spent_are_a_conflict_and_other_dice_stay_as_they_fell():
    table = Table(turn_rp=4).keep_journal()
    table.seal()
    table.fight(al=3, ax=3, bl=0)
    # 4 saved, 4 for the turn and 2 for a decisive win pay for two repairs of 5.
    table.seal(Ana=table.orders(port="al ax"))
    table.fight(a1=0, b1=SUNK)
    wrong = table.change(Report, table.report(a1=SUNK, b1=0))
    table.do("Ana", Repair((Mend(table.model("al").id, 3), Mend(table.model("ax").id, 3))))
    table.dice += [6, 4, 5, 2]
    for _ in range(3):
        table.seal(Ana=table.orders(), Ben=table.orders(raids=[("bl", "Ana")]))
        table.move_on()
    rolls, raided = list(table.rolls), table.fleet("Ana").purse.raided_last_turn

    found = table.review(wrong)
    [conflict] = found.conflicts
    assert (conflict.what, conflict.why, conflict.turn) == (
        "Make repairs",
        "That costs 10 RP, and you have 8 RP.",
        2,
    )
    assert Difference("Ana › Victory Points", "2", "0") in found.differences
    table.refuses(GAMESMASTER, Amend((wrong,), "Why"), "1 conflict with this must be decided first")
    before = table.journal.last

    amend(table, wrong, conflict.proposed)
    assert (table.vp(), table.game.turn, table.model("ax").hull_left) == ({"Ana": 0, "Ben": 2}, 6, 10)
    assert (table.rolls, table.fleet("Ana").purse.raided_last_turn) == (rolls, raided)

    table.do(GAMESMASTER, Rewind(before, "Decide it otherwise"))
    struck = Change(conflict.proposed.entry, "drop")
    [question] = table.review(wrong, struck).conflicts
    assert (question.what, question.proposed.how) == ("Repairs for turn 2", "default")
    less = msgspec.to_builtins(Repair((Mend(table.model("al").id, 3),)))
    amend(table, wrong, struck, Change(question.proposed.entry, "insert", "p1", question.proposed.task, less))
    assert (table.model("al").hull_left, table.model("ax").hull_left, table.game.turn) == (8, 7, 6)

    amend(table, Change(struck.entry, "stop"))
    assert (table.game.turn, table.game.phase, table.vp()) == (2, "repairs", {"Ana": 0, "Ben": 2})


def test_a_purchase_with_winnings_that_are_taken_away_can_stand_as_a_debt():
    table = Sea(xp=1).keep_journal().play({"b_ship": SUNK})
    table.move_on()
    won = table.xp()["Ana"]
    table.do("Ana", Convert(won))
    table.do("Ana", Buy((ship("prize money", points=table.rp("Ana")),)))
    losses = table.journal.entry(table.entry_of(SeaReport)).move.action.losses
    wrong = table.change(SeaReport, SeaReport((msgspec.structs.replace(losses[0], model="p1m1"),)))
    amend(table, wrong, *(conflict.proposed for conflict in table.review(wrong).conflicts))
    assert table.xp()["Ana"] < 0
    assert table.model("prize money").is_fit
    # The smallest Encounter is free (SZ-7), so a debtor can still play.
    table.challenge(next(iter(SIZES)))


def test_an_amendment_is_refused_if_the_past_no_longer_plays_out_the_same():
    table = at_battle()
    table.fight(al=3, bl=0)
    table.fleet("Ana").met["p2"] = 9
    table.move_on()
    table.refuses(GAMESMASTER, Amend((Change(table.entry_of(Confirm), "drop"),), "Why"), "Override the values")


def test_any_value_can_be_overridden_with_a_reason_and_an_amendment_keeps_it():
    table = at_battle()
    table.fight(al=3, bl=SUNK)
    table.do(GAMESMASTER, Override(("fleets", "p2", "models", "p2m11", "hull_left"), "Towed home", value="2"))
    assert (table.model("bl").hull_left, table.model("bl").fate) == (2, "afloat")
    assert table.said("overrode a value: “Towed home” Forces › Ben › Models › bl › Hull left was 0, and is now 2")
    table.do(GAMESMASTER, Override(("fleets", "p2", "results"), "Best painted", "add", "1", "marginal"))
    amend(
        table,
        table.change(
            Report,
            Report(
                tuple(
                    msgspec.structs.replace(d, damage=8)
                    for d in table.journal.entry(table.entry_of(Report)).move.action.fielded
                )
            ),
        ),
    )
    assert (table.model("bl").hull_left, table.vp()) == (2, {"Ana": 0, "Ben": 1})


def test_real_dice_can_replace_a_step_s_rolls_afterwards():
    table = Table().keep_journal()
    table.seal(Ana=table.orders(raids=[("al", "Ben")]))
    amend(table, Change(table.journal.last, "dice", faces=(4,)))
    assert (table.fleet("Ben").purse.raided_this_turn, table.said("with real dice")) == (1, True)
    table.fight(a1=0, b1=1)
    amend(table, table.change(Report, table.report(a1=1, b1=0)))
    assert table.fleet("Ben").purse.raided_last_turn == 1
    with pytest.raises(Refusal, match="These rolls are secret"):
        Galaxy().do(GAMESMASTER, UseRealDice())


def test_ships_and_encounters_keep_their_identity_when_an_earlier_one_is_struck_out():
    table = Sea(FOUR).keep_journal()
    for name in ("Alpha", "Beta", "Gamma"):
        table.do("Ben", Buy((ship(name, points=10),)))
    beta = table.model("Beta").id
    table.do(GAMESMASTER, Override(("fleets", "p2", "models", beta, "hull_left"), "A mine", value="1"))
    table.challenge()
    first = table.entry_of(Challenge)
    table.meet(opponents=("Dev",), challenger="Cleo")
    table.finish({"d1": SUNK})
    amend(table, Change(1, "drop"), Change(first, "drop"))
    assert [table.model(name).hull_left for name in ("Beta", "Gamma", "d1")] == [1, 4, 0]

    # A correction that makes more than it did takes numbers that nothing later has.
    more = msgspec.to_builtins(Buy((ship("Delta", points=10), ship("Beta", points=10))))
    amend(table, Change(2, "replace", "p2", "dockyard-p2", more))
    amend(table, Change(3, "allow"))
    models = table.fleet("Ben").models
    assert (len({model.id for model in models}), table.model("Beta").id) == (9, beta)
