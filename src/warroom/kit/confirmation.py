"""Answering a battle report: confirming it, disputing it, and the gamesmaster's rulings (CO-1)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.fields import about
from warroom.engine.results import Result
from warroom.engine.state import GAMESMASTER, Player
from warroom.engine.tasks import TaskKey
from warroom.kit.filings import Filing, GameWithBattles, R, V

# These actions leave the report itself alone, so they need not know its type.
_Context = Context[GameWithBattles[object, Result]]
# The kinds of task that ask for these actions.
KINDS = ("confirm", "correct", "settle", "dispute")


class ReportDisputed(Event, frozen=True, tag="report_disputed"):
    rule = "CO-1"
    disputer: Player
    reporter: Player
    note: str

    def words(self) -> str:
        return f"{self.disputer} disputes the report by {self.reporter}: “{self.note}”"


def acting_seat(context: Context[GameWithBattles[R, V]], seats: tuple[str, ...]) -> str:
    """Gives which of those seats is answering. Anyone who holds none of them answers for the task's first owner."""
    if context.player_id in seats and not context.as_gamesmaster:
        return context.player_id
    return context.owners[0]


class Confirm(Action, frozen=True, tag="confirm"):
    label = "Confirm"
    undo = "unless rolled"

    def apply(self, context: _Context) -> None:
        filing = context.game.filings[context.subject]
        seat = acting_seat(context, filing.awaited)
        # One player confirms for their whole side (CO-7).
        still_awaited = (other for other in filing.awaited if context.game.sides.are_foes(seat, other))
        filing = replace(filing, awaited=tuple(still_awaited))
        if not filing.awaited and context.by_default:
            filing = replace(filing, how="unanswered")
        elif not filing.awaited:
            filing = replace(filing, how="confirmed", confirmer=context.actor.id)
        context.game.filings[context.subject] = filing


class Dispute(Action, frozen=True, tag="dispute"):
    label = "Dispute"
    note: Annotated[
        str, about("What is wrong", "The gamesmaster decides. The log keeps it.", min_length=1, max_length=500)
    ]

    def apply(self, context: _Context) -> None:
        filing = context.game.filings[context.subject]
        context.game.filings[context.subject] = replace(filing, disputer=context.player_id, note=self.note)
        audience = (*filing.audience, context.player_id, GAMESMASTER) if filing.audience else ()
        [reporter] = context.people([filing.reporter])
        context.emit(ReportDisputed(context.player, reporter, self.note), to=audience)


class Uphold(Action, frozen=True, tag="uphold"):
    label = "Accept as reported"
    undo = "unless rolled"

    def apply(self, context: _Context) -> None:
        filing = context.game.filings[context.subject]
        context.game.filings[context.subject] = replace(filing, how="upheld")


class Void(Action, frozen=True, tag="void"):
    label = "Count as never played"
    warning = "Count this as never played? Nobody gets losses or rewards."

    def apply(self, context: _Context) -> None:
        filing = context.game.filings.get(context.subject, Filing(None))
        context.game.filings[context.subject] = replace(filing, report=None, how="never_played")


def report_key(kind: str, battle_id: str, revision: int, player: str = "") -> TaskKey:
    return TaskKey(kind, subject=battle_id, revision=revision, player=player)


def keys_used_by(battle_id: str, filing: Filing[R, V]) -> Iterator[TaskKey]:
    """Lists the tasks that could have made any revision of a report final."""
    for revision in range(1, filing.revision + 1):
        for seat in dict.fromkeys((*filing.players, *filing.awaited)):
            yield report_key("confirm", battle_id, revision, seat)
        yield report_key("dispute", battle_id, revision)
        yield report_key("settle", battle_id, revision)
