"""Taking systems (AR-13), what depots yield (AR-21), and going out of the war (AR-26)."""

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.text import listed, signed
from warroom.engine.working import Term, Working
from warroom.rulesets.sector_war.rules.bonuses import repaired
from warroom.rulesets.sector_war.rules.fleets import fleets_at, presence, safe_depots, write_off
from warroom.rulesets.sector_war.rules.state import Position, SectorWar, World


def takeovers(world: World) -> dict[str, tuple[str, int]]:
    """By system that is changing hands: to whom, and the first turn at whose start their ships have waited enough."""
    found = {}
    for system, (player, *enemies) in presence(world).items():
        if system and not enemies and world.owners.get(system) != player:
            fleets = [fleet for fleet in fleets_at(world, player, system) if not fleet.blockades]
            if fleets:
                found[system] = player, min(ship.busy_in for fleet in fleets for ship in fleet.ships) + 2
    return found


def take_systems(context: Context[SectorWar]) -> None:
    world = context.game.world
    for system, (player, due) in takeovers(world).items():
        if due <= context.game.turn:
            loser, world.owners[system] = world.owners.get(system), player
            what = f"{'the depot at ' * (system in world.depots)}{world.chart.name(system)}"
            context.log(
                f"{context.players[player]} takes {what}{f' from {context.players[loser]}' if loser else ''}.", "AR-13"
            )
    for player in world.order:
        armada = world.armadas[player]
        armada.fleets = tuple(
            replace(fleet, blockades=False) if fleet.blockades and world.owners.get(fleet.at) == player else fleet
            for fleet in armada.fleets
        )


def beaten(position: Position) -> list[str]:
    world = position.world
    if position.settings.defeat == "capital":
        return [player for player in world.alive if world.owners.get(world.capitals[player]) != player]
    holders = {world.owners.get(system) for system in world.depots}
    return [player for player in world.alive if player not in holders]


def put_out(context: Context[SectorWar], player: str) -> None:
    world = context.game.world
    world.out.append(player)
    write_off(world, player, ())
    world.owners = {system: owner for system, owner in world.owners.items() if owner != player}
    lost = "their capital" if context.game.settings.defeat == "capital" else "their last depot"
    context.log(f"{context.players[player]} has lost {lost}, and is out of the war.", "AR-26", loud=True)


def supply(context: Context[SectorWar]) -> None:
    world, rules, present = context.game.world, context.game.settings, presence(context.game.world)
    for player in world.alive:
        armada, terms, yielding = world.armadas[player], [], 0
        for system in (each for each in world.depots if world.owners.get(each) == player):
            is_open = player in present.get(system, (player,))
            yielding += is_open
            label = world.chart.name(system) + ", blockaded" * (not is_open)
            terms.append(Term(label, signed(rules.depot_cp * is_open), "AR-21"))
        cp, credits = yielding * rules.depot_cp, yielding * rules.depot_credits
        armada.book("Depots", cp)
        armada.credits, armada.income = armada.credits + credits, armada.income + credits
        gains, before = [f"{cp} CP", *[f"{credits:,} credits"] * bool(credits)], armada.fleets
        if rules.depot_repairs:
            depots = safe_depots(world, player)
            armada.fleets = tuple(repaired(each, rules.depot_repairs) if each.at in depots else each for each in before)
        gains += ["repairs"] * (armada.fleets != before)
        context.log(f"Depots give {context.players[player]} {listed(gains)}.", "AR-21", Working("CP", cp, tuple(terms)))
