"""Editing the catalogue. Any player may add to it, in public; the rest is the gamesmaster's."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Annotated

from msgspec.structs import asdict, replace

from warroom.engine.actions import Action, Choices, Worded
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.parts import Part
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import listed, quoted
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
    tally,
)
from warroom.rulesets.sector_war.rules.events.catalogue import CardEdited, CardsAdded, CardsRemoved, FactionsEdited
from warroom.rulesets.sector_war.rules.fleets import everything_in
from warroom.rulesets.sector_war.rules.state import Position, SectorWar, Unit, World
from warroom.rulesets.sector_war.rules.view import SectorWarView

MOST_CARDS = 1500
MOST_AT_ONCE = 800
MOST_FACTIONS = 60

# What no two cards of a catalogue share: a name, a kind and a faction, whatever their letter case.
Identity = tuple[str, str, str]


def identity(card: Card) -> Identity:
    return card.name.casefold(), card.kind, card.faction.casefold()


def playable_factions(position: Position) -> list[str]:
    return [name for name, status in position.world.factions.items() if is_playable(status, position.settings)]


def check_new_card(view: SectorWarView, card: Card, known: Container[Identity], row: int = 0) -> None:
    """Refuses a card that makes no sense, or whose identity is `known` already."""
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
        problem = f"There is no faction {quoted(card.faction)}; try {listed(factions, 'or')}."
        raise Refusal(problem, "AR-4", f"{row} faction")


def _check_new_cards(view: SectorWarView, typed: Iterable[Card], replacing: str = "") -> None:
    world = view.game.world
    cards = _with_first_spellings(world, typed)
    known = {identity(card) for card_id, card in world.cards.items() if card_id != replacing}
    for row, card in enumerate(cards):
        check_new_card(view, card, known, row)
        known.add(identity(card))
    factions = len(world.factions) + len(_unknown_factions(world, cards))
    if len(known) > MOST_CARDS or factions > MOST_FACTIONS:
        raise Refusal(f"A catalogue has at most {MOST_CARDS:,} cards and {MOST_FACTIONS} factions.")


def _with_first_spellings(world: World, cards: Iterable[Card]) -> list[Card]:
    """Spells factions and characters as they were first spelt, so that letter case never makes a second."""
    factions = {name.casefold(): name for name in world.factions}
    characters = {card.unique.casefold(): card.unique for card in world.cards.values()}
    characters |= {name.casefold(): name for name in world.dead}
    return [
        replace(
            card,
            faction=factions.setdefault(card.faction.casefold(), card.faction),
            unique=characters.setdefault(card.unique.casefold(), card.unique),
        )
        for card in cards
    ]


def _unknown_factions(world: World, cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(card.faction for card in cards if card.faction and card.faction not in world.factions))


def _add_factions_of(world: World, cards: Iterable[Card]) -> tuple[str, ...]:
    """Adds as major factions those that the catalogue lacks, and lists them."""
    added = _unknown_factions(world, cards)
    for name in added:
        world.factions[name] = "major"
    return added


def _particulars_of(cards: Sequence[Card]) -> Working:
    terms = tuple(Term(f"{card.name}: {card.particulars()}", f"{card.points:,}", "AR-3") for card in cards)
    return Working("Cards", len(cards), terms)


def _owned_units(world: World) -> Iterator[tuple[str, Unit]]:
    """Lists every unit, after its owner."""
    for player, armada in world.armadas.items():
        for unit in everything_in(armada.fleets):
            yield player, unit


def _any_card(view: SectorWarView) -> Choices:
    labels = Worded(view.game.world.cards, lambda card: f"{card.name} ({card.particulars()})")
    return Choices(labels, lambda card_id: f"The catalogue has no card {quoted(card_id)}.")


class AddCards(Action, frozen=True, tag="add_cards"):
    """The gamesmaster's may be of a new faction, which is then a major one."""

    label = "Add cards"
    cards: Annotated[tuple[Card, ...], about("Cards", min_length=1, max_length=MOST_AT_ONCE)]

    def check(self, view: SectorWarView, subject: str) -> None:
        _check_new_cards(view, self.cards)

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        cards = _with_first_spellings(world, self.cards)
        first = context.serials.take("card", world.cards_made, count=len(cards))
        world.cards_made = max(world.cards_made, first + len(cards) - 1)
        for number, card in enumerate(cards, first):
            world.cards[f"c{number}"] = card
        new_factions = _add_factions_of(world, cards)
        names = tuple(card.name for card in cards)
        context.emit(CardsAdded(context.actor, names, new_factions), _particulars_of(cards))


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
        return {"cards": _any_card(view)}

    def check(self, view: SectorWarView, subject: str) -> None:
        world = view.game.world
        before = world.cards[self.card]
        _check_new_cards(view, [self._edited()], replacing=self.card)
        for player, unit in _owned_units(world):
            if unit.card != self.card:
                continue
            owns = f"{view.players[player]} owns {before.name}"
            if (self.kind, self.unique, self.limit) != (before.kind, before.unique, before.limit):
                raise Refusal(f"{owns}, so its kind, unique name and Limit are fixed.")
            if view.phase == "battle" and (self.hull, self.points) != (before.hull, before.points):
                raise Refusal(f"{owns}, so its hull and points cannot change until this turn's battles are over.")
            if self.hull and self.hull <= unit.damage:
                raise Refusal(f"{owns} with {unit.damage} damage, so its hull must be more than that.")

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        [card] = _with_first_spellings(world, [self._edited()])
        world.cards[self.card] = card
        new_factions = _add_factions_of(world, [card])
        context.emit(CardEdited(card.name, new_factions), _particulars_of([card]))

    def _edited(self) -> Card:
        return Card(**{name: value for name, value in asdict(self).items() if name != "card"})


class RemoveCards(Action, frozen=True, tag="remove_cards"):
    """A card that somebody owns stays. With `unowned`, factions that have no card or player go too."""

    label = "Remove from the catalogue"
    cards: Annotated[tuple[Annotated[str, one_of("cards", "Card")], ...], about("Cards", max_length=MOST_CARDS)] = ()
    unowned: Annotated[bool, about("Every card that nobody owns")] = False

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        return {"cards": _any_card(view)}

    def check(self, view: SectorWarView, subject: str) -> None:
        world = view.game.world
        if not self.cards and not self.unowned:
            raise Refusal("Choose the cards to remove.")
        for player, unit in _owned_units(world):
            if unit.card in self.cards:
                raise Refusal(f"{view.players[player]} owns {world.cards[unit.card].name}, so it must stay.")

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        going = set(self.cards)
        if self.unowned:
            going |= world.cards.keys() - {unit.card for _, unit in _owned_units(world)}
        removed = [world.cards.pop(card_id) for card_id in list(world.cards) if card_id in going]
        if self.unowned:
            _remove_unused_factions(world)
        context.emit(CardsRemoved(tally(removed)))


def _remove_unused_factions(world: World) -> None:
    used = {card.faction for card in world.cards.values()} | {armada.faction for armada in world.armadas.values()}
    world.factions = {name: status for name, status in world.factions.items() if name in used}


class EditFactions(Action, frozen=True, tag="edit_factions"):
    """The whole list. A faction with cards or players must stay in it."""

    label = "Edit the factions"
    factions: Annotated[tuple[Faction, ...], about("Factions", min_length=1, max_length=MOST_FACTIONS)]

    def check(self, view: SectorWarView, subject: str) -> None:
        world = view.game.world
        names = {faction.name for faction in self.factions}
        if len({name.casefold() for name in names}) < len(self.factions):
            raise Refusal("A faction is in the list twice.", "AR-4")
        for card in world.cards.values():
            if card.faction and card.faction not in names:
                raise Refusal(f"{card.faction} still has cards, such as {card.name}. Remove those first.", "AR-4")
        playable = [faction.name for faction in self.factions if is_playable(faction.standing, view.game.settings)]
        for player, armada in world.armadas.items():
            if armada.faction not in playable:
                raise Refusal(f"{view.players[player]} plays {armada.faction}, so it must stay playable.", "AR-4")
        if not playable:
            raise Refusal("At least one faction must be a major one.", "AR-4")

    def apply(self, context: Context[SectorWar]) -> None:
        context.game.world.factions = {faction.name: faction.standing for faction in self.factions}
        context.emit(FactionsEdited(self.factions))


class Catalogue(Part[SectorWar]):
    """Keeps the catalogue open to changes all campaign."""

    actions = (AddCards, EditCard, RemoveCards, EditFactions, EditBonuses)

    def tasks(self, campaign: Campaign[SectorWar]) -> Iterator[Task]:
        yield Task(
            key=TaskKey("catalogue"),
            title="The catalogue",
            owners=(GAMESMASTER,),
            offers=self.actions,
            waits=False,
            # Nobody can choose a faction until the catalogue has one that is played.
            is_request=not playable_factions(campaign.game),
        )

    def free_tasks(self, campaign: Campaign[SectorWar], player: str) -> Iterator[Task]:
        if player not in campaign.game.world.out:
            key = TaskKey("missing", player=player)
            yield Task(key=key, title="Add a missing card", owners=(player,), offers=(AddCards,), waits=False)
