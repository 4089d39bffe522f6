"""Going back, or forward again, to the position after an entry (CO-6)."""

from typing import Any

from warroom.club.corrections import Rewind
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.history.playthrough import take_play
from warroom.history.timeline import History


def rewind(context: MoveContext[Any], history: History, action: Rewind) -> None:
    take_play(context.campaign, rewind_target(history, action))
    context.campaign.closing = ("", 0)
    context.campaign.undoable, context.campaign.deadlines, context.records_as_of = {}, {}, action.to
    game = context.game
    where = f"turn {game.turn}" if game.turn else "set-up" if context.campaign.status == "setup" else "an earlier point"
    context.log(f"The gamesmaster rewound the campaign to {where}: “{action.reason}”", "CO-6", loud=True)


def rewind_target(history: History, action: Rewind) -> Campaign[Any]:
    if action.to >= history.last:
        raise Refusal(f"Rewind to an entry before the last, which is {history.last:,}.")
    return history.position(action.to)
