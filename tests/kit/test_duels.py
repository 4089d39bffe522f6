"""Duels, as the example ruleset plays them."""

from random import Random

import pytest
from tourney import RULESET, Stake

from tests.rulesets.table import BaseTable
from warroom.club.house_rules import ChangeRules
from warroom.club.members import Join
from warroom.club.overrides import Override
from warroom.engine.bots import BotStyle
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.kit.confirmation import Confirm, Dispute
from warroom.kit.duels import NameWinner
from warroom.kit.filings import Duel
from warroom.kit.lobby import NameForce, Start
from warroom.kit.pairings import PlayerRests
from warroom.lab.bot_club import join_moves, side_moves
from warroom.lab.bots import bot_for


def started():
    """The dice pair Ana with Ben, and Cleo rests."""
    table = BaseTable(RULESET, {})
    table.usual_face = None
    for name in ("Ana", "Ben", "Cleo"):
        table.do(GUEST, Join(name))
        table.do(name, NameForce(f"Sir {name}"))
    table.dice = [9, 5, 1]
    table.do(GAMESMASTER, Start())
    return table


def staked():
    table = started()
    table.do("Ana", Stake(2))
    table.do("Ben", Stake(1))
    return table


def won_by_ana():
    table = staked()
    table.do("Ana", NameWinner(table.seat("Ana")))
    table.do("Ben", Confirm())
    return table


def test_the_odd_one_out_is_told_that_they_rest():
    assert [event.player.name for event in started().events(PlayerRests)] == ["Cleo"]


def test_a_duel_is_a_fixture_until_it_is_reported():
    table = staked()
    assert [fixture.players for fixture in RULESET.fixtures(table.view(GUEST))] == [("p1", "p2")]
    table.do("Ana", NameWinner("p1"))
    assert not list(RULESET.fixtures(table.view(GUEST)))


def test_the_log_says_what_each_side_gained_or_lost():
    table = won_by_ana()
    assert table.said("Ana gains 3 glory, and now has 3.")
    assert table.said("Ben loses 1 glory, and now has −1.")


def test_a_balance_can_be_overridden_before_its_first_game():
    table = started()
    table.do(GAMESMASTER, Override(("accounts", "p3", "balances", "glory"), "Best painted", value="4"))
    assert table.standings()[0] == (1, "Cleo", 4)


def test_an_override_of_glory_from_format_1_is_still_played():
    table = won_by_ana()
    table.do(GAMESMASTER, Override(("glory", "p2"), "Best painted", value="7"))
    assert table.standings()[0] == (1, "Ben", 7)


def test_a_tourney_cut_to_fewer_rounds_than_it_has_had_ends_with_this_one():
    table = won_by_ana()
    table.do(GAMESMASTER, ChangeRules({"rounds": 1}, "The hall is shut"))
    table.move_on()
    table.move_on()
    assert table.campaign.outcome.winners == ("p1",)


def test_an_earnest_bot_plays_every_duel_and_skill_tells():
    view = staked().view("Ana")
    [task] = view.tasks
    bot = bot_for(RULESET, Random(1), BotStyle(earnest=True, skills={"p2": 100}))
    assert {bot.answer(view, task) for _ in range(20)} == {NameWinner("p2")}


def started_with_sides(sizes, dice):
    table = BaseTable(RULESET, {})
    table.usual_face = None
    for move in join_moves(sum(sizes)) + side_moves(sizes):
        table.do(move.seat, move.action)
    for player in table.campaign.present:
        table.do(player, NameForce(f"Sir {player}"))
    table.dice = dice
    table.do(GAMESMASTER, Start())
    return table


@pytest.mark.rule("CO-7")
def test_the_dice_pair_foes_so_that_no_two_allies_are_left_over():
    """Ana and Dev roll highest, and then Ben and Elin. Pairing those would leave Cleo and Femi, who are allies."""
    table = started_with_sides((2, 2, 2), dice=[9, 7, 2, 8, 6, 1])
    assert table.said("To fight: Ana v Ben, Dev v Cleo and Elin v Femi.")


@pytest.mark.rule("CO-7")
def test_the_lowest_roll_of_the_larger_side_joins_an_ally_and_each_wins_their_own_stake():
    table = started_with_sides((2, 1), dice=[9, 1, 5])
    for name, glory in (("Ana", 2), ("Ben", 1), ("Cleo", 3)):
        table.do(name, Stake(glory))
    table.do("Cleo", NameWinner("p1"))
    table.do("Ben", Confirm())
    assert table.said("Ana and Cleo v Ben: Ana and Cleo win")
    assert table.standings() == [(1, "Cleo", 4), (2, "Ana", 3), (3, "Ben", -1)]


@pytest.mark.rule("CO-7")
def test_whoever_rested_plays_next_whatever_the_dice_say():
    table = started_with_sides((3, 1), dice=[9, 8, 7, 1])
    table.move_on()
    table.dice = [9, 8, 7, 1]
    table.do("Ana", NameWinner("p1"))
    table.do("Ben", Confirm())
    assert [event.player.name for event in table.events(PlayerRests)] == ["Dev", "Cleo"]


@pytest.mark.rule("CO-7")
def test_with_no_foe_at_the_table_only_the_gamesmaster_can_confirm():
    table = started_with_sides((2, 1), dice=[9, 1, 5])
    table.move_on()
    # As when an ally plays a neutral force.
    table.game.battles["1-0"] = Duel("1-0", ("p1", "p3"))
    table.do("Ana", NameWinner("p1"))
    assert [seat for seat in ("Ben", "Cleo", GAMESMASTER) if Confirm in table.offered(seat)] == [GAMESMASTER]
    assert Dispute not in table.offered(GAMESMASTER)
    table.do(GAMESMASTER, Confirm())
    assert table.said("confirmed by the gamesmaster")
