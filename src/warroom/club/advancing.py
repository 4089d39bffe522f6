"""All that follows an action and needs no answer."""

from typing import Any

from warroom.club import absence
from warroom.club.deadlines import pause_if_deserted, wind_clocks
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.move_context import MoveContext
from warroom.engine.real_dice import Rehearsal
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, PUBLIC, Campaign, PendingDice
from warroom.engine.view_builder import view_for

_TRIAL_ROUNDS = 12


def conclude(context: MoveContext[Any]) -> None:
    campaign, turn = context.campaign, context.game.turn
    if campaign.status == "running":
        _advance(context)
        # If only those who are away have anything to do, the turns must not all go by at once.
        while (
            (campaign.people.away or campaign.gone) and context.game.turn <= turn + 1 and absence.give_defaults(context)
        ):
            _advance(context)
        pause_if_deserted(context)
    elif campaign.status == "setup":
        context.ruleset.prepare(context)
    for part in context.ruleset.parts:
        if hasattr(part, "after_move"):  # TRANSITION
            part.after_move(context)
    wind_clocks(context)
    for player in (player for sides in context.played for player in sides):
        campaign.games_played[player] = campaign.games_played.get(player, 0) + 1
    if context.ruleset.phases:
        campaign.chapter = context.game.turn
    elif campaign.status != "setup" and context.records_as_of is None:
        lines = (entry.line for entry in context.logged if entry.stream == PUBLIC)
        campaign.chapter = max(campaign.chapter, 1) + any(map(context.ruleset.exports.is_format_1_result, lines))
    if campaign.announcement and campaign.announcement.until < context.now:
        campaign.announcement = None


def _advance(context: MoveContext[Any]) -> None:
    campaign, context.by_default = context.campaign, False
    if campaign.uses_real_dice or campaign.pending_dice:
        pending_dice = campaign.pending_dice or PendingDice()
        campaign.pending_dice = None
        if campaign.uses_real_dice:
            campaign.pending_dice = _rehearse(context, pending_dice)
        if context.ruleset.waits_for_dice(campaign):
            return
        context.dice.typed = pending_dice.faces
    context.ruleset.advance(context)
    if campaign.people.away:
        absence.welcome_back(context)


def _rehearse(context: MoveContext[Any], pending_dice: PendingDice) -> PendingDice | None:
    """Advances a copy, to learn which dice are wanted besides those in `cup`."""
    ruleset = context.ruleset
    dice = Rehearsal(context.dice.seed, pending_dice, ruleset.dice_groups(context.campaign))
    ruleset.advance(
        MoveContext(saves.copy(ruleset, context.campaign), context.seat, context.now, dice, ruleset=ruleset)
    )
    return dice.still_to_roll()


def checked_copy(ruleset: Ruleset, campaign: Campaign[Any]) -> Campaign[Any]:
    """For a position that no action led to: refuses it unless every seat can see it and defaults can play on."""
    try:
        trial = saves.copy(ruleset, campaign)
        trial.status = "running" if trial.status == "paused" else trial.status
        trial.uses_real_dice = False
        context = MoveContext(trial, GAMESMASTER, 0, Dice("trial"), ruleset=ruleset)
        for seat in (GAMESMASTER, *trial.present):
            view = view_for(ruleset, trial, seat)
            ruleset.standings(view)
            list(ruleset.roster_rows(view)), list(ruleset.fixtures(view))
            for task in view.tasks:
                for action in task.offers:
                    action.choices(view, task.subject)
        for _ in range(_TRIAL_ROUNDS):
            conclude(context)
            context.apply_defaults(lambda task: True)
    except Exception:
        raise Refusal("The rules could not play on from that, so nothing was changed. Try a smaller change.") from None
    return saves.copy(ruleset, campaign)
