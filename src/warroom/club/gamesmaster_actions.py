"""The gamesmaster's everyday powers, and the clock's deadline."""

from typing import Annotated, Any

from warroom.club.clerical import ClericalEvent
from warroom.club.deadlines import audience_for, forget_ignored_deadlines, has_reached_end_date, pass_deadlines
from warroom.engine.actions import Action
from warroom.engine.endings import Ending
from warroom.engine.events import Event
from warroom.engine.fields import about
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Stale
from warroom.engine.state import DAY, GAMESMASTER, Announcement
from warroom.engine.tasks import Task, bare
from warroom.engine.text import count
from warroom.engine.view import View

_PINNED_FOR = 14 * DAY


class Announced(ClericalEvent, frozen=True, tag="announced"):
    is_loud = True
    message: str

    def words(self) -> str:
        return f"The gamesmaster says: “{self.message}”"


class Announce(Action, frozen=True, tag="announce"):
    """Puts a message in everyone's log, and pins it up for a fortnight."""

    label = "Announce"
    is_clerical = True
    text: Annotated[str, about("Message to everyone", min_length=1, max_length=1000)]

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.announcement = Announcement(self.text, context.now + _PINNED_FOR)
        context.emit(Announced(self.text))


class MovedOn(Event, frozen=True, tag="moved_on"):
    rule = "CO-2"
    # How many waits were picked, or None for all of them.
    waits: int | None = None

    def words(self) -> str:
        if self.waits is None:
            return "The gamesmaster moved the campaign on."
        return f"The gamesmaster moved {count(self.waits, 'wait')} on."


class MoveOn(Action, frozen=True, tag="move_on"):
    """Gives every task that holds the campaign up its default."""

    label = "Move on"
    seen: Annotated[
        tuple[str, ...] | None, about("Tasks seen", "If given, the action is stale once anything else is awaited.")
    ] = None
    only: Annotated[tuple[str, ...] | None, about("Tasks", "If given, only these get their defaults.")] = None

    def tasks_named(self) -> tuple[str, ...]:
        return self.only or self.seen or ()

    def check(self, view: View[Any], subject: str) -> None:
        if self._is_stale({bare(wait.task) for wait in view.waiting}):
            raise Stale("The campaign has moved since you looked, so nothing was done. Check who is awaited now.")

    def _is_stale(self, awaited: set[str]) -> bool:
        if self.only is not None:
            return not awaited.issuperset(map(bare, self.only))
        return self.seen is not None and not awaited.issubset(map(bare, self.seen))

    def apply(self, context: MoveContext[Any]) -> None:
        if self.only is None:
            context.emit(MovedOn())
            context.pass_over(lambda task: True)
            return
        picked = [bare(task_id) for task_id in self.only]

        def is_picked(task: Task) -> bool:
            is_behind_picked_veil = task.secret and task.veil in picked and GAMESMASTER not in task.owners
            return task.id in picked or is_behind_picked_veil

        tasks = [task for task in context.ruleset.waiting_tasks(context.campaign) if task.id in picked]
        # Everyone can see a veil, so everyone is told when one is moved on.
        has_veil = len(tasks) != len(picked)
        context.emit(MovedOn(len(picked)), to=() if has_veil else audience_for(tasks))
        context.pass_over(is_picked)


class Deadline(Action, frozen=True, tag="deadline"):
    """Moves on from whatever has fallen due. Only the clock takes this action."""

    label = "Deadline"

    def apply(self, context: MoveContext[Any]) -> None:
        pass_deadlines(context)


class Paused(ClericalEvent, frozen=True, tag="paused"):
    rule = "CO-5"
    is_loud = True

    def words(self) -> str:
        return "The gamesmaster paused the campaign."


class Pause(Action, frozen=True, tag="pause"):
    label = "Pause the campaign"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.status = "paused"
        context.emit(Paused())


class Resumed(ClericalEvent, frozen=True, tag="resumed"):
    rule = "CO-5"
    is_loud = True

    def words(self) -> str:
        return "The gamesmaster resumed the campaign."


class EndDateLapsed(ClericalEvent, frozen=True, tag="end_date_lapsed"):
    rule = "CO-5"
    is_loud = True

    def words(self) -> str:
        return "Its last day passed during the pause, so it now has none."


class Resume(Action, frozen=True, tag="resume"):
    label = "Resume the campaign"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.status = "running"
        forget_ignored_deadlines(context.campaign)
        context.emit(Resumed())
        if has_reached_end_date(context):
            context.campaign.ends_at = None
            context.emit(EndDateLapsed())


class EndedByGamesmaster(Ending, frozen=True, tag="ended_by_gamesmaster"):
    key = "gamesmaster"
    rule = "CO-5"

    def words(self) -> str:
        return "The gamesmaster ended the campaign."


class End(Action, frozen=True, tag="end"):
    label = "End the campaign"
    warning = (
        "Reports that nobody has disputed are accepted first, and games that were not played count for nothing. "
        "Every secret is then opened to the players."
    )

    def apply(self, context: MoveContext[Any]) -> None:
        context.finish(EndedByGamesmaster())


class SealBroken(ClericalEvent, frozen=True, tag="seal_broken"):
    rule = "CO-3"
    is_loud = True

    def words(self) -> str:
        return "The gamesmaster broke the seal, and can see everyone's secrets."


class BreakSeal(Action, frozen=True, tag="break_seal"):
    label = "Break the seal"
    is_clerical = True
    warning = "See everyone's secrets? The public log will say that you did."

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.seal_broken = True
        context.emit(SealBroken())


class Resealed(ClericalEvent, frozen=True, tag="resealed"):
    rule = "CO-3"

    def words(self) -> str:
        return "The gamesmaster is running blind again."


class Reseal(Action, frozen=True, tag="reseal"):
    label = "Run blind again"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.seal_broken = False
        context.emit(Resealed())
