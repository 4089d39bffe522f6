"""What an amendment or a rewind changed for each player. It is kept as a record, secret from their foes."""

from collections.abc import Container, Hashable, Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from warroom.engine.log import Line, Logged
from warroom.engine.move_context import MoveContext
from warroom.engine.results import BattleSettled
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import PUBLIC, Campaign, Player
from warroom.history import news
from warroom.history.log_changes import LogChanges, happening

CHANGES = "changes"
MOST_LINES = 12
# A task's id, with one of the players whom it asks.
Question = tuple[str, str]


class PlayerChanges(Struct, frozen=True):
    # The public line that announced the correction.
    correction: Line
    gone: tuple[Line, ...]
    instead: tuple[Line, ...]
    # How many more lines changed for them than are listed.
    more: int
    # The ids of the tasks that they were not being asked before.
    tasks: tuple[str, ...]
    # Something that they bought could no longer have been paid for, and was allowed to stand.
    ran_into_debt: bool


def open_questions(ruleset: Ruleset, campaign: Campaign[Any]) -> set[Question]:
    return {(task.id, owner) for task in ruleset.open_tasks(campaign) if task.asks for owner in task.owners}


def record_changes(
    context: MoveContext[Any], changes: LogChanges, asked_before: set[Question], debtors: Container[str | None]
) -> None:
    """Keeps a record for each player, numbered by the correction's place in the public log."""
    announced = next(each for each in context.logged if each.stream == PUBLIC)
    newly_asked = sorted(open_questions(context.ruleset, context.campaign) - asked_before)
    on_both_sides = _happenings(changes.gone) & _happenings(changes.new)
    all_gone = _worth_telling(changes.gone, on_both_sides)
    all_new = _worth_telling(changes.new, on_both_sides)
    for player in context.people(context.campaign.present):
        gone = _lines_for(player, all_gone)
        instead = _lines_for(player, all_new)
        record = PlayerChanges(
            correction=announced.line,
            gone=_weightiest(context.ruleset, gone),
            instead=_weightiest(context.ruleset, instead),
            more=max(len(gone) - MOST_LINES, 0) + max(len(instead) - MOST_LINES, 0),
            tasks=tuple(task_id for task_id, owner in newly_asked if owner == player.id),
            ran_into_debt=player.id in debtors,
        )
        context.record(CHANGES, player.id, announced.position, record, is_secret=True)


def _happenings(logged: Iterable[Logged]) -> set[Hashable]:
    return {happening(each.stream, each.line) for each in logged}


def _worth_telling(logged: Iterable[Logged], on_both_sides: Container[Hashable]) -> list[Logged]:
    """Keeps each changed event, without its workings. If only the workings have changed, only a result is kept."""
    kept = []
    for each in logged:
        if happening(each.stream, each.line) not in on_both_sides:
            kept.append(replace(each, line=replace(each.line, workings=())))
        elif isinstance(each.line.event, BattleSettled):
            kept.append(each)
    return kept


def _lines_for(player: Player, logged: Iterable[Logged]) -> list[Line]:
    """Picks what was told in secret to that player or their side, and what was told of them to everyone."""
    lines = [
        each.line
        for each in logged
        if each.stream == player.id or (each.stream == PUBLIC and news.is_about(each.line, player))
    ]
    results = [line.event.result for line in lines if isinstance(line.event, BattleSettled)]
    return [line for line in lines if not _is_report_of(line, results)]


def _is_report_of(line: Line, results: Container[object]) -> bool:
    """Whether the line only foretold one of those results, and so would say the same thing twice."""
    if not line.has_event or isinstance(line.event, BattleSettled):
        return False
    return any(fact in results for fact in astuple(line.event))


def _weightiest(ruleset: Ruleset, lines: Sequence[Line]) -> tuple[Line, ...]:
    """Puts results first and routine last, and otherwise keeps the order in which things happened."""
    ordered = sorted(lines, key=lambda line: (not news.is_result(ruleset, line), news.is_routine(line)))
    return tuple(ordered[:MOST_LINES])
