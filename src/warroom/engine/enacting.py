"""The way into the engine for a campaign that has a journal."""

from collections.abc import Sequence
from typing import Any

from warroom.engine.corrections import Correction
from warroom.engine.dice import Dice
from warroom.engine.play import Move, perform
from warroom.engine.rewriting import correct
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign
from warroom.engine.step import Step
from warroom.engine.timeline import History
from warroom.engine.view import View


def enact(
    ruleset: Ruleset,
    campaign: Campaign[Any],
    move: Move,
    seeds: Sequence[str],
    history: History,
    view: View[Any] | None = None,
) -> Step[Any]:
    """`seeds` has the campaign's so far, and one to go on with if this reopens it."""
    if isinstance(move.action, Correction):
        return correct(ruleset, campaign, move, seeds, history)
    return perform(ruleset, campaign, move, Dice(seeds[campaign.reseeded]), view)
