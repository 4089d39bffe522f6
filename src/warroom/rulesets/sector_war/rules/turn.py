"""The order of the opening and of a turn (AR-12), and the phases that need no file of their own."""

from warroom.engine.context import Context
from warroom.engine.endings import LastTurnPlayed
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.kit.open_phases import Done, OpenPhase
from warroom.kit.phases import Phase, Turns
from warroom.rulesets.sector_war.rules.bonuses import BuyBonus, PlayBonus, bonuses_on_sale, possible_plays
from warroom.rulesets.sector_war.rules.choices import withholding
from warroom.rulesets.sector_war.rules.clashes import BattlePhase
from warroom.rulesets.sector_war.rules.conquest import is_everyone_beaten, put_out_the_beaten, take_systems
from warroom.rulesets.sector_war.rules.depots import supply
from warroom.rulesets.sector_war.rules.fleet_import import ImportFleet
from warroom.rulesets.sector_war.rules.homes import HomesPhase, PlaceFleets, settle_latecomers
from warroom.rulesets.sector_war.rules.movement import MOVEMENT
from warroom.rulesets.sector_war.rules.purchases import PURCHASE_ACTIONS
from warroom.rulesets.sector_war.rules.state import SectorWar
from warroom.rulesets.sector_war.rules.transfers import TRANSFER_ACTIONS, Rename


class _ArmadaPhase(OpenPhase[SectorWar]):
    """A phase in which everyone in the war sees to their armada."""

    reasons_over = dict.fromkeys(("deployment", "logistics", "purchase"), "you are done for that phase")

    def taking_part(self, game: SectorWar) -> list[str]:
        return game.world.alive


class DeploymentPhase(_ArmadaPhase):
    name = kind = "deployment"
    actions = (Done, PlaceFleets, ImportFleet, *PURCHASE_ACTIONS, *TRANSFER_ACTIONS)
    question = "Placing fleets"


class StartPhase(Phase[SectorWar]):
    name = "start"
    step = "Start"

    def begin(self, context: Context[SectorWar]) -> None:
        context.game.world.outbid = {}
        take_systems(context)
        # If the last players go out together, they keep what they hold, and the standings decide between them.
        if not is_everyone_beaten(context.game):
            put_out_the_beaten(context)
            settle_latecomers(context)


class LogisticsPhase(_ArmadaPhase):
    name = kind = "logistics"
    step = "Logistics"
    actions = (Done, *TRANSFER_ACTIONS, PlayBonus)
    question = "Logistics"

    def begin(self, context: Context[SectorWar]) -> None:
        for player in context.game.world.alive:
            supply(context, player)

    def task_for(self, campaign: Campaign[SectorWar], player: str) -> Task:
        task = super().task_for(campaign, player)
        if any(possible_plays(campaign.game, player)):
            return task
        return withholding(task, PlayBonus, "You have no card that can be played.", "AR-23")

    def end(self, context: Context[SectorWar]) -> None:
        game = context.game
        # Nothing bought in the last turn could be used, so that turn has no purchase phase.
        if game.turn >= game.settings.last_turn:
            context.finish(LastTurnPlayed(game.turn, "AR-26"))
        else:
            super().end(context)


class PurchasePhase(_ArmadaPhase):
    name = kind = "purchase"
    step = "Purchase"
    actions = (Done, *PURCHASE_ACTIONS, Rename, BuyBonus)
    question = "Purchases"

    def task_for(self, campaign: Campaign[SectorWar], player: str) -> Task:
        task = super().task_for(campaign, player)
        if bonuses_on_sale(campaign.game, player):
            return task
        why_not = "You cannot buy a bonus card: that takes its CP, a copy in the pool, and room in your hand."
        return withholding(task, BuyBonus, why_not, "AR-23")

    def is_over(self, game: SectorWar) -> bool:
        return super().is_over(game) and not game.world.wars


TURNS = Turns(
    opening=(HomesPhase(), DeploymentPhase()),
    phases=(StartPhase(), MOVEMENT, BattlePhase(), LogisticsPhase(), PurchasePhase()),
    rule="AR-12",
)
