"""Ana and Dev are the Crown, and Ben and Cleo the Guilds."""

import pytest

from tests.rulesets.galaxy.table import ABSENT, Table
from warroom.club.deputies import InviteDeputy
from warroom.club.members import Join, Leave
from warroom.engine.state import ALL_SECRETS, DEPUTY, GAMESMASTER, GUEST
from warroom.engine.text import plain
from warroom.kit.confirmation import Confirm
from warroom.kit.readiness import NotPlaying, Ready
from warroom.rulesets.galaxy.rules.battles import Report
from warroom.rulesets.galaxy.rules.broadcasts import Rumour
from warroom.rulesets.galaxy.rules.challenges import BackOff, Challenge, Fight
from warroom.rulesets.galaxy.rules.diplomacy import NameProxy, Share
from warroom.rulesets.galaxy.rules.events.battles import BattleFought
from warroom.rulesets.galaxy.rules.invasion import Defend, DefendNothing, PressOn
from warroom.rulesets.galaxy.rules.latecomers import Admit, AskToJoin
from warroom.rulesets.galaxy.rules.natives import Appoint, NoStandIn, StandIn
from warroom.rulesets.galaxy.rules.orders import LaunchProbe, Move
from warroom.rulesets.galaxy.rules.purchases import Purchase
from warroom.rulesets.galaxy.rules.unfinished import Adjourn
from warroom.rulesets.galaxy.ui import cards, star_map


def two_a_side(**options):
    return Table("Ana Ben Cleo Dev", sides="Ana Dev v Ben Cleo", **options)


def names(table, seats):
    return [table.campaign.players[seat].name for seat in seats]


@pytest.mark.rule("CO-7", "GX-33")
def test_allies_have_one_map_and_see_each_others_orders():
    table = two_a_side()
    table.move(Ana="2 3")
    assert (table.seen("Dev", 3), table.seen("Ben", 3)) == (table.seen("Ana", 3), None)
    assert table.seen("Dev", 3).kind == "dead"
    table.buy(Ana=Purchase(garrison=("1",)))
    table.do("Ana", Move(("2", "12")))
    dev = table.view("Dev")
    stars = {star.place.id: plain(" ".join(star.facts)) for star in star_map.stars_for(dev, dev.me)}
    assert "with a garrison" in stars["1"]
    assert "The fleet of Ana, your ally, is here." in stars["3"]
    assert [course.locations for course in star_map.allied_courses(dev, dev.me)] == [("3", "2", "12")]
    assert [ally.plans for ally in cards.allies_plans(dev)] == [["Sealed: To Star12 (12) via 2, your own planet."]]
    assert table.told("Dev", "Orders of Ana: to Star12 (12) via 2, a planet of Dev.")
    assert table.view("Ben").game.sealed_orders == {}


@pytest.mark.rule("GX-2", "GX-33")
def test_what_a_foe_shares_with_one_ally_reaches_both():
    table = two_a_side()
    table.do("Ben", Share("p1", ("8",)))
    assert table.seen("Dev", 8).owner == "p2"
    table.refuses("Ana", Share("p4", ("1",)), "allies have that already")
    table.refuses("Ana", NameProxy("p2"), "Choose one of your allies")


@pytest.mark.rule("GX-33")
def test_an_allys_fleet_and_defences_stop_nothing():
    table = two_a_side()
    table.planet(2, "Dev", 1, "garrison", "defences")
    table.put("Dev", "12 2")
    table.fleet("Ana").probes_in_store = 1
    table.do("Ana", LaunchProbe(("2", "3", "4", "5")))
    table.move(Ana="2 3")
    assert (table.at("Ana"), [probe.location for probe in table.fleet("Ana").probes]) == (3, ["4"])
    table.move(Ana="2!")
    assert (table.game.phase, table.owner(2)) == ("purchases", "Dev")
    table.move(Ana=ABSENT)
    assert table.at("Ana") == 2


def joint_attack(**options):
    """Dev and then Ana reach Ben's planet. The Crown's penalties are 6% and 16%, and Ben's is 8%."""
    table = two_a_side(**options)
    table.planet(3, "Ben")
    table.planet(6, "Ana", 5)
    table.put("Dev", "12 2")
    table.move(Ana="2 3!", Dev="3!")
    table.do("Ana", PressOn())
    table.do("Dev", PressOn())
    return table


@pytest.mark.rule("GX-34")
def test_allies_attack_with_one_army_and_the_first_to_arrive_takes_the_planet():
    table = joint_attack()
    table.do("Ben", Defend("3"))
    # The mean of 6% and 16% is 11%, which is 3% more than Ben's.
    assert (names(table, table.battle.players), table.points()) == (["Dev", "Ana", "Ben"], (1455, 1500))
    table.do("Ana", Report("p4"))
    assert (Confirm in table.offered("Dev"), Confirm in table.offered("Cleo")) == (False, False)
    table.do("Ben", Confirm())
    assert (table.owner(3), table.campaign.games_played) == ("Dev", {"p4": 1, "p1": 1, "p2": 1})
    assert table.last(BattleFought, "Ana").result.winners == table.people("Dev", "Ana")
    assert table.told("Cleo", "Dev wins and takes Star3 (3) with Ana")


@pytest.mark.rule("GX-34")
def test_beaten_allies_all_back_off():
    table = joint_attack()
    table.do("Ben", Defend("3"))
    table.fight("Ben", "Ana", "Ben")
    assert (table.owner(3), table.at("Ana"), table.at("Dev")) == ("Ben", 2, 2)


@pytest.mark.rule("GX-15", "GX-34")
def test_one_ready_ally_is_enough_to_leave_the_planet_to_defend_itself():
    table = joint_attack()
    table.do("Ben", Defend("3"))
    table.do("Dev", NotPlaying())
    table.do("Ana", Ready())
    table.dice += [2]
    table.do("Ben", NotPlaying())
    assert table.owner(3) == "Dev"


def attack_on_ben(cleo_at="11"):
    table = two_a_side()
    table.planet(3, "Ben", 5, "garrison")
    table.planet(6, "Cleo", 6)
    table.put("Cleo", cleo_at)
    table.move(Ana="2 3!")
    table.do("Ana", PressOn())
    return table


@pytest.mark.rule("GX-34")
def test_an_ally_defends_with_their_own_penalty_and_the_garrison():
    table = attack_on_ben()
    table.do("Ben", DefendNothing())
    table.do("Cleo", Defend("3"))
    # Cleo's 18% less 10% is 2% more than Ana's 6%.
    assert (names(table, table.battle.players), table.points()) == (["Ana", "Cleo"], (1500, 1470))
    table.fight("Cleo", "Ana", "Cleo")
    assert (table.owner(3), table.at("Ana")) == ("Ben", 2)


@pytest.mark.rule("GX-18", "GX-34")
def test_a_planet_defends_itself_only_once_no_ally_will():
    table = attack_on_ben()
    table.do("Ben", DefendNothing())
    assert (table.game.phase, table.asked("Cleo")) == ("conflicts", ["defend"])
    table.dice += [2]
    table.do("Cleo", DefendNothing())
    assert table.owner(3) == "Ana"


@pytest.mark.rule("GX-34")
def test_an_allied_fleet_at_the_planet_joins_its_defence_and_backs_off_if_it_falls():
    table = attack_on_ben(cleo_at="11 4 3")
    table.do("Ben", Defend("3"))
    assert names(table, table.battle.players) == ["Ana", "Ben", "Cleo"]
    table.fight("Ana", "Cleo", "Ana")
    assert (table.owner(3), table.at("Cleo"), table.at("Ben")) == ("Ana", 4, 8)


@pytest.mark.rule("GX-11", "GX-34")
def test_two_allies_meet_two_attacks_on_one_of_them():
    table = two_a_side()
    table.planet(2, "Ben")
    table.planet(10, "Ben")
    table.put("Cleo", "11 3 2")
    table.move(Ana="2!", Dev="10!")
    table.do("Ana", PressOn())
    table.do("Dev", PressOn())
    table.do("Ben", Defend("2"))
    table.refuses("Cleo", Defend("2"), "an ally defends it already")
    table.do("Cleo", Defend("10"))
    fought = [names(table, battle.players) for battle in table.game.battles.values()]
    assert fought == [["Ana", "Ben"], ["Dev", "Cleo"]]


def meeting_at_a_neutral_planet():
    table = two_a_side()
    table.put("Ben", "8 3")
    table.move(Ana="2", Dev="2", Ben="2")
    table.refuses("Ana", Challenge("p4"), "Allies never fight each other")
    table.do("Ben", Challenge("p1"))
    return table


@pytest.mark.rule("GX-9", "GX-34")
def test_a_challenge_is_to_every_allied_fleet_there():
    table = meeting_at_a_neutral_planet()
    table.do("Dev", Fight())
    assert names(table, table.battle.players) == ["Ben", "Ana", "Dev"]
    table.fight("Dev", "Ben", "Ana")
    assert (table.owner(2), table.at("Ben")) == ("Ana", 3)


@pytest.mark.rule("GX-34")
def test_challenged_allies_back_off_together():
    table = meeting_at_a_neutral_planet()
    table.do("Ana", BackOff())
    table.do("Ben", PressOn())
    assert (table.owner(2), table.at("Ana"), table.at("Dev")) == ("Ben", 1, 12)


@pytest.mark.rule("GX-8", "GX-33")
def test_no_ally_plays_the_natives():
    open_table, blind = two_a_side(), two_a_side(blind="Ben")
    for table in (open_table, blind):
        table.planet(2, resists_on=1)
        table.move(Ana="2!")
    open_table.refuses(GAMESMASTER, Appoint("p4"), "no ally of the invader")
    assert (StandIn in blind.offered("Dev"), StandIn in blind.offered("Cleo")) == (False, True)


@pytest.mark.rule("GX-33")
def test_a_gamesmaster_who_plays_is_not_the_natives_against_an_ally():
    table = two_a_side(blind="Ana")
    table.planet(2, resists_on=1)
    table.move(Dev="2!")
    table.do("Dev", NoStandIn())
    table.refuses(GAMESMASTER, Appoint(GAMESMASTER), "no ally of the invader")


@pytest.mark.rule("GX-35")
def test_the_larger_side_has_a_penalty_for_its_numbers():
    table = Table(sides="Ana v Ben Cleo")
    table.planet(2, "Ben", 0)
    table.attack("Ana", "Ben", 2)
    assert table.points() == (1500, 1350)


@pytest.mark.rule("CO-7", "GX-35")
@pytest.mark.parametrize(("worth", "winners"), [(12, None), (13, ("p1", "p4"))])
def test_a_side_needs_the_target_for_each_member(worth, winners):
    table = two_a_side(target=10)
    table.planet(3, "Ana", worth)
    table.move(Ana="2!")
    outcome = table.campaign.outcome
    assert (outcome and outcome.winners) == winners


@pytest.mark.rule("GX-22", "GX-35")
def test_a_side_falls_only_as_one():
    table = two_a_side(rebels="off")
    table.planet(1, "Ben")
    table.move(Ana=ABSENT)
    assert (table.fleet("Ana").is_back_at_start, table.fleet("Ana").status) == (True, "empire")
    table.planet(12, "Ben")
    table.move()
    assert table.fleet("Ana").status == "empire"
    table.move(Dev=ABSENT)
    assert [table.fleet(name).status for name in ("Ana", "Dev")] == ["out", "out"]
    assert (table.campaign.outcome.ending, table.campaign.outcome.winners) == ("last_empire", ("p2", "p3"))


@pytest.mark.rule("GX-30", "GX-35")
def test_the_start_needs_empires_on_two_sides():
    table = two_a_side(rebel="Ben Cleo")
    assert [table.fleet(name).status for name in ("Ben", "Cleo")] == ["empire", "rebel"]


@pytest.mark.rule("CO-7", "GX-35")
def test_a_latecomer_joins_the_smaller_side_and_gets_its_map():
    table = Table(sides="Ana v Ben Cleo")
    table.move(Ana="2 3")
    table.campaign.people.takes_latecomers = True
    table.do(GUEST, Join("Dev"))
    table.do("Dev", AskToJoin())
    table.do(GAMESMASTER, Admit())
    table.move_on()
    assert table.game.sides.allies("p1") == ("p4",)
    assert (table.seen("Dev", 3).kind, table.seen("Ana", table.at("Dev")).owner) == ("dead", "p4")


@pytest.mark.rule("GX-35")
def test_a_battle_goes_on_without_an_ally_who_leaves():
    table = joint_attack()
    table.do("Ben", Defend("3"))
    table.do("Ana", Report("p4"))
    table.do("Ana", Leave())
    assert (names(table, table.battle.players), table.game.filings) == (["Dev", "Ben"], {})
    table.fight("Dev", "Ben", "Dev")
    assert (table.owner(3), table.owner(1)) == ("Dev", "neutral")


@pytest.mark.rule("GX-35")
def test_the_owner_may_meet_an_attack_that_a_leaver_was_to():
    table = attack_on_ben()
    table.do("Cleo", Defend("3"))
    table.do("Cleo", Leave())
    table.do("Ben", Defend("3"))
    assert names(table, table.battle.players) == ["Ana", "Ben"]


@pytest.mark.rule("CO-4", "GX-35")
@pytest.mark.parametrize(
    ("winner", "leaver", "owner", "ana_at"),
    [("Ana", "Cleo", "Ana", 3), ("Ana", "Ben", "Ana", 3), ("Cleo", "Cleo", "Ben", 2), ("Cleo", "Ben", "neutral", 2)],
)
def test_an_allys_finished_defence_stands_whoever_leaves(winner, leaver, owner, ana_at):
    table = two_a_side()
    table.planet(3, "Ben")
    table.planet(10, resists_on=1)
    table.move(Ana="2 3!", Dev="10!")
    table.do("Ana", PressOn())
    table.do("Cleo", Defend("3"))
    table.fight("Ana", "Cleo", winner)
    table.do(leaver, Leave())
    table.move_on()
    assert (table.owner(3), table.at("Ana")) == (owner, ana_at)


@pytest.mark.rule("CO-4", "GX-17", "GX-35")
@pytest.mark.parametrize(("leaver", "asked", "owner"), [("Cleo", ["defend"], "Ben"), ("Ben", ["buy"], "Ana")])
def test_a_defence_that_was_carried_over_outlasts_a_leaver(leaver, asked, owner):
    table = attack_on_ben()
    table.do("Cleo", Defend("3"))
    table.do(GAMESMASTER, Adjourn())
    table.do(leaver, Leave())
    table.move_on()
    table.move_on()
    assert (table.asked("Ben" if leaver == "Cleo" else "Cleo"), table.owner(3)) == (asked, owner)


@pytest.mark.rule("CO-7")
def test_a_gamesmaster_who_plays_shares_their_own_secrets_and_not_the_gamesmasters():
    table = two_a_side(blind="Ana", broadcasts="free")
    already = len(table.logged)
    table.do(GAMESMASTER, Rumour("They are coming"))
    table.do(GAMESMASTER, InviteDeputy("Dora"))
    table.do(DEPUTY, Rumour("They are here"))
    assert {each.stream for each in table.logged[already:] if each.line.private} == {"p1", ALL_SECRETS}
    table.buy()
    table.do(GAMESMASTER, Move(("2", "3")))
    assert table.told("Dev", "Orders of Ana")
