"""A part: one job of a ruleset, such as its lobby or its battles. The engine asks each part in turn."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, Generic

from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.engine.context import Context
from warroom.engine.currency import Currency
from warroom.engine.exports import Fixture, Posting, RosterRow
from warroom.engine.fields import Field
from warroom.engine.real_dice import DiceGroup
from warroom.engine.records import Records
from warroom.engine.state import Campaign, G
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.turn_shape import TurnShape
from warroom.engine.view import View


class Part(Generic[G]):
    """Each method does nothing until a part overrides it. `G` is the game's state."""

    @property
    def actions(self) -> tuple[type[Action], ...]:
        """Every action that its tasks may offer."""
        return ()

    @property
    def members(self) -> tuple[object, ...]:
        """What it is made of, such as phases, for `Context.part` to find."""
        return ()

    @property
    def step_titles(self) -> Mapping[str, str]:
        """The steps of a turn, by the `phase` that shows each as current."""
        return {}

    @property
    def scheduled_steps(self) -> tuple[str, ...]:
        """The titles of the steps that a weekly schedule is first offered for."""
        return ()

    @property
    def awardable(self) -> Mapping[str, Currency]:
        """What it keeps that the gamesmaster may give or take, by the key that `award` is then handed."""
        return {}

    @property
    def turn_shape(self) -> TurnShape | None:
        """How a turn is fitted round a club's meeting, if this part leads the turns."""
        return None

    @property
    def game_kinds(self) -> tuple[str, ...]:
        """The kinds of task that wait for a game to be played, or for its report to be agreed."""
        return ()

    def waits_in_a_row(self, game: G) -> int:
        """Counts the answers that this step may yet need one after another, to share its time. It must be public."""
        return 1

    def tasks(self, campaign: Campaign[G]) -> Iterable[Task]:
        return ()

    def free_tasks(self, campaign: Campaign[G], player: str) -> Iterable[Task]:
        """Lists what one player may start at any time. These never wait, so they are made only for who is looking."""
        return ()

    def why_over(self, view: View[Any], key: TaskKey) -> str:
        """Says why a task of this part has gone, as a clause, or gives ""."""
        return ""

    def prepare(self, context: Context[G]) -> None:
        """Does all that needs no answer during set-up, such as drawing a map for those who have joined."""

    def advance(self, context: Context[G]) -> None:
        """Does all that needs no answer during play, until some task holds the campaign up or it ends."""

    def after_move(self, context: Context[G]) -> None:
        """Runs last in every move, even while the campaign is paused or has ended. It must open and close no task."""

    def after_override(self, context: Context[G], before: G, reason: str) -> None:
        """Brings its own state into line with a value that the gamesmaster has just set."""

    def after_upgrade(self, campaign: Campaign[G]) -> None:
        """Fills in what an earlier format did not store, and only the rules can work out."""

    def before_new_rules(self, game: G, changing: Sequence[Field]) -> None:
        """Refuses a change of house rules in set-up that would leave the start unequal, or lets `prepare` redo."""

    def dice_groups(self, campaign: Campaign[G]) -> Iterable[DiceGroup]:
        """Lists games that go on side by side, so that real dice hold up only the one that rolls."""
        return ()

    def contenders(self, campaign: Campaign[G]) -> Iterable[str] | None:
        """Lists who is still in the running, which is public. The first part that gives a list decides."""
        return None

    def before_withdrawal(self, context: Context[G], player: str) -> None:
        """Gives a leaver's final results their effect, while their forces are still there to be judged (CO-4)."""

    def withdraw(self, context: Context[G], player: str) -> None:
        """Takes all that is a leaver's out of play (CO-4). They may have a seat but no force."""

    def after_withdrawal(self, context: Context[G], player: str) -> None:
        """Runs once every part has let a leaver go."""

    def wind_up(self, context: Context[G]) -> None:
        """Before any ending, gives what was played its whole effect and voids the rest. It opens no phase (CO-5)."""

    def award(self, context: Context[G], player: str, currency: str, amount: int, reason: str) -> None:
        """Gives a player that much, or takes it if it is negative. It may refuse, on public grounds only (CO-6)."""

    def lend(self, game: G) -> None:
        """Lets every player spend what they do not have, in a scratch copy, so that an amendment can allow a debt."""

    def fixtures(self, view: View[Any]) -> Iterable[Fixture]:
        """Lists the games that are yet to be played, for club night and the printer."""
        return ()

    def roster_rows(self, view: View[Any]) -> Iterable[RosterRow]:
        return ()

    def postings(self, view: View[Any], records: Records) -> Iterable[Posting]:
        """Lists the rows of the ledger sheet."""
        return ()

    def debts(self, view: View[Any]) -> Iterable[str]:
        """Lists what the viewer owes, each as an amount in words, such as "40 credits"."""
        return ()

    def bot_answer(self, view: View[Any], task: Task, random: Random, style: BotStyle) -> Action | None:
        """Answers a task of this part as any bot would, or gives None."""
        return None
