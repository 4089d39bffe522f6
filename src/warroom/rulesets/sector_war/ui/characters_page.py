"""Every unique character: free, held or dead."""

from typing import NamedTuple

from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.rulesets.sector_war.rules.cards import Card
from warroom.rulesets.sector_war.rules.characters import Holding, holdings
from warroom.rulesets.sector_war.rules.fleets import cards_of
from warroom.rulesets.sector_war.rules.state import World
from warroom.rulesets.sector_war.rules.view import SectorWarView
from warroom.rulesets.sector_war.ui.common import Query


class CharacterRow(NamedTuple):
    name: str
    # Such as "Commander, Ashen Throne, 34 · Squadron, Ashen Throne, 21".
    cards: str
    holder: Player | None
    # Such as "In 1st Fleet as commander".
    whereabouts: str
    bidder: Player | None
    died_in: int | None


def build_characters_page(view: SectorWarView, query: Query) -> list[CharacterRow]:
    world = view.game.world
    # A dead character stays listed even if their cards have left the catalogue.
    cards: dict[str, list[Card]] = {name: [] for name in world.dead}
    for card in world.cards.values():
        if card.unique:
            cards.setdefault(card.unique, []).append(card)
    held = holdings(world)
    bidders = {war.name: view.players[war.buyer] for war in world.wars.values()}
    rows = []
    for name in sorted(cards):
        holding = held.get(name)
        row = CharacterRow(
            name,
            cards=" · ".join(map(_describe, cards[name])),
            holder=view.players[holding.player] if holding else None,
            whereabouts=_whereabouts(world, holding) if holding else "",
            bidder=bidders.get(name),
            died_in=world.dead.get(name),
        )
        rows.append(row)
    return rows


def _describe(card: Card) -> str:
    return ", ".join(filter(None, (card.kind.capitalize(), card.faction, str(card.points))))


def _whereabouts(world: World, holding: Holding) -> str:
    return f"In {holding.fleet.name} as {listed(card.kind for card in cards_of(world, holding.units))}"
