"""Taking a leaver out of the war (CO-4)."""

from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.kit import leavers, muster
from warroom.rulesets.sector_war.rules import battles
from warroom.rulesets.sector_war.rules.fleets import write_off
from warroom.rulesets.sector_war.rules.state import Clash, SectorWar, Side


def contenders(campaign: Campaign[SectorWar]) -> list[str]:
    return [player for player in campaign.game.fleets if player not in campaign.game.world.out]


def withdraw(context: Context[SectorWar], player: str) -> None:
    game, world = context.game, context.game.world
    _settle_what_was_played(context, player)
    for id, war in list(world.wars.items()):
        if player in (war.holder, war.buyer):
            del world.wars[id], game.ceilings[id]
            context.log(f"The bidding for {war.name} is off, and nobody pays.", "CO-4")
    for clash in list(world.clashes.values()):
        if any(player in side for side in clash.sides):
            _leave_clash(context, clash, player)
    if armada := world.armadas.get(player):
        write_off(world, player, ())
        for name in armada.hand:
            world.bonuses_out[name] -= 1
        del world.armadas[player]
    world.owners = {system: owner for system, owner in world.owners.items() if owner != player}
    muster.strike_off(
        context, player, world.order, world.out, world.done, world.wishes, world.capitals, game.sealed_orders
    )
    muster.end_if_alone(context, world.out)


def _settle_what_was_played(context: Context[SectorWar], player: str) -> None:
    leavers.accept_reports_if_ending(context, player)
    for clash in context.game.world.clashes.values():
        battle = clash.battle
        if battle is None or player not in battle.players:
            continue
        filing = context.game.filings.get(battle.id)
        if filing and leavers.is_final(filing):
            battles.advance(context, clash, battle)


def _leave_clash(context: Context[SectorWar], clash: Clash, player: str) -> None:
    def without(side: Side) -> Side:
        return tuple(each for each in side if each != player)

    game = context.game
    pairs = [(without(one), without(other)) for one, other in clash.queue]
    if clash.battle and player in clash.battle.players:
        leavers.discard_report(context, clash.battle.id)
        context.log(f"The battle at {game.world.chart.name(clash.system)} is off.", "CO-4")
        # An ally who is left fights it afresh.
        pairs.insert(0, (without(clash.battle.sides[0]), without(clash.battle.sides[1])))
        clash.battle = None
    clash.queue = [pair for pair in pairs if all(pair)]
    clash.sides = [side for side in map(without, clash.sides) if side]
    clash.suitors = {
        minor: "" if major == player else major for minor, major in clash.suitors.items() if minor != player
    }
    clash.bidders = list(without(tuple(clash.bidders)))
    clash.routs.pop(player, None)
    wagers = game.sealed_wagers.get(clash.system, {})
    for bidder in [bidder for bidder, wager in wagers.items() if player in (bidder, wager.against)]:
        del wagers[bidder]
    if len(clash.sides) < 2 and clash.stage != "battles":
        del game.world.clashes[clash.system]
        game.sealed_wagers.pop(clash.system, None)
