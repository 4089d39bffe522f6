"""The part that leads a campaign through its turns, phase by phase."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.events import CitingEvent
from warroom.engine.limits import Runaway
from warroom.engine.parts import Part
from warroom.engine.state import Campaign, G
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.turn_shape import TurnShape
from warroom.engine.view import View

# More than the longest campaign has, should every one of its phases pass with nobody being asked.
MOST_PHASES_AT_ONCE = 5000


class TurnBegan(CitingEvent, frozen=True, tag="turn_began"):
    turn: int

    def words(self) -> str:
        return f"Turn {self.turn} begins."


class Phase(Generic[G]):
    """One state of a turn. As it stands, it asks nothing and is over at once."""

    # The game's `phase` while this is current. It is stored.
    name: ClassVar[str]
    # The step of the turn that players see it as. Phases may share one, and those before turn 1 have none.
    step: ClassVar[str] = ""
    # Whether games are played in it, so that its step is the one that waits for the club's meeting.
    is_scheduled: ClassVar[bool] = False
    # If so, how many answers in a row it usually needs before they can be. The calendar leaves a day for each.
    decisions_before_games: ClassVar[int] = 0
    actions: ClassVar[tuple[type[Action], ...]] = ()
    # By kind of task, why one of this turn's has gone.
    reasons_over: ClassVar[Mapping[str, str]] = {}

    def all_actions(self) -> tuple[type[Action], ...]:
        """Lists its `actions`, with any that its base class offers besides."""
        return self.actions

    def is_skipped(self, game: G) -> bool:
        return False

    def waits_in_a_row(self, game: G) -> int:
        """Counts the answers that it may yet need one after another, where players take turns. It must be public."""
        return 1

    def begin(self, context: Context[G]) -> None:
        """Runs once, as it becomes current."""

    def tasks(self, campaign: Campaign[G]) -> Iterable[Task]:
        """Lists its tasks, while it is current."""
        return ()

    def free_tasks(self, campaign: Campaign[G], player: str) -> Iterable[Task]:
        return ()

    def advance(self, context: Context[G]) -> None:
        """Does all that needs no answer, after `begin` and after each action while it is current."""

    def is_over(self, game: G) -> bool:
        return True

    def end(self, context: Context[G]) -> None:
        """Runs once, when it is over. It may end the campaign."""

    def withdraw(self, context: Context[G], player: str) -> None:
        """Forgets a leaver, whichever phase is current."""


class AskingPhase(Phase[G]):
    """A phase that puts one question to each of some players, and is over when none is left to ask."""

    # The kind of its tasks.
    kind: ClassVar[str]
    # Their title, if not the step's with the turn.
    question: ClassVar[str] = ""
    default: ClassVar[Action]
    default_in_words: ClassVar[str] = "The default stands."

    def asked(self, game: G) -> Collection[str]:
        """Lists the players who have the task now."""
        raise NotImplementedError

    def title(self, game: G) -> str:
        return self.question or f"{self.step} for turn {game.turn}"

    def if_silent(self, game: G, player: str) -> str:
        return self.default_in_words

    def key(self, game: G, player: str) -> TaskKey:
        return TaskKey(self.kind, game.turn, player=player)

    def clock(self, game: G) -> str:
        return game.phase_clock

    def offers(self, game: G, player: str) -> tuple[type[Action], ...]:
        return self.actions

    def task_for(self, campaign: Campaign[G], player: str) -> Task:
        game = campaign.game
        return Task(
            key=self.key(game, player),
            title=self.title(game),
            owners=(player,),
            offers=self.offers(game, player),
            default=self.default,
            if_silent=self.if_silent(game, player),
            clock=self.clock(game),
        )

    def tasks(self, campaign: Campaign[G]) -> Iterable[Task]:
        return [self.task_for(campaign, player) for player in self.asked(campaign.game)]

    def is_over(self, game: G) -> bool:
        return not self.asked(game)


@dataclass
class Turns(Part[G]):
    """Plays the `opening` phases once, and then the `phases` of each turn, until something ends the campaign."""

    phases: tuple[Phase[G], ...]
    # The id of the rule that gives their order.
    rule: str
    opening: tuple[Phase[G], ...] = ()

    def begin_turn(self, context: Context[G]) -> None:
        """Runs once the turn has its new number, before its first phase begins."""
        context.emit(TurnBegan(self.rule, context.game.turn))

    def end_turn(self, context: Context[G]) -> None:
        """Runs after a turn's last phase, and may end the campaign. If it does not, the scores are recorded."""

    def current(self, game: G) -> Phase[G] | None:
        for phase in self.members:
            if phase.name == game.phase:
                return phase
        return None

    @property
    def actions(self) -> tuple[type[Action], ...]:
        return tuple(action for phase in self.members for action in phase.all_actions())

    @property
    def members(self) -> tuple[Phase[G], ...]:
        return self.opening + self.phases

    @property
    def step_titles(self) -> Mapping[str, str]:
        return {phase.name: phase.step for phase in self.phases}

    @property
    def scheduled_steps(self) -> tuple[str, ...]:
        return tuple(phase.step for phase in self.phases if phase.is_scheduled)

    @property
    def first_step(self) -> str:
        """The step with which turn 1 begins."""
        return self.phases[0].step

    @property
    def turn_shape(self) -> TurnShape:
        asking = [phase for phase in self.phases if phase.is_scheduled or phase.all_actions()] or self.phases
        games = next((phase for phase in asking if phase.is_scheduled), asking[-1])
        steps = tuple(dict.fromkeys(self.step_titles.values()))
        asking_steps = tuple(dict.fromkeys(phase.step for phase in asking))
        return TurnShape(steps, asking_steps, games.step, self.first_step, games.decisions_before_games)

    def waits_in_a_row(self, game: G) -> int:
        phase = self.current(game)
        return phase.waits_in_a_row(game) if phase else 1

    def tasks(self, campaign: Campaign[G]) -> Iterable[Task]:
        phase = self.current(campaign.game)
        return phase.tasks(campaign) if phase else ()

    def free_tasks(self, campaign: Campaign[G], player: str) -> Iterable[Task]:
        phase = self.current(campaign.game)
        return phase.free_tasks(campaign, player) if phase else ()

    def why_over(self, view: View[object], key: TaskKey) -> str:
        for phase in self.opening:
            if key.kind in phase.reasons_over:
                return phase.reasons_over[key.kind]
        for phase in self.phases:
            if key.kind in phase.reasons_over:
                return key.why_past(view.turn) or phase.reasons_over[key.kind]
        return ""

    def withdraw(self, context: Context[G], player: str) -> None:
        for phase in self.members:
            phase.withdraw(context, player)

    def advance(self, context: Context[G]) -> None:
        phase = self.current(context.game) or self._begin_after(context, None)
        for _ in range(MOST_PHASES_AT_ONCE):
            if phase is None or _has_ended(context):
                return
            phase.advance(context)
            if _has_ended(context) or not phase.is_over(context.game):
                return
            phase.end(context)
            if _has_ended(context):
                return
            phase = self._begin_after(context, phase)
        raise Runaway("The turns go round for ever, and nobody is asked anything")

    def _begin_after(self, context: Context[G], last: Phase[G] | None) -> Phase[G] | None:
        """Begins the phase that comes next, in a new turn if need be. Gives None if the campaign ends instead."""
        is_in_a_turn = last in self.phases
        order = self.phases if is_in_a_turn else self.opening
        later = order[order.index(last) + 1 :] if last else order
        following = _first_to_play(later, context.game)
        if following is None:
            if is_in_a_turn:
                self.end_turn(context)
            if _has_ended(context):
                return None
            following = self.open_turn(context)
        context.game.phase = following.name
        following.begin(context)
        return following

    def open_turn(self, context: Context[G]) -> Phase[G]:
        """Records the scores so far, gives the new turn its number, and gives its first phase."""
        context.record_scores()
        context.game.turn += 1
        self.begin_turn(context)
        return _first_to_play(self.phases, context.game) or self.phases[0]


def _first_to_play(phases: Iterable[Phase[G]], game: G) -> Phase[G] | None:
    return next((phase for phase in phases if not phase.is_skipped(game)), None)


def _has_ended(context: Context[G]) -> bool:
    return context.campaign.status == "ended"
