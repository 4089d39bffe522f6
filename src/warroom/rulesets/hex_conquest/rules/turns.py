"""The order of set-up and of a turn (HX-6), and how the last turn ends the campaign (HX-24)."""

from warroom.engine.context import Context
from warroom.engine.endings import LastTurnPlayed
from warroom.engine.sides import Side
from warroom.engine.working import Working
from warroom.kit.phases import Turns
from warroom.kit.rolls import in_dice_order
from warroom.rulesets.hex_conquest.rules.aggression import AggressionPhase
from warroom.rulesets.hex_conquest.rules.battles_phase import BattlesPhase
from warroom.rulesets.hex_conquest.rules.deployment import DEPLOYMENT, deploy_around_home
from warroom.rulesets.hex_conquest.rules.events.turns import InitiativeRolled, TargetReached
from warroom.rulesets.hex_conquest.rules.forced_marches import MarchesPhase
from warroom.rulesets.hex_conquest.rules.forces import latecomers, players_on_the_map, take_the_field
from warroom.rulesets.hex_conquest.rules.homes import HomesPhase, roll_vacant_home, vacant_sites
from warroom.rulesets.hex_conquest.rules.reinforcement import ReinforcementPhase
from warroom.rulesets.hex_conquest.rules.state import HexConquest


class HexTurns(Turns[HexConquest]):
    @property
    def step_titles(self) -> dict[str, str]:
        """Players see two more steps, which are over at once."""
        return {"initiative": "Initiative", **super().step_titles, "end": "End"}

    def begin_turn(self, context: Context[HexConquest]) -> None:
        _bring_in_latecomers(context)
        _roll_initiative(context)

    def end_turn(self, context: Context[HexConquest]) -> None:
        game = context.game
        target = game.settings.target
        if target and _has_anyone_reached(context, target):
            context.finish(TargetReached(target, has_sides=bool(game.sides)))
        elif game.turn >= game.settings.last_turn:
            context.finish(LastTurnPlayed(game.turn, "HX-24"))


TURNS = HexTurns(
    opening=(HomesPhase(), DEPLOYMENT),
    phases=(AggressionPhase(), MarchesPhase(), BattlesPhase(), ReinforcementPhase()),
    rule="HX-6",
)


def _has_anyone_reached(context: Context[HexConquest], target: int) -> bool:
    """Whether a player has that standing, or a side has as much for each of its players (CO-7)."""
    scores = {standing.player: standing.score for standing in context.standings()}
    teams = context.game.sides.teams_among(scores)
    return any(sum(scores[player] for player in team) >= target * len(team) for team in teams)


def _bring_in_latecomers(context: Context[HexConquest]) -> None:
    """Gives each a home, and deploys them around it. With nowhere for one, an army waits for a later turn (CO-4)."""
    for player in latecomers(context.game):
        if vacant_sites(context.game):
            take_the_field(context, player)
            roll_vacant_home(context, player)
            deploy_around_home(context, player)


def _roll_initiative(context: Context[HexConquest]) -> None:
    game = context.game
    on_the_map = players_on_the_map(game.world)
    players = [player for player in game.fleets if player in on_the_map]
    order, working = in_dice_order(context, players, f"initiative {game.turn}", "HX-6", title="Initiative")
    workings = [working]
    if game.sides:
        sides, of_sides = _order_of_sides(context, game.sides.among(players))
        order = tuple(player for side in sides for player in order if player in side.members)
        workings = [*of_sides, working]
    game.world.initiative = order
    context.emit(InitiativeRolled(game.turn, context.people(order)), *workings)


def _order_of_sides(context: Context[HexConquest], sides: list[Side]) -> tuple[list[Side], list[Working]]:
    game = context.game
    if game.settings.battles_each == "one" and game.world.initiative:
        # The first side starts nearly every battle, so rolling for it each turn would leave the campaign to the dice.
        first, *others = dict.fromkeys(game.sides.of(player) for player in game.world.initiative)
        in_turn = dict.fromkeys((*others, first, *sides))
        return [side for side in in_turn if side in sides], []
    # One die for each side, since the best of its players' dice would favour a larger side.
    names = {side.id: str(side) for side in sides}
    order, working = in_dice_order(context, names, f"sides' initiative {game.turn}", "HX-30", names, title="Sides")
    return [game.sides.with_id(side_id) for side_id in order], [working]
