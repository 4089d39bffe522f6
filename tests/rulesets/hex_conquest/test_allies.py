"""Hex Conquest between sides. Ana and Cleo are the Crown, which has the initiative, and Ben and Dev are the Rebels."""

import pytest

from tests.rulesets.hex_conquest.table import Lobby, Table, land
from warroom.club.gamesmaster_actions import End
from warroom.club.members import Leave
from warroom.engine.refusal import Refusal
from warroom.engine.results import BattleSettled
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.kit.confirmation import Confirm
from warroom.kit.open_phases import Done
from warroom.kit.readiness import NotPlaying, Ready
from warroom.rulesets.hex_conquest.rules.calls_for_help import CallHelp, NoHelp, RollArrivals
from warroom.rulesets.hex_conquest.rules.deployment import Deploy, Huddle
from warroom.rulesets.hex_conquest.rules.events.moves import MoveQueued
from warroom.rulesets.hex_conquest.rules.forces import take
from warroom.rulesets.hex_conquest.rules.land import Gate, Objective
from warroom.rulesets.hex_conquest.rules.regrouping import Merge
from warroom.rulesets.hex_conquest.rules.retreats import Retreat
from warroom.rulesets.hex_conquest.rules.spills import Spill
from warroom.rulesets.hex_conquest.rules.state import Lot

pytestmark = pytest.mark.rule("CO-7")
SIDES = ("Ana Cleo", "Ben Dev")
DAM = land(objectives=(Objective("0304", "Dam", 7),))


def war(sides=SIDES, **options):
    return Table(sides=sides, **{"Ana": "", "Ben": "", "Cleo": "", "Dev": ""} | options)


def joint_attack(**options):
    table = war(**{"Ana": "0303 Guard:500", "Cleo": "0403 Knights:400", "Ben": "0304 Orks:300"} | options)
    table.move("Guard", "0304")
    table.do("Ana", Done())
    table.move("Knights", "0304")
    return table


def scores(table):
    return {name: score for _, name, score in table.standings()}


def winners(table):
    return sorted(table.campaign.players[player].name for player in table.campaign.outcome.winners)


@pytest.mark.rule("HX-30")
def test_an_allys_sector_is_never_attacked_but_is_entered_in_reinforcement_within_its_capacity():
    table = war(map=DAM, Ana="0303 Guard:300 Tanks:500", Cleo="0304 Knights:600")
    table.cannot_move("Guard", "0304", "is friendly ground", "HX-8")
    table.done()
    table.move("Guard", "0304")
    table.move("Tanks", "0304")
    assert (table.holder("0304"), table.at("0304"), table.at("0303")) == ("Cleo", "Knights Guard", "Tanks")
    assert (scores(table)["Cleo"], scores(table)["Ana"]) == (12, 5)


@pytest.mark.rule("HX-30")
def test_a_sector_passes_to_the_ally_who_stays_and_a_home_back_to_its_owner():
    table = war(homes={"Cleo": "0505"}, Ana="0304 Guard:300, 0505 Picket:100", Cleo="0304 Knights:100, 0504 Lord:100")
    take(table.world, table.seat("Cleo"), "0505", table.ids("CleoKeep"))
    table.move("Guard", "0305")
    assert (table.holder("0304"), table.holder("0505")) == ("Cleo", "Ana")
    table.done()
    table.move("Lord", "0505")
    assert (table.holder("0505"), table.at("0505")) == ("Cleo", "Lord Picket")


@pytest.mark.rule("HX-27", "HX-28", "HX-30")
def test_a_line_runs_through_an_ally_and_an_allys_gate_serves_whoever_stands_there():
    ways = land(rails=(("0401", "0402", "0403"),), gates=(Gate("0205"), Gate("0705")))
    table = war(map=ways, Cleo="0402 Knights:100, 0205 Keepers:100", Ana="0401 Guard:100, 0205 Tanks:100")
    table.move("Guard", "0403")
    table.move("Tanks", "0705")
    assert (table.at("0403"), table.at("0705")) == ("Guard", "Tanks")


@pytest.mark.rule("HX-30")
def test_each_side_rolls_one_die_for_initiative_and_its_players_follow_each_other():
    table = war()
    table.done()
    # Ana, Ben, Cleo and Dev, and then the Crown and the Rebels.
    table.dice += [9, 2, 10, 3, 4, 5]
    table.done()
    assert [table.campaign.players[player].name for player in table.world.initiative] == ["Dev", "Ben", "Cleo", "Ana"]


@pytest.mark.rule("HX-31")
def test_allies_attack_within_one_capacity_and_help_waits_for_the_last_of_them():
    table = war(Ana="0303 Guard:700", Cleo="0403 Knights:300 Giants:400", Ben="0304 Orks:300, 0305 Grots:200")
    table.move("Guard", "0304")
    table.do("Ana", Done())
    assert CallHelp not in table.offered("Ben")
    table.cannot_move("Giants", "0304", "has room for 300 points", "HX-8")
    table.move("Knights", "0304")
    table.do("Cleo", Done())
    assert CallHelp in table.offered("Ben")


@pytest.mark.rule("HX-14", "HX-15", "HX-31")
def test_allies_win_together_take_their_own_losses_and_the_first_with_survivors_holds_the_sector():
    table = joint_attack(map=DAM)
    table.done()
    table.do("Cleo", table.report("Ana", Guard=10, Knights=5, Orks=10))
    assert Confirm not in table.offered("Ana")
    table.do("Ben", Confirm())
    [settled] = table.events(BattleSettled)
    assert [player.name for player in settled.result.winners] == ["Ana", "Cleo"]
    assert [party.size for party in settled.result.sides] == [900, 300]
    assert (table.holdings("Cleo")["0304"], scores(table)["Cleo"]) == (200, 12)


@pytest.mark.rule("HX-15", "HX-31")
def test_beaten_allies_each_make_their_own_retreat():
    table = joint_attack()
    table.done()
    table.fight("0304", "Ben")
    assert table.awaited() == ["Ana"]
    table.do("Ana", Retreat("0203"))
    assert table.awaited() == ["Cleo"]
    table.move_on()
    assert (table.at("0203"), table.at("0403")) == ("Guard", "Knights")


@pytest.mark.rule("HX-11", "HX-12", "HX-31")
def test_the_defender_and_then_their_ally_send_their_own_help_within_one_allowance():
    table = war(Ana="0303 Guard:500", Ben="0304 Orks:100, 0305 Grots:300", Dev="0404 Ogres:300 Wolves:200")
    table.move("Guard", "0304")
    table.do("Ana", Done())
    assert CallHelp not in table.offered("Dev")
    table.call("Grots")
    table.refuses("Dev", CallHelp(table.ids("Ogres")), "cannot help", "HX-11")
    table.call("Wolves")
    # Both of the called units are number 2 in their armies.
    table.dice += [5, 6]
    table.do("Dev", RollArrivals())
    assert table.said("Dev sends 1 unit (200 points) to Ben at 0304.")
    assert table.said("game turn 1: #2 Wolves (Dev) arrives.")
    table.do("Ana", table.report("Ana", Wolves=10))
    table.do("Dev", Confirm())
    table.done()
    assert "Wolves" not in table.units()


@pytest.mark.rule("HX-15", "HX-16", "HX-30")
def test_an_allys_sector_saves_a_beaten_force_from_capture_and_its_holder_spills_last():
    table = war(
        homes={"Ana": "0505", "Ben": "0101"},
        Ana="0102 Guard:600 Picket:100",
        Ben="0101 Orks:300 Grots:200",
        Dev="0201 Ogres:800",
    )
    table.move("Guard", "0101")
    table.done()
    table.fight("0101", "Ana")
    assert table.awaited() == ["Ben"]
    table.do("Ben", Spill(table.ids("Orks")))
    assert (table.holder("0201"), table.at("0201")) == ("Dev", "Ogres Grots")
    assert "Orks" in table.units()


@pytest.mark.rule("HX-21", "HX-31")
@pytest.mark.parametrize(("winner", "holder", "sitting_out"), [("Ben", "Dev", []), ("Ana", "Ana", ["p2"])])
def test_a_home_is_lost_only_when_its_side_loses_it(winner, holder, sitting_out):
    table = war(homes={"Ben": "0304"}, Ana="0303 Guard:500", Ben="0304 Orks:300", Dev="0304 Ogres:300")
    table.move("Guard", "0304")
    table.done()
    table.fight("0304", winner, Orks=10)
    assert (table.holder("0304"), list(table.world.lost_home_in)) == (holder, sitting_out)


@pytest.mark.rule("HX-18", "HX-30")
def test_a_holder_who_merges_their_only_units_still_holds_the_sector():
    table = war(Ana="0303 Guard:200", Ben="0304 Orks1:200 Orks2:200", Dev="0304 Ogres:300")
    table.move("Guard", "0304")
    table.done()
    table.fight("0304", "Ben", Guard=10, Orks1=5)
    table.do("Ben", Merge("1-2"))
    assert (table.holder("0304"), table.at("0304")) == ("Ben", "Orks2 Ogres")


@pytest.mark.rule("CO-2", "HX-31")
def test_one_ready_ally_is_enough_to_take_a_sector_that_is_not_defended():
    table = joint_attack()
    table.done()
    table.do("Ana", NotPlaying())
    table.do("Cleo", Ready())
    table.do("Ben", NotPlaying())
    assert table.at("0304") == "Guard Knights"


@pytest.mark.rule("CO-4", "HX-31")
@pytest.mark.parametrize(("leaver", "winner", "left"), [("Ana", "Cleo", "Knights"), ("Ben", "Dev", "Ogres")])
def test_a_leavers_allies_fight_on_without_them(leaver, winner, left):
    table = joint_attack(Dev="0304 Ogres:200")
    table.done()
    table.do(leaver, Leave())
    table.fight("0304", winner)
    assert (table.holder("0304"), table.at("0304")) == (winner, left)


@pytest.mark.rule("CO-4", "HX-31")
def test_the_call_for_help_goes_on_when_the_one_who_is_asked_leaves():
    table = war(Ana="0303 Guard:500", Ben="0304 Orks:100, 0305 Grots:300", Dev="0404 Wolves:200")
    table.move("Guard", "0304")
    table.do("Ana", Done())
    table.do("Ben", NoHelp())
    table.do("Dev", Leave())
    assert table.world.battles["0304"].is_to_be_played


@pytest.mark.rule("CO-5", "HX-31")
def test_at_the_end_each_ally_in_an_unplayed_battle_goes_back_their_own_way():
    table = joint_attack(Dev="0305 Wolves:200")
    table.do("Cleo", Done())
    table.call("Wolves")
    table.do(GAMESMASTER, End())
    assert [table.at(sector) for sector in ("0303", "0403", "0304", "0305")] == ["Guard", "Knights", "Orks", "Wolves"]


@pytest.mark.rule("HX-24", "HX-32")
def test_the_last_side_with_units_wins_at_once_with_its_fallen():
    homes = {"Ben": "0304", "Cleo": "0403"}
    table = Table(sides=("Ana Cleo", "Ben"), homes=homes, Ana="0303 Guard:500", Ben="0304 Orks:300", Cleo="")
    del table.world.stacks["0403"]
    table.move("Guard", "0304")
    table.done()
    table.fight("0304", "Ana", Orks=10)
    assert (table.campaign.outcome.ending, winners(table)) == ("last_army", ["Ana", "Cleo"])


@pytest.mark.rule("HX-32")
@pytest.mark.parametrize(("target", "status"), [(8, "ended"), (9, "running")])
def test_a_target_is_for_each_player_of_a_side(target, status):
    # Ana has 12 by herself, and her side has 17.
    table = war(map=DAM, rules={"target": target}, Ana="0304 Guard:100")
    table.next_turn()
    assert table.campaign.status == status


@pytest.mark.rule("HX-32")
@pytest.mark.parametrize(("holder", "score"), [("Ana", 5 + 7), ("Ben", 5 + 14)])
def test_an_outnumbered_sides_objectives_are_worth_more(holder, score):
    positions = {"Ana": "", "Ben": "", "Cleo": "", holder: "0304 Guard:100"}
    table = Table(DAM, sides=("Ana Cleo", "Ben"), **positions)
    assert scores(table)[holder] == score


@pytest.mark.rule("HX-7", "HX-31")
def test_a_move_waits_for_an_ally_of_its_target_who_could_yet_draw_that_target_away_as_help():
    positions = {"Ana": "0404 Guard:200", "Cleo": "0402 Knights:100", "Ben": "0303 Orks:500", "Dev": "0405 Ogres:300"}
    table = war(sides=("Ana Cleo", "Ben", "Dev"), **positions)
    table.do("Ana", Done())
    table.move("Ogres", "0404")
    table.move("Knights", "0403")
    table.do("Cleo", Done())
    table.move("Orks", "0403")
    table.do("Ben", Done())
    table.call("Guard")
    assert (table.at("0404"), list(table.world.battles)) == ("Ogres", ["0403"])


def known_to(table, name):
    """A seat's view, all that it has been told, and what it is told of a move that cannot be made."""
    seat = table.seat(name)
    told = [each.line.event for each in table.logged if each.stream == seat]
    with pytest.raises(Refusal) as refusal:
        table.do(name, table.order("Guard", "0707"))
    return table.view(name).fingerprint(), table.lines, told, refusal.value.sentence


@pytest.mark.rule("HX-7")
def test_twin_campaigns_that_differ_in_a_queued_move_differ_only_for_its_side():
    twins = [war(Ana="0303 Guard:500", Ben="0304 Orks:300") for _ in range(2)]
    for table, to in zip(twins, ("0305", "0404"), strict=True):
        table.move("Orks", to)
    for name in ("Ana", "Cleo", SPECTATOR):
        assert known_to(twins[0], name) == known_to(twins[1], name)
    assert [table.view("Dev").game.queued[table.seat("Ben")][0].to for table in twins] == ["0305", "0404"]
    assert [event.place for event in twins[0].events(MoveQueued, told="Dev")] == ["0305"]


@pytest.mark.rule("HX-5")
def test_twin_campaigns_that_differ_in_a_deployment_differ_only_for_its_side():
    twins = [Lobby("Ana Ben Cleo Dev", sides=SIDES) for _ in range(2)]
    for lobby, plan in zip(twins, (Huddle(), Deploy((Lot("0101", ("1",)), Lot("0102", ("2",))))), strict=True):
        lobby.start("0101", "0907", "0107", "0901")
        lobby.do("Ana", plan)
    for name, is_same in (("Ben", True), ("Dev", True), (SPECTATOR, True), ("Cleo", False)):
        assert (twins[0].view(name).game == twins[1].view(name).game) == is_same
