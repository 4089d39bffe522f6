"""How a game between bots turns out: Lanchester's square law, with luck and skill. It is an assumption, not a rule."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean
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
    """Plays a game out. By the square law both sides lose the same off their strength squared, until one breaks."""
    strengths = {}
    for side, size in points.items():
        strengths[side] = max(1, size) * style.skills.get(side, 1) * random.lognormvariate(0, LUCK)
    stronger, weaker, *_ = sorted(strengths, key=lambda side: strengths[side], reverse=True)
    breaks_at = _breaking_point(style, random)
    ratio = strengths[weaker] / strengths[stronger]
    losses = dict.fromkeys(points, breaks_at)
    losses[stronger] = 1 - sqrt(1 - ratio**2 * (1 - (1 - breaks_at) ** 2))
    return Fight(stronger, ratio > 1 - DRAW_WITHIN, losses)


def in_teams(style: BotStyle, teams: Iterable[Sequence[str]]) -> BotStyle:
    """Gives each team its players' mean skill, under the seat of the first."""
    return replace(style, skills={team[0]: fmean(style.skills.get(seat, 1) for seat in team) for team in teams})


def _breaking_point(style: BotStyle, random: Random) -> float:
    if style.earnest:
        return BREAKS_AT
    # Demos go easy on their fleets, and tests now and then fight to the last.
    return 0.25 if style.cautious else random.choice((0.3, BREAKS_AT, 0.8, 1))
