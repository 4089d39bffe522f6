"""A phase in which each player does any number of things, and then says that they are done."""

from collections.abc import Iterable
from typing import TypeVar

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.state import Game, Player
from warroom.kit.lobby import forget
from warroom.kit.phases import AskingPhase
from warroom.kit.sealed_choices import SILENCES, Silence, silence_of


class GameWithOpenPhases(Game):
    """It has no fields, so that a game can have it as a base beside one that has."""

    @property
    def done_players(self) -> list[str]:
        """The game's own list of those who are done with the current phase."""
        raise NotImplementedError


G = TypeVar("G", bound=GameWithOpenPhases)


class PlayerDone(Event, frozen=True, tag="player_done"):
    is_routine = True
    player: Player
    phase: str
    # Why it was said for them, if it was.
    silence: Silence | None = None

    @property
    def rule(self) -> str:
        return "CO-2" if self.silence else ""

    def words(self) -> str:
        if self.silence:
            return f"{self.player} {SILENCES[self.silence]}, and does no more in the {self.phase} phase."
        return f"{self.player} is done for the {self.phase} phase."


class Done(Action, frozen=True, tag="done"):
    label = "I am done"

    def apply(self, context: Context[GameWithOpenPhases]) -> None:
        context.game.done_players.append(context.player_id)
        silence = silence_of(context) if context.by_default else None
        context.emit(PlayerDone(context.player, context.game.phase, silence))


class OpenPhase(AskingPhase[G]):
    """A ruleset says who takes part, and lists `Done` among the `actions`."""

    default = Done()
    default_in_words = "Nothing more is done."

    def taking_part(self, game: G) -> Iterable[str]:
        raise NotImplementedError

    def asked(self, game: G) -> list[str]:
        return [player for player in self.taking_part(game) if player not in game.done_players]

    def end(self, context: Context[G]) -> None:
        context.game.done_players.clear()

    def withdraw(self, context: Context[G], player: str) -> None:
        forget(player, context.game.done_players)
