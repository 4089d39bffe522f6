"""A phase in which each player does any number of things, and then says so. A game keeps `world.done`."""

from typing import Any

from warroom.engine.actions import Action
from warroom.engine.step import Step


class Done(Action, frozen=True, tag="done"):
    label = "I am done"

    def apply(self, step: Step[Any]) -> None:
        step.game.world.done.append(step.player_id)
        how = f"{step.silence}, and does no more in" if step.by_default else "is done for"
        step.log(f"{step.player} {how} the {step.game.phase} phase.", "CO-2" if step.by_default else "")
