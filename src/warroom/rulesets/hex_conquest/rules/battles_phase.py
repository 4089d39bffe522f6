"""The battles phase, in which results take effect in the order of the attacks (HX-10)."""

from warroom.engine.context import Context
from warroom.kit.phases import Phase
from warroom.rulesets.hex_conquest.rules import retreats
from warroom.rulesets.hex_conquest.rules.battle_results import take_effect
from warroom.rulesets.hex_conquest.rules.battles import BATTLES
from warroom.rulesets.hex_conquest.rules.state import HexConquest


class BattlesPhase(Phase[HexConquest]):
    """Each battle waits for the last one's retreats and spills. It has no tasks of its own."""

    name = "battles"
    step = "Battles"
    is_scheduled = True

    def advance(self, context: Context[HexConquest]) -> None:
        world = context.game.world
        BATTLES.advance(context)
        retreats.advance(context)
        for battle in world.battles_in_order():
            if battle.result is None or world.rout or world.crowded:
                return
            take_effect(context, battle, battle.result)
            retreats.advance(context)

    def is_over(self, game: HexConquest) -> bool:
        world = game.world
        return not (world.battles or world.rout or world.crowded)
