"""Moves that have been given but not yet made, in either phase (HX-7, HX-17)."""

from collections.abc import Callable
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.refusal import Refusal
from warroom.engine.text import count
from warroom.rulesets.hex_conquest.rules.forces import (
    whereabouts,
)
from warroom.rulesets.hex_conquest.rules.state import (
    RESERVE,
    HexConquest,
    Order,
    Position,
    points_of,
)
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class Cancel(Action, frozen=True, tag="cancel"):
    """Takes back a move of yours that has not been made yet."""

    label = "Cancel a move"
    move: Annotated[str, one_of("waiting", "Which")]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        labels = {str(order.number): order_in_words(view.game, order) for order in view.game.queued[view.me or ""]}
        return {"waiting": Choices(labels, lambda _: "That move is not waiting any more.", "HX-7")}

    def apply(self, context: Context[HexConquest]) -> None:
        game, player = context.game, context.player_id
        if left := [order for order in game.queued.pop(player) if str(order.number) != self.move]:
            game.queued[player] = left
        context.log(f"{context.player} cancelled a move that was waiting.", "HX-7", to=(player,))


def order_in_words(position: Position, order: Order) -> str:
    origin = "off the map" if order.origin == RESERVE else order.origin
    return f"{count(len(order.units), 'unit')} from {origin} to {position.ground.name(order.to)}"


def still_stands(
    context: Context[HexConquest], player: str, order: Order, judge: Callable[[Position, str, Order], object]
) -> bool:
    """If a waiting move does not, its player is told why."""
    try:
        judge(context.game, player, order)
    except Refusal as refusal:
        text = (
            f"{context.players[player]}: the move of {order_in_words(context.game, order)} is off. {refusal.sentence}"
        )
        context.log(text, refusal.rule, to=(player,))
        return False
    return True


def points_bound_for(position: Position, player: str, orders: list[Order], sector: str) -> int:
    going = {unit for order in orders if order.to == sector for unit in order.units}
    return (
        points_of(unit for id, (_, unit) in whereabouts(position.world, player).items() if id in going) if going else 0
    )
