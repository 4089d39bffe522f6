"""What goes wrong at clubs, and how it is put right."""

import msgspec
import pytest

from tests.rulesets.convoy_war.table import Table
from tests.rulesets.galaxy.table import Table as Galaxy
from tests.rulesets.sea_zones.table import Table as Sea
from tests.rulesets.sea_zones.table import ship
from tests.rulesets.table import SUNK
from warroom.club.corrections import Amend, Change, Rewind, Undo
from warroom.club.dice_choice import UseRealDice
from warroom.club.gamesmaster_actions import BreakSeal, End
from warroom.club.house_rules import ChangeRules
from warroom.club.members import HandOver, Remove
from warroom.club.overrides import Override
from warroom.engine.dice import seed_hash
from warroom.engine.real_dice import LetWarroomRoll, TypeDice
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER
from warroom.history.review import review
from warroom.kit.confirmation import Confirm
from warroom.kit.paired_battles import SitOut
from warroom.rulesets.convoy_war.rules.battles import Report, Settle
from warroom.rulesets.convoy_war.rules.orders import KeepOrders
from warroom.rulesets.convoy_war.rules.repairs import Mend, Repair
from warroom.rulesets.galaxy.rules.diplomacy import Share
from warroom.rulesets.sea_zones.rules.challenges import Challenge
from warroom.rulesets.sea_zones.rules.dockyard import Buy, Convert
from warroom.rulesets.sea_zones.rules.reporting import Report as SeaReport
from warroom.rulesets.sea_zones.rules.settings import SIZES

FOUR = ("Ana", "Ben", "Cleo", "Dev")


def at_battle(players=("Ana", "Ben"), **orders):
    table = Table(players).keep_journal()
    table.seal(**orders)
    return table


def amend(table, *changes):
    table.do(GAMESMASTER, Amend(changes, "It was wrong"))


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
    assert ("Ana › Victory Points", "2", "0") in [(each.name, each.before, each.after) for each in found.differences]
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
    table.do("Ana", Buy((ship("prize money", points=table.fleet("Ana").rp),)))
    losses = table.journal.entry(table.entry_of(SeaReport)).move.action.losses
    wrong = table.change(SeaReport, SeaReport((msgspec.structs.replace(losses[0], model="p1m1"),)))
    amend(table, wrong, *(conflict.proposed for conflict in table.review(wrong).conflicts))
    assert table.xp()["Ana"] < 0
    assert table.model("prize money").is_fit
    # The smallest Encounter is free (SZ-7), so a debtor can still play.
    table.challenge(next(iter(SIZES)))


def test_a_rewind_by_accident_is_taken_back_whole_and_seats_stay_as_they_are():
    table = at_battle()
    table.fight(al=3, bl=SUNK)
    table.skip_to(4)
    game, last = msgspec.json.encode(table.game), table.journal.last
    table.do(GAMESMASTER, Rewind(0, "Oops"))
    table.do("Ben", HandOver("p2", "Zoe"))
    table.do("Ana", KeepOrders())
    assert (table.game.turn, table.vp()) == (1, {"Ana": 0, "Zoe": 0})
    table.do(GAMESMASTER, Rewind(last, "Back again"))
    assert (msgspec.json.encode(table.game), table.vp()) == (game, {"Ana": 2, "Zoe": 0})
    table.refuses(GAMESMASTER, Amend((Change(table.entry_of(KeepOrders), "drop"),), "Why"), "it was rewound")


def test_a_removal_can_be_rewound_and_an_ending_too_with_a_new_seed():
    table = at_battle(FOUR)
    before = table.journal.last
    table.do(GAMESMASTER, Remove("p4"))
    table.do(GAMESMASTER, End())
    assert table.campaign.outcome.seed == "seed"
    table.do(GAMESMASTER, Rewind(before, "Too hasty"))
    assert (table.campaign.status, len(table.vp()), table.campaign.seed_hash) == ("running", 4, seed_hash("another"))


def test_undo_takes_back_a_report_or_a_confirmation_that_led_to_no_roll():
    table = at_battle(FOUR)
    table.do("Ana", table.report(al=0, bl=SUNK))
    table.do("Ana", Undo())
    assert (table.game.filings, len(table.pairs())) == ({}, 2)
    table.fight(al=0, bl=SUNK)
    table.refuses("Ana", Undo(), "nothing to take back")
    table.do("Ben", Undo())
    assert (table.vp()["Ana"], Confirm in table.offered("Ben")) == (0, True)
    assert table.said("Ben took back their last action.")
    table.refuses("Ben", Undo(), "nothing to take back")


def test_nobody_can_undo_after_a_roll_or_a_reveal():
    table = Table(reinforce_below=2000).keep_journal()
    table.seal()
    table.refuses("Ben", Undo(), "nothing to take back")
    table.fight(al=0, bl=SUNK)
    assert table.said("rolled for reinforcements")
    table.refuses("Ben", Undo(), "nothing to take back")

    galaxy = Galaxy().keep_journal()
    galaxy.do("Ana", Share("p2", ("1",)))
    galaxy.refuses("Ana", Undo(), "nothing to take back")


def test_undo_is_refused_once_somebody_has_built_on_it():
    table = at_battle()
    table.fight(al=0, bl=SUNK)
    table.do("Ana", KeepOrders())
    table.refuses("Ben", Undo(), "Somebody has acted on that since")
    other = at_battle(FOUR)
    other.do("Ana", SitOut())
    other.do("Cleo", other.report(cl=0, dl=1))
    other.refuses("Ana", Undo(), "nothing to take back")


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
        ("battles 1-p1-p2 sides 0", "p7", "could not play on"),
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


def test_orders_on_paper_are_entered_by_the_gamesmaster_and_the_log_says_so():
    table = Table()
    table.do("Ana", table.orders(port="al"), by=GAMESMASTER)
    assert (table.said("The gamesmaster entered that for Ana."), table.view("Ben").game.sealed_orders) == (True, {})
    with pytest.raises(Refusal, match="no longer act for"):
        table.do("Ana", KeepOrders(), by="Ben")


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


def test_a_stop_keeps_a_removal_and_a_rewind_shows_the_house_rules_that_it_takes_back():
    table = at_battle(FOUR)
    table.do(GAMESMASTER, ChangeRules({"turn_rp": 9}, "Too poor"))
    table.do(GAMESMASTER, Remove("p4"))
    amend(table, Change(2, "stop"))
    assert (table.campaign.gone, table.game.settings.turn_rp, table.game.phase) == (["p4"], 9, "orders")
    found = review(table.ruleset, table.campaign, Rewind(1, ""), "seed", table.journal).differences
    assert [(each.before, each.after) for each in found if each.name.startswith("House rules")] == [("9", "6")]
