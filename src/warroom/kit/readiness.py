"""Saying whether one can play a game, which decides who gives ground if it is never played (CO-2).

Each player has a task of their own for this, as its first owner. Allies are ready if any of them is (CO-7), which
the functions here allow for when they are given the campaign's `sides`.
"""

from collections.abc import Iterable, Mapping

from msgspec import field

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.results import Result
from warroom.engine.sides import Sides
from warroom.engine.state import Player
from warroom.engine.text import sentence
from warroom.kit.filings import BattleForGround, Filing, GameWithBattles, R, V

_Context = Context[GameWithBattles[object, Result]]
_NO_SIDES = Sides()


class ReadinessGiven(Event, frozen=True, tag="readiness_given"):
    rule = "CO-2"
    is_routine = True
    player: Player = field(name="side")
    is_ready: bool

    def words(self) -> str:
        answer = "is ready to play" if self.is_ready else "cannot play"
        return sentence(f"{self.player} {answer} the game.")


def _say(context: _Context, *, is_ready: bool) -> None:
    seat = context.owners[0]
    context.game.battle(context.subject).readiness[seat] = is_ready
    [person] = context.people([seat])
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


def is_called_off(battle: BattleForGround, sides: Sides = _NO_SIDES) -> bool:
    """Whether its time has run out, or every side has answered and not all can play."""
    if battle.is_out_of_time:
        return True
    answers = [_answer_of(team, battle.readiness) for team in sides.teams_among(battle.players)]
    return None not in answers and not all(answers)


def _answer_of(team: tuple[str, ...], readiness: Mapping[str, bool]) -> bool | None:
    """Whether those allies can play. It is None while none is ready and some have yet to say."""
    if any(readiness.get(player) for player in team):
        return True
    return False if all(player in readiness for player in team) else None


def ready_sides(
    battle: BattleForGround, filing: Filing[R, V] | None = None, picked: Iterable[str] = (), sides: Sides = _NO_SIDES
) -> set[str]:
    """Finds the players who are ready, or have an ally in the battle who is."""
    ready = _ready_themselves(battle, filing, picked)
    allies = {ally for player in ready for ally in sides.allies(player) if ally in battle.players}
    return ready | allies


def _ready_themselves(battle: BattleForGround, filing: Filing[R, V] | None, picked: Iterable[str]) -> set[str]:
    """Finds the players who said so, `picked` a force and did not back out, or filed or answered a report (CO-2)."""
    ready = {player for player, is_ready in battle.readiness.items() if is_ready}
    ready.update(player for player in picked if battle.readiness.get(player, True))
    if filing and filing.reporter:
        ready.update(player for player in filing.players if filing.disputer or player not in filing.awaited)
        if filing.previous:
            ready.add(filing.previous.reporter)
    return ready


def alone_ready(
    battle: BattleForGround, filing: Filing[R, V] | None = None, picked: Iterable[str] = (), sides: Sides = _NO_SIDES
) -> str:
    """Gives a ready player of the one side that was ready, or "" if no side or several were."""
    teams = sides.teams_among(sorted(_ready_themselves(battle, filing, picked)))
    return teams[0][0] if len(teams) == 1 else ""
