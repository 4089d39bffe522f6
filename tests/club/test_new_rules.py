"""House rules that are changed during set-up, when some have joined or entered a force already."""

from random import Random

import pytest

from warroom.club.house_rules import ChangeRules
from warroom.club.moves import Move, new_campaign, perform
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER
from warroom.lab.bot_club import BotClub, join_moves
from warroom.rulesets import ruleset_called


def lobby(key):
    ruleset = ruleset_called(key)
    campaign = new_campaign(ruleset, "Test", ruleset.settings(), "seed")
    for move in join_moves(3):
        perform(ruleset, campaign, move, Dice("seed"))
    return ruleset, campaign


def change(ruleset, campaign, **settings):
    perform(ruleset, campaign, Move(GAMESMASTER, None, ChangeRules(settings, "Shorter")), Dice("seed"))


@pytest.mark.parametrize(
    ("key", "rule"),
    [
        ("convoy-war", "fleet_points"),
        ("sea-zones", "starting_points"),
        ("hex-conquest", "pool_points"),
        ("sector-war", "credits"),
    ],
)
def test_what_a_force_starts_with_is_fixed_once_one_is_entered(key, rule):
    ruleset, campaign = lobby(key)
    if key != "sector-war":
        change(ruleset, campaign, **{rule: 2500})
    club = BotClub(ruleset, Random(1), cautious=True)
    while not campaign.game.fleets:
        perform(ruleset, campaign, club.next_move(campaign), Dice("seed"))
    before = saves.dump(ruleset, campaign)
    with pytest.raises(Refusal, match="the start would be unequal"):
        change(ruleset, campaign, **{rule: 2400})
    assert saves.dump(ruleset, campaign) == before


def test_a_generated_map_follows_the_new_rules():
    change(*(galaxy := lobby("galaxy")), locations_each=8)
    change(*(grid := lobby("hex-conquest")), shape="square")
    assert (len(galaxy[1].game.chart.places), grid[1].game.world.land.shape) == (3 * 8, "square")
