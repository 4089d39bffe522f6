"""Choosing between real dice and Warroom's own (CO-6)."""

from typing import Any

from warroom.club.clerical import ClericalEvent
from warroom.engine.actions import Action
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal


class DiceChosen(ClericalEvent, frozen=True, tag="dice_chosen"):
    rule = "CO-6"
    is_loud = True
    are_real: bool

    def words(self) -> str:
        if self.are_real:
            return "From now on the club rolls real dice, and the gamesmaster types them in."
        return "From now on Warroom rolls the dice."


class UseRealDice(Action, frozen=True, tag="use_real_dice"):
    label = "Roll real dice"
    warning = "Stop before every open roll, until you have typed in real dice?"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        if not context.ruleset.secrecy.rolls_in_the_open:
            raise Refusal(
                "These rolls are secret, so play cannot stop for them. Amend a step to enter real dice.", "CO-6"
            )
        context.campaign.uses_real_dice = True
        context.emit(DiceChosen(are_real=True))


class UseOwnDice(Action, frozen=True, tag="use_warroom_dice"):
    label = "Let Warroom roll again"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        context.campaign.uses_real_dice = False
        context.emit(DiceChosen(are_real=False))
