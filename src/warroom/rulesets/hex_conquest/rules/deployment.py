"""The deployment phase: each player seals a plan, and the plans are laid on the map (HX-5)."""

from itertools import zip_longest
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.tasks import TaskKey
from warroom.kit.lobby import forget
from warroom.kit.rolls import in_dice_order
from warroom.kit.sealed_choices import SealedPhase
from warroom.rulesets.hex_conquest.rules.deployment_plans import (
    check_plan,
    nearest_home,
    next_sites,
    propose,
    why_closed,
)
from warroom.rulesets.hex_conquest.rules.events.setup import (
    ArmyDeployed,
    DeploymentBlocked,
    DeploymentOrderRolled,
    DeploymentPlanned,
)
from warroom.rulesets.hex_conquest.rules.forces import put, sectors_of, take, unit_choices
from warroom.rulesets.hex_conquest.rules.state import HexConquest, Lot
from warroom.rulesets.hex_conquest.rules.units import MOST_UNITS, RESERVE, Troops, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView

Plan = tuple[Lot, ...]


class Deploy(Action, frozen=True, tag="deploy"):
    """Lots are laid in this order, the first at home. Units that are left out go as near home as they can."""

    label = "Plan your deployment"
    is_sealed = True
    lots: Annotated[Plan, about("Lots", rule="HX-5", max_length=MOST_UNITS)]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        return {"units": unit_choices(view.game.world.reserves[view.me or ""], "is not waiting to deploy", "HX-5")}

    def check(self, view: HexConquestView, subject: str) -> None:
        check_plan(view.game, view.me or "", self.lots)

    def apply(self, context: Context[HexConquest]) -> None:
        DEPLOYMENT.seal_plan(context, self.lots)


class Huddle(Action, frozen=True, tag="huddle"):
    label = "Deploy around home"
    is_sealed = True

    def apply(self, context: Context[HexConquest]) -> None:
        DEPLOYMENT.seal_plan(context, ())


class DeploymentPhase(SealedPhase[HexConquest, Plan]):
    """It has a second round if any plan is blocked in the first."""

    name = "deployment"
    kind = "deploy"
    noun = "deployment"
    actions = (Deploy, Huddle)
    default = Huddle()
    reasons_over = {"deploy": "those plans have been laid"}

    def begin(self, context: Context[HexConquest]) -> None:
        context.game.deploying = list(context.game.world.homes)

    def asked(self, game: HexConquest) -> list[str]:
        return game.deploying

    def sealed(self, game: HexConquest) -> dict[str, Plan]:
        return game.sealed_plans

    def key(self, game: HexConquest, player: str) -> TaskKey:
        return TaskKey(self.kind, revision=game.deployment_round, player=player)

    def title(self, game: HexConquest) -> str:
        return "Deployment"

    def if_silent(self, game: HexConquest, player: str) -> str:
        return "Units go to the legal sectors nearest home."

    def seal_plan(self, context: Context[HexConquest], plan: Plan) -> None:
        left_out = len(context.game.world.reserves[context.player_id]) - sum(len(lot.units) for lot in plan)
        self.seal(context, plan, DeploymentPlanned(context.player, tuple(lot.sector for lot in plan), left_out))

    def advance(self, context: Context[HexConquest]) -> None:
        is_every_plan_in = super().is_over(context.game)
        if is_every_plan_in:
            _play_round(context)

    def is_over(self, game: HexConquest) -> bool:
        return not game.deploying

    def end(self, context: Context[HexConquest]) -> None:
        context.game.world.first_controllers = {}

    def withdraw(self, context: Context[HexConquest], player: str) -> None:
        game = context.game
        forget(player, game.sealed_plans, game.deploying)
        gates = game.world.first_controllers
        game.world.first_controllers = {gate: controller for gate, controller in gates.items() if controller != player}


DEPLOYMENT = DeploymentPhase()


def _play_round(context: Context[HexConquest]) -> None:
    """Lays the sealed plans. What is blocked in the first round goes back to its player, and later near their home."""
    game = context.game
    purpose = f"deployment {game.deployment_round}"
    order, working = in_dice_order(context, game.deploying, purpose, "HX-5", title="Deployment")
    if order:
        context.emit(DeploymentOrderRolled(context.people(order)), working)
    blocked = _lay_by_turns(game, {player: _plan_of(game, player) for player in order})
    game.sealed_plans = {}
    game.deploying = []
    for player, lots in blocked.items():
        if lots and game.deployment_round == 1:
            game.deploying.append(player)
            context.emit(DeploymentBlocked(context.players[player], tuple(lot.sector for lot in lots)))
            continue
        for lot in lots:
            _lay_near_home(game, player, lot)
        deploy_around_home(context, player)
    game.deployment_round += 1


def _plan_of(game: HexConquest, player: str) -> Plan:
    """Gives a player's sealed plan. An empty one gets a first lot, so that an empty home has its unit."""
    plan = game.sealed_plans[player]
    if plan or game.world.homes[player] in game.world.stacks:
        return plan
    return propose(game, player, huddled=True)[:1]


def _lay_by_turns(game: HexConquest, plans: dict[str, Plan]) -> dict[str, list[Lot]]:
    """Lays a lot of each plan in turn, and gives each player's lots that were blocked."""
    blocked: dict[str, list[Lot]] = {player: [] for player in plans}
    for lots in zip_longest(*plans.values()):
        for player, lot in zip(plans, lots, strict=True):
            if lot is None:
                continue
            if why_closed(game, player, lot.sector, list(sectors_of(game.world, player))):
                blocked[player].append(lot)
            else:
                _lay(game, player, lot)
    return blocked


def _lay(game: HexConquest, player: str, lot: Lot) -> None:
    units = take(game.world, player, RESERVE, lot.units)
    # It counts as held from before the first turn, even for a latecomer, so that no aggression move can join it.
    put(game.world, player, lot.sector, units, turn=0)


def _lay_near_home(game: HexConquest, player: str, lot: Lot) -> None:
    """Keeps a blocked lot together, if a sector can hold it and the player may have another."""
    chain = list(sectors_of(game.world, player))
    points = points_of(unit for unit in game.world.reserves[player] if unit.id in lot.units)
    sites = next_sites(game, player, chain, points)
    if sites and len(chain) < game.settings.most_lots:
        _lay(game, player, Lot(nearest_home(game, player, sites), lot.units))


def deploy_around_home(context: Context[HexConquest], player: str) -> None:
    """Puts all of a player's remaining units as near home as there is room."""
    game = context.game
    for lot in propose(game, player, huddled=True):
        _lay(game, player, lot)
    sectors = len(sectors_of(game.world, player))
    context.emit(ArmyDeployed(context.players[player], sectors, Troops.of(game.world.reserves[player])))
