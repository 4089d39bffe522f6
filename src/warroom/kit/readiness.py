"""Saying whether one can play a game, which decides who gives ground if it is never played (CO-2).

A game keeps `battles` by task subject. Each side has a task of its own, with the side as its first owner.
"""

from collections.abc import Iterable
from typing import Any, Protocol

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.text import sentence
from warroom.kit.reports import Filing


class Awaited(Protocol):
    # By side, once it has said.
    readiness: dict[str, bool]
    is_out_of_time: bool


class _Answer(Action, frozen=True):
    def audience(self, context: Context[Any]) -> tuple[str, ...]:
        """Who is told, if not everyone."""
        return ()

    def say(self, context: Context[Any], *, is_ready: bool) -> None:
        context.game.battles[context.subject].readiness[context.owners[0]] = is_ready
        text = f"{context.names(context.owners[:1])} {'is ready to play' if is_ready else 'cannot play'} the game."
        context.log(sentence(text), "CO-2", to=self.audience(context))


class Ready(_Answer, frozen=True, tag="ready"):
    """If the game is never played, a side that alone was ready holds the ground."""

    label = "I am ready to play"

    def apply(self, context: Context[Any]) -> None:
        self.say(context, is_ready=True)


class NotPlaying(_Answer, frozen=True, tag="not_playing"):
    """Once the other side has answered too, the game counts as never played."""

    label = "I cannot play it"
    is_forfeit = True
    warning = "Say that you cannot play this game? If the other side is ready, you give ground."

    def apply(self, context: Context[Any]) -> None:
        if context.by_default and not context.for_absentee:
            context.game.battles[context.subject].is_out_of_time = True
        else:
            self.say(context, is_ready=False)


def is_called_off(battle: Awaited, asked: int = 2) -> bool:
    return battle.is_out_of_time or (len(battle.readiness) == asked and not all(battle.readiness.values()))


def ready_sides(battle: Awaited, filing: Filing[Any] | None = None, picked: Iterable[str] = ()) -> set[str]:
    """Those that said so, `picked` a force and did not back out, or filed or answered a report (CO-2)."""
    ready = {side for side, is_ready in battle.readiness.items() if is_ready}
    ready.update(side for side in picked if battle.readiness.get(side, True))
    if filing and filing.reporter:
        ready.update(side for side in filing.sides if filing.disputer or side not in filing.awaited)
        if filing.previous:
            ready.add(filing.previous.reporter)
    return ready


def alone_ready(battle: Awaited, filing: Filing[Any] | None = None, picked: Iterable[str] = ()) -> str:
    ready = ready_sides(battle, filing, picked)
    return ready.pop() if len(ready) == 1 else ""
