"""A phase in which each player does any number of things, and then says so. A game keeps `world.done`."""

from typing import Any

from warroom.engine.actions import Action
from warroom.engine.context import Context


class Done(Action, frozen=True, tag="done"):
    label = "I am done"

    def apply(self, context: Context[Any]) -> None:
        context.game.world.done.append(context.player_id)
        how = f"{context.silence}, and does no more in" if context.by_default else "is done for"
        context.log(f"{context.player} {how} the {context.game.phase} phase.", "CO-2" if context.by_default else "")
