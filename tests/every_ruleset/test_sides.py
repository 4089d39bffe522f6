"""Allies never fight or vouch for each other, and they win as one (CO-7)."""

from itertools import combinations, product

import pytest

from tests.every_ruleset.games import games
from warroom.club.moves import new_campaign, perform
from warroom.engine.dice import Dice
from warroom.engine.results import BattleSettled
from warroom.engine.state import GAMESMASTER
from warroom.engine.view_builder import view_for

pytestmark = pytest.mark.rule("CO-7")


def assert_sides_win_as_one(ruleset, ended):
    ranked = {row.player for row in ruleset.standings(view_for(ruleset, ended, GAMESMASTER))}
    winners = set(ended.outcome.winners)
    assert winners
    assert {ally for winner in winners for ally in ended.game.sides.allies(winner) if ally in ranked} <= winners


def assert_only_foes_fought(sides, result):
    teams = [[player.id for player in team.players] for team in result.sides]
    for one, other in combinations(teams, 2):
        assert all(sides.are_foes(*pair) for pair in product(one, other)), result
    for team in teams:
        assert not sides.have_foes(team), result


def test_allies_never_fight_or_confirm_for_each_other_and_win_as_one(ruleset):
    with_sides = [game for game in games(ruleset) if game.sides]
    results = 0
    for game in with_sides:
        campaign = new_campaign(ruleset, "Test", game.settings, game.seed)
        for move in game.moves:
            for logged in perform(ruleset, campaign, move, Dice(game.seed)).logged:
                if isinstance(logged.line.event, BattleSettled):
                    assert_only_foes_fought(campaign.game.sides, logged.line.event.result)
                    results += 1
            for filing in campaign.game.filings.values():
                assert all(campaign.game.sides.are_foes(filing.reporter, seat) for seat in filing.awaited)
        assert_sides_win_as_one(ruleset, campaign)
    assert results >= len(with_sides) > 0
