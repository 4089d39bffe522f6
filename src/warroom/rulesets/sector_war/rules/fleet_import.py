"""Buying a whole fleet at once, from a list of card names (AR-3)."""

from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import Annotated

from msgspec import Meta, Struct

from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.text import listed, quoted
from warroom.kit.matching import SHARED_WORDS, likeness
from warroom.rulesets.sector_war.rules.cards import KINDS, Card, CardName, Kind
from warroom.rulesets.sector_war.rules.purchase_plans import ShoppingList, WantedUnit, cards_open_to
from warroom.rulesets.sector_war.rules.purchases import Buying
from warroom.rulesets.sector_war.rules.settings import MOST_POINTS
from warroom.rulesets.sector_war.rules.state import NEW_FLEET, Position

MOST_LINES = 200
_MOST_SUGGESTIONS = 3
# How alike two spellings must be, from 0 to 1, for one to be suggested for the other.
_LEAST_LIKENESS = 0.55

_PointsIfKnown = Annotated[int, Meta(ge=0, le=MOST_POINTS)] | None


class ListedCard(Struct, frozen=True, forbid_unknown_fields=True):
    """Its kind and points are needed only to tell it from another card of its name."""

    name: CardName
    kind: Annotated[Kind | None, about("Kind", aliases=("type",), options=KINDS)] = None
    points: Annotated[_PointsIfKnown, about("Points", aliases=("pts", "cost"))] = None


class ImportFleet(Buying, frozen=True, tag="commission"):
    """In set-up, as a new fleet. Each upgrade goes on the last ship above it."""

    label = "Import a fleet"
    cards: Annotated[tuple[ListedCard, ...], about("Cards", min_length=1, max_length=MOST_LINES)]

    def shopping_list(self, position: Position, player: str) -> ShoppingList:
        cards = cards_open_to(position, player)
        wanted: list[WantedUnit] = []
        upgrades_of_last_ship: list[str] | None = None
        for row, line in enumerate(self.cards):
            card_id = _find_card(cards, line, row)
            card = cards[card_id]
            if card.kind == "ship":
                upgrades_of_last_ship = []
                wanted.append(WantedUnit(card_id, upgrades_of_last_ship))
            elif card.kind == "squadron":
                wanted.append(WantedUnit(card_id))
            elif upgrades_of_last_ship is not None:
                upgrades_of_last_ship.append(card_id)
            else:
                raise Refusal(f"{card} goes on a ship, so list a ship before it.", "AR-3", f"{row} name")
        return ShoppingList(wanted, NEW_FLEET)


def _find_card(cards: Mapping[str, Card], line: ListedCard, row: int) -> str:
    """Gives the id of the one card that a line means, or refuses."""
    found = [card_id for card_id, card in cards.items() if card.name.casefold() == line.name.casefold()]
    if not found:
        advice = did_you_mean(line.name, cards.values()) or "Correct it, or add it."
        raise Refusal(f"No card open to you is called {quoted(line.name)}. {advice}", "AR-4", f"{row} name")
    found = [card_id for card_id in found if cards[card_id].kind == line.kind] or found
    found = [card_id for card_id in found if cards[card_id].points == line.points] or found
    if len(found) > 1:
        options = listed((f"{cards[card_id].kind} for {cards[card_id].points}" for card_id in found), "or")
        raise Refusal(f"Say which {quoted(line.name)} you mean: {options}.", "AR-3", f"{row} kind")
    return found[0]


def did_you_mean(name: str, cards: Iterable[Card]) -> str:
    """Asks whether one of the likeliest cards was meant, or gives "" if none is at all like that name."""

    def nearness(other: str) -> float:
        return likeness(name, other) or SequenceMatcher(None, name.casefold(), other.casefold()).ratio()

    scores = {other: nearness(other) for other in dict.fromkeys(card.name for card in cards)}
    # Names that share its words displace those that are only spelt somewhat like it.
    least = SHARED_WORDS if max(scores.values(), default=0) > SHARED_WORDS else _LEAST_LIKENESS
    nearest = sorted((other for other in scores if scores[other] >= least), key=lambda other: -scores[other])
    if not nearest:
        return ""
    return f"Did you mean {listed(map(quoted, nearest[:_MOST_SUGGESTIONS]), 'or')}?"
