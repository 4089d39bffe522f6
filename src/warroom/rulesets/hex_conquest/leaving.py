"""Taking a leaver's army off the map (CO-4)."""

from warroom.engine.step import Step
from warroom.kit import muster
from warroom.rulesets.hex_conquest.forces import holder, put, sectors_of
from warroom.rulesets.hex_conquest.state import HexConquest


def withdraw(step: Step[HexConquest], player: str) -> None:
    game, world = step.game, step.game.world
    # A home that has been captured goes on counting for its captor.
    if player in world.homes and holder(world, world.homes[player]) in ("", player):
        del world.homes[player]
    for sector in list(sectors_of(world, player)):
        del world.stacks[sector]
    for sector, battle in list(world.battles.items()):
        if player in battle.sides:
            del world.battles[sector]
            game.filings.pop(battle.id, None)
            if player == battle.defender:
                put(world, battle.attacker, sector, battle.attackers, game.turn)
            step.log(f"{step.players[holder(world, sector)]} has {game.ground.name(sector)} without a fight.", "CO-4")
    own = (world.reserves, world.bumped, world.behind, world.veterans, game.queued, game.sealed_plans, game.deploying)
    muster.strike_off(step, player, *own)
    world.rout = None if world.rout and world.rout.player == player else world.rout
    world.crowded = [sector for sector in world.crowded if sector in world.stacks]
    world.held = {sector: owner for sector, owner in world.held.items() if owner != player}
    world.first_controllers = {sector: each for sector, each in world.first_controllers.items() if each != player}
    world.advancements = {key: claim for key, claim in world.advancements.items() if claim.player != player}
    if game.phase == "aggression" and player in world.initiative:
        world.done, world.finished = ([*dict.fromkeys((*each, player))] for each in (world.done, world.finished))
        # So that who waits for whom is worked out again.
        world.progress = (-1, -1)
    muster.end_if_alone(step)
