"""Who holds each unique character (AR-7), and what a newcomer must hand back (AR-10)."""

from collections.abc import Container
from typing import NamedTuple

from warroom.engine.context import Context
from warroom.rulesets.sector_war.rules.events.setup import CharactersHandedBack
from warroom.rulesets.sector_war.rules.fleets import characters_among, everything_in, paid_for
from warroom.rulesets.sector_war.rules.funds import hand_back
from warroom.rulesets.sector_war.rules.state import Fleet, Fleets, SectorWar, Unit, World


class Holding(NamedTuple):
    player: str
    fleet: Fleet
    units: list[Unit]


def holdings(world: World) -> dict[str, Holding]:
    """Finds the characters that are held, by name. A card that is still being bid for is not held."""
    contested = {war.unit for war in world.wars.values()}
    character_on = {card_id: card.unique for card_id, card in world.cards.items() if card.unique}
    held: dict[str, Holding] = {}
    for player in world.order:
        for fleet in world.armadas[player].fleets:
            for unit in fleet.everything():
                if unit.card in character_on and unit.id not in contested:
                    holding = held.setdefault(character_on[unit.card], Holding(player, fleet, []))
                    holding.units.append(unit)
    return held


def units_of_characters(world: World, fleets: Fleets, characters: Container[str]) -> list[Unit]:
    return [unit for unit in everything_in(fleets) if world.cards[unit.card].unique in characters]


def enter_the_war(context: Context[SectorWar], player: str) -> None:
    """Brings a player's armada into play, less any characters who are dead or held by an earlier player."""
    world = context.game.world
    unavailable = units_of_characters(world, world.armadas[player].fleets, {*holdings(world), *world.dead})
    if unavailable:
        hand_back(context, player, unavailable)
        characters = tuple(characters_among(world, unavailable))
        context.emit(CharactersHandedBack(context.players[player], characters, paid_for(unavailable)))
    world.order.append(player)
