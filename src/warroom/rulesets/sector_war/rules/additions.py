"""The gamesmaster giving a player a ship, a squadron or an upgrade, to put something right (CO-6)."""

from collections.abc import Container, Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.refusal import Refusal
from warroom.rulesets.sector_war.rules.auctions import check_uncontested
from warroom.rulesets.sector_war.rules.cards import UPGRADES, Kind
from warroom.rulesets.sector_war.rules.characters import holdings
from warroom.rulesets.sector_war.rules.fleets import ids_of, name_of, with_units
from warroom.rulesets.sector_war.rules.limits import check_additions
from warroom.rulesets.sector_war.rules.purchase_plans import (
    ShoppingList,
    WantedUnit,
    plan_purchase,
    plan_with_lasting_ids,
)
from warroom.rulesets.sector_war.rules.state import Fleet, SectorWar, World
from warroom.rulesets.sector_war.rules.view import SectorWarView


class _Addition(Action, frozen=True):
    card: Annotated[str, one_of("cards", "Card")]
    # A fleet, or for an upgrade a ship.
    to: Annotated[str, one_of("berths", "For")]

    def check(self, view: SectorWarView, subject: str) -> None:
        world = view.game.world
        card = world.cards[self.card]
        owner = self._owner(world)
        check_uncontested(world, card)
        if card.unique in world.dead:
            raise Refusal(f"{card.unique} has been destroyed. Remove them from the dead first.", "AR-9")
        holding = holdings(world).get(card.unique)
        if holding and holding.player != owner:
            raise Refusal(f"{view.players[holding.player]} holds {card.unique}.", "AR-7")
        gift = plan_purchase(view.game, owner, ShoppingList([WantedUnit(self.card)], self.to))
        check_additions(view.game, gift.fleets, gift.fleet, gift.units)

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        owner = self._owner(world)
        gift = plan_with_lasting_ids(context, owner, ShoppingList([WantedUnit(self.card)], self.to))
        [added] = gift.units
        free = replace(added, paid=0, bought_in=0)
        world.armadas[owner].fleets = with_units(gift.fleets, lambda unit: free if unit.id == added.id else unit)

    def _owner(self, world: World) -> str:
        return next(
            player
            for player, armada in world.armadas.items()
            for fleet in armada.fleets
            if self.to == fleet.id or self.to in ids_of(fleet.ships)
        )


class AddUnit(_Addition, frozen=True, tag="add_unit"):
    """It costs nothing, and cannot be taken back for a refund."""

    label = "Add a ship or a squadron"

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        fleets = {fleet.id: title for title, fleet in _every_fleet(view)}
        return {"cards": _cards(view, ("ship", "squadron")), "berths": Choices(fleets, lambda _: "Choose a fleet.")}


class AddUpgrade(_Addition, frozen=True, tag="add_upgrade"):
    """It costs nothing, and cannot be taken back for a refund."""

    label = "Add an upgrade"

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        ships = {
            ship.id: f"{title}, {name_of(view.game.world, ship)}"
            for title, fleet in _every_fleet(view)
            for ship in fleet.ships
        }
        return {"cards": _cards(view, UPGRADES), "berths": Choices(ships, lambda _: "Choose a ship.")}


def _every_fleet(view: SectorWarView) -> Iterator[tuple[str, Fleet]]:
    """Lists every fleet, after a title such as "Ana: 1st Fleet"."""
    for player, armada in view.game.world.armadas.items():
        for fleet in armada.fleets:
            yield f"{view.players[player].name}: {fleet.name}", fleet


def _cards(view: SectorWarView, kinds: Container[Kind]) -> Choices:
    cards = view.game.world.cards
    labels = {card_id: f"{card.name} ({card.particulars()})" for card_id, card in cards.items() if card.kind in kinds}
    return Choices(labels, lambda _: "Choose a card from the list.")
