"""The gamesmaster giving a player a ship, a squadron or an upgrade, to put something right (CO-6)."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.refusal import Refusal
from warroom.rulesets.sector_war.rules.auctions import check_uncontested
from warroom.rulesets.sector_war.rules.catalogue import any_card
from warroom.rulesets.sector_war.rules.characters import holdings
from warroom.rulesets.sector_war.rules.fleets import name_of, with_units
from warroom.rulesets.sector_war.rules.limits import check_additions
from warroom.rulesets.sector_war.rules.purchase_plans import (
    ShoppingList,
    WantedUnit,
    check_goes_to,
    plan_purchase,
    plan_with_lasting_ids,
)
from warroom.rulesets.sector_war.rules.state import SectorWar, World
from warroom.rulesets.sector_war.rules.view import SectorWarView


class AddUnit(Action, frozen=True, tag="add_unit"):
    """It costs nothing, and cannot be taken back for a refund."""

    label = "Add a ship, squadron or upgrade"
    card: Annotated[str, one_of("cards", "Card")]
    to: Annotated[str, one_of("berths", "For", "A fleet, or for an upgrade a ship.")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        world = view.game.world
        berths = {berth.id: f"{view.players[berth.player].name}: {berth.name}" for berth in _berths(world)}
        return {"cards": any_card(view), "berths": Choices(berths, lambda _: "Choose a fleet, or one of its ships.")}

    def check(self, view: SectorWarView, subject: str) -> None:
        world = view.game.world
        card = world.cards[self.card]
        owner = self._owner(world)
        check_goes_to(card, world.armadas[owner].fleets, self.to)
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
        return next(berth.player for berth in _berths(world) if berth.id == self.to)


class _Berth(NamedTuple):
    """A fleet or a ship that something can be added to."""

    player: str
    id: str
    name: str


def _berths(world: World) -> Iterator[_Berth]:
    for player, armada in world.armadas.items():
        for fleet in armada.fleets:
            yield _Berth(player, fleet.id, fleet.name)
            for ship in fleet.ships:
                yield _Berth(player, ship.id, f"{fleet.name}, {name_of(world, ship)}")
