"""A move in progress, as the engine sees it: a context that also knows the ruleset, and what storage must do."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field

from warroom.engine.context import Context, P
from warroom.engine.endings import CampaignEnded, Ending
from warroom.engine.log import Line, Mark
from warroom.engine.ruleset import Ruleset
from warroom.engine.side_standings import leaders
from warroom.engine.standings import Standing
from warroom.engine.state import GAMESMASTER, GUEST, PUBLIC, G, Outcome
from warroom.engine.tasks import Task
from warroom.engine.view_builder import view_for


@dataclass(kw_only=True)
class MoveContext(Context[G]):
    ruleset: Ruleset
    # The tasks that were passed over and, in a replay, the only ones that may be.
    defaulted: list[str] = field(default_factory=list)
    may_default: Container[str] | None = None
    # Storage is to cancel the links of these seats.
    unlinked: list[str] = field(default_factory=list)
    # Storage is to make a new link for this seat.
    relinked: str = ""
    # Storage is to put back the records that stood after this entry of the journal.
    records_as_of: int | None = None
    # Storage is to strike out or restore these lines of the log.
    marks: list[Mark] = field(default_factory=list)

    def part(self, kind: type[P]) -> P:
        parts = (member for part in self.ruleset.parts for member in (part, *part.members))
        return next(part for part in parts if isinstance(part, kind))

    def standings(self) -> list[Standing]:
        return self.ruleset.standings(view_for(self.ruleset, self.campaign, GUEST))

    def contenders(self) -> list[str]:
        return self.ruleset.contenders(self.campaign)

    def dice_tasks(self) -> list[Task]:
        return list(self.ruleset.dice_tasks(self.campaign))

    def waits_for_dice(self, subject: str = "") -> bool:
        return self.ruleset.waits_for_dice(self.campaign, subject)

    def finish(self, reason: Ending) -> None:
        if self.is_ending:
            return
        # A preview stops at the seed, before it could name a winner whom the standings keep secret.
        seed = self.dice.seed
        self.is_ending = True
        if pending := self.campaign.pending_dice:
            # Real dice that were typed in already stand, and Warroom rolls the rest.
            self.dice.typed = pending.faces
            self.campaign.pending_dice = None
        self.ruleset.wind_up(self)
        self.campaign.status = "ended"
        view = view_for(self.ruleset, self.campaign, GUEST)
        winners = leaders(view, self.ruleset.standings(view))
        sides = tuple(side.mention for side in view.sides.among(winners))
        self.emit(CampaignEnded(reason, self.people(winners), sides))
        self.campaign.outcome = Outcome(reason.key, reason.words(), winners, seed, was_wound_up=True, cause=reason)
        self.record_scores()

    def lines_in(self, private_stream: str) -> list[Line]:
        return [entry.line for entry in self.logged if entry.stream in (PUBLIC, private_stream)]

    def pass_over(self, is_due: Callable[[Task], bool]) -> None:
        """Gives defaults to the silent, and counts it against them."""
        allowed = self.may_default
        tasks = self.apply_defaults(lambda task: is_due(task) and (allowed is None or task.id in allowed))
        self.defaulted += [task.id for task in tasks]
        people = self.campaign.people
        silent = dict.fromkeys(task.owners[0] for task in tasks if len(task.owners) == 1 and not task.secret)
        for player in silent:
            if player in self.players and player not in people.away:
                people.missed[player] = people.missed.get(player, 0) + 1
                people.ever_missed[player] = people.ever_missed.get(player, 0) + 1

    def apply_defaults(self, is_due: Callable[[Task], bool]) -> list[Task]:
        """Answers only tasks that are open now. Whatever their defaults open next gets its own time."""
        answered = []
        due_ids = [task.id for task in self.ruleset.waiting_tasks(self.campaign) if is_due(task)]
        for due_id in due_ids:
            # An earlier default may have closed or changed this task.
            for task in self.ruleset.waiting_tasks(self.campaign):
                if task.id == due_id and task.default:
                    self.as_gamesmaster = task.owners[0] == GAMESMASTER
                    self.player_id = "" if self.as_gamesmaster else task.owners[0]
                    self.subject = task.subject
                    self.owners = task.owners
                    self.by_default = True
                    task.default.apply(self)
                    answered.append(task)
        return answered
