import pytest

from tests.rulesets.galaxy.table import ABSENT, Table
from warroom.club.overrides import AddToForce
from warroom.engine.state import GAMESMASTER, HOUR
from warroom.kit.confirmation import Confirm, Dispute, Uphold
from warroom.kit.readiness import NotPlaying, Ready
from warroom.rulesets.galaxy.rules.armies import LearnSkill, RaiseArmy, RecordGame
from warroom.rulesets.galaxy.rules.battles import Report, Settle
from warroom.rulesets.galaxy.rules.challenges import Challenge, Fight
from warroom.rulesets.galaxy.rules.events.battles import GarrisonHelped
from warroom.rulesets.galaxy.rules.invasion import Defend, PressOn
from warroom.rulesets.galaxy.rules.missions import Agree, Propose
from warroom.rulesets.galaxy.rules.natives import Appoint
from warroom.rulesets.galaxy.rules.orders import Move
from warroom.rulesets.galaxy.rules.state import NewUnit, Terms
from warroom.rulesets.galaxy.rules.unfinished import Adjourn, Refer


def empires(ana, ben, *installed, **options):
    """Ben holds 4, and each has planets worth so many CP in all."""
    table = Table(**options)
    table.planet(1, "Ana", ana)
    table.planet(8, "Ben", ben - 1)
    table.planet(4, "Ben", 1, *installed)
    return table


@pytest.mark.rule("GX-12")
@pytest.mark.parametrize(
    ("ana", "ben", "points"),
    [(10, 4, (1320, 1500)), (4, 10, (1500, 1320)), (7, 7, (1500, 1500)), (40, 2, (750, 1500))],
)
def test_the_side_with_the_greater_penalty_loses_the_difference(ana, ben, points):
    table = empires(ana, ben)
    table.attack("Ana", "Ben", 4)
    assert table.points() == points


@pytest.mark.rule("GX-12")
def test_natives_have_no_penalty_whoever_plays_them_and_purchases_lower_none():
    table = Table()
    table.planet(1, "Ana", 10, "garrison", "scanner")
    table.planet(2, "", 5, resists_on=1)
    table.move(Ana="2!")
    table.do(GAMESMASTER, Appoint("p2"))
    assert table.points() == (1200, 1500)


@pytest.mark.rule("GX-12")
def test_points_are_rounded_up():
    table = empires(4, 3, base_points=1001)
    table.attack("Ana", "Ben", 4)
    assert table.points() == (981, 1001)


@pytest.mark.rule("GX-12", "GX-27")
@pytest.mark.parametrize(("ana", "ben", "points"), [(4, 10, (1500, 1470)), (4, 2, (1380, 1500))])
def test_a_garrison_takes_10_off_its_owners_penalty_there_down_to_0(ana, ben, points):
    table = empires(ana, ben, "garrison")
    table.attack("Ana", "Ben", 4)
    assert table.points() == points
    assert [len(table.events(GarrisonHelped, told=name)) for name in ("Ben", "Ana")] == [1, 0]


@pytest.mark.rule("GX-13")
def test_the_mission_table():
    missions = []
    for total in range(2, 13):
        table = empires(5, 4)
        missions.append(table.attack("Ana", "Ben", 4, [total // 2, total - total // 2]).terms.mission.lower())
    assert ", ".join(missions) == (
        "last stand, breakout, night assault, seize ground, patrol clash, pitched battle, take and hold, supply raid, "
        "bunker assault, ambush, roller's choice"
    )


@pytest.mark.rule("GX-13")
@pytest.mark.parametrize(
    ("ana", "ben", "roll_off", "roller"), [(3, 4, [], "Ana"), (5, 4, [], "Ben"), (4, 4, [2, 2, 6, 1], "Ben")]
)
def test_the_side_with_fewer_cp_rolls_and_has_the_choice_on_a_12(ana, ben, roll_off, roller):
    table, other = empires(ana, ben), "Ana" if roller == "Ben" else "Ben"
    table.attack("Ana", "Ben", 4, [*roll_off, 6, 6])
    table.do(other, Propose("Ambush"))
    assert table.battle.terms.mission == "Roller's choice"
    table.do(roller, Propose("Cleanse"))
    assert (table.battle.terms.mission, Agree in table.offered(roller)) == ("Cleanse", False)


@pytest.mark.rule("GX-13", "GX-14")
def test_another_mission_needs_both_sides_and_the_planets_side_always_defends():
    table = empires(5, 4)
    table.attack("Ana", "Ben", 4, [3, 4])
    table.refuses("Ana", Propose("Rescue", "p1"), "always the defender", "GX-14")
    table.do("Ana", Propose("Rescue"))
    assert (table.battle.terms.mission, Agree in table.offered("Ana")) == ("Pitched battle", False)
    stale = next(task.id for task in table.view("Ben").tasks if Agree in task.offers)
    table.do("Ana", Propose("Sabotage"))
    table.refuses("Ben", Agree(), "another mission has been proposed", task=stale)
    table.do("Ben", Agree())
    assert table.battle.terms == Terms("Sabotage", "p2")


def duel(dice=(), ben="5 4"):
    table = Table()
    table.planet(8, "Ben", 4)
    table.put("Ana", "1 2")
    table.put("Ben", "8 6" if ben else "8 5 4")
    table.move(Ana="3 4", Ben=ben)
    table.do("Ana", Challenge("p2"))
    table.dice += dice
    table.do("Ben", Fight())
    return table


@pytest.mark.rule("GX-14")
def test_two_fleets_dice_for_who_defends_and_roll_lopsided_missions_again():
    table = duel([5, 2, 1, 1, 5, 6, 4, 4])
    assert table.battle.terms == Terms("Take and hold", "p1")
    table.do("Ben", Propose("Take and hold", "p2"))
    table.do("Ana", Agree())
    assert table.battle.terms.defender == "p2"
    table.do(GAMESMASTER, Propose("Take and hold", "p1"))
    assert table.battle.terms.defender == "p1"


@pytest.mark.rule("GX-15", "CO-1")
@pytest.mark.parametrize(
    ("winner", "owner", "ana", "ben"), [("Ana", "Ana", 4, 5), ("Ben", "Ben", 3, 4), ("draw", "Ben", 4, 4)]
)
def test_a_result_moves_the_planet_and_the_fleets_once_confirmed(winner, owner, ana, ben):
    table = empires(3, 4, "garrison", "defences")
    table.put("Ben", "8 5 4")
    table.attack("Ana", "Ben", 4)
    table.do("Ben", Report(table.seat(winner)))
    assert (table.owner(4), table.game.phase) == ("Ben", "conflicts")
    table.do("Ana", Confirm())
    assert (table.owner(4), table.at("Ana"), table.at("Ben")) == (owner, ana, ben)
    assert table.seen("Ben", 4).owner == table.seat(owner)


@pytest.mark.rule("GX-15", "GX-6")
@pytest.mark.parametrize(("order", "asked", "at"), [("9 10", [], 10), (None, ["press"], 4)])
def test_after_a_draw_the_attacker_may_pass_with_their_next_move_only(order, asked, at):
    table = empires(3, 4, "garrison", "defences")
    table.attack("Ana", "Ben", 4)
    table.fight("Ana", "Ben", "draw")
    table.move(Ana=order)
    assert ([kind for kind in table.asked("Ana") if kind != "buy"], table.at("Ana")) == (asked, at)


@pytest.mark.rule("CO-2")
@pytest.mark.parametrize(
    ("ready", "owner", "at"), [("Ana", "Ana", 4), ("Ben", "Ben", 3), ("", "Ben", 3), ("Ana Ben", "Ben", 3)]
)
def test_not_playing_is_no_defence(ready, owner, at):
    table = empires(3, 4)
    table.attack("Ana", "Ben", 4)
    for name in ready.split():
        table.do(name, Ready())
    table.dice += [2]
    table.move_on()
    assert (table.owner(4), table.at("Ana")) == (owner, at)


@pytest.mark.rule("CO-2")
def test_a_defender_cannot_call_a_game_off_before_the_attacker_has_answered():
    table = empires(3, 4)
    table.attack("Ana", "Ben", 4)
    table.do("Ben", NotPlaying())
    assert (table.asked("Ana"), table.asked("Ben")) == (["battle"], [])
    table.dice += [2]
    table.do("Ana", Ready())
    assert table.owner(4) == "Ana"


@pytest.mark.rule("CO-2")
@pytest.mark.parametrize(("ready", "ben", "places"), [("Ana", "5 4", (4, 5)), ("", "5 4", (3, 5)), ("", None, (3, 4))])
def test_between_two_fleets_the_ready_one_stays_or_else_whoever_moved_in_goes_back(ready, ben, places):
    table = duel(ben=ben)
    for name in ready.split():
        table.do(name, Ready())
    table.move_on()
    assert ((table.at("Ana"), table.at("Ben")), table.owner(4)) == (places, "neutral")


@pytest.mark.rule("GX-17")
def test_a_blind_gamesmaster_sees_a_battle_only_when_asked_and_can_then_name_a_winner():
    table = empires(3, 4, blind="Cleo")
    table.attack("Ana", "Ben", 4)
    assert (table.view(GAMESMASTER).game.battles, Settle in table.offered(GAMESMASTER)) == ({}, False)
    table.do("Ben", Refer("The hall closed."))
    table.do(GAMESMASTER, Settle("p1"))
    assert table.owner(4) == "Ana"


@pytest.mark.rule("CO-1")
def test_a_dispute_reaches_a_blind_gamesmaster_and_nobody_else():
    table = empires(3, 4, players="Ana Ben Cleo Dev", blind="Cleo")
    table.attack("Ana", "Ben", 4)
    before = table.view("Dev").fingerprint()
    table.do("Ana", Report("p1"))
    table.do("Ben", Dispute("It was a draw."))
    assert (table.asked(GAMESMASTER), table.view("Dev").fingerprint()) == (["dispute"], before)
    table.do(GAMESMASTER, Uphold())
    assert table.owner(4) == "Ana"


@pytest.mark.rule("GX-17", "GX-10")
def test_an_unfinished_game_carries_over_while_the_attacker_misses_a_move():
    table = empires(3, 4)
    table.planet(7, "Cleo")
    table.attack("Ana", "Ben", 4)
    table.do(GAMESMASTER, Adjourn())
    table.buy()
    table.refuses("Ana", Move(("3",)), "misses this move", "GX-17")
    table.move(Ben="7!", Cleo="10 9 4!")
    assert (table.asked("Ana"), sorted(table.asked("Ben")), table.asked("Cleo")) == (
        ["battle"],
        ["battle", "press"],
        [],
    )
    table.fight("Ana", "Ben", "Ana")
    table.do("Ben", PressOn())
    table.do("Cleo", Defend("7"))
    table.fight("Ben", "Cleo", "Ben")
    assert (table.owner(4), table.owner(7)) == ("Ana", "Ben")
    table.move(Ana="3")
    assert table.at("Ana") == 3


@pytest.mark.rule("GX-16")
def test_armies_are_rewritten_unless_a_house_rule_fixes_them():
    assert RaiseArmy not in Table().offered("Ana")
    table = empires(3, 4, armies="fixed", games_for_skill=2)
    table.refuses("Ana", RaiseArmy((NewUnit("Horde", 1501),)), "at most 1,500 points", "GX-16")
    table.do("Ana", RaiseArmy((NewUnit("Boss", 500), NewUnit("Mob", 1000))))
    assert not table.offered("Ana") & {RaiseArmy, RecordGame, LearnSkill}
    for fought in (("1", "2"), ("1",)):
        table.attack("Ana", "Ben", 4)
        assert [unit.name for unit in table.view("Ben").game.lineups[table.battle.id][0].army] == ["Boss", "Mob"]
        table.fight("Ana", "Ben", "draw")
        table.do("Ana", RecordGame(fought))
    table.refuses("Ana", LearnSkill("2", "Stubborn"), "too little experience", "GX-16")
    table.do("Ana", LearnSkill("1", "Stubborn"))
    assert [(unit.experience, unit.skills) for unit in table.fleet("Ana").army] == [(2, ("Stubborn",)), (1, ())]
    assert not table.offered("Ana") & {RecordGame, LearnSkill}


@pytest.mark.rule("GX-27")
def test_a_garrison_elsewhere_is_no_help():
    table = empires(4, 10)
    table.planet(8, "Ben", 9, "garrison")
    table.attack("Ana", "Ben", 4)
    assert table.points() == (1500, 1320)


@pytest.mark.rule("GX-13")
def test_natives_have_fewer_cp_than_anyone_whoever_plays_them():
    table = empires(3, 9)
    table.planet(2, "", 5, resists_on=1)
    table.move(Ana="2!")
    table.dice += [6, 6]
    table.do(GAMESMASTER, Appoint("p2"))
    assert table.battle.chooser == "p2"


@pytest.mark.rule("GX-14")
def test_between_two_fleets_the_roller_cannot_impose_a_lopsided_mission():
    table = duel([5, 2, 6, 6])
    table.do("Ana", Propose("last STAND"))
    assert (table.battle.terms.mission, Agree in table.offered("Ben")) == ("Roller's choice", True)


@pytest.mark.rule("GX-17")
def test_a_question_stops_the_clock_and_each_side_may_ask_once():
    table = empires(3, 4, step_hours=24)
    table.attack("Ana", "Ben", 4)
    table.now = 23 * HOUR
    table.do("Ana", Refer("The hall closed."))
    table.pass_deadline()
    assert (table.now, table.asked("Ana"), table.view("Ana").deadline) == (47 * HOUR, ["battle"], 71 * HOUR)
    assert (Refer in table.offered("Ana"), Refer in table.offered("Ben")) == (False, True)


@pytest.mark.rule("GX-17")
def test_between_two_fleets_the_one_that_is_not_defending_misses_the_move_and_stays_even_if_silent():
    table = duel([5, 2, 4, 4])
    table.do(GAMESMASTER, Adjourn())
    assert (table.fleet("Ana").misses_move, table.fleet("Ben").misses_move) == (False, True)

    table = empires(3, 4)
    table.attack("Ana", "Ben", 4)
    table.do(GAMESMASTER, Adjourn())
    table.move(Ana=ABSENT)
    assert (table.at("Ana"), table.asked("Ana")) == (4, ["battle"])


@pytest.mark.rule("GX-17")
def test_a_game_carries_over_with_an_eliminated_player_as_its_stand_in():
    table = Table(rebels="off")
    table.fleet("Cleo").status = "out"
    table.planet(2, "", 5, resists_on=1)
    table.move(Ana="2!")
    table.do(GAMESMASTER, Appoint("p3"))
    table.do(GAMESMASTER, Adjourn())
    table.move()
    table.fight("Ana", "Cleo", "Ana")
    assert table.owner(2) == "Ana"


@pytest.mark.rule("CO-6", "GX-16")
def test_the_gamesmaster_can_add_a_unit_to_a_fixed_army():
    table = Table(armies="fixed")
    addition = AddToForce({"type": "add_unit", "player": "p1", "unit": {"name": "Tank", "points": 200}}, "Left off")
    table.refuses(GAMESMASTER, addition, "has not raised a fixed army", "GX-16")
    table.do("Ana", RaiseArmy((NewUnit("Guard", 1400),)))
    table.do(GAMESMASTER, addition)
    assert [(unit.name, unit.points) for unit in table.fleet("Ana").army] == [("Guard", 1400), ("Tank", 200)]
