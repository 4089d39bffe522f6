"""The way into the engine for a campaign that has a journal."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from warroom.club.corrections import Change, Correction, CorrectResult, Rewind
from warroom.club.moves import Move, check_offer, perform
from warroom.engine.dice import Dice
from warroom.engine.move_context import MoveContext
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign
from warroom.engine.view import View
from warroom.engine.view_builder import view_for
from warroom.history.correcting import correct
from warroom.history.replay import play_amended
from warroom.history.rewinding import replay_keeping_amendments
from warroom.history.settled_battles import find_settled
from warroom.history.timeline import History


def complete(ruleset: Ruleset, campaign: Campaign[Any], move: Move, seeds: Sequence[str], history: History) -> Move:
    """Fills in the changes of a rewind or a corrected result that has just been sent, whatever it held before.

    The journal keeps them, so that the move replays the same even if a later Warroom would propose otherwise.
    """
    action = move.action
    if not isinstance(action, Rewind | CorrectResult):
        return move
    check_offer(ruleset, campaign, move, view_for(ruleset, campaign, move.seat))
    seed = seeds[campaign.reseeded]
    if isinstance(action, Rewind):
        amendment = replay_keeping_amendments(ruleset, history, seed, action.to)
    else:
        battle = find_settled(ruleset, history, seed, action.battle, sees_all=campaign.shows_all_to(move.seat))
        report = battle.read_report(action.report, battle.view_for(campaign, move.seat))
        amendment = play_amended(ruleset, history, seed, battle.changes_for(report))
    changes: tuple[Change, ...] = (*amendment.changes, *amendment.proposals) if amendment else ()
    return replace(move, action=replace(action, changes=changes))


def enact(
    ruleset: Ruleset,
    campaign: Campaign[Any],
    move: Move,
    seeds: Sequence[str],
    history: History,
    view: View[Any] | None = None,
) -> MoveContext[Any]:
    """Carries out a move as the journal has it. `seeds` has those so far, and a spare in case it reopens play."""
    if isinstance(move.action, Correction):
        return correct(ruleset, campaign, move, seeds, history)
    return perform(ruleset, campaign, move, Dice(seeds[campaign.reseeded]), view)
