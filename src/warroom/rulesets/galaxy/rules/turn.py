"""The order of a turn (GX-4). The first turn is only a move."""

from warroom.engine.context import Context
from warroom.kit.phases import Phase, Turns
from warroom.rulesets.galaxy.rules import conflicts, ending, movement, results, setup
from warroom.rulesets.galaxy.rules.events.movement import TurnBegan
from warroom.rulesets.galaxy.rules.leader_board import write_diary
from warroom.rulesets.galaxy.rules.orders import MOVEMENT
from warroom.rulesets.galaxy.rules.purchases import PURCHASES
from warroom.rulesets.galaxy.rules.state import Galaxy

CONFLICTS = conflicts.ConflictsPhase()


class GalaxyTurns(Turns[Galaxy]):
    @property
    def first_step(self) -> str:
        return MOVEMENT.step

    def open_turn(self, context: Context[Galaxy]) -> Phase[Galaxy]:
        """Carries out the sealed moves, whose outcome is the new turn's conflicts."""
        game = context.game
        if game.turn == 0:
            game.turn = 1
            setup.begin_campaign(context)
            write_diary(context)
            return MOVEMENT
        voyages = movement.carry_out_orders(context)
        game.turn += 1
        for fleet in game.fleets.values():
            fleet.broadcasts_this_turn = 0
            fleet.broadcasts_stopped = 0
        context.emit(TurnBegan(game.turn))
        conflicts.open_conflicts(context, voyages)
        CONFLICTS.advance(context)
        if not CONFLICTS.is_over(game):
            return CONFLICTS
        results.resolve(context, took_time=False)
        return PURCHASES

    def wind_up(self, context: Context[Galaxy]) -> None:
        if context.game.turn:
            ending.wind_up_conflicts(context)
            write_diary(context)


TURNS = GalaxyTurns((CONFLICTS, results.ResultsPhase(), PURCHASES, MOVEMENT), rule="GX-4")
