"""The gamesmaster's everyday powers, and the clock's deadline."""

from typing import Annotated, Any

from warroom.club.deadlines import pass_deadlines
from warroom.engine.actions import Action
from warroom.engine.fields import about
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Stale
from warroom.engine.state import DAY, GAMESMASTER, Announcement
from warroom.engine.tasks import bare
from warroom.engine.text import count
from warroom.engine.view import View


class Announce(Action, frozen=True, tag="announce"):
    """Puts a message in everyone's log, and pins it up for a fortnight."""

    label = "Announce"
    is_clerical = True
    text: Annotated[str, about("Message to everyone", min_length=1, max_length=1000)]

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.announcement = Announcement(self.text, context.now + 14 * DAY)
        context.log(f"The gamesmaster says: “{self.text}”", loud=True)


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
        awaited = {bare(wait.task) for wait in view.waiting}
        has_news = self.seen is not None and not awaited.issubset(map(bare, self.seen))
        if not awaited.issuperset(map(bare, self.only or ())) or (has_news and self.only is None):
            raise Stale("The campaign has moved since you looked, so nothing was done. Check who is awaited now.")

    def apply(self, context: MoveContext[Any]) -> None:
        if self.only is None:
            context.log("The gamesmaster moved the campaign on.", "CO-2")
            context.pass_over(lambda task: True)
            return
        only = [bare(task_id) for task_id in self.only]
        text = f"The gamesmaster moved {count(len(only), 'wait')} on."
        named = [task for task in context.ruleset.waiting_tasks(context.campaign) if task.id in only]
        context.log_about(named if len(named) == len(only) else [], text, "CO-2")
        context.pass_over(
            lambda task: task.id in only or (task.secret and task.veil in only and GAMESMASTER not in task.owners)
        )


class Deadline(Action, frozen=True, tag="deadline"):
    """The clock's "move on", for whatever has fallen due."""

    label = "Deadline"

    def apply(self, context: MoveContext[Any]) -> None:
        pass_deadlines(context)


class Pause(Action, frozen=True, tag="pause"):
    label = "Pause the campaign"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.status = "paused"
        context.log("The gamesmaster paused the campaign.", "CO-5", loud=True)


class Resume(Action, frozen=True, tag="resume"):
    label = "Resume the campaign"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.status = "running"
        context.campaign.idle_deadlines, context.campaign.idlers = 0, []
        context.log("The gamesmaster resumed the campaign.", "CO-5", loud=True)
        if context.campaign.ends_at and context.campaign.ends_at <= context.now:
            context.campaign.ends_at = None
            context.log("Its last day passed during the pause, so it now has none.", "CO-5", loud=True)


class End(Action, frozen=True, tag="end"):
    label = "End the campaign"
    warning = (
        "Reports that nobody has disputed are accepted first, and games that were not played count for nothing. "
        "Every secret is then opened to the players."
    )

    def apply(self, context: MoveContext[Any]) -> None:
        context.finish("gamesmaster", "The gamesmaster ended the campaign.", "CO-5")


class BreakSeal(Action, frozen=True, tag="break_seal"):
    label = "Break the seal"
    is_clerical = True
    warning = "See everyone's secrets? The public log will say that you did."

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.seal_broken = True
        context.log("The gamesmaster broke the seal, and can see everyone's secrets.", "CO-3", loud=True)


class Reseal(Action, frozen=True, tag="reseal"):
    label = "Run blind again"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.seal_broken = False
        context.log("The gamesmaster is running blind again.", "CO-3")
