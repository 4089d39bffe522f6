"""Credits and CP come only from where the rules say, and go only where they say, whatever bots and the clock do."""

from collections import Counter
from random import Random

import pytest

from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.moves import Move, new_campaign, perform
from warroom.engine.dice import Dice
from warroom.engine.state import GAMESMASTER
from warroom.engine.view_builder import view_for
from warroom.lab.bot_club import BotClub, join_moves
from warroom.rulesets.sector_war import RULESET
from warroom.rulesets.sector_war.rules.auctions import Yield
from warroom.rulesets.sector_war.rules.battle_order import BidForOrder, NoBid
from warroom.rulesets.sector_war.rules.bonuses import BuyBonus, PlayBonus
from warroom.rulesets.sector_war.rules.fleets import everything_in
from warroom.rulesets.sector_war.rules.limits import check_armada
from warroom.rulesets.sector_war.rules.settings import HouseRules

PRICES = {"Forced march": 3, "Field repairs": 3, "Dry dock": 4, "War bonds": 6, "Narrow escape": 10, "Forward base": 12}


def owned(world):
    return {player: {unit.id: unit for unit in everything_in(each.fleets)} for player, each in world.armadas.items()}


def yielding_depots(world, player):
    def is_there(who, system):
        return any(fleet.at == system for fleet in world.armadas[who].fleets)

    mine = (at for at in world.depots if world.owners.get(at) == player)
    return sum(is_there(player, at) or not any(is_there(other, at) for other in world.order) for at in mine)


@pytest.mark.rule("AR-3", "AR-7", "AR-10", "AR-21", "AR-23")
def test_credits_and_cp_are_conserved_and_no_name_has_two_holders():
    met = Counter()
    for seed in map(str, range(12)):
        random, rules = Random(seed), HouseRules(credits=900, starting_cp=6, depot_credits=25, last_turn=10)
        club, campaign = BotClub(RULESET, random), new_campaign(RULESET, "Test", rules, seed)
        game, world, arrivals = campaign.game, campaign.game.world, iter(join_moves(4))
        # Each player's own books, kept from the moves alone.
        credits, cp, wagers = Counter(), Counter(), {}
        while campaign.status != "ended":
            move = next(arrivals, None) or club.next_move(campaign)
            if campaign.status == "running" and random.random() < 0.03:
                move = Move(GAMESMASTER, None, MoveOn())
            before, phase, wars = owned(world), game.phase, dict(world.wars)
            planning = set(world.armadas) - set(world.order)
            won = {player: account.totals["cp"].get("battles", 0) for player, account in game.accounts.items()}
            if isinstance(move.action, BidForOrder | NoBid):
                wagers[view_for(RULESET, campaign, move.seat).task(move.task).subject, move.seat] = getattr(
                    move.action, "cp", 0
                )
            perform(RULESET, campaign, move, Dice(seed))

            if isinstance(move.action, BuyBonus):
                cp[move.seat] -= PRICES[move.action.card]
            if move.action == PlayBonus("War bonds"):
                credits[move.seat] += 100
            for system, player in [key for key in wagers if key[0] not in game.sealed_wagers]:
                cp[player] -= wagers.pop((system, player))
                met["bids"] += 1
            unrefunded = set()
            for war in (war for id, war in wars.items() if id not in world.wars and move.action.tag() != "withdraw"):
                cp.subtract(war.bids)
                unrefunded |= {war.holder} if move.action == Yield() else set()
                met["wars"] += 1
            for player, units in owned(world).items():
                had, armada = before.get(player, {}), world.armadas[player]
                credits[player] -= sum(world.cards[unit.card].points for id, unit in units.items() if id not in had)
                is_lost = (phase == "battle" and player not in planning) or player in (*unrefunded, *world.out)
                credits[player] += 0 if is_lost else sum(unit.paid for id, unit in had.items() if id not in units)
                if game.phase == "logistics" != phase and player in world.alive:
                    cp[player] += 2 * yielding_depots(world, player)
                    credits[player] += 25 * yielding_depots(world, player)
                account = game.accounts[player]
                reward = account.totals["cp"].get("battles", 0) - won.get(player, 0)
                cp[player] += reward
                assert reward == 0 or (phase == "battle" and reward > 0)
                assert account.balances == {"credits": 900 + credits[player], "cp": 6 + cp[player]}, (seed, move)
                assert min(account.balances.values()) >= 0
                check_armada(game, armada.fleets)
            contested = {war.unit for war in world.wars.values()}
            held = {
                (world.cards[u.card].unique, p)
                for p in world.order
                for u in owned(world)[p].values()
                if u.id not in contested
            }
            names = [name for name, _ in held if name]
            assert len(names) == len(set(names) - set(world.dead))
    assert min(met["wars"], met["bids"]) > 10, met
