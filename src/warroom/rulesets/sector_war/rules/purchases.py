"""Spending credits: in set-up (AR-3 to AR-5), and in the purchase phase (AR-24)."""

from collections.abc import Container, Mapping, Sequence
from itertools import count as counting
from typing import Annotated, NamedTuple

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.text import quoted
from warroom.rulesets.sector_war.rules import auctions
from warroom.rulesets.sector_war.rules.cards import UPGRADES, Card, is_for_hire
from warroom.rulesets.sector_war.rules.characters import Holding, register
from warroom.rulesets.sector_war.rules.fleets import (
    changing,
    check_additions,
    check_has_a_ship,
    fleet_with,
    in_words,
    is_fitting_out,
    joined,
    name_of,
    new_fleet,
    safe_depots,
    without,
    write_off,
)
from warroom.rulesets.sector_war.rules.state import MOST_OWNED, NEW_FLEET, Fleet, Fleets, Position, SectorWar, Unit
from warroom.rulesets.sector_war.rules.view import SectorWarView


def is_open_to(position: Position, player: str, card: Card) -> bool:
    armada = position.world.armadas[player]
    is_own = card.faction == armada.faction or card.faction in armada.allies
    return is_own or is_for_hire(position.world.factions.get(card.faction), position.settings)


def check_card(view: SectorWarView, card: Card, held: Mapping[str, Holding]) -> None:
    """Whether this player may buy it at all."""
    world, me = view.game.world, view.me or ""
    if not is_open_to(view.game, me, card):
        raise Refusal(f"{card} is a card of {card.faction}, which is not open to you.", "AR-4")
    if card.unique in world.dead:
        raise Refusal(f"{card.unique} has been destroyed, and cannot be bought again.", "AR-9")
    auctions.check_uncontested(world, card)
    if card.unique in held and (holding := held[card.unique]).player != me:
        auctions.check_war(view.game, me, card, holding, str(view.players[holding.player]))


class Purchase(NamedTuple):
    fleets: Fleets
    # The one among them that the units have joined.
    fleet: Fleet
    # With the upgrades of any ship among them.
    units: list[Unit]
    ids_used: int

    @property
    def cost(self) -> int:
        return sum(unit.paid for unit in self.units)


def purchase_of(position: Position, player: str, wanted: Sequence[tuple[str, Sequence[str]]], to: str) -> Purchase:
    """The armada with those cards added, each ship with its own upgrades."""
    world, armada = position.world, position.world.armadas[player]
    fleets, serial, units = armada.fleets, counting(armada.made + 1), list[Unit]()
    turn = 0 if is_fitting_out(position, player) else position.turn
    if to == NEW_FLEET or to in world.chart.graph.by_id:
        at = world.capitals.get(player, "") if to == NEW_FLEET else to
        fleets += (new_fleet(fleets, to := f"{player}f{next(serial)}", at),)

    def made(card: str, number: int = 0, upgrades: tuple[Unit, ...] = ()) -> Unit:
        return Unit(f"{player}u{next(serial)}", card, world.cards[card].points, turn, number, 0, turn, upgrades)

    ships = [ship for fleet in fleets for ship in fleet.ships]
    for card, fitted in wanted:
        if world.cards[card].kind == "ship":
            sisters = [unit.number for unit in (*ships, *units) if unit.card == card]
            units.append(made(card, max(sisters, default=0) + 1, tuple(map(made, fitted))))
        else:
            units.append(made(card))
    bought = [each for unit in units for each in (unit, *unit.upgrades)]
    fleet = joined(world, fleet_with(fleets, to), to, units)
    return Purchase(changing(fleets, fleet.id, lambda _: fleet), fleet, bought, next(serial) - 1)


def check_purchase(view: SectorWarView, purchase: Purchase) -> None:
    """Refuse what the rules bar at any price."""
    world, me = view.game.world, view.me or ""
    cards = [world.cards[id] for id in dict.fromkeys([unit.card for unit in purchase.units])]
    held = register(world) if any(card.unique for card in cards) else {}
    for card in cards:
        check_card(view, card, held)
    at = purchase.fleet.at
    needs_depot = any(card.kind in ("ship", "squadron", "modification") for card in cards)
    if needs_depot and not is_fitting_out(view.game, me) and at not in safe_depots(world, me):
        raise Refusal(
            f"New ships, squadrons and modifications need a depot of yours with no enemy fleet, and "
            f"{world.chart.name(at)} is not one.",
            "AR-24",
        )
    check_additions(view.game, purchase.fleets, purchase.fleet, purchase.units)


def check_price(view: SectorWarView, cost: int) -> None:
    credits = view.game.world.armadas[view.me or ""].credits
    if cost > credits:
        raise Refusal(f"That costs {cost:,} credits, and you have {credits:,}.", "AR-3")


class Buying(Action, frozen=True):
    def purchase(self, position: Position, player: str) -> Purchase:
        raise NotImplementedError

    def check(self, view: SectorWarView, subject: str) -> None:
        purchase = self.purchase(view.game, view.me or "")
        check_purchase(view, purchase)
        check_price(view, purchase.cost)

    def apply(self, context: Context[SectorWar]) -> None:
        world, me = context.game.world, context.player_id
        purchase, armada = self.purchase(context.game, me), world.armadas[me]
        made, armada.made = (
            armada.made,
            context.serials.take(f"thing of {me}", armada.made, count=purchase.ids_used - armada.made) - 1,
        )
        if armada.made != made:
            purchase = self.purchase(context.game, me)
        first, cost = purchase.units[0], purchase.cost
        holding = register(world).get(name) if (name := world.cards[first.card].unique) else None
        armada.fleets, armada.made, armada.credits = (
            purchase.fleets,
            max(made, purchase.ids_used),
            armada.credits - cost,
        )
        if holding and holding.player != me:
            auctions.begin(context, holding.player, first)
        elif not is_fitting_out(context.game, me):
            fleet = purchase.fleet
            what = f"{in_words(world, purchase.units)} for {fleet.name} at {world.chart.name(fleet.at)}"
            context.log(f"{context.player} buys {what}: {cost:,} credits.", "AR-24")


def own_units(view: SectorWarView, *kinds: str) -> Choices:
    world = view.game.world
    labels = {
        unit.id: f"{name_of(world, unit)}, {fleet.name}"
        for fleet in world.armadas[view.me or ""].fleets
        for unit in fleet.everything()
        if not kinds or world.cards[unit.card].kind in kinds
    }
    return Choices(labels, lambda _: f"You have no such {' or '.join(kinds[:2]) or 'card'}; it may have gone.", "AR-3")


class Buy(Buying, frozen=True, tag="buy"):
    """An upgrade goes to a ship, and a squadron to a fleet. So does a ship, or it begins a fleet."""

    label = "Buy"
    card: Annotated[str, one_of("cards", "Card")]
    to: Annotated[str, one_of("berths", "For")]
    copies: Annotated[int, about("How many", ge=1, le=50)] = 1

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        world, me = view.game.world, view.me or ""
        berths = {fleet.id: fleet.name for fleet in world.armadas[me].fleets} | dict(own_units(view, "ship").labels)
        if is_fitting_out(view.game, me):
            berths[NEW_FLEET] = "A new fleet"
        else:
            berths |= {at: f"A new fleet at {world.chart.name(at)}" for at in safe_depots(world, me)}
        cards = {id: str(card) for id, card in world.cards.items()}
        return {
            "cards": Choices(cards, lambda id: f"The catalogue has no card {quoted(id)}.", "AR-3"),
            "berths": Choices(
                berths, lambda _: "Choose a ship or a fleet of yours, or a depot with no enemy.", "AR-24"
            ),
        }

    def check(self, view: SectorWarView, subject: str) -> None:
        card, fleets = view.game.world.cards[self.card], view.game.world.armadas[view.me or ""].fleets
        is_for_ship = any(ship.id == self.to for fleet in fleets for ship in fleet.ships)
        if is_for_ship != (card.kind in UPGRADES):
            raise Refusal(f"{card} goes {'in a fleet' if is_for_ship else 'on a ship'}.", "AR-3")
        if card.kind == "squadron" and all(fleet.id != self.to for fleet in fleets):
            raise Refusal("A squadron joins a fleet that has a ship.", "AR-3")
        super().check(view, subject)

    def purchase(self, position: Position, player: str) -> Purchase:
        return purchase_of(position, player, [(self.card, ())] * self.copies, self.to)


class Copy(Buying, frozen=True, tag="copy"):
    """Buys another for the same fleet. A ship comes with its upgrades, except unique ones and a commander.

    In set-up a whole fleet can be copied, but for its unique cards.
    """

    label = "Buy a copy"
    unit: Annotated[str, one_of("units", "Of")]
    copies: Annotated[int, about("How many", ge=1, le=50)] = 1

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        units, me = own_units(view, "ship", "squadron"), view.me or ""
        fleets = view.game.world.armadas[me].fleets if is_fitting_out(view.game, me) else ()
        labels = {**units.labels, **{fleet.id: fleet.name for fleet in fleets}}
        return {"units": Choices(labels, units.why_not, "AR-3")}

    def _of_fleet(self, position: Position, player: str, fleet: Fleet) -> Purchase:
        def common(units: Sequence[Unit]) -> list[Unit]:
            return [unit for unit in units if not position.world.cards[unit.card].unique]

        if self.copies > 1:
            raise Refusal("Fleets are copied one at a time.")
        if not common(fleet.ships):
            raise Refusal(f"Every ship of {fleet.name} is unique, so it cannot be copied.", "AR-7")
        units = common((*fleet.ships, *fleet.squadrons))
        wanted = [(unit.card, [each.card for each in common(unit.upgrades)]) for unit in units]
        return purchase_of(position, player, wanted, NEW_FLEET)

    def purchase(self, position: Position, player: str) -> Purchase:
        cards, fleets = position.world.cards, position.world.armadas[player].fleets
        if whole := next((fleet for fleet in fleets if fleet.id == self.unit), None):
            return self._of_fleet(position, player, whole)
        fleet = fleet_with(fleets, self.unit)
        model = next(unit for unit in fleet.everything() if unit.id == self.unit)
        fitted = [each.card for each in model.upgrades if not cards[each.card].unique]
        fitted = [card for card in fitted if cards[card].kind != "commander"]
        return purchase_of(position, player, [(model.card, fitted)] * self.copies, fleet.id)


def can_return(position: Position, player: str, unit: Unit) -> bool:
    return is_fitting_out(position, player) or unit.bought_in == position.turn


def _leaving(fleet: Fleet, ids: Container[str]) -> list[Unit]:
    """List those units of a fleet, with the upgrades of any ship among them."""
    fitted = {each.id for ship in fleet.ships if ship.id in ids for each in ship.upgrades}
    return [unit for unit in fleet.everything() if unit.id in ids or unit.id in fitted]


def check_return(position: Position, player: str, fleet: Fleet, going: Sequence[Unit]) -> None:
    """Refuse if that fleet cannot give up those units, which include the upgrades of any ship among them."""
    world = position.world
    for unit in going:
        if not can_return(position, player, unit):
            raise Refusal(f"{name_of(world, unit)} was not bought in this phase, so it is yours to keep.", "AR-24")
        if world.wars and player in world.order:
            auctions.check_uncontested(world, world.cards[unit.card])
    # Taking cards away can break no other limit.
    if all(ship in going for ship in fleet.ships):
        for remains in without((fleet,), {unit.id for unit in going}):
            check_has_a_ship(remains)


class Return(Action, frozen=True, tag="return"):
    """Takes back a purchase of this phase, for what was paid. A ship takes its upgrades with it."""

    label = "Take back a purchase"
    units: Annotated[
        tuple[Annotated[str, one_of("units", "Card")], ...], about("Cards", min_length=1, max_length=MOST_OWNED)
    ]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        return {"units": own_units(view)}

    def check(self, view: SectorWarView, subject: str) -> None:
        me = view.me or ""
        for fleet in view.game.world.armadas[me].fleets:
            check_return(view.game, me, fleet, _leaving(fleet, self.units))

    def apply(self, context: Context[SectorWar]) -> None:
        world, me = context.game.world, context.player_id
        going = [unit for fleet in world.armadas[me].fleets for unit in _leaving(fleet, self.units)]
        write_off(world, me, without(world.armadas[me].fleets, self.units), refund=True)
        if not is_fitting_out(context.game, me):
            context.log(f"{context.player} takes back the purchase of {in_words(world, going)}.", "AR-24")


ACTIONS: tuple[type[Action], ...] = (Buy, Copy, Return)


def lend(game: SectorWar) -> None:
    for armada in game.world.armadas.values():
        armada.credits = armada.cp_book["At the start"] = 10**6
