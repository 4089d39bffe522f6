"""Saying whether one can play a game, which decides who gives ground if it is never played (CO-2).

Each side has a task of its own for this, with the side as its first owner.
"""

from collections.abc import Iterable

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.results import Result
from warroom.engine.state import Player
from warroom.engine.text import sentence
from warroom.kit.filings import BattleForGround, Filing, GameWithBattles, R, V

_Context = Context[GameWithBattles[object, Result]]


class ReadinessGiven(Event, frozen=True, tag="readiness_given"):
    rule = "CO-2"
    is_routine = True
    side: Player
    is_ready: bool

    def words(self) -> str:
        answer = "is ready to play" if self.is_ready else "cannot play"
        return sentence(f"{self.side} {answer} the game.")


def _say(context: _Context, *, is_ready: bool) -> None:
    side = context.owners[0]
    context.game.battle(context.subject).readiness[side] = is_ready
    [person] = context.people([side])
    context.emit(ReadinessGiven(person, is_ready), to=context.game.audience_of(context.subject))


class Ready(Action, frozen=True, tag="ready"):
    """If the game is never played, a side that alone was ready holds the ground."""

    label = "I am ready to play"

    def apply(self, context: _Context) -> None:
        _say(context, is_ready=True)


class NotPlaying(Action, frozen=True, tag="not_playing"):
    """Once the other side has answered too, the game counts as never played."""

    label = "I cannot play it"
    is_forfeit = True
    warning = "Say that you cannot play this game? If the other side is ready, you give ground."

    def apply(self, context: _Context) -> None:
        if context.by_default and not context.for_absentee:
            context.game.battle(context.subject).is_out_of_time = True
        else:
            _say(context, is_ready=False)


def is_called_off(battle: BattleForGround) -> bool:
    """Whether its time has run out, or every side has answered and not all can play."""
    if battle.is_out_of_time:
        return True
    return len(battle.readiness) == len(battle.players) and not all(battle.readiness.values())


def ready_sides(battle: BattleForGround, filing: Filing[R, V] | None = None, picked: Iterable[str] = ()) -> set[str]:
    """Finds the sides that said so, `picked` a force and did not back out, or filed or answered a report (CO-2)."""
    ready = {side for side, is_ready in battle.readiness.items() if is_ready}
    ready.update(side for side in picked if battle.readiness.get(side, True))
    if filing and filing.reporter:
        ready.update(side for side in filing.sides if filing.disputer or side not in filing.awaited)
        if filing.previous:
            ready.add(filing.previous.reporter)
    return ready


def alone_ready(battle: BattleForGround, filing: Filing[R, V] | None = None, picked: Iterable[str] = ()) -> str:
    """Gives the one side that was ready, or "" if none or several were."""
    ready = ready_sides(battle, filing, picked)
    return ready.pop() if len(ready) == 1 else ""
