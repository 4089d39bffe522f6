"""A phase in which what a player chooses may need the gamesmaster's consent."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.state import GAMESMASTER, Campaign, Game
from warroom.engine.tasks import Task, TaskKey
from warroom.kit.lobby import G
from warroom.kit.phases import AskingPhase

T = TypeVar("T")


class Consent(Action, frozen=True, tag="consent"):
    label = "Allow them"

    def apply(self, context: Context[Game]) -> None:
        phase = context.part(ConsentPhase)
        phase.allow(context, context.subject, phase.requested(context.game).pop(context.subject))


class Decline(Action, frozen=True, tag="decline"):
    label = "Refuse them"

    def apply(self, context: Context[Game]) -> None:
        phase = context.part(ConsentPhase)
        phase.refuse(context, context.subject, phase.requested(context.game).pop(context.subject))


class ConsentPhase(AskingPhase[G], Generic[G, T]):
    """It lasts until each request, a `T`, has been answered too."""

    def requested(self, game: G) -> dict[str, T]:
        """Gives the game's own table of the requests that await an answer, by player."""
        raise NotImplementedError

    def allow(self, context: Context[G], player: str, request: T) -> None:
        raise NotImplementedError

    def refuse(self, context: Context[G], player: str, request: T) -> None:
        raise NotImplementedError

    def ask_consent(self, context: Context[G], request: T) -> None:
        game = context.game
        self.requested(game)[context.player_id] = request
        game.requests[context.player_id] = game.requests.get(context.player_id, 0) + 1

    def all_actions(self) -> tuple[type[Action], ...]:
        return (*self.actions, Consent, Decline)

    def tasks(self, campaign: Campaign[G]) -> Iterator[Task]:
        yield from super().tasks(campaign)
        game = campaign.game
        for player in self.requested(game):
            yield Task(
                key=TaskKey("consent", subject=player, revision=game.requests[player]),
                title=f"{self.title(game)} for {campaign.players[player]}",
                owners=(GAMESMASTER,),
                offers=(Consent, Decline),
                default=Decline(),
                if_silent=self.if_silent(game, player),
                clock=self.clock(game),
                subject=player,
            )

    def is_over(self, game: G) -> bool:
        return super().is_over(game) and not self.requested(game)

    def withdraw(self, context: Context[G], player: str) -> None:
        self.requested(context.game).pop(player, None)
