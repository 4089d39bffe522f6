"""How a game between bots turns out: Lanchester's square law, with luck and skill. It is an assumption, not a rule."""

from collections.abc import Mapping
from math import sqrt
from random import Random
from typing import NamedTuple

from warroom.engine.bots import BotStyle

# The standard deviations of the logarithms: of a side's luck in one game, and of a player's skill all campaign.
LUCK = 0.25
SKILL = 0.1
# The loser gives up on losing this share of its force.
BREAKS_AT = 0.5
# Sides that are nearer in strength than this draw.
DRAW_WITHIN = 0.04


class Fight(NamedTuple):
    stronger: str
    is_draw: bool
    # The share of each side's force that is lost.
    losses: dict[str, float]


def fight(points: Mapping[str, float], style: BotStyle, random: Random) -> Fight:
    """By the square law both sides lose the same off the square of their strength, until the weaker breaks."""
    strength = {
        side: max(1, n) * style.skills.get(side, 1) * random.lognormvariate(0, LUCK) for side, n in points.items()
    }
    stronger, weaker, *_ = sorted(strength, key=strength.__getitem__, reverse=True)
    # Demos go easy on their fleets, and tests now and then fight to the last.
    breaks_at = BREAKS_AT if style.earnest else 0.25 if style.cautious else random.choice((0.3, BREAKS_AT, 0.8, 1))
    ratio = strength[weaker] / strength[stronger]
    losses = dict.fromkeys(points, breaks_at) | {stronger: 1 - sqrt(1 - ratio**2 * (1 - (1 - breaks_at) ** 2))}
    return Fight(stronger, ratio > 1 - DRAW_WITHIN, losses)
