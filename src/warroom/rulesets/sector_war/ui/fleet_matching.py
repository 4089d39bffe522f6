"""Matching the rows of a list from another program to the catalogue's cards, before the player buys them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from warroom.engine.text import listed, number_in, quoted
from warroom.kit.matching import best_match
from warroom.rulesets.sector_war.rules.cards import UPGRADES, Card, Kind
from warroom.rulesets.sector_war.rules.fleet_import import did_you_mean
from warroom.rulesets.sector_war.rules.purchase_plans import cards_open_to, is_open_to
from warroom.rulesets.sector_war.rules.sample_catalogue import sample_cards
from warroom.rulesets.sector_war.rules.view import SectorWarView, me

# The search for suggestions is slow, and a list with more unknown names is for another faction or catalogue.
_MOST_LOOKED_UP = 8
# What each hint adds to the likeness of a card's name.
_FOR_PRICE = 0.3
_FOR_KIND = 0.1
_FOR_CHARACTER = 0.8
_ONLY_THE_SAMPLE = "This campaign has only our invented sample cards. Ask the gamesmaster to import your game's own."


class _Row(NamedTuple):
    """A row as it was imported. Its kind and points may be empty."""

    name: str
    kind: str
    points: str


def match_to_catalogue(view: SectorWarView, rows: list[dict[str, str]]) -> list[str]:
    """Gives imported rows the catalogue's names, kinds and points, and says what that changed."""
    cards = list(cards_open_to(view.game, me(view)).values())
    unmatched: list[_Row] = []
    renamed = []
    repriced = []
    for cells in rows:
        row = _Row(cells.get("name", ""), cells.get("kind", ""), cells.get("points", ""))
        card = _best_card(row, _candidates(row, cards))
        if card is None:
            unmatched.append(row)
            continue
        if card.name.casefold() != row.name.casefold():
            renamed.append(f"{quoted(row.name)} as {quoted(card.name)}")
        if row.points not in ("", str(card.points)):
            repriced.append(f"{card.name} is {card.points}, not {row.points}")
        cells.update(name=card.name, kind=card.kind, points=str(card.points))

    if len(unmatched) > len(rows) / 2 and view.game.world.cards == sample_cards():
        return [_ONLY_THE_SAMPLE]
    notes = _notes_on_unmatched(view, unmatched, cards)
    if renamed:
        notes.append(f"Read {listed(dict.fromkeys(renamed))}.")
    if repriced:
        notes.append(f"In the catalogue, {listed(dict.fromkeys(repriced))}.")
    return notes


def _candidates(row: _Row, cards: list[Card]) -> list[Card]:
    """Narrows the cards by the row's kind. A list says whether something is an upgrade, but not which kind."""
    if not row.kind:
        return cards
    return [card for card in cards if (card.kind in UPGRADES) == (row.kind in UPGRADES)]


def _best_card(row: _Row, cards: Sequence[Card]) -> Card | None:
    names = [card.name for card in cards]
    namesakes = Counter(names)
    hints = [_weigh_hints(row, card, has_namesake=namesakes[card.name] > 1) for card in cards]
    index = best_match(row.name, names, hints)
    return None if index is None else cards[index]


def _weigh_hints(row: _Row, card: Card, *, has_namesake: bool) -> float:
    """Weighs what speaks for a card besides its name."""
    weight = 0.0
    price = number_in(row.points, -1)
    if has_namesake:
        # Prices change between editions, so the nearer one tells namesakes apart.
        nearness = (1 + min(price, card.points)) / (1 + max(price, card.points))
        weight += _FOR_PRICE * nearness
    elif price == card.points:
        weight += _FOR_PRICE
    if _suggests_kind(row, card.kind):
        weight += _FOR_KIND
    # A row that reads "Ace - Wing" means the ace.
    if card.unique and card.unique.casefold() in row.name.casefold():
        weight += _FOR_CHARACTER
    return weight


def _suggests_kind(row: _Row, kind: Kind) -> bool:
    # Some programs put it after the name, as in "(Com)" or "(Officer)".
    if f"({kind[:3]}" in row.name.casefold():
        return True
    if not row.kind:
        return kind not in UPGRADES
    return row.kind == kind and kind != "upgrade"


def _notes_on_unmatched(view: SectorWarView, unmatched: Iterable[_Row], cards: list[Card]) -> list[str]:
    rows = list({row.name: row for row in unmatched}.values())
    notes = [_why_unmatched(view, row.name, _candidates(row, cards)) for row in rows[:_MOST_LOOKED_UP]]
    if rest := rows[_MOST_LOOKED_UP:]:
        notes.append(f"Also not matched: {listed(quoted(row.name) for row in rest)}.")
    return notes


def _why_unmatched(view: SectorWarView, name: str, candidates: Sequence[Card]) -> str:
    named = [card for card in view.game.world.cards.values() if card.name.casefold() == name.casefold()]
    if named and not any(is_open_to(view.game, me(view), card) for card in named):
        return f"{quoted(name)} is a card of {named[0].faction}, which is not open to you."
    if question := did_you_mean(name, candidates):
        return f"{quoted(name)} was not matched. {question}"
    return f"Nothing in the catalogue is like {quoted(name)}."
