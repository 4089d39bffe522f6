"""Taking a leaver's army off the map (CO-4)."""

from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.kit import leavers, muster
from warroom.rulesets.hex_conquest.rules import battles, calls_for_help, retreats
from warroom.rulesets.hex_conquest.rules.forces import holder, put, sectors_of
from warroom.rulesets.hex_conquest.rules.state import HexConquest
from warroom.rulesets.hex_conquest.rules.view import armies


def contenders(campaign: Campaign[HexConquest]) -> list[str]:
    """Those with any unit left, or an army that has yet to take the field (HX-24)."""
    units = armies(campaign.game.world)
    return [player for player, pool in campaign.game.fleets.items() if pool.models or units.get(player)]


def withdraw(context: Context[HexConquest], player: str) -> None:
    game, world = context.game, context.game.world
    is_ending = leavers.is_last_departure(context, player)
    _settle_what_was_played(context, player)
    # A home that has been captured goes on counting for its captor.
    if player in world.homes and holder(world, world.homes[player]) in ("", player):
        del world.homes[player]
    for sector in list(sectors_of(world, player)):
        del world.stacks[sector]
    for sector, battle in list(world.battles.items()):
        if player in battle.sides:
            del world.battles[sector]
            leavers.discard_report(context, battle.id)
            if player == battle.defender:
                put(world, battle.attacker, sector, battle.attackers, game.turn)
            context.log(
                f"{context.players[holder(world, sector)]} has {game.ground.name(sector)} without a fight.", "CO-4"
            )
            if is_ending and player == battle.attacker:
                calls_for_help.send_help_back(context, battle)
    own = (world.reserves, world.bumped, world.behind, world.veterans, game.queued, game.sealed_plans, game.deploying)
    muster.strike_off(context, player, *own)
    world.rout = None if world.rout and world.rout.player == player else world.rout
    world.crowded = [sector for sector in world.crowded if sector in world.stacks]
    world.held = {sector: owner for sector, owner in world.held.items() if owner != player}
    world.first_controllers = {sector: each for sector, each in world.first_controllers.items() if each != player}
    world.advancements = {key: claim for key, claim in world.advancements.items() if claim.player != player}
    if game.phase == "aggression" and player in world.initiative:
        world.done, world.finished = ([*dict.fromkeys((*each, player))] for each in (world.done, world.finished))
        # So that who waits for whom is worked out again.
        world.progress = (-1, -1)
    muster.end_if_alone(context)


def _settle_what_was_played(context: Context[HexConquest], player: str) -> None:
    """Applies the leaver's final results out of their turn, since the leaver's units will be gone by then (HX-10)."""
    game = context.game
    world = game.world
    for subject, filing in leavers.final_reports(context, player):
        battles.note_result(context, game.battles[subject], filing)
    # Only one retreat can be awaited at a time, so any that is stands aside.
    awaited = world.rout
    for battle in sorted(world.battles.values(), key=lambda battle: battle.rank):
        if player not in battle.sides or battle.result is None or not battle.result.was_played:
            continue
        world.rout = None
        battles.settle(context, battle, battle.result)
        if battles.victor_and_loser(battle, battle.result)[0] == player:
            retreats.retreat_out_of_turn(context)
    world.rout = awaited
