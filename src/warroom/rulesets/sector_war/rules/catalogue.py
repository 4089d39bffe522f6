"""Editing the catalogue. Any player may add to it, in public; the rest is the gamesmaster's."""

from collections.abc import Container, Iterable, Iterator
from typing import Annotated

from msgspec.structs import asdict, replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed, quoted
from warroom.engine.working import Term, Working
from warroom.rulesets.sector_war.rules.bonuses import EditBonuses
from warroom.rulesets.sector_war.rules.cards import (
    Card,
    CardFaction,
    CardKind,
    CardName,
    Faction,
    Hull,
    Limit,
    Points,
    UniqueName,
    is_playable,
)
from warroom.rulesets.sector_war.rules.fleets import everything_in
from warroom.rulesets.sector_war.rules.state import SectorWar, Unit, World
from warroom.rulesets.sector_war.rules.view import SectorWarView

MOST_CARDS = 1500
MOST_AT_ONCE = 800
MOST_FACTIONS = 60


def particulars(card: Card) -> str:
    parts = (card.kind, card.faction, card.hull and f"hull {card.hull}", card.limit and f"Limit {card.limit}")
    unique = card.unique and ("unique" if card.unique == card.name else f"unique: {card.unique}")
    return " · ".join(str(part) for part in (*parts, unique) if part)


def _owned(world: World) -> Iterator[tuple[str, Unit]]:
    return ((player, unit) for player, armada in world.armadas.items() for unit in everything_in(armada.fleets))


def _as_spelt(world: World, cards: Iterable[Card]) -> list[Card]:
    """Factions and unique names take the spelling that they first had, so that letter case never makes a second."""
    factions = {name.casefold(): name for name in world.factions}
    names = {name.casefold(): name for name in (*(card.unique for card in world.cards.values()), *world.dead)}
    return [
        replace(
            card,
            faction=factions.setdefault(card.faction.casefold(), card.faction),
            unique=names.setdefault(card.unique.casefold(), card.unique),
        )
        for card in cards
    ]


def identity(card: Card) -> tuple[str, ...]:
    """What no two cards of a catalogue share."""
    return card.name.casefold(), card.kind, card.faction.casefold()


def check_card(view: SectorWarView, card: Card, known: Container[tuple[str, ...]], row: int = 0) -> None:
    """Refuse a card that makes no sense, or whose identity is `known` already."""
    name = quoted(card.name)
    factions = view.game.world.factions
    if identity(card) in known:
        raise Refusal(f"The catalogue has the {card.kind} {name} already.", cell=f"{row} name")
    if card.kind == "ship" and not card.hull:
        raise Refusal(f"{name} is a ship, so it needs a hull.", "AR-17", f"{row} hull")
    if card.kind == "ship" and card.unique:
        raise Refusal(f"A ship is not unique itself. Give {name} a unique title instead.", "AR-7", f"{row} unique")
    if card.limit and card.kind != "squadron":
        raise Refusal(f"Only a squadron has a Limit, and {name} is not one.", "AR-6", f"{row} limit")
    if card.faction and not view.is_gamesmaster and card.faction.casefold() not in map(str.casefold, factions):
        sentence = f"There is no faction {quoted(card.faction)}; try {listed(factions, 'or')}."
        raise Refusal(sentence, "AR-4", f"{row} faction")


def _check(view: SectorWarView, cards: Iterable[Card], replacing: str = "") -> None:
    world, cards = view.game.world, _as_spelt(view.game.world, cards)
    known = {identity(card) for id, card in world.cards.items() if id != replacing}
    for row, card in enumerate(cards):
        check_card(view, card, known, row)
        known.add(identity(card))
    if len(known) > MOST_CARDS or len({*world.factions, *(card.faction for card in cards)} - {""}) > MOST_FACTIONS:
        raise Refusal(f"A catalogue has at most {MOST_CARDS:,} cards and {MOST_FACTIONS} factions.")


def _enter(context: Context[SectorWar], verb: str, cards: dict[str, Card]) -> None:
    world = context.game.world
    cards = dict(zip(cards, _as_spelt(world, cards.values()), strict=True))
    new = dict.fromkeys(card.faction for card in cards.values() if card.faction not in ("", *world.factions))
    world.cards |= cards
    world.factions |= dict.fromkeys(new, "major")
    terms = tuple(Term(f"{card.name}: {particulars(card)}", f"{card.points:,}", "AR-3") for card in cards.values())
    what = listed(card.name for card in cards.values()) if len(cards) < 4 else count(len(cards), "card")
    text = f"{context.actor} {verb} {what} in the catalogue.{f' New major factions: {listed(new)}.' if new else ''}"
    context.log(text[0].upper() + text[1:], "AR-3", Working("Cards", len(cards), terms))


class AddCards(Action, frozen=True, tag="add_cards"):
    """The gamesmaster's may be of a new faction, which is then a major one."""

    label = "Add cards"
    cards: Annotated[tuple[Card, ...], about("Cards", min_length=1, max_length=MOST_AT_ONCE)]

    def check(self, view: SectorWarView, subject: str) -> None:
        _check(view, self.cards)

    def apply(self, context: Context[SectorWar]) -> None:
        first = context.serials.take("card", context.game.world.cards_made, count=len(self.cards))
        context.game.world.cards_made = max(context.game.world.cards_made, first + len(self.cards) - 1)
        _enter(context, "entered", {f"c{number}": card for number, card in enumerate(self.cards, first)})


def _any_card(view: SectorWarView) -> dict[str, Choices]:
    labels = {id: f"{card.name} ({particulars(card)})" for id, card in view.game.world.cards.items()}
    return {"cards": Choices(labels, lambda id: f"The catalogue has no card {quoted(id)}.")}


class EditCard(Action, frozen=True, kw_only=True, tag="edit_card"):
    """Copies that players own change with it, but what they paid stands."""

    label = "Save the card"
    card: Annotated[str, one_of("cards", "Card")]
    name: CardName
    kind: CardKind
    faction: CardFaction = ""
    points: Points
    hull: Hull = None
    unique: UniqueName = ""
    limit: Limit = None

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        return _any_card(view)

    def _edited(self) -> Card:
        return Card(**{name: value for name, value in asdict(self).items() if name != "card"})

    def check(self, view: SectorWarView, subject: str) -> None:
        world, before = view.game.world, view.game.world.cards[self.card]
        _check(view, [self._edited()], self.card)
        for player, unit in _owned(world):
            if unit.card != self.card:
                continue
            owns = f"{view.players[player]} owns {before.name}"
            if (self.kind, self.unique, self.limit) != (before.kind, before.unique, before.limit):
                raise Refusal(f"{owns}, so its kind, unique name and Limit are fixed.")
            if view.phase == "battle" and (self.hull, self.points) != (before.hull, before.points):
                raise Refusal(f"{owns}, so its hull and points cannot change until this turn's battles are over.")
            if 0 < (self.hull or 0) <= unit.damage:
                raise Refusal(f"{owns} with {unit.damage} damage, so its hull must be more than that.")

    def apply(self, context: Context[SectorWar]) -> None:
        _enter(context, "changed", {self.card: self._edited()})


class RemoveCards(Action, frozen=True, tag="remove_cards"):
    """A card that somebody owns stays. With `unowned`, factions that have no card or player go too."""

    label = "Remove from the catalogue"
    cards: Annotated[tuple[Annotated[str, one_of("cards", "Card")], ...], about("Cards", max_length=MOST_CARDS)] = ()
    unowned: Annotated[bool, about("Every card that nobody owns")] = False

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        return _any_card(view)

    def check(self, view: SectorWarView, subject: str) -> None:
        if not self.cards and not self.unowned:
            raise Refusal("Choose the cards to remove.")
        for player, unit in _owned(view.game.world):
            if unit.card in self.cards:
                raise Refusal(f"{view.players[player]} owns {view.game.world.cards[unit.card].name}, so it must stay.")

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        owned = {unit.card for _, unit in _owned(world)}
        gone = [
            world.cards.pop(id) for id in list(world.cards) if id in self.cards or (self.unowned and id not in owned)
        ]
        if self.unowned:
            used = {
                *(card.faction for card in world.cards.values()),
                *(each.faction for each in world.armadas.values()),
            }
            world.factions = {name: standing for name, standing in world.factions.items() if name in used}
        what = listed(gone) if 0 < len(gone) < 4 else count(len(gone), "card")
        context.log(f"The gamesmaster removed {what} from the catalogue.", "AR-3")


class EditFactions(Action, frozen=True, tag="edit_factions"):
    """The whole list. A faction with cards or players must stay in it."""

    label = "Edit the factions"
    factions: Annotated[tuple[Faction, ...], about("Factions", min_length=1, max_length=MOST_FACTIONS)]

    def check(self, view: SectorWarView, subject: str) -> None:
        world, listing = view.game.world, {each.name: each.standing for each in self.factions}
        if len({name.casefold() for name in listing}) < len(self.factions):
            raise Refusal("A faction is in the list twice.", "AR-4")
        for card in world.cards.values():
            if card.faction and card.faction not in listing:
                raise Refusal(f"{card.faction} still has cards, such as {card.name}. Remove those first.", "AR-4")
        playable = [name for name, standing in listing.items() if is_playable(standing, view.game.settings)]
        for player, armada in world.armadas.items():
            if armada.faction not in playable:
                raise Refusal(f"{view.players[player]} plays {armada.faction}, so it must stay playable.", "AR-4")
        if not playable:
            raise Refusal("At least one faction must be a major one.", "AR-4")

    def apply(self, context: Context[SectorWar]) -> None:
        context.game.world.factions = {each.name: each.standing for each in self.factions}
        listing = listed(f"{each.name} ({each.standing})" for each in self.factions)
        context.log(f"The factions are now {listing}.", "AR-4")


ACTIONS: tuple[type[Action], ...] = (AddCards, EditCard, RemoveCards, EditFactions, EditBonuses)
MASTERS_TASK = Task(id="catalogue", title="The catalogue", owners=(GAMESMASTER,), offers=ACTIONS, waits=False)


def players_task(player: str) -> Task:
    return Task(id=f"missing-{player}", title="Add a missing card", owners=(player,), offers=(AddCards,), waits=False)
