"""The order of a turn (CW-3)."""

from warroom.engine.context import Context
from warroom.kit.paired_battles import BattlePhase
from warroom.kit.phases import Turns
from warroom.rulesets.convoy_war.rules import ending, orders, raids, reinforcements, repairs, resources
from warroom.rulesets.convoy_war.rules.state import ConvoyWar


class ConvoyTurns(Turns[ConvoyWar]):
    def end_turn(self, context: Context[ConvoyWar]) -> None:
        resources.save_what_is_left(context)
        context.game.clear_pairings()


TURNS = ConvoyTurns(
    rule="CW-3",
    phases=(
        orders.ORDERS,
        raids.RaidPhase(),
        BattlePhase(),
        repairs.RepairPhase(),
        reinforcements.ReinforcementPhase(),
        ending.VOTE,
    ),
)
