"""Actions that answer no task: joining, the gamesmaster's powers and the clock's deadline."""

from datetime import date
from typing import Annotated, Any

from warroom.engine.actions import Action
from warroom.engine.deadlines import pass_deadlines
from warroom.engine.fields import about
from warroom.engine.people import HandOver, ReplaceLink, check_name, seats_in_gift
from warroom.engine.refusal import Refusal, Stale
from warroom.engine.state import CLOCK, DAY, GAMESMASTER, GUEST, MOST_PLAYERS, Announcement, Player
from warroom.engine.step import Step
from warroom.engine.text import count
from warroom.engine.view import View


class Join(Action, frozen=True, tag="join"):
    """Takes a player's seat. A gamesmaster who does so runs blind."""

    label = "Take your seat"
    name: Annotated[str, about("Your name", min_length=1, max_length=30)]
    faction: Annotated[str, about("Your faction", "Optional: the nation or force that you play.", max_length=40)] = ""

    def check(self, view: View[Any], subject: str) -> None:
        if len(view.players) >= MOST_PLAYERS:
            raise Refusal(f"This campaign is full: it seats at most {MOST_PLAYERS} players.")
        check_name(view, self.name)

    def apply(self, step: Step[Any]) -> None:
        player = Player(f"p{len(step.players) + 1}", self.name, self.faction, emblem=len(step.players))
        step.players[player.id] = player
        step.player_id = player.id
        step.log(f"{player} joined{f' as {self.faction}' if self.faction else ''}.")
        if step.seat == GAMESMASTER:
            step.campaign.gamesmaster_plays = player.id
            step.log(f"{player} is the gamesmaster too, and sees only what a player sees.", "CO-3")


class Announce(Action, frozen=True, tag="announce"):
    """Puts a message in everyone's log, and pins it up for a fortnight."""

    label = "Announce"
    text: Annotated[str, about("Message to everyone", min_length=1, max_length=1000)]

    def apply(self, step: Step[Any]) -> None:
        step.campaign.announcement = Announcement(self.text, step.now + 14 * DAY)
        step.log(f"The gamesmaster says: “{self.text}”", loud=True)


class MoveOn(Action, frozen=True, tag="move_on"):
    """Gives every task that holds the campaign up its default."""

    label = "Move on"
    seen: Annotated[
        tuple[str, ...] | None, about("Tasks seen", "If given, the action is stale once anything else is awaited.")
    ] = None
    only: Annotated[tuple[str, ...] | None, about("Tasks", "If given, only these get their defaults.")] = None

    def check(self, view: View[Any], subject: str) -> None:
        awaited = {wait.task for wait in view.waiting}
        has_news = self.seen is not None and not awaited.issubset(self.seen)
        if not awaited.issuperset(self.only or ()) or (has_news and self.only is None):
            raise Stale("The campaign has moved since you looked, so nothing was done. Check who is awaited now.")

    def apply(self, step: Step[Any]) -> None:
        if self.only is None:
            step.log("The gamesmaster moved the campaign on.", "CO-2")
            step.apply_defaults(lambda task: True)
            return
        only, text = self.only, f"The gamesmaster moved {count(len(self.only), 'wait')} on."
        named = [task for task in step.ruleset.waiting_tasks(step.campaign) if task.id in only]
        step.log_about(named if len(named) == len(only) else [], text, "CO-2")
        step.apply_defaults(
            lambda task: task.id in only or (task.secret and task.veil in only and GAMESMASTER not in task.owners)
        )


class Deadline(Action, frozen=True, tag="deadline"):
    """The clock's "move on", for whatever has fallen due."""

    label = "Deadline"

    def apply(self, step: Step[Any]) -> None:
        pass_deadlines(step)


class SetEndDate(Action, frozen=True, tag="set_end_date"):
    """Ends the campaign on its standings when that day is over, by UTC. With no date, it has none."""

    label = "Set the end date"
    day: Annotated[date | None, about("Last day", "Leave it empty for none.")] = None

    def _ends_at(self) -> int | None:
        return ((self.day - date(1970, 1, 1)).days + 1) * DAY if self.day else None

    def check_time(self, now: int) -> None:
        if (ends_at := self._ends_at()) is not None and not now < ends_at < now + 3650 * DAY:
            raise Refusal("The last day must be today or later, and within ten years.", "CO-5")

    def apply(self, step: Step[Any]) -> None:
        step.campaign.ends_at = self._ends_at()
        what = f"set the campaign's last day: {self.day.day} {self.day:%B %Y}" if self.day else "removed the end date"
        step.log(f"The gamesmaster {what}.", "CO-5", loud=True)


class Pause(Action, frozen=True, tag="pause"):
    label = "Pause the campaign"

    def apply(self, step: Step[Any]) -> None:
        step.campaign.status = "paused"
        step.log("The gamesmaster paused the campaign.", "CO-5", loud=True)


class Resume(Action, frozen=True, tag="resume"):
    label = "Resume the campaign"

    def apply(self, step: Step[Any]) -> None:
        step.campaign.status = "running"
        step.campaign.idle_deadlines = 0
        step.log("The gamesmaster resumed the campaign.", "CO-5", loud=True)


class End(Action, frozen=True, tag="end"):
    label = "End the campaign"
    warning = "End the campaign on the present standings? This cannot be taken back."

    def apply(self, step: Step[Any]) -> None:
        step.finish("gamesmaster", "The gamesmaster ended the campaign.", "CO-5")


class BreakSeal(Action, frozen=True, tag="break_seal"):
    label = "Break the seal"
    warning = "See everyone's secrets? The public log will say that you did."

    def apply(self, step: Step[Any]) -> None:
        step.campaign.seal_broken = True
        step.log("The gamesmaster broke the seal, and can see everyone's secrets.", "CO-3", loud=True)


class Reseal(Action, frozen=True, tag="reseal"):
    label = "Run blind again"

    def apply(self, step: Step[Any]) -> None:
        step.campaign.seal_broken = False
        step.log("The gamesmaster is running blind again.", "CO-3")


POWERS: tuple[type[Action], ...] = (
    Join,
    Announce,
    MoveOn,
    Deadline,
    SetEndDate,
    Pause,
    Resume,
    End,
    BreakSeal,
    Reseal,
    ReplaceLink,
    HandOver,
)


def powers_of(seat: str, view: View[Any]) -> list[type[Action]]:
    setup, running, paused = (view.status == status for status in ("setup", "running", "paused"))
    if seat == GUEST:
        return [Join] if setup else []
    if seat == CLOCK:
        return [Deadline] if running else []
    if seat != GAMESMASTER:
        return [] if view.status == "ended" else [HandOver]
    plays_on = view.me is not None and (running or paused)
    available: dict[type[Action], bool] = {
        Join: setup and view.me is None,
        Announce: True,
        MoveOn: running or (setup and any(task.default for task in view.tasks)),
        SetEndDate: running or paused,
        Pause: running,
        Resume: paused,
        End: running or paused,
        BreakSeal: plays_on and not view.sees_all,
        Reseal: plays_on and view.sees_all,
        ReplaceLink: bool(seats_in_gift(view)),
        HandOver: bool(seats_in_gift(view)) and view.status != "ended",
    }
    return [power for power, is_available in available.items() if is_available]
