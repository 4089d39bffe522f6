"""Choices that stay secret until the last is in (CO-3)."""

from collections.abc import Mapping
from typing import ClassVar, Generic, Literal, TypeVar

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.state import Campaign, G, Player
from warroom.engine.tasks import Task
from warroom.engine.text import listed
from warroom.engine.view import Viewer
from warroom.kit.phases import AskingPhase

T = TypeVar("T")
Silence = Literal["silent", "away"]
SILENCES = {"silent": "was silent", "away": "is away"}


class _ChoiceIsIn(Event, frozen=True):
    player: Player

    def gist(self) -> object:
        # If a default replaces a choice that a correction has spoiled, to say so would tell whose secrets had changed.
        return "choice_is_in", self.player.id


class ChoiceSealed(_ChoiceIsIn, frozen=True, tag="choice_sealed"):
    rule = "CO-3"
    is_routine = True
    # The ruleset's noun for it, such as "orders" or "vote".
    choice: str

    def words(self) -> str:
        return f"{self.player} sealed their {self.choice}."


class DefaultSealed(_ChoiceIsIn, frozen=True, tag="default_sealed"):
    rule = "CO-2"
    why: Silence

    def words(self) -> str:
        return f"{self.player} {SILENCES[self.why]}, so the default stands."


def silence_of(context: Context[G]) -> Silence:
    """Says why a default is being given."""
    return "away" if context.for_absentee else "silent"


def seal(context: Context[G], sealed: dict[str, T], choice: T, noun: str, receipt: Event) -> None:
    """Keeps the acting player's choice. Everyone learns that it is in, but not what it is or that it was changed."""
    if context.player_id not in sealed and context.by_default:
        context.emit(DefaultSealed(context.player, silence_of(context)))
    elif context.player_id not in sealed:
        context.emit(ChoiceSealed(context.player, noun))
    sealed[context.player_id] = choice
    context.emit(receipt, to=(context.player_id,))


def once_sealed(task: Task) -> Task:
    """Leaves a task open for second thoughts, but no longer waiting."""
    return replace(task, waits=False, default=None, if_silent="")


def visible(sealed: Mapping[str, T], viewer: Viewer) -> dict[str, T]:
    """Picks the choices that a viewer may see."""
    return {player: choice for player, choice in sealed.items() if viewer.knows_secrets_of(player)}


class SealedPhase(AskingPhase[G], Generic[G, T]):
    """A phase in which each player who is `asked` seals one `T`. It is over with the last, and `end` reveals them."""

    # As in "Ana sealed their orders".
    noun: ClassVar[str]

    def sealed(self, game: G) -> dict[str, T]:
        """Gives the game's own table of the choices so far, by player."""
        raise NotImplementedError

    def seal(self, context: Context[G], choice: T, receipt: Event) -> None:
        """Seals the acting player's choice, and gives them the `receipt` in private."""
        seal(context, self.sealed(context.game), choice, self.noun, receipt)

    def clock(self, game: G) -> str:
        return self.key(game, "").id

    def task_for(self, campaign: Campaign[G], player: str) -> Task:
        task = super().task_for(campaign, player)
        return once_sealed(task) if player in self.sealed(campaign.game) else task

    def is_over(self, game: G) -> bool:
        sealed = self.sealed(game)
        return all(player in sealed for player in self.asked(game))

    def withdraw(self, context: Context[G], player: str) -> None:
        self.sealed(context.game).pop(player, None)


class AmountSealed(Event, frozen=True, tag="amount_sealed"):
    rule = "CO-3"
    player: Player
    choice: str
    amount: int

    def words(self) -> str:
        return f"{self.player}: a {self.choice} of {self.amount:,}."


class AmountsRevealed(Event, frozen=True, tag="amounts_revealed"):
    rule = "CO-3"
    choice: str
    amounts: tuple[tuple[Player, int], ...]

    def words(self) -> str:
        return f"Each {self.choice}: {listed(f'{player} {amount:,}' for player, amount in self.amounts)}."


class SealedAmountPhase(SealedPhase[G, int]):
    """A phase in which each player seals a number, such as a stake or a bid, and all are then shown to everyone."""

    def seal_amount(self, context: Context[G], amount: int) -> None:
        self.seal(context, amount, AmountSealed(context.player, self.noun, amount))

    def end(self, context: Context[G]) -> None:
        if sealed := self.sealed(context.game):
            amounts = tuple((context.players[player], amount) for player, amount in sealed.items())
            context.emit(AmountsRevealed(self.noun, amounts))
