"""The cards that a player can add to one ship, to one fleet, or to a fleet that is yet to be."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.tasks import Task
from warroom.rulesets.sector_war.rules.cards import KINDS, UPGRADES, Card, Kind
from warroom.rulesets.sector_war.rules.characters import Holding, holdings
from warroom.rulesets.sector_war.rules.fleets import characters_among, everything_in, name_of
from warroom.rulesets.sector_war.rules.funds import credits_of
from warroom.rulesets.sector_war.rules.purchase_plans import can_build_at, cards_open_to, check_is_on_sale
from warroom.rulesets.sector_war.rules.purchases import Buy, sites_for_a_new_fleet
from warroom.rulesets.sector_war.rules.state import Fleet, Fleets, Unit
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada
from warroom.rulesets.sector_war.ui.common import Query, fleet_summary, is_bidding, task_offering
from warroom.rulesets.sector_war.ui.obstacles import Obstacles, refusal_of


class Offer(NamedTuple):
    id: str
    card: Card
    particulars: str
    # How many the ship or fleet has.
    owned: int
    # Why it cannot be bought or, if it can, anything that the buyer should know.
    note: str
    is_barred: bool


class Department(NamedTuple):
    """A link to the shop of the same fleet, or of one of its ships."""

    to: str
    label: str


class ShopPage(NamedTuple):
    task: Task
    to: str
    heading: str
    # Empty for a fleet that is yet to be, and then so are its summary and departments.
    fleet_id: str
    summary: str
    departments: list[Department]
    offers: list[Offer]
    credits: int
    is_bidding: bool


def build_shop_page(view: SectorWarView, query: Query) -> ShopPage | None:
    """Gives None if nothing can be bought for what the address names."""
    world = view.game.world
    task = task_offering(view, Buy)
    to = query.get("to", "")
    if task is None:
        return None
    fleet, ship = _find_berth(my_armada(view).fleets, to)
    if fleet and ship:
        heading = f"Upgrades for {name_of(world, ship)}"
        summary = f"{fleet.name}: {fleet_summary(world, fleet)}"
        offers = _offers(view, UPGRADES, to, ship.upgrades, ship)
    elif fleet:
        heading = f"Add to {fleet.name}"
        summary = fleet_summary(world, fleet)
        offers = _offers(view, ("ship", "squadron"), to, fleet.everything())
    elif to in sites_for_a_new_fleet(view.game, me(view)):
        heading = "The fleet's first ship"
        summary = ""
        offers = _offers(view, ("ship",), to, ())
    else:
        return None
    return ShopPage(
        task,
        to,
        heading,
        fleet_id=fleet.id if fleet else "",
        summary=summary,
        departments=_departments(view, fleet) if fleet else [],
        offers=offers,
        credits=credits_of(view.game, me(view)),
        is_bidding=is_bidding(view),
    )


def _find_berth(fleets: Fleets, to: str) -> tuple[Fleet | None, Unit | None]:
    """Finds the fleet with that id, or else the ship and its fleet."""
    for fleet in fleets:
        if fleet.id == to:
            return fleet, None
        for ship in fleet.ships:
            if ship.id == to:
                return fleet, ship
    return None, None


def _departments(view: SectorWarView, fleet: Fleet) -> list[Department]:
    departments = [Department(ship.id, f"Upgrade {name_of(view.game.world, ship)}") for ship in fleet.ships]
    if can_build_at(view.game, me(view), fleet.at):
        departments.insert(0, Department(fleet.id, "Ships and squadrons"))
    return departments


def _offers(
    view: SectorWarView, kinds: Container[Kind], to: str, already_there: Iterable[Unit], ship: Unit | None = None
) -> list[Offer]:
    held = holdings(view.game.world)
    notes = _notes_by_character(view, held)
    obstacles = Obstacles(view)
    owned = Counter(unit.card for unit in already_there)
    own_faction = my_armada(view).faction
    offers = []
    for card_id, card in cards_open_to(view.game, me(view)).items():
        if card.kind not in kinds:
            continue
        obstacle = refusal_of(partial(check_is_on_sale, view, card, held)) or obstacles.to_buying(card_id, to, ship)
        described = replace(card, faction="") if card.faction == own_faction else card
        note = obstacle or notes.get(card.unique, "")
        offers.append(Offer(card_id, card, described.particulars(), owned[card_id], note, is_barred=bool(obstacle)))
    return sorted(offers, key=lambda offer: (KINDS.index(offer.card.kind), offer.card.name.casefold()))


def _notes_by_character(view: SectorWarView, held: Mapping[str, Holding]) -> dict[str, str]:
    """Warns of the characters that another player holds or, before anyone holds any, has bought too."""
    world = view.game.world
    if world.order:
        return {
            name: f"{view.players[holding.player]} holds this name, so buying starts a bidding war"
            for name, holding in held.items()
            if view.sides.are_foes(me(view), holding.player)
        }
    rivals_fleets = (fleet for player, armada in world.armadas.items() if player != view.me for fleet in armada.fleets)
    wanted = characters_among(world, everything_in(rivals_fleets))
    return dict.fromkeys(wanted, "Another player wants this too, and the dice will decide")
