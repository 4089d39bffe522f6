"""Carrying out an undo, an amendment or a rewind (CO-6)."""

from collections.abc import Container, Sequence
from typing import Any

from warroom.club.advancing import conclude
from warroom.club.corrections import Amend, Rewind
from warroom.club.members import unseat
from warroom.club.moves import Move, check_offer
from warroom.engine.dice import Dice, seed_hash
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal, Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import PUBLIC, Campaign
from warroom.engine.text import count
from warroom.engine.view_builder import view_for
from warroom.history import correction_events as events
from warroom.history.log_changes import compare
from warroom.history.player_changes import open_questions, record_changes
from warroom.history.playthrough import take_play
from warroom.history.record_versions import LASTING_KINDS
from warroom.history.replay import Amendment, play_amended
from warroom.history.rewinding import rewind
from warroom.history.striking import LogRevision
from warroom.history.timeline import History, changes_of_undo

# An undo adds 1 to the suffix of a task's id, and an amendment or a rewind adds this, so the two never meet.
_SUFFIXES_FOR_UNDOS = 1000


def correct(
    ruleset: Ruleset, campaign: Campaign[Any], move: Move, seeds: Sequence[str], history: History
) -> MoveContext[Any]:
    """Changes `campaign`, or refuses before touching it."""
    check_offer(ruleset, campaign, move, view_for(ruleset, campaign, move.seat))
    context = MoveContext(campaign, move.seat, move.at, Dice(seeds[campaign.reseeded]), ruleset=ruleset)
    had_ended = campaign.status == "ended"
    were_gone = list(campaign.gone)
    old_house_rules = campaign.game.settings
    were_open = _open_task_ids(context)
    asked_before = open_questions(ruleset, campaign)

    revision = LogRevision(history)
    if isinstance(move.action, Amend):
        _amend(context, history, move.action, revision)
    elif isinstance(move.action, Rewind):
        _rewind(context, history, move.action, revision)
    else:
        _undo(context, history, revision)
    revision.write(context)
    campaign.last_correction = history.last + 1

    _follow_departures(context, were_gone)
    if campaign.game.settings != old_house_rules:
        context.emit(events.HouseRulesPutBack())
    if had_ended and campaign.status != "ended":
        _reopen(context, seeds)
    conclude(context)

    if isinstance(move.action, Amend | Rewind):
        # Any question may now come round again, changed. Counting undos here would give secret ones away.
        campaign.id_suffix += _SUFFIXES_FOR_UNDOS
        campaign.withdrawn_tasks = {}
        record_changes(context, revision.changes(), asked_before, _debtors(campaign, history, move.action))
    else:
        for task_id in sorted(were_open - _open_task_ids(context)):
            campaign.retire_task(task_id)
    return context


def _open_task_ids(context: MoveContext[Any]) -> set[str]:
    return {task.id for task in context.ruleset.open_tasks(context.campaign)}


def _undo(context: MoveContext[Any], history: History, revision: LogRevision) -> None:
    campaign = context.campaign
    changes = changes_of_undo(history, context.seat, history.last + 1)
    amendment = play_amended(context.ruleset, history, context.dice.seed, changes)
    gone, new = compare(amendment.was.logged, amendment.now.logged)
    changes_the_public_log = any(each.stream == PUBLIC for each in new)
    if amendment.conflicts or amendment.now.rolls != amendment.was.rolls or changes_the_public_log:
        raise Refusal("Somebody has acted on that since, so only the gamesmaster can correct it.", "CO-6")

    undone = events.ActionUndone(context.person(context.seat))
    del campaign.undoable[context.seat]
    _adopt(context, amendment)
    revision.amend(amendment, "undo")
    # Taking back an answer wins no time.
    campaign.deadlines = history.position(changes[0].entry - 1).deadlines | campaign.deadlines
    # Everyone whose log changes is told, which also changes their pages' ETags.
    readers = sorted({each.stream for each in (*gone, *new)})
    if PUBLIC in readers:
        campaign.undoable = {}
        context.emit(undone)
    else:
        context.emit(undone, to=(context.seat, *readers))


def _amend(context: MoveContext[Any], history: History, action: Amend, revision: LogRevision) -> None:
    amendment = play_amended(context.ruleset, history, context.dice.seed, action.changes)
    if amendment.conflicts:
        first = amendment.conflicts[0]
        raise Stale(
            f"{count(len(amendment.conflicts), 'conflict')} with this must be decided first, "
            f"starting with “{first.what}” in entry {first.proposed.entry:,}.",
            "CO-6",
        )
    earliest = min(change.entry for change in action.changes)
    turn = history.position(earliest - 1).game.turn
    with_real_dice = any(change.how == "dice" for change in action.changes)
    _adopt(context, amendment)
    revision.amend(amendment, "amend")
    context.campaign.undoable = {}
    context.emit(events.PastAmended(turn, action.reason, with_real_dice))


def _rewind(context: MoveContext[Any], history: History, action: Rewind, revision: LogRevision) -> None:
    kept = rewind(context, history, action)
    revision.rewind(action.to)
    if kept:
        _adopt(context, kept)
        revision.amend(kept, "amend")


def _adopt(context: MoveContext[Any], amendment: Amendment) -> None:
    """Makes the amended past the campaign's own, with its records, its new things' numbers and its new rolls."""
    amended = amendment.now
    take_play(context.campaign, amended.campaign)
    context.records_as_of = amendment.stretch.base
    context.records += [record for record in amended.records if record.kind not in LASTING_KINDS]
    context.serials.issued |= amended.issued
    fallen = amendment.stretch.fallen
    context.dice.rolls += dict.fromkeys(roll for roll in amended.rolls if fallen.get(roll.purpose) != roll)


def _debtors(campaign: Campaign[Any], history: History, action: Amend | Rewind) -> set[str | None]:
    """Gives the players whose spending the correction lets stand as a debt."""
    allowed = (change.entry for change in action.changes or () if change.how == "allow")
    return {campaign.player_of(history.entry(number).move.seat) for number in allowed}


def _follow_departures(context: MoveContext[Any], were_gone: Container[str]) -> None:
    """Tells of each player whom the correction has taken out of play, or brought back."""
    for player in context.players.values():
        is_gone = player.id in context.campaign.gone
        was_gone = player.id in were_gone
        if is_gone and not was_gone:
            unseat(context, player.id)
            context.emit(events.PlayerLeftAfterAll(player))
        elif was_gone and not is_gone:
            context.emit(events.PlayerBroughtBack(player))


def _reopen(context: MoveContext[Any], seeds: Sequence[str]) -> None:
    """Goes on with the next seed, since the last was published when the campaign ended."""
    campaign = context.campaign
    campaign.reseeded += 1
    seed = seeds[campaign.reseeded]
    campaign.seed_hash = seed_hash(seed)
    rolls_so_far = context.dice.rolls
    context.dice = Dice(seed)
    context.dice.rolls = rolls_so_far
    if campaign.ends_at and campaign.ends_at <= context.now:
        campaign.ends_at = None
    context.emit(events.CampaignReopened())
