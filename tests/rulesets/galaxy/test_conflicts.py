import pytest

from tests.rulesets.galaxy.table import Table
from warroom.club.gamesmaster_actions import MoveOn
from warroom.engine.state import GAMESMASTER, HOUR
from warroom.kit.confirmation import Confirm
from warroom.rulesets.galaxy.rules.battles import Report
from warroom.rulesets.galaxy.rules.challenges import BackOff, Challenge, Fight, NoChallenge
from warroom.rulesets.galaxy.rules.diplomacy import NameProxy
from warroom.rulesets.galaxy.rules.events.battles import BattleArranged
from warroom.rulesets.galaxy.rules.events.conflicts import PlanetThreatened
from warroom.rulesets.galaxy.rules.invasion import Defend, DefendNothing, PressOn, Withdraw
from warroom.rulesets.galaxy.rules.natives import Appoint, AskAround, Decline, NameGuest, NoStandIn, StandIn
from warroom.rulesets.galaxy.rules.secret_tasks import DECISIONS, GAMES

RESISTS, SUBMITS = 4, 3


def natives_at_2(die, **options):
    table = Table("Ana Ben Cleo Dev", **options)
    table.planet(2, "", 3, kind="agri", resists_on=4)
    table.dice += [die]
    return table


@pytest.mark.rule("GX-8", "GX-3")
def test_a_planet_that_does_not_resist_is_occupied_and_one_not_invaded_is_left_alone():
    table = natives_at_2(SUBMITS)
    table.move(Ana="2!", Ben="7")
    assert (table.owner(2), table.owner(7), table.cp("Ana")) == ("Ana", "neutral", 6)


@pytest.mark.rule("GX-8")
def test_an_owner_defends_wherever_their_fleet_is():
    table = Table()
    table.planet(2, "Ben")
    assert (table.attack("Ana", "Ben", 2).parties, table.at("Ben")) == (("p1", "p2"), 8)


@pytest.mark.rule("GX-8")
def test_a_gamesmaster_who_sees_all_is_told_who_is_free_to_stand_in():
    table = natives_at_2(RESISTS)
    table.planet(7, "Cleo")
    table.move(Ana="2!", Ben="7!")
    assert (table.view(GAMESMASTER).game.free_players, table.view("Ana").game.free_players) == (("p4",), ())
    assert StandIn not in table.offered("Dev")
    table.refuses(GAMESMASTER, Appoint("p3"), "must have no game", "GX-8")
    table.do("Ben", Withdraw())
    assert table.view(GAMESMASTER).game.free_players == ("p2", "p3", "p4")
    table.do(GAMESMASTER, AskAround())
    assert StandIn in table.offered("Dev")
    table.do(GAMESMASTER, Appoint("p3"))
    table.fight("Cleo", "Ana", "Cleo")
    assert (table.owner(2), table.at("Ana"), table.cp("Cleo")) == ("neutral", 1, 4)


@pytest.mark.rule("GX-8")
def test_with_a_blind_gamesmaster_each_free_player_is_asked_in_private():
    table = natives_at_2(RESISTS, blind="Ben")
    table.move(Ana="2!")
    blind = table.view(GAMESMASTER)
    assert (blind.game.free_players, blind.game.encounters, blind.waiting) == ((), {}, (DECISIONS, GAMES))
    assert [name for name in ("Ana", "Ben", "Cleo", "Dev") if StandIn in table.offered(name)] == ["Ben", "Cleo", "Dev"]
    table.do("Cleo", Decline())
    assert StandIn not in table.offered("Cleo")
    table.do("Dev", StandIn())
    assert StandIn not in table.offered("Ben")
    assert table.view(GAMESMASTER).game.battles == {}
    table.fight("Ana", "Dev", "Ana")
    assert table.owner(2) == "Ana"


@pytest.mark.rule("GX-8")
@pytest.mark.parametrize("blind", ["", "Ben"])
def test_the_gamesmaster_confirms_for_a_guest(blind):
    table = natives_at_2(RESISTS, blind=blind)
    table.move(Ana="2!")
    table.do("Ana", NameGuest("Sam"))
    assert table.last(BattleArranged, "Ana").parties[1].player.name == "Sam"
    table.do("Ana", Report("p1"))
    assert table.owner(2) == "neutral"
    table.do(GAMESMASTER, Confirm())
    assert table.owner(2) == "Ana"


@pytest.mark.rule("GX-8", "GX-18")
@pytest.mark.parametrize(("die", "owner"), [(2, "Ana"), (3, "neutral")])
def test_with_no_stand_in_in_time_the_planet_defends_itself(die, owner):
    table = natives_at_2(RESISTS, blind="Ben")
    table.move(Ana="2!")
    table.dice += [die]
    table.move_on()
    assert (table.owner(2), table.at("Ana")) == (owner, 2)


def two_fleets_at_4(ana="3 4!", ben="5 4!"):
    table = Table()
    table.planet(4, "", 5, kind="forge", resists_on=2)
    table.put("Ana", "1 2")
    table.put("Ben", "8 6")
    table.move(Ana=ana, Ben=ben)
    return table


@pytest.mark.rule("GX-9")
@pytest.mark.parametrize(
    ("winner", "owner", "places"), [("Ana", "Ana", (4, 5)), ("Ben", "Ben", (3, 4)), ("draw", "neutral", (4, 4))]
)
def test_two_fleets_may_fight_for_a_neutral_planet_and_no_natives_are_fought(winner, owner, places):
    table = two_fleets_at_4(ben="5 4")
    table.do("Ben", Challenge("p1"))
    table.do("Ana", Fight())
    table.fight("Ana", "Ben", winner)
    assert (table.owner(4), (table.at("Ana"), table.at("Ben")), table.game.phase) == (owner, places, "purchases")


@pytest.mark.rule("GX-9")
@pytest.mark.parametrize("answer", [BackOff(), None])
def test_a_challenged_fleet_backs_off_by_choice_or_by_silence_and_the_challenger_may_invade(answer):
    table = two_fleets_at_4(ben="5 4")
    table.do("Ben", Challenge("p1"))
    if answer:
        table.do("Ana", answer)
    else:
        table.move_on()
    assert (table.asked("Ana"), table.asked("Ben")) == ([], ["press"])
    table.dice += [1]
    table.do("Ben", PressOn())
    assert (table.owner(4), table.at("Ana")) == ("Ben", 3)


@pytest.mark.rule("GX-9")
def test_a_player_who_holds_and_is_not_attacked_has_nothing_to_do():
    table = Table()
    table.planet(7, "Cleo")
    table.move(Ben="7!")
    assert (table.game.phase, table.asked("Ana")) == ("conflicts", [])


@pytest.mark.rule("GX-10")
@pytest.mark.parametrize(
    ("start", "path", "dice", "attacker"),
    [("8 5", "4!", [], "Ben"), ("8 6", "5 4!", [6, 2], "Ana"), ("8 6", "5 4!", [3, 3, 1, 5], "Ben")],
)
def test_the_first_to_arrive_attacks_with_a_roll_off_for_a_tie(start, path, dice, attacker):
    table = Table()
    table.put("Ana", "1 2")
    table.put("Ben", start)
    table.move(Ana="3 4!", Ben=path)
    table.do("Ana", NoChallenge())
    table.do("Ben", NoChallenge())
    table.do("Ana", PressOn())
    table.dice += dice
    table.do("Ben", PressOn())
    assert (table.owner(4), table.at("Ana"), table.at("Ben"), table.dice) == (attacker, 4, 4, [])


@pytest.mark.rule("GX-10")
def test_a_later_arrival_may_defend_meanwhile_and_then_passes_the_defences():
    table = Table("Ana Ben Cleo Dev")
    table.planet(4, "Cleo", 1, "garrison", "defences")
    table.planet(10, "Ana")
    table.put("Ana", "1 2")
    table.put("Ben", "8 5")
    table.move(Ana="3 4!", Ben="4!", Dev="10!")
    for name in ("Ana", "Ben", "Dev"):
        table.do(name, PressOn())
    table.do("Cleo", Defend("4"))
    table.do("Ana", Defend("10"))
    assert sorted(battle.parties for battle in table.game.battles.values()) == [("p2", "p3"), ("p4", "p1")]
    table.fight("Ben", "Cleo", "Cleo")
    table.fight("Dev", "Ana", "Ana")
    table.move(Ana="9")
    assert table.at("Ana") == 9


def invading_each_other(**options):
    table = Table(**options)
    table.planet(2, "Ben")
    table.planet(7, "Ana")
    table.move(Ana="2!", Ben="7!")
    return table


@pytest.mark.rule("GX-11", "GX-18")
@pytest.mark.parametrize("silent", [False, True])
def test_when_both_press_on_there_is_no_game_and_both_planets_roll(silent):
    table = invading_each_other()
    ana, ben = table.people("Ana", "Ben")
    assert table.events(PlanetThreatened, told="Ana") == [PlanetThreatened(ana, "Star7 (7)", (ben,))]
    table.dice += [3, 2]
    if silent:
        table.move_on()
    else:
        table.do("Ana", PressOn())
        table.do("Ben", PressOn())
    assert (table.game.phase, table.owner(2), table.owner(7)) == ("purchases", "Ben", "Ben")


@pytest.mark.rule("GX-11", "CO-3")
def test_an_invaders_answer_is_hidden_from_one_who_has_yet_to_give_theirs():
    tables = invading_each_other(), invading_each_other(), invading_each_other()
    tables[0].do("Ana", PressOn())
    tables[1].do("Ana", Withdraw())
    assert len({table.view("Ben").fingerprint() for table in tables}) == 1
    tables[0].do("Ben", Withdraw())
    tables[0].do("Ben", Defend("2"))
    assert tables[0].battle.parties == ("p1", "p2")


@pytest.mark.rule("GX-11")
def test_an_owner_meets_one_attack_and_the_other_planet_defends_itself():
    table = Table()
    table.planet(2, "Ben")
    table.planet(10, "Ben")
    table.move(Ana="2!", Cleo="10!")
    table.do("Ana", PressOn())
    assert table.asked("Ben") == []
    table.refuses("Ben", Defend("10"), "not under attack", "GX-11")
    table.do("Cleo", PressOn())
    table.do("Ben", Defend("10"))
    assert (table.battle.parties, Defend in table.offered("Ben")) == (("p3", "p2"), False)
    table.dice += [1]
    table.fight("Cleo", "Ben", "Ben")
    assert (table.owner(2), table.owner(10)) == ("Ana", "Ben")


@pytest.mark.rule("GX-11")
def test_one_who_presses_on_against_natives_defends_nothing_and_so_is_asked_first():
    table = Table()
    table.planet(7, "Ana")
    table.move(Ana="2!", Ben="7!")
    table.do("Ben", PressOn())
    table.dice += [1]
    table.do("Ana", PressOn())
    assert (table.owner(2), table.owner(7)) == ("Ana", "Ben")


def undefended(table, attacker, location, die):
    table.move(**{attacker: "!"})
    table.do(attacker, PressOn())
    table.dice += [die] if die else []
    table.move_on()
    return table.owner(location)


@pytest.mark.rule("GX-18", "GX-11")
def test_a_planets_will_wears_down_and_never_recovers_even_under_a_new_owner():
    table = Table()
    table.planet(4, "Ben")
    table.put("Ana", "1 4")
    assert [undefended(table, "Ana", 4, die) for die in (3, 4, 4)] == ["Ben", "Ben", "Ana"]
    assert table.game.planets["4"].times_undefended == 3
    table.put("Ana", "1")
    table.put("Cleo", "11 4")
    assert [undefended(table, "Cleo", 4, die) for die in (6, None)] == ["Ana", "Cleo"]


@pytest.mark.rule("GX-18", "GX-15")
def test_holding_counts_as_a_draw_so_the_attacker_may_pass_the_defences():
    table = Table()
    table.planet(2, "Ben", 1, "garrison", "defences")
    table.move(Ana="2!")
    table.do("Ana", PressOn())
    table.dice += [6]
    table.do("Ben", DefendNothing())
    table.move(Ana="3")
    assert (table.owner(2), table.at("Ana")) == ("Ben", 3)


@pytest.mark.rule("GX-19")
def test_a_proxy_governor_picks_the_defence_plays_and_confirms_but_sees_no_map():
    table = Table()
    table.planet(2, "Ben")
    table.do("Ben", NameProxy("p3"))
    table.attack("Ana", "Cleo", 2)
    assert (table.battle.parties, list(table.view("Cleo").game.fleets), table.seen("Cleo", 2)) == (
        ("p1", "p2"),
        ["p3"],
        None,
    )
    table.do("Cleo", Report("p2"))
    assert (table.asked("Ana"), table.asked("Ben")) == (["confirm"], [])
    table.do("Ana", Report("p1"))
    table.do("Cleo", Confirm())
    assert (table.owner(2), table.cp("Cleo")) == ("Ana", 3)


@pytest.mark.rule("GX-19")
@pytest.mark.parametrize("proxies", [{"Ben": "p1"}, {"Ana": "p2"}, {"Ana": "p3", "Ben": "p3"}])
def test_nobody_answers_for_both_sides(proxies):
    table = Table()
    table.planet(2, "Ben")
    for name, proxy in proxies.items():
        table.do(name, NameProxy(proxy))
    table.attack("Ana", "Ben", 2)
    assert all(len(table.asked(name)) <= 1 for name in ("Ana", "Ben", "Cleo"))


@pytest.mark.rule("GX-23", "CO-2")
def test_a_blind_gamesmaster_can_pass_over_a_silent_player_without_calling_off_a_game():
    table = Table("Ana Ben Cleo Dev", blind="Cleo")
    table.planet(2, "Ben")
    table.planet(10, "Ana")
    table.move(Ana="2!", Dev="10!")
    table.do("Ana", PressOn())
    table.do("Ben", Defend("2"))
    assert table.view(GAMESMASTER).waiting == (DECISIONS, GAMES)
    table.do(GAMESMASTER, MoveOn(only=(DECISIONS.task,)))
    assert (table.asked("Dev"), table.asked("Ben")) == ([], ["battle"])
    assert table.view(GAMESMASTER).waiting == (DECISIONS, GAMES)
    table.do(GAMESMASTER, MoveOn(only=(GAMES.task,)))
    assert table.game.phase == "purchases"


@pytest.mark.rule("GX-23")
def test_deadlines_and_skips_in_secret_business_are_secret_too():
    table = Table(step_hours=24)
    table.planet(2, "Ben")
    table.move(Ana="2!")
    before = table.view("Cleo")
    table.pass_deadline()
    assert (table.asked("Ben"), table.view("Ben").deadline) == (["defend"], 48 * HOUR)
    table.do("Ben", Defend("2"))
    table.do("Ana", Report("p1"))
    assert (table.view("Cleo").fingerprint(), before.deadline) == (before.fingerprint(), None)


@pytest.mark.rule("GX-23")
def test_a_secret_task_gets_its_full_time_whatever_was_already_awaited_elsewhere():
    table = Table("Ana Ben Cleo Dev", step_hours=24)
    table.planet(2, "Ben")
    table.planet(10, "Cleo")
    table.move(Ana="2!", Dev="10!")
    table.now = 5 * HOUR
    table.do("Ana", PressOn())
    assert (table.view("Ben").deadline, table.view("Dev").deadline) == (29 * HOUR, 24 * HOUR)


@pytest.mark.rule("GX-8")
def test_an_invader_cannot_dodge_the_natives_but_can_turn_to_a_blind_gamesmaster():
    table = natives_at_2(RESISTS, blind="Ben")
    table.move(Ana="2!")
    table.do("Ana", NoStandIn())
    assert (table.asked(GAMESMASTER), table.view(GAMESMASTER).game.free_players, StandIn in table.offered("Dev")) == (
        ["appoint"],
        (),
        True,
    )
    table.dice += [2]
    table.do(GAMESMASTER, NoStandIn())
    assert table.owner(2) == "Ana"


@pytest.mark.rule("GX-8", "GX-19")
def test_those_who_have_fought_are_not_free_and_a_stand_in_brings_no_proxy():
    table = natives_at_2(RESISTS)
    table.planet(7, "Cleo")
    table.do("Dev", NameProxy("p2"))
    table.move(Ana="2!", Ben="7!")
    table.do("Ben", PressOn())
    table.do("Cleo", Defend("7"))
    table.fight("Ben", "Cleo", "draw")
    assert table.view(GAMESMASTER).game.free_players == ("p4",)
    table.do(GAMESMASTER, Appoint("p4"))
    assert (table.asked("Dev"), table.asked("Ben")) == (["battle"], [])


@pytest.mark.rule("GX-11", "GX-19")
def test_a_proxy_is_shown_an_attack_only_once_it_is_certain_and_their_own_answer_is_in():
    table = Table()
    table.planet(7, "Ana")
    table.planet(10, "Ben")
    table.do("Ana", NameProxy("p3"))
    table.move(Ben="7!", Cleo="10!")
    before = table.view("Cleo").fingerprint()
    table.do("Ben", PressOn())
    assert table.view("Cleo").fingerprint() == before
    table.do("Cleo", Withdraw())
    assert Defend in table.offered("Cleo")

    table = Table()
    table.planet(7, "Ana")
    table.do("Ana", NameProxy("p3"))
    table.move(Ben="7!")
    assert (table.view("Cleo").game.threats, DefendNothing in table.offered("Cleo")) == ((), False)


@pytest.mark.rule("GX-9")
def test_all_who_challenged_a_fleet_that_backs_off_may_invade():
    table = Table()
    for name, path in (("Ana", "1 3"), ("Ben", "8 5"), ("Cleo", "11 9")):
        table.put(name, path)
    table.move(Ana="4", Ben="4", Cleo="4")
    table.do("Ana", Challenge("p3"))
    table.do("Ben", Challenge("p3"))
    table.do("Cleo", BackOff())
    assert (table.asked("Ana"), table.asked("Ben")) == (["press"], ["press"])
