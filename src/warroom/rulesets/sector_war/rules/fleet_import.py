"""Buying a whole fleet at once, from a list (AR-3)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import Annotated

from msgspec import Meta, Struct

from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.text import listed, number_in, quoted
from warroom.kit.matching import best_match, likeness
from warroom.rulesets.sector_war.rules import sample_catalogue
from warroom.rulesets.sector_war.rules.cards import KINDS, UPGRADES, Card, CardName, Kind
from warroom.rulesets.sector_war.rules.purchases import Buying, Purchase, is_open_to, purchase_of
from warroom.rulesets.sector_war.rules.settings import MOST_POINTS
from warroom.rulesets.sector_war.rules.state import NEW_FLEET, Position
from warroom.rulesets.sector_war.rules.view import SectorWarView

MOST_LINES = 200
_MOST_CANDIDATES = 3
_ALIKE = 0.55
# The search is slow, and a list with more strangers than this is for another faction or catalogue.
_MOST_LOOKED_UP = 8


class Listed(Struct, frozen=True, forbid_unknown_fields=True):
    """Its kind and points are needed only to tell it from another card of its name."""

    name: CardName
    kind: Annotated[Kind | None, about("Kind", aliases=("type",), options=KINDS)] = None
    points: Annotated[Annotated[int, Meta(ge=0, le=MOST_POINTS)] | None, about("Points", aliases=("pts", "cost"))] = (
        None
    )


def _on_sale(position: Position, player: str) -> dict[str, Card]:
    return {id: card for id, card in position.world.cards.items() if is_open_to(position, player, card)}


def _did_you_mean(name: str, cards: Iterable[Card]) -> str:
    """A question to follow a sentence, unless no card is at all like it."""

    def nearness(other: str) -> float:
        return likeness(name, other) or SequenceMatcher(None, name.casefold(), other.casefold()).ratio()

    scores = {other: nearness(other) for other in dict.fromkeys(card.name for card in cards)}
    # Names that share its words put out those that are only spelt somewhat like it.
    least = 1 if max(scores.values(), default=0) > 1 else _ALIKE
    nearest = sorted((other for other in scores if scores[other] >= least), key=lambda other: -scores[other])
    return f" Did you mean {listed(map(quoted, nearest[:_MOST_CANDIDATES]), 'or')}?" if nearest else ""


def _card_for(cards: dict[str, Card], line: Listed, row: int) -> str:
    named = [id for id, card in cards.items() if card.name.casefold() == line.name.casefold()]
    if not named:
        advice = _did_you_mean(line.name, cards.values()) or " Correct it, or add it."
        raise Refusal(f"No card open to you is called {quoted(line.name)}.{advice}", "AR-4", f"{row} name")
    named = [id for id in named if cards[id].kind == line.kind] or named
    if len(named := [id for id in named if cards[id].points == line.points] or named) > 1:
        options = listed((f"{cards[id].kind} for {cards[id].points}" for id in named), "or")
        raise Refusal(f"Say which {quoted(line.name)} you mean: {options}.", "AR-3", f"{row} kind")
    return named[0]


class Commission(Buying, frozen=True, tag="commission"):
    """In set-up, as a new fleet. Each upgrade goes on the last ship above it."""

    label = "Import a fleet"
    cards: Annotated[tuple[Listed, ...], about("Cards", min_length=1, max_length=MOST_LINES)]

    def purchase(self, position: Position, player: str) -> Purchase:
        cards, wanted, fitted = _on_sale(position, player), list[tuple[str, list[str]]](), None
        for row, line in enumerate(self.cards):
            id = _card_for(cards, line, row)
            if cards[id].kind not in UPGRADES:
                wanted.append((id, []))
                fitted = wanted[-1][1] if cards[id].kind == "ship" else fitted
            elif fitted is None:
                raise Refusal(f"{cards[id]} goes on a ship, so list a ship before it.", "AR-3", f"{row} name")
            else:
                fitted.append(id)
        return purchase_of(position, player, wanted, NEW_FLEET)


def _fit(card: Card, name: str, kind: str, points: str, has_namesake: bool) -> float:
    """What speaks for a card besides its name. Prices change between editions, so a near one parts namesakes."""
    price = number_in(points, -1)
    nearness = (1 + min(price, card.points)) / (1 + max(price, card.points))
    is_of_the_kind = card.kind == kind != "upgrade" or (not kind and card.kind not in UPGRADES)
    is_of_the_kind |= f"({card.kind[:3]}" in name.casefold()
    # "Ace - Wing" is the ace.
    is_named = bool(card.unique and card.unique.casefold() in name.casefold())
    return 0.3 * (nearness if has_namesake else price == card.points) + 0.1 * is_of_the_kind + 0.8 * is_named


def _why_unmatched(view: SectorWarView, name: str, fitting: Sequence[Card]) -> str:
    named = [card for card in view.game.world.cards.values() if card.name.casefold() == name.casefold()]
    if named and not any(is_open_to(view.game, view.me or "", card) for card in named):
        return f"{quoted(name)} is a card of {named[0].faction}, which is not open to you."
    if question := _did_you_mean(name, fitting):
        return f"{quoted(name)} was not matched.{question}"
    return f"Nothing in the catalogue is like {quoted(name)}."


def matched(view: SectorWarView, rows: Sequence[dict[str, str]]) -> list[str]:
    """Gives imported rows the catalogue's names, kinds and points, and says what that changed."""
    cards, renamed, repriced = list(_on_sale(view.game, view.me or "").values()), [], []
    unknown: dict[str, list[Card]] = {}
    for row in rows:
        name, kind, points = (row.get(each, "") for each in ("name", "kind", "points"))
        # A list says whether something is an upgrade, but not which kind.
        fitting = [card for card in cards if not kind or (card.kind in UPGRADES) == (kind in UPGRADES)]
        names = Counter(card.name for card in fitting)
        bonuses = [_fit(card, name, kind, points, names[card.name] > 1) for card in fitting]
        if (index := best_match(name, [card.name for card in fitting], bonuses)) is None:
            unknown[name] = fitting
            continue
        card = fitting[index]
        renamed += [f"{quoted(name)} as {quoted(card.name)}"] * (card.name.casefold() != name.casefold())
        repriced += [f"{card.name} is {card.points}, not {points}"] * (points not in ("", str(card.points)))
        row.update(name=card.name, kind=card.kind, points=str(card.points))
    strangers = list(unknown)
    notes = [_why_unmatched(view, name, unknown[name]) for name in strangers[:_MOST_LOOKED_UP]]
    if (
        2 * sum(row.get("name") in unknown for row in rows) > len(rows)
        and view.game.world.cards == sample_catalogue.catalogue()
    ):
        return ["This campaign has only our invented sample cards. Ask the gamesmaster to import your game's own."]
    said = (
        ("Also not matched:", list(map(quoted, strangers[_MOST_LOOKED_UP:]))),
        ("Read", renamed),
        ("In the catalogue,", repriced),
    )
    return notes + [f"{start} {listed(dict.fromkeys(items))}." for start, items in said if items]
