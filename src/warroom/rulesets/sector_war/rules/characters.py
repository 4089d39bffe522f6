"""The register of unique names: free, held or dead (AR-7, AR-9)."""

from collections.abc import Container
from typing import NamedTuple

from warroom.engine.context import Context
from warroom.engine.text import listed
from warroom.rulesets.sector_war.rules.fleets import everything_in, without, write_off
from warroom.rulesets.sector_war.rules.state import Fleet, SectorWar, Unit, World


class Holding(NamedTuple):
    player: str
    fleet: Fleet
    units: list[Unit]


def register(world: World) -> dict[str, Holding]:
    """By name. A card that is still being bid for is not held."""
    held, contested = dict[str, Holding](), {war.unit for war in world.wars.values()}
    unique = {id: card.unique for id, card in world.cards.items() if card.unique}
    for player in world.order:
        for fleet in world.armadas[player].fleets:
            for unit in fleet.everything():
                if unit.card in unique and unit.id not in contested:
                    held.setdefault(unique[unit.card], Holding(player, fleet, [])).units.append(unit)
    return held


def cards_named(world: World, player: str, names: Container[str]) -> list[Unit]:
    return [unit for unit in everything_in(world.armadas[player].fleets) if world.cards[unit.card].unique in names]


def enter_the_war(context: Context[SectorWar], player: str) -> None:
    """Names that an earlier player holds are handed back (AR-10)."""
    world = context.game.world
    if taken := cards_named(world, player, {*register(world), *world.dead}):
        write_off(world, player, without(world.armadas[player].fleets, {unit.id for unit in taken}), refund=True)
        names = listed(dict.fromkeys(world.cards[unit.card].unique for unit in taken))
        refund = sum(unit.paid for unit in taken)
        context.log(
            f"{context.players[player]} is too late for {names}, and keeps {refund:,} credits.", "AR-10", loud=True
        )
    world.order.append(player)
