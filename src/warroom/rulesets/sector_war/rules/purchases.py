"""Spending credits, and taking a purchase back: in set-up (AR-3), and in the purchase phase (AR-24)."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from warroom.engine.actions import Action, Choices, Worded
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.text import quoted
from warroom.rulesets.sector_war.rules.auctions import check_uncontested, start_bidding
from warroom.rulesets.sector_war.rules.characters import holdings
from warroom.rulesets.sector_war.rules.choices import own_fleets, own_ships, own_ships_and_squadrons, own_units
from warroom.rulesets.sector_war.rules.events.armadas import PurchaseTakenBack, UnitsBought
from warroom.rulesets.sector_war.rules.events.payments import CardsPaidFor
from warroom.rulesets.sector_war.rules.fleets import (
    counted,
    everything_in,
    fleet_with,
    ids_of,
    is_fitting_out,
    located,
    name_of,
    safe_depots,
    unit_with,
    with_their_upgrades,
    without,
)
from warroom.rulesets.sector_war.rules.funds import CREDITS, LEDGER, hand_back
from warroom.rulesets.sector_war.rules.limits import check_has_a_ship
from warroom.rulesets.sector_war.rules.purchase_plans import (
    ShoppingList,
    WantedUnit,
    check_goes_to,
    check_price,
    check_purchase,
    plan_purchase,
    plan_with_lasting_ids,
)
from warroom.rulesets.sector_war.rules.state import MOST_OWNED, NEW_FLEET, Fleet, Position, SectorWar, Unit, World
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada

Copies = Annotated[int, about("How many", ge=1, le=50)]


class Buying(Action, frozen=True):
    """An action that buys whatever is on its shopping list."""

    def shopping_list(self, position: Position, player: str) -> ShoppingList:
        raise NotImplementedError

    def check(self, view: SectorWarView, subject: str) -> None:
        purchase = plan_purchase(view.game, me(view), self.shopping_list(view.game, me(view)))
        check_purchase(view, purchase)
        check_price(view, purchase.cost)

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        player = context.player_id
        purchase = plan_with_lasting_ids(context, player, self.shopping_list(context.game, player))
        character = world.cards[purchase.units[0].card].unique
        holding = holdings(world).get(character) if character else None
        world.armadas[player].fleets = purchase.fleets
        cards = counted(world, purchase.units)
        LEDGER.post(context, player, CardsPaidFor(cards), {CREDITS: -purchase.cost})
        if holding and holding.player != player:
            start_bidding(context, holding.player, purchase.units[0])
        elif not is_fitting_out(context.game, player):
            context.emit(UnitsBought(context.player, cards, located(world, purchase.fleet), purchase.cost))


def sites_for_a_new_fleet(position: Position, player: str) -> dict[str, str]:
    """Lists what a purchase can name to begin a fleet, each with its system's name, which in set-up is ""."""
    if is_fitting_out(position, player):
        return {NEW_FLEET: ""}
    return {system: position.world.chart.name(system) for system in safe_depots(position, player)}


class Buy(Buying, frozen=True, tag="buy"):
    """An upgrade goes to a ship, and a squadron to a fleet. So does a ship, or it begins a fleet."""

    label = "Buy"
    card: Annotated[str, one_of("cards", "Card")]
    to: Annotated[str, one_of("berths", "For")]
    copies: Copies = 1

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        berths = {**own_fleets(view).labels, **own_ships(view).labels}
        for site, system_name in sites_for_a_new_fleet(view.game, me(view)).items():
            berths[site] = f"A new fleet at {system_name}" if system_name else "A new fleet"
        no_such_berth = "Choose a ship or a fleet of yours, or a depot with no enemy."
        cards = Worded(view.game.world.cards)
        return {
            "cards": Choices(cards, lambda card_id: f"The catalogue has no card {quoted(card_id)}.", "AR-3"),
            "berths": Choices(berths, lambda _: no_such_berth, "AR-24"),
        }

    def check(self, view: SectorWarView, subject: str) -> None:
        check_goes_to(view.game.world.cards[self.card], my_armada(view).fleets, self.to)
        super().check(view, subject)

    def shopping_list(self, position: Position, player: str) -> ShoppingList:
        return ShoppingList([WantedUnit(self.card)] * self.copies, self.to)


class Copy(Buying, frozen=True, tag="copy"):
    """Buys another for the same fleet. A ship comes with its upgrades, except unique ones and a commander.

    In set-up a whole fleet can be copied, but for its unique cards.
    """

    label = "Buy a copy"
    unit: Annotated[str, one_of("units", "Of")]
    copies: Copies = 1

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        units = own_ships_and_squadrons(view)
        labels = dict(units.labels)
        if is_fitting_out(view.game, me(view)):
            labels |= own_fleets(view).labels
        return {"units": Choices(labels, units.why_not, units.rule)}

    def shopping_list(self, position: Position, player: str) -> ShoppingList:
        world = position.world
        fleet = fleet_with(world.armadas[player].fleets, self.unit)
        if fleet.id == self.unit:
            return self._whole_fleet(world, fleet)
        original = unit_with((fleet,), self.unit)
        upgrades = [card for card in _common_cards(world, original.upgrades) if world.cards[card].kind != "commander"]
        return ShoppingList([WantedUnit(original.card, upgrades)] * self.copies, fleet.id)

    def _whole_fleet(self, world: World, fleet: Fleet) -> ShoppingList:
        if self.copies > 1:
            raise Refusal("Fleets are copied one at a time.")
        if not _common_cards(world, fleet.ships):
            raise Refusal(f"Every ship of {fleet.name} is unique, so it cannot be copied.", "AR-7")
        ships = [WantedUnit(ship.card, _common_cards(world, ship.upgrades)) for ship in fleet.ships]
        squadrons = [WantedUnit(card) for card in _common_cards(world, fleet.squadrons)]
        return ShoppingList(ships + squadrons, NEW_FLEET)


def _common_cards(world: World, units: Iterable[Unit]) -> list[str]:
    """Lists the cards of those units that are not unique."""
    return [unit.card for unit in units if not world.cards[unit.card].unique]


def can_return(position: Position, player: str, unit: Unit) -> bool:
    return is_fitting_out(position, player) or unit.bought_in == position.turn


def check_return(position: Position, player: str, fleet: Fleet, going: Sequence[Unit]) -> None:
    """Refuses if that fleet cannot give up those units, which include the upgrades of any ship among them."""
    world = position.world
    for unit in going:
        if not can_return(position, player, unit):
            raise Refusal(f"{name_of(world, unit)} was not bought in this phase, so it is yours to keep.", "AR-24")
        if world.wars and player in world.order:
            check_uncontested(world, world.cards[unit.card])
    # Taking cards away can break no limit but that squadrons need a ship.
    if all(ship in going for ship in fleet.ships):
        for remains in without((fleet,), ids_of(going)):
            check_has_a_ship(remains)


class Return(Action, frozen=True, tag="return"):
    """Takes back a purchase of this phase, for what was paid. A ship takes its upgrades with it."""

    label = "Take back a purchase"
    units: Annotated[
        tuple[Annotated[str, one_of("units", "Card")], ...], about("Cards", min_length=1, max_length=MOST_OWNED)
    ]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        return {"units": own_units(view, "card")}

    def check(self, view: SectorWarView, subject: str) -> None:
        for fleet in my_armada(view).fleets:
            check_return(view.game, me(view), fleet, self._going_from([fleet]))

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        going = self._going_from(world.armadas[context.player_id].fleets)
        hand_back(context, context.player_id, going)
        if not is_fitting_out(context.game, context.player_id):
            context.emit(PurchaseTakenBack(context.player, counted(world, going)))

    def _going_from(self, fleets: Iterable[Fleet]) -> list[Unit]:
        """Lists the named units of those fleets, with the upgrades of any ship among them."""
        owned = everything_in(fleets)
        going = ids_of(with_their_upgrades(unit for unit in owned if unit.id in self.units))
        return [unit for unit in owned if unit.id in going]


PURCHASE_ACTIONS: tuple[type[Action], ...] = (Buy, Copy, Return)
