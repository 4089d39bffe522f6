"""Working out a purchase before it is made, and checking it (AR-3 to AR-5, AR-24)."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from warroom.engine.context import Context
from warroom.engine.refusal import Refusal
from warroom.rulesets.sector_war.rules.auctions import check_can_contest, check_uncontested
from warroom.rulesets.sector_war.rules.cards import UPGRADES, Card, is_for_hire
from warroom.rulesets.sector_war.rules.characters import Holding, holdings
from warroom.rulesets.sector_war.rules.fleets import (
    cards_of,
    fleet_id,
    fleet_with,
    is_fitting_out,
    new_fleet,
    paid_for,
    reinforced,
    safe_depots,
    serial_counter,
    unit_id,
    with_fleet,
    with_their_upgrades,
)
from warroom.rulesets.sector_war.rules.funds import CREDITS, LEDGER
from warroom.rulesets.sector_war.rules.limits import check_additions
from warroom.rulesets.sector_war.rules.state import NEW_FLEET, Fleet, Fleets, Position, SectorWar, Unit
from warroom.rulesets.sector_war.rules.view import SectorWarView, me


class WantedUnit(NamedTuple):
    card: str
    # The cards to fit to it, if it is a ship.
    upgrades: Sequence[str] = ()


class ShoppingList(NamedTuple):
    units: Sequence[WantedUnit]
    # A fleet, or for upgrades a ship. A new fleet is begun by naming its system or, in set-up, `NEW_FLEET`.
    to: str


class Purchase(NamedTuple):
    # The whole armada, as it would be afterwards.
    fleets: Fleets
    # The one among them that the units have joined.
    fleet: Fleet
    # With the upgrades of any ship among them.
    units: list[Unit]
    serials_used: int

    @property
    def cost(self) -> int:
        return paid_for(self.units)


def is_open_to(position: Position, player: str, card: Card) -> bool:
    """Says whether the card's faction sells to that player."""
    armada = position.world.armadas[player]
    is_own = card.faction == armada.faction or card.faction in armada.allies
    return is_own or is_for_hire(position.world.factions.get(card.faction), position.settings)


def cards_open_to(position: Position, player: str) -> dict[str, Card]:
    return {card_id: card for card_id, card in position.world.cards.items() if is_open_to(position, player, card)}


def plan_purchase(position: Position, player: str, wanted: ShoppingList, first_serial: int = 0) -> Purchase:
    """Works out the armada with those cards added. New ids go on from the armada's last, unless told otherwise."""
    world = position.world
    armada = world.armadas[player]
    first_serial = first_serial or armada.made + 1
    serials = itertools.count(first_serial)
    turn = 0 if is_fitting_out(position, player) else position.turn

    def new_unit(card: str, number: int = 0, upgrades: tuple[Unit, ...] = ()) -> Unit:
        id = unit_id(player, next(serials))
        return Unit(id, card, world.cards[card].points, bought_in=turn, number=number, busy_in=turn, upgrades=upgrades)

    fleets = armada.fleets
    if wanted.to == NEW_FLEET or wanted.to in world.chart.graph.by_id:
        system = world.capitals.get(player, "") if wanted.to == NEW_FLEET else wanted.to
        fleet = new_fleet(fleets, fleet_id(player, next(serials)), system)
        fleets += (fleet,)
    else:
        fleet = fleet_with(fleets, wanted.to)

    units: list[Unit] = []
    for card, upgrades in wanted.units:
        number = _next_ship_number(fleets, units, card) if world.cards[card].kind == "ship" else 0
        units.append(new_unit(card, number, tuple(map(new_unit, upgrades))))
    fleet = reinforced(world, fleet, wanted.to, units)
    return Purchase(with_fleet(fleets, fleet), fleet, with_their_upgrades(units), next(serials) - first_serial)


def plan_with_lasting_ids(context: Context[SectorWar], player: str, wanted: ShoppingList) -> Purchase:
    """Plans a purchase and reserves its ids, which in a replay are the ones that it had the first time."""
    armada = context.game.world.armadas[player]
    purchase = plan_purchase(context.game, player, wanted)
    first_serial = context.serials.take(serial_counter(player), armada.made, count=purchase.serials_used)
    if first_serial != armada.made + 1:
        purchase = plan_purchase(context.game, player, wanted, first_serial)
    armada.made = max(armada.made, first_serial + purchase.serials_used - 1)
    return purchase


def _next_ship_number(fleets: Fleets, just_bought: Iterable[Unit], card: str) -> int:
    ships = chain(just_bought, *(fleet.ships for fleet in fleets))
    return max((ship.number for ship in ships if ship.card == card), default=0) + 1


def check_goes_to(card: Card, fleets: Fleets, to: str) -> None:
    """Refuses an upgrade that is not for a ship, and anything else that is, or a squadron with no fleet."""
    is_for_ship = any(ship.id == to for fleet in fleets for ship in fleet.ships)
    if card.kind in UPGRADES and not is_for_ship:
        raise Refusal(f"{card} goes on a ship.", "AR-3")
    if card.kind not in UPGRADES and is_for_ship:
        raise Refusal(f"{card} goes in a fleet.", "AR-3")
    if card.kind == "squadron" and all(fleet.id != to for fleet in fleets):
        raise Refusal("A squadron joins a fleet that has a ship.", "AR-3")


def check_is_on_sale(view: SectorWarView, card: Card, held: Mapping[str, Holding]) -> None:
    """Refuses a card that the viewer may not buy for any ship or fleet."""
    world = view.game.world
    if not is_open_to(view.game, me(view), card):
        raise Refusal(f"{card} is a card of {card.faction}, which is not open to you.", "AR-4")
    if card.unique in world.dead:
        raise Refusal(f"{card.unique} has been destroyed, and cannot be bought again.", "AR-9")
    check_uncontested(world, card)
    holding = held.get(card.unique)
    if holding and holding.player != view.me:
        check_can_contest(view, card, holding)


def check_purchase(view: SectorWarView, purchase: Purchase) -> None:
    """Refuses what the rules bar at any price."""
    world = view.game.world
    cards = list(dict.fromkeys(cards_of(world, purchase.units)))
    held = holdings(world) if any(card.unique for card in cards) else {}
    for card in cards:
        check_is_on_sale(view, card, held)
    needs_depot = any(card.kind in ("ship", "squadron", "modification") for card in cards)
    if needs_depot and not can_build_at(view.game, me(view), purchase.fleet.at):
        whose = "your side's" if view.sides else "yours"
        need = f"New ships, squadrons and modifications need a depot of {whose} with no enemy fleet"
        raise Refusal(f"{need}, and {world.chart.name(purchase.fleet.at)} is not one.", "AR-24")
    check_additions(view.game, purchase.fleets, purchase.fleet, purchase.units)


def can_build_at(position: Position, player: str, system: str) -> bool:
    return is_fitting_out(position, player) or system in safe_depots(position, player)


def check_price(view: SectorWarView, cost: int) -> None:
    LEDGER.check_funds(view.game.accounts[me(view)], CREDITS, cost, "AR-3")
