"""Looking ahead in the journal, to see which questions somebody is still going to answer."""

from dataclasses import dataclass, field

from warroom.club.moves import Move
from warroom.engine.actions import Action
from warroom.engine.ruleset import Ruleset
from warroom.engine.tasks import Task, TaskKey
from warroom.history.reports import is_report, is_voiding

# The kinds of task that are open only once a battle has a report.
_ABOUT_A_FILED_REPORT = ("confirm", "correct", "dispute")


@dataclass
class Answers:
    """The answers in a stretch of the journal, as it is amended."""

    ruleset: Ruleset
    # By the subject that a battle had, its subject now that the same players meet somewhere else.
    moved_battles: dict[str, str] = field(default_factory=dict)
    # By task, the answers that the gamesmaster has struck out.
    _struck: dict[str, list[Action]] = field(default_factory=dict)
    _last_by_task: dict[str, int] = field(default_factory=dict)
    _in_order: list[tuple[int, TaskKey, type[Action]]] = field(default_factory=list)
    # Filled in as each subject is first asked about, by when every answer has been added.
    _by_subject: dict[str, list[tuple[int, type[Action]]]] = field(default_factory=dict)

    def add(self, number: int, move: Move) -> None:
        if move.task:
            self._last_by_task[move.task] = number
            self._in_order.append((number, TaskKey.read(move.task), type(move.action)))

    def add_struck(self, move: Move) -> None:
        if move.task:
            self._struck.setdefault(move.task, []).append(move.action)

    def was_struck(self, task: Task, action: Action) -> bool:
        return action in self._struck.get(task.id, ())

    def is_answered_after(self, task: Task, number: int) -> bool:
        return self._last_by_task.get(task.id, 0) > number

    def is_mentioned_after(self, subject: str, number: int) -> bool:
        return bool(self._actions_about(subject, number))

    def is_reported_after(self, subject: str, number: int) -> bool:
        return any(is_report(self.ruleset, action) for action in self._actions_about(subject, number))

    def is_last_word(self, subject: str, number: int) -> bool:
        """Whether no later entry reports that battle again, or rules that it was never played."""
        later = self._actions_about(subject, number)
        return not any(is_report(self.ruleset, action) or is_voiding(action) for action in later)

    def count_battles_from(self, first: int) -> int:
        """Counts the battles that are first reported in that entry or later. Correcting a report adds none."""
        reports = (key for number, key, action in self._in_order if number >= first and is_report(self.ruleset, action))
        return sum(key.kind not in _ABOUT_A_FILED_REPORT for key in reports)

    def _actions_about(self, subject: str, after: int) -> list[type[Action]]:
        if not subject:
            return []
        if subject not in self._by_subject:
            about = ((number, action) for number, key, action in self._in_order if key.is_about(subject))
            self._by_subject[subject] = list(about)
        return [action for number, action in self._by_subject[subject] if number > after]
