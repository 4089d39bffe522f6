"""The way into the engine for a campaign that has a journal."""

from collections.abc import Sequence
from typing import Any

from warroom.club.corrections import Correction
from warroom.club.moves import Move, perform
from warroom.engine.dice import Dice
from warroom.engine.move_context import MoveContext
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign
from warroom.engine.view import View
from warroom.history.correcting import correct
from warroom.history.timeline import History


def enact(
    ruleset: Ruleset,
    campaign: Campaign[Any],
    move: Move,
    seeds: Sequence[str],
    history: History,
    view: View[Any] | None = None,
) -> MoveContext[Any]:
    """`seeds` has the campaign's so far, and one to go on with if this reopens it."""
    if isinstance(move.action, Correction):
        return correct(ruleset, campaign, move, seeds, history)
    return perform(ruleset, campaign, move, Dice(seeds[campaign.reseeded]), view)
