"""The gamesmaster giving a player a ship or a squadron, to put something right (CO-6)."""

from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.refusal import Refusal
from warroom.rulesets.sector_war.rules.auctions import check_uncontested
from warroom.rulesets.sector_war.rules.cards import UPGRADES
from warroom.rulesets.sector_war.rules.characters import holdings
from warroom.rulesets.sector_war.rules.fleets import with_units
from warroom.rulesets.sector_war.rules.limits import check_additions
from warroom.rulesets.sector_war.rules.purchase_plans import (
    ShoppingList,
    WantedUnit,
    plan_purchase,
    plan_with_lasting_ids,
)
from warroom.rulesets.sector_war.rules.state import SectorWar, World
from warroom.rulesets.sector_war.rules.view import SectorWarView


class AddUnit(Action, frozen=True, tag="add_unit"):
    """It costs nothing, and cannot be taken back for a refund."""

    label = "Add a ship or a squadron"
    card: Annotated[str, one_of("cards", "Card")]
    fleet: Annotated[str, one_of("fleets", "Fleet")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        world = view.game.world
        cards = {
            card_id: f"{card.name} ({card.particulars()})"
            for card_id, card in world.cards.items()
            if card.kind not in UPGRADES
        }
        fleets = {
            fleet.id: f"{view.players[player].name}: {fleet.name}"
            for player, armada in world.armadas.items()
            for fleet in armada.fleets
        }
        return {
            "cards": Choices(cards, lambda _: "Choose a ship or a squadron from the catalogue."),
            "fleets": Choices(fleets, lambda _: "Choose one of the players' fleets."),
        }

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
        gift = plan_purchase(view.game, owner, ShoppingList([WantedUnit(self.card)], self.fleet))
        check_additions(view.game, gift.fleets, gift.fleet, gift.units)

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        owner = self._owner(world)
        gift = plan_with_lasting_ids(context, owner, ShoppingList([WantedUnit(self.card)], self.fleet))
        [added] = gift.units
        free = replace(added, paid=0, bought_in=0)
        world.armadas[owner].fleets = with_units(gift.fleets, lambda unit: free if unit.id == added.id else unit)

    def _owner(self, world: World) -> str:
        owners = {fleet.id: player for player, armada in world.armadas.items() for fleet in armada.fleets}
        return owners[self.fleet]
