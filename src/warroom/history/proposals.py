"""What to propose for an entry that no longer fits the amended past. Striking it out is the last resort."""

from typing import Any

from warroom.engine.actions import Action
from warroom.engine.tasks import Task
from warroom.engine.view import View
from warroom.engine.view_builder import view_for
from warroom.history import guesses, trimming
from warroom.history.conflicts import Conflict, Misfit
from warroom.history.detours import detour_to


def proposals_for(misfit: Misfit) -> list[Conflict]:
    """Gives the mildest changes that bring an entry nearer to fitting. It may then be refused for something else."""
    if misfit.now.campaign.status == "ended":
        return [misfit.stopping()]
    on_credit = misfit.now.on_credit()
    task = misfit.task_in(on_credit)
    if task is None:
        return detour_to(misfit) or [misfit.striking_out()]
    view = view_for(misfit.ruleset, on_credit, misfit.move.seat)
    return [_for_a_refused_answer(misfit, task, view)]


def _for_a_refused_answer(misfit: Misfit, task: Task, view_on_credit: View[Any]) -> Conflict:
    """Proposes a debt if money is all that is lacking, or else as much of the answer as is still legal."""
    action = misfit.move.action
    if trimming.is_legal(action, view_on_credit, task.subject):
        if misfit.now.changes.allows_debt(misfit.entry):
            return misfit.striking_out()
        return misfit.allowing_a_debt()
    if misfit.is_report:
        kept = _nearest_report(misfit, task, view_on_credit)
    else:
        kept = trimming.legal_part(action, view_on_credit, task.subject)
        if kept is not None and trimming.is_emptied(action, kept):
            kept = None
    if kept is None:
        return misfit.striking_out()
    return misfit.replacing("legal_part", misfit.move.seat, task, kept)


def _nearest_report(misfit: Misfit, task: Task, view: View[Any]) -> Action | None:
    """Prefers adding what a report now lacks, such as a tie-break, to changing what happened on the table."""
    report = misfit.move.action
    if misfit.old_task:
        old_view = view_for(misfit.ruleset, misfit.was.campaign, misfit.move.seat)
        old_choices = report.choices(old_view, misfit.old_subject)
        report = guesses.with_counterparts(report, old_choices, report.choices(view, task.subject))
    remains = trimming.without_lost_choices(report, view, task.subject)
    if remains is None or (remains != report and _has_other_players(misfit, task)):
        return None
    if trimming.is_legal(remains, view, task.subject):
        return remains
    completed = next(guesses.completions(remains, view, task.subject), None)
    return completed or trimming.legal_part(remains, view, task.subject)


def _has_other_players(misfit: Misfit, task: Task) -> bool:
    """Whether the battle with this id is now somebody else's, so that the report's losses say nothing about it."""
    then = misfit.players_in(misfit.was.campaign, misfit.old_subject)
    now = misfit.players_in(misfit.now.campaign, task.subject)
    return not (then <= now or now <= then)
