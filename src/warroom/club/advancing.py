"""All that follows an action and needs no answer."""

from typing import Any

from warroom.club import absence
from warroom.club.deadlines import pause_if_deserted, update_deadlines
from warroom.engine import saves
from warroom.engine.limits import Runaway
from warroom.engine.move_context import MoveContext
from warroom.engine.real_dice import Rehearsal
from warroom.engine.results import BattleSettled
from warroom.engine.state import PUBLIC, PendingDice

_MOST_ROUNDS_OF_DEFAULTS = 2000


def conclude(context: MoveContext[Any]) -> None:
    """Plays on until some task holds the campaign up, and brings its deadlines and counts up to date."""
    campaign = context.campaign
    absence.stand_down_foes(context)
    if campaign.status == "running":
        _play_on(context)
        pause_if_deserted(context)
    elif campaign.status == "setup":
        context.ruleset.prepare(context)
    for part in context.ruleset.parts:
        part.after_move(context)
    update_deadlines(context)
    _count_games(context)
    _update_chapter(context)
    if campaign.announcement and campaign.announcement.until < context.now:
        campaign.announcement = None


def _play_on(context: MoveContext[Any]) -> None:
    campaign = context.campaign
    # If only those who are away have anything to do, the turns must not all go by at once.
    last_turn = context.game.turn + 1
    _advance(context)
    for _ in range(_MOST_ROUNDS_OF_DEFAULTS):
        has_absentees = campaign.people.away or campaign.gone
        if not has_absentees or context.game.turn > last_turn or not absence.give_defaults(context):
            return
        _advance(context)
    raise Runaway("Absent players' defaults keep opening new tasks.")


def _advance(context: MoveContext[Any]) -> None:
    """Lets the ruleset advance, unless it must wait for real dice."""
    campaign = context.campaign
    context.by_default = False
    if campaign.uses_real_dice or campaign.pending_dice:
        pending_dice = campaign.pending_dice or PendingDice()
        campaign.pending_dice = None
        if campaign.uses_real_dice:
            campaign.pending_dice = _dice_still_wanted(context, pending_dice)
        if context.ruleset.waits_for_dice(campaign):
            return
        context.dice.typed = pending_dice.faces
    context.ruleset.advance(context)
    absence.welcome_back(context)


def _dice_still_wanted(context: MoveContext[Any], pending_dice: PendingDice) -> PendingDice | None:
    """Advances a copy, to learn which dice are wanted besides those that have been typed in."""
    ruleset = context.ruleset
    dice = Rehearsal(context.dice.seed, pending_dice, ruleset.dice_groups(context.campaign))
    copy = saves.copy(ruleset, context.campaign)
    ruleset.advance(MoveContext(copy, context.seat, context.now, dice, ruleset=ruleset))
    return dice.still_to_roll()


def _count_games(context: MoveContext[Any]) -> None:
    games_played = context.campaign.games_played
    for players in context.played:
        for player in players:
            games_played[player] = games_played.get(player, 0) + 1


def _update_chapter(context: MoveContext[Any]) -> None:
    """Begins a chapter of the chronicle with each turn or, where there are no turns, after each result."""
    campaign = context.campaign
    is_correction = context.records_as_of is not None
    if context.ruleset.phases:
        campaign.chapter = context.game.turn
    elif campaign.status != "setup" and not is_correction:
        campaign.chapter = max(campaign.chapter, 1)
        lines = [entry.line for entry in context.logged if entry.stream == PUBLIC]
        if any(isinstance(line.event, BattleSettled) for line in lines):
            campaign.chapter += 1
