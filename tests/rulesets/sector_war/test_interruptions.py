"""Bots' campaigns, interrupted at every point at which a battle or a bidding war is open."""

from collections import Counter
from random import Random

import pytest

from warroom.club.gamesmaster_actions import End
from warroom.club.moves import Move, new_campaign, perform
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.state import GAMESMASTER
from warroom.kit.confirmation import Void
from warroom.lab.bot_club import BotClub, join_moves
from warroom.rulesets.sector_war import RULESET
from warroom.rulesets.sector_war.rules.fleets import everything_in, fleets_at
from warroom.rulesets.sector_war.rules.funds import credits_of
from warroom.rulesets.sector_war.rules.settings import HouseRules


def positions():
    for seed in map(str, range(3)):
        campaign = new_campaign(RULESET, "Test", HouseRules(credits=600, starting_cp=6, last_turn=8), seed)
        club = BotClub(RULESET, Random(seed))
        arrivals = iter(join_moves(4))
        while campaign.status != "ended":
            perform(RULESET, campaign, next(arrivals, None) or club.next_move(campaign), Dice(seed))
            if campaign.game.world.clashes or campaign.game.world.wars:
                yield campaign


def game_after(campaign, task, action):
    copy = saves.copy(RULESET, campaign)
    perform(RULESET, copy, Move(GAMESMASTER, task, action), Dice("interrupted"))
    return copy.game


@pytest.mark.rule("CO-5", "AR-7")
def test_an_ending_leaves_nothing_open_no_credits_astray_and_no_name_with_two_players():
    met = Counter()
    for campaign in positions():
        met.update(wars=len(campaign.game.world.wars), reports=len(campaign.game.filings))
        before = campaign.game
        after = game_after(campaign, None, End())
        world = after.world
        contested = {war.unit for war in before.world.wars.values()}
        assert (world.clashes, world.wars) == ({}, {})
        holders = Counter()
        for player in world.order:
            refund = sum(
                unit.paid for unit in everything_in(before.world.armadas[player].fleets) if unit.id in contested
            )
            assert credits_of(after, player) == credits_of(before, player) + refund
            units = everything_in(world.armadas[player].fleets)
            holders.update({world.cards[unit.card].unique for unit in units} - {""})
        assert set(holders.values()) <= {1}
    assert min(met.values()) > 5, met


@pytest.mark.rule("CO-2", "AR-18")
def test_counting_a_battle_as_never_played_moves_exactly_those_whom_its_warning_names():
    met = Counter()
    for campaign in positions():
        for task in (task for task in RULESET.open_tasks(campaign) if Void in task.offers):
            battle = campaign.game.world.battles[task.subject]
            [caution] = task.warnings
            world = game_after(campaign, task.id, Void()).world
            routs = world.clashes[battle.system].routs if battle.system in world.clashes else {}
            consequence = caution.sentence.rpartition(" ready. ")[2]
            for player in battle.players:
                leaves = player in routs or not fleets_at(world, player, battle.system)
                assert leaves == (campaign.players[player].name in consequence), caution.sentence
                met[leaves] += 1
    assert min(met[True], met[False]) > 5, met
