"""What a person sends, as JSON or as a form, and how it becomes a move."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from warroom.club.form_inputs import nested
from warroom.club.moves import Move, action_type
from warroom.club.offers import find_offer
from warroom.club.overrides import Override
from warroom.engine.actions import Action
from warroom.engine.fields import describe
from warroom.engine.inputs import read
from warroom.engine.refusal import Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, bare
from warroom.engine.view import View


class Submission(Struct, frozen=True):
    task: str | None
    type: object
    inputs: Mapping[str, Any]
    # A form's inputs are flat text, named by path ("models.0.name") or as a widget likes.
    is_form: bool = False
    # The seat that sends it, if on another's behalf.
    by: str = ""
    # It was made from the present position, as a bot's move is, and not from a page that may be old.
    is_fresh: bool = False

    @classmethod
    def of(cls, move: Move) -> "Submission":
        return cls(move.task, move.action.tag(), msgspec.to_builtins(move.action), by=move.by, is_fresh=True)

    def move(self, ruleset: Ruleset, campaign: Campaign[Any], seat: str, view: View[Any], now: int) -> Move:
        """Reads it as a move by that seat, or refuses."""
        declared = action_type(ruleset, self.type)
        task = find_offer(ruleset, campaign, view, seat, self.task, declared)
        inputs = _form_values(ruleset, view, declared, task, self.inputs) if self.is_form else self.inputs
        action = read(declared, inputs, from_text=self.is_form)
        if isinstance(action, Override):
            action.check_as_sent(ruleset, campaign)
        if not self.is_fresh:
            _check_not_asked_again(view, (self.task or "", *action.tasks_named()))
        return Move(seat, bare(task.id) if task else None, action, now, self.by)


def _form_values(
    ruleset: Ruleset, view: View[Any], declared: type[Action], task: Task | None, inputs: Mapping[str, str]
) -> Mapping[str, Any]:
    """Reads a form's inputs through the action's own widget, if it has one."""
    widget = ruleset.interface.widgets.get(declared)
    if widget and widget.read and task:
        return widget.read(view, task.subject, inputs)
    return nested(describe(declared), inputs)


def _check_not_asked_again(view: View[Any], task_ids: Iterable[str]) -> None:
    """Refuses an answer to a question that a correction has since replaced with another like it."""
    current = {bare(task.id): task.id for task in view.tasks} | {bare(wait.task): wait.task for wait in view.waiting}
    if any(current.get(bare(task_id), task_id) != task_id for task_id in task_ids):
        raise Stale("Something was taken back or corrected since you looked, so nothing was done. Look again.", "CO-6")
