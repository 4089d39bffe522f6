"""What is under way when the campaign ends: results count, and everything else lapses (CO-5)."""

from warroom.engine.context import Context
from warroom.kit import reports
from warroom.rulesets.sector_war.rules import auctions, battles, retreats
from warroom.rulesets.sector_war.rules.state import Clash, SectorWar


def wind_up(context: Context[SectorWar]) -> None:
    reports.close_all(context)
    # A clash that a leaver has left to one side has nothing more to come, unless that side is retreating.
    clashes = [clash for clash in context.game.world.clashes.values() if len(clash.sides) > 1 or clash.routs]
    for clash in clashes:
        _close(context, clash)
    auctions.call_off_all(context)


def _close(context: Context[SectorWar], clash: Clash) -> None:
    game = context.game
    where = game.world.chart.name(clash.system)
    if battle := clash.battle:
        filing = game.filings.pop(battle.id, None)
        if filing and filing.report:
            battles.settle(context, clash, battle, filing.report, filing.how)
        else:
            context.log(f"The battle at {where} was never played, and nobody gives ground.", "CO-5")
    retreats.take_defaults(context, clash)
    if clash.queue or clash.stage != "battles":
        context.log(f"The battles still to come at {where} are off.", "CO-5")
    # Bids for the order of battles are paid only when they are revealed.
    game.sealed_wagers.pop(clash.system, None)
    del game.world.clashes[clash.system]
