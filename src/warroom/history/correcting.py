"""Carrying out a correction (CO-6)."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from warroom.club.advancing import conclude
from warroom.club.corrections import Amend, Change, Rewind, Undo
from warroom.club.members import unseat
from warroom.club.moves import Move, check_offer
from warroom.club.stories import STORY
from warroom.engine.dice import Dice, seed_hash
from warroom.engine.log import Logged
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal, Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import ALL_SECRETS, PUBLIC, Campaign
from warroom.engine.text import count, sentence
from warroom.engine.view_builder import view_for
from warroom.history.playthrough import take_play
from warroom.history.replay import Amendment, play_amended
from warroom.history.rewinding import rewind
from warroom.history.timeline import History, last_entry_of

_SUFFIXES_FOR_UNDOS = 1000


def correct(
    ruleset: Ruleset, campaign: Campaign[Any], move: Move, seeds: Sequence[str], history: History
) -> MoveContext[Any]:
    action, dice = move.action, Dice(seeds[campaign.reseeded])
    check_offer(ruleset, campaign, move, view_for(ruleset, campaign, move.seat))
    context, had_ended = MoveContext(campaign, move.seat, move.at, dice, ruleset=ruleset), campaign.status == "ended"
    were_open = _open_task_ids(context)
    were_gone, rules = list(campaign.gone), campaign.game.settings
    if isinstance(action, Undo):
        _undo(context, history)
    elif isinstance(action, Amend):
        _amend(context, history, action)
    elif isinstance(action, Rewind):
        kept = rewind(context, history, action)
        if kept:
            _adopt(context, kept)
    campaign.last_correction = history.last + 1
    for player in campaign.players.values():
        if player.id in campaign.gone and player.id not in were_gone:
            unseat(context, player.id)
            context.log(f"{player} has left after all.", "CO-4", loud=True)
        elif player.id in were_gone and player.id not in campaign.gone:
            context.log(f"{player} is back in play, and needs a new link from the gamesmaster.", "CO-4", loud=True)
    if campaign.game.settings != rules:
        context.log("The house rules are now as they stood at that point; see the rulebook.", "CO-6")
    if had_ended and campaign.status != "ended":
        _reopen(context, seeds)
    conclude(context)
    if isinstance(action, Undo):
        for task_id in sorted(were_open - _open_task_ids(context)):
            campaign.retire_task(task_id)
    else:
        # Any question may now come round again, changed. Counting undos here would give secret ones away.
        campaign.id_suffix += _SUFFIXES_FOR_UNDOS
        campaign.withdrawn_tasks = {}
    return context


def _open_task_ids(context: MoveContext[Any]) -> set[str]:
    return {task.id for task in context.ruleset.open_tasks(context.campaign)}


def _adopt(context: MoveContext[Any], amendment: Amendment) -> None:
    take_play(context.campaign, amendment.now.campaign)
    context.records_as_of = amendment.stretch.base
    context.records += [record for record in amendment.now.records if record.kind != STORY]
    context.serials.issued |= amendment.now.issued
    before = amendment.stretch.fallen
    context.dice.rolls += dict.fromkeys(roll for roll in amendment.now.rolls if before.get(roll.purpose) != roll)


def _undo(context: MoveContext[Any], history: History) -> None:
    number = last_entry_of(history, context.seat, history.last + 1)
    amendment = play_amended(context.ruleset, history, context.dice.seed, [Change(number, "drop")])
    unwritten, written = (
        logged_only_in(amendment.was.logged, amendment.now.logged),
        logged_only_in(amendment.now.logged, amendment.was.logged),
    )
    if amendment.conflicts or amendment.now.rolls != amendment.was.rolls or any(e.stream == PUBLIC for e in written):
        raise Refusal("Somebody has acted on that since, so only the gamesmaster can correct it.", "CO-6")
    is_public, name = any(entry.stream == PUBLIC for entry in unwritten), context.name_of(context.seat)
    label, deadlines = history.entry(number).move.action.label, context.campaign.deadlines
    del context.campaign.undoable[context.seat]
    _adopt(context, amendment)
    # Taking back an answer wins no time.
    context.campaign.deadlines = history.position(number - 1).deadlines | deadlines
    if is_public:
        context.campaign.undoable = {}
    context.log(f"{sentence(name)} took back “{label}”.", "CO-6", to=() if is_public else (context.seat,))


def _amend(context: MoveContext[Any], history: History, action: Amend) -> None:
    amendment = play_amended(context.ruleset, history, context.dice.seed, action.changes)
    if conflicts := amendment.conflicts:
        first = f"“{conflicts[0].what}” in entry {conflicts[0].proposed.entry:,}"
        raise Stale(
            f"{count(len(conflicts), 'conflict')} with this must be decided first, starting with {first}.", "CO-6"
        )
    turn = history.position(min(change.entry for change in action.changes) - 1).game.turn
    _adopt(context, amendment)
    context.campaign.undoable = {}
    what = f"turn {turn}" if turn else "the record"
    dice = ", with real dice" * any(change.how == "dice" for change in action.changes)
    context.log(f"The gamesmaster corrected {what}{dice}: “{action.reason}”", "CO-6", loud=True)
    # Each reader gets what is new in their own stream.
    for entry in logged_only_in(amendment.now.logged, amendment.was.logged):
        if entry.stream in (PUBLIC, ALL_SECRETS, *context.campaign.present):
            line = replace(
                entry.line, text=f"As corrected: {entry.line.text}", turn=context.game.turn, at=context.now, loud=False
            )
            context.write(line, [entry.stream])


def _reopen(context: MoveContext[Any], seeds: Sequence[str]) -> None:
    campaign, rolls = context.campaign, context.dice.rolls
    campaign.reseeded += 1
    campaign.seed_hash, context.dice = seed_hash(seeds[campaign.reseeded]), Dice(seeds[campaign.reseeded])
    context.dice.rolls = rolls
    campaign.ends_at = campaign.ends_at if campaign.ends_at and campaign.ends_at > context.now else None
    context.log("The campaign is open again, with a new seed for its dice. Its secrets so far have been seen.", "CO-6")


def logged_only_in(these: list[Logged], those: list[Logged]) -> list[Logged]:
    others, found = Counter((entry.stream, entry.line.text, entry.line.workings) for entry in those), []
    for entry in these:
        others[key := (entry.stream, entry.line.text, entry.line.workings)] -= 1
        if others[key] < 0:
            found.append(entry)
    return found
