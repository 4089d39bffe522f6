"""The order of a turn (CW-3)."""

from warroom.engine.context import Context
from warroom.kit.end_vote import EndVote
from warroom.kit.paired_battles import BattlePhase
from warroom.kit.phases import Turns
from warroom.rulesets.convoy_war.rules import orders, raids, reinforcements, repairs, resources
from warroom.rulesets.convoy_war.rules.state import ConvoyWar


class Vote(EndVote[ConvoyWar]):
    rule = "CW-18"

    def is_skipped(self, game: ConvoyWar) -> bool:
        return game.turn < game.settings.vote_from_turn

    def sealed(self, game: ConvoyWar) -> dict[str, bool]:
        return game.sealed_votes

    def votes_needed(self, game: ConvoyWar, voters: int) -> int:
        return game.settings.votes_needed(voters)


class ConvoyTurns(Turns[ConvoyWar]):
    def end_turn(self, context: Context[ConvoyWar]) -> None:
        resources.save_what_is_left(context)
        context.game.clear_pairings()


TURNS = ConvoyTurns(
    rule="CW-3",
    phases=(
        orders.OrdersPhase(),
        raids.RaidPhase(),
        BattlePhase(),
        repairs.RepairPhase(),
        reinforcements.ReinforcementPhase(),
        Vote(),
    ),
)
