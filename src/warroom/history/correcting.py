"""Carrying out a correction, and showing beforehand what it would do (CO-6)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from msgspec.structs import replace

from warroom.club.advancing import conclude
from warroom.club.corrections import Amend, Change, Rewind, Undo
from warroom.club.game_values import Difference, Values, differences
from warroom.club.members import unseat
from warroom.club.moves import Move, check_offer
from warroom.club.stories import STORY
from warroom.engine import saves
from warroom.engine.dice import Dice, seed_hash
from warroom.engine.fields import describe
from warroom.engine.log import Line, Logged
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal, Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import ALL_SECRETS, GAMESMASTER, PUBLIC, Campaign
from warroom.engine.text import count, sentence
from warroom.engine.view_builder import view_for
from warroom.history.replay import Amendment, Conflict, take_play
from warroom.history.timeline import History, last_deed_of

MOST_SHOWN = 200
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
        _rewind(context, history, action)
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
    number = last_deed_of(history, context.seat, history.last + 1)
    amendment = Amendment(context.ruleset, history, context.dice.seed, [Change(number, "drop")])
    unwritten, written = (
        _difference(amendment.was.logged, amendment.now.logged),
        _difference(amendment.now.logged, amendment.was.logged),
    )
    if amendment.conflicts or amendment.now.rolls != amendment.was.rolls or any(e.stream == PUBLIC for e in written):
        raise Refusal("Somebody has acted on that since, so only the gamesmaster can correct it.", "CO-6")
    is_public, name = any(entry.stream == PUBLIC for entry in unwritten), context.name_of(context.seat)
    label, deadlines = history.deed(number).move.action.label, context.campaign.deadlines
    del context.campaign.undoable[context.seat]
    _adopt(context, amendment)
    # Taking back an answer wins no time.
    context.campaign.deadlines = history.position(number - 1).deadlines | deadlines
    if is_public:
        context.campaign.undoable = {}
    context.log(f"{sentence(name)} took back “{label}”.", "CO-6", to=() if is_public else (context.seat,))


def _amend(context: MoveContext[Any], history: History, action: Amend) -> None:
    amendment = Amendment(context.ruleset, history, context.dice.seed, action.changes)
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
    for entry in _difference(amendment.now.logged, amendment.was.logged):
        if entry.stream in (PUBLIC, ALL_SECRETS, *context.campaign.present):
            line = replace(
                entry.line, text=f"As corrected: {entry.line.text}", turn=context.game.turn, at=context.now, loud=False
            )
            context.write(line, [entry.stream])


def _rewind(context: MoveContext[Any], history: History, action: Rewind) -> None:
    take_play(context.campaign, _target(history, action))
    context.campaign.closing = ("", 0)
    context.campaign.undoable, context.campaign.deadlines, context.records_as_of = {}, {}, action.to
    game = context.game
    where = f"turn {game.turn}" if game.turn else "set-up" if context.campaign.status == "setup" else "an earlier point"
    context.log(f"The gamesmaster rewound the campaign to {where}: “{action.reason}”", "CO-6", loud=True)


def _target(history: History, action: Rewind) -> Campaign[Any]:
    if action.to >= history.last:
        raise Refusal(f"Rewind to an entry before the last, which is {history.last:,}.")
    return history.position(action.to)


def _reopen(context: MoveContext[Any], seeds: Sequence[str]) -> None:
    campaign, rolls = context.campaign, context.dice.rolls
    campaign.reseeded += 1
    campaign.seed_hash, context.dice = seed_hash(seeds[campaign.reseeded]), Dice(seeds[campaign.reseeded])
    context.dice.rolls = rolls
    campaign.ends_at = campaign.ends_at if campaign.ends_at and campaign.ends_at > context.now else None
    context.log("The campaign is open again, with a new seed for its dice. Its secrets so far have been seen.", "CO-6")


def _difference(these: list[Logged], those: list[Logged]) -> list[Logged]:
    others, found = Counter((entry.stream, entry.line.text, entry.line.workings) for entry in those), []
    for entry in these:
        others[key := (entry.stream, entry.line.text, entry.line.workings)] -= 1
        if others[key] < 0:
            found.append(entry)
    return found


@dataclass
class Review:
    """What an amendment or a rewind would do, for someone who may see every secret."""

    after: Campaign[Any]
    differences: list[Difference]
    conflicts: list[Conflict] = field(default_factory=list)
    unwritten: list[Line] = field(default_factory=list)
    written: list[Line] = field(default_factory=list)


def review(ruleset: Ruleset, campaign: Campaign[Any], action: Amend | Rewind, seed: str, history: History) -> Review:
    after = saves.copy(ruleset, campaign)
    amendment = Amendment(ruleset, history, seed, action.changes) if isinstance(action, Amend) else None
    if amendment:
        take_play(after, amendment.now.campaign)
    elif isinstance(action, Rewind):
        take_play(after, _target(history, action))
    context = MoveContext(after, GAMESMASTER, 0, Dice(seed), ruleset=ruleset)
    conclude(context)
    found = [*_headlines(ruleset, campaign, after)]
    found += islice(
        differences(Values(campaign, ruleset.interface.glossary), Values(after, ruleset.interface.glossary)), MOST_SHOWN
    )
    if not amendment:
        return Review(after, found, written=context.lines_in(ALL_SECRETS))

    def lines(these: list[Logged], those: list[Logged]) -> list[Line]:
        return [each.line for each in _difference(these, those) if each.stream in (PUBLIC, ALL_SECRETS)][:MOST_SHOWN]

    was, now = amendment.was.logged, amendment.now.logged
    return Review(after, found, amendment.conflicts, lines(was, now), lines(now + context.logged, was))


def _headlines(ruleset: Ruleset, before: Campaign[Any], after: Campaign[Any]) -> list[Difference]:
    def facts(campaign: Campaign[Any]) -> dict[str, str]:
        game, table = campaign.game, ruleset.standings(view_for(ruleset, campaign, GAMESMASTER))
        stage = f"turn {game.turn}, {ruleset.phases.get(game.phase, game.phase).lower()}" if game.turn else "running"
        found = {"The campaign": {"setup": "setting up", "ended": "ended"}.get(campaign.status, stage)}
        found |= {each.name: "left" if each.id in campaign.gone else "playing" for each in campaign.players.values()}
        found |= {
            f"House rules › {field.title}": str(getattr(game.settings, field.attribute))[:40]
            for field in describe(ruleset.settings).parts
        }
        return found | {
            f"{campaign.players[row.player].name} › {figure.title}": f"{figure.total:,}"
            for row in table
            for figure in row.figures
        }

    old, new = facts(before), facts(after)
    return [Difference(name, old[name], new[name]) for name in old if new.get(name, old[name]) != old[name]]
