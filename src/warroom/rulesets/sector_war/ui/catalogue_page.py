"""The catalogue's cards and factions or, for the gamesmaster, the form of one card."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import asdict

from warroom.engine.tasks import Task
from warroom.rulesets.sector_war.rules.cards import KINDS, Card, FactionStatus
from warroom.rulesets.sector_war.rules.catalogue import AddCards, EditCard, RemoveCards
from warroom.rulesets.sector_war.rules.view import SectorWarView
from warroom.rulesets.sector_war.ui.common import Query, task_offering
from warroom.rulesets.sector_war.ui.obstacles import refusal_of


class CardEditor(NamedTuple):
    card_id: str
    inputs: dict[str, str]
    # Why the card cannot be removed, or "" if it can.
    must_stay: str


class CataloguePage(NamedTuple):
    factions: Mapping[str, FactionStatus]
    # With their ids, by kind, faction and name.
    cards: tuple[tuple[str, Card], ...]
    # The viewer's task that allows each of these, if one does.
    editing: Task | None
    adding: Task | None
    editor: CardEditor | None


def build_catalogue_page(view: SectorWarView, query: Query) -> CataloguePage:
    world = view.game.world
    editing = task_offering(view, EditCard)
    card_id = query.get("card", "")
    cards = sorted(world.cards.items(), key=lambda entry: _place_in_list(entry[1]))
    editor = _editor(view, card_id) if editing and card_id in world.cards else None
    return CataloguePage(world.factions, tuple(cards), editing, task_offering(view, AddCards), editor)


def _place_in_list(card: Card) -> tuple[int, str, str]:
    return KINDS.index(card.kind), card.faction, card.name


def _editor(view: SectorWarView, card_id: str) -> CardEditor:
    card = view.game.world.cards[card_id]
    inputs = {name: "" if value is None else str(value) for name, value in asdict(card).items()}
    return CardEditor(card_id, inputs, refusal_of(lambda: RemoveCards((card_id,)).check(view, "")))
