"""Moving things between fleets in one system: splitting, merging, refitting and renaming (AR-22)."""

from collections.abc import Iterable
from itertools import chain
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.text import quoted
from warroom.rulesets.sector_war.rules.cards import UPGRADES, Card
from warroom.rulesets.sector_war.rules.choices import own_fleets, own_ships, own_ships_and_squadrons, own_units
from warroom.rulesets.sector_war.rules.events.armadas import FleetRenamed, UnitsTransferred, UpgradeMoved
from warroom.rulesets.sector_war.rules.fleets import (
    commander_of,
    counted,
    drop_empty,
    everything_in,
    fleet_id,
    fleet_with,
    ids_of,
    is_fitting_out,
    located,
    name_of,
    new_fleet,
    reinforced,
    serial_counter,
    strip,
    unit_with,
    with_added,
    with_fleet,
    without,
)
from warroom.rulesets.sector_war.rules.limits import check_armada
from warroom.rulesets.sector_war.rules.state import (
    MOST_OWNED,
    NEW_FLEET,
    Fleet,
    Fleets,
    Position,
    SectorWar,
    Unit,
    World,
)
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada


def _check_together(view: SectorWarView, ids: Iterable[str]) -> None:
    """Refuses unless those fleets and units are all in one system."""
    systems = {fleet_with(my_armada(view).fleets, id).at for id in ids}
    if len(systems) > 1 and not is_fitting_out(view.game, me(view)):
        raise Refusal("Only fleets in the same system can trade.", "AR-22")


class Transfer(Action, frozen=True, tag="transfer"):
    """Moving all of a fleet merges it into the other, and moving to "new" splits it."""

    label = "Move ships and squadrons"
    units: Annotated[
        tuple[Annotated[str, one_of("units", "Unit")], ...], about("Which", min_length=1, max_length=MOST_OWNED)
    ]
    to: Annotated[str, one_of("fleets", "To")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        return {"units": own_ships_and_squadrons(view), "fleets": own_fleets(view, or_new=True)}

    def check(self, view: SectorWarView, subject: str) -> None:
        _check_together(view, {*self.units, self.to} - {NEW_FLEET})
        check_armada(view.game, self._rearranged(view.game.world, my_armada(view).fleets, self.to))

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        player = context.player_id
        armada = world.armadas[player]
        number = context.serials.take(serial_counter(player), armada.made)
        armada.made = max(armada.made, number)
        target_id = fleet_id(player, number) if self.to == NEW_FLEET else self.to
        lanes_before = {fleet.id: fleet.lanes for fleet in armada.fleets}
        armada.fleets = self._rearranged(world, armada.fleets, target_id)
        if is_fitting_out(context.game, player):
            return
        target = fleet_with(armada.fleets, target_id)
        cards = counted(world, self._moving([target]))
        is_slower = target.lanes < lanes_before.get(target_id, 0)
        context.emit(UnitsTransferred(context.player, cards, located(world, target), is_slower))

    def _moving(self, fleets: Iterable[Fleet]) -> list[Unit]:
        return [unit for unit in everything_in(fleets) if unit.id in self.units]

    def _rearranged(self, world: World, fleets: Fleets, target_id: str) -> Fleets:
        """Gives the fleets as they would be afterwards. A new one gets the id `target_id`."""
        sources = [fleet for fleet in fleets if self._moving([fleet])]
        if self.to == NEW_FLEET:
            empty = new_fleet(fleets, target_id, sources[0].at)
            fleets += (replace(sources[0], id=empty.id, name=empty.name, ships=(), squadrons=()),)
        target = fleet_with(fleets, target_id)
        # A forced march is for the ships that it was played on, so slower ships that join a fleet end its march.
        giving_ships = [fleet for fleet in sources if any(ship.id in self.units for ship in fleet.ships)]
        lanes = min(fleet.lanes for fleet in (target, *giving_ships))
        target = reinforced(world, strip(target, self.units), target_id, self._moving(fleets))
        stripped = tuple(strip(fleet, self.units) for fleet in fleets)
        return drop_empty(with_fleet(stripped, replace(target, lanes=lanes)))


def can_refit(position: Position, player: str, card: Card) -> bool:
    """Says whether an upgrade may move to another ship."""
    return card.kind not in ("modification", "title") or is_fitting_out(position, player)


def _with_their_squadrons(world: World, fleet: Fleet, upgrade: Unit) -> list[Unit]:
    """Lists an upgrade and the squadrons of its character, which must stay in one fleet (AR-8)."""
    character = world.cards[upgrade.card].unique
    if not character:
        return [upgrade]
    return [upgrade, *(unit for unit in fleet.squadrons if world.cards[unit.card].unique == character)]


class Refit(Action, frozen=True, tag="refit"):
    """A character's squadron goes along. If both fleets have a commander, those two change places."""

    label = "Move an upgrade"
    upgrade: Annotated[str, one_of("upgrades", "Which")]
    ship: Annotated[str, one_of("ships", "To")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        return {"upgrades": own_units(view, "upgrade", UPGRADES), "ships": own_ships(view)}

    def check(self, view: SectorWarView, subject: str) -> None:
        world = view.game.world
        fleets = my_armada(view).fleets
        _check_together(view, (self.upgrade, self.ship))
        card = world.cards[unit_with(fleets, self.upgrade).card]
        if not can_refit(view.game, me(view), card):
            raise Refusal(f"{card.name} is a {card.kind}, so it stays with its ship.", "AR-22")
        check_armada(view.game, self._rearranged(world, fleets))

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        armada = world.armadas[context.player_id]
        armada.fleets = self._rearranged(world, armada.fleets)
        if not is_fitting_out(context.game, context.player_id):
            [upgrade] = counted(world, [unit_with(armada.fleets, self.upgrade)])
            context.emit(UpgradeMoved(context.player, upgrade, name_of(world, unit_with(armada.fleets, self.ship))))

    def _rearranged(self, world: World, fleets: Fleets) -> Fleets:
        moves = self._moves(world, fleets)
        fleets = without(fleets, ids_of(chain.from_iterable(moves.values())))
        for ship, units in moves.items():
            fleets = with_added(world, fleets, ship, units)
        return fleets

    def _moves(self, world: World, fleets: Fleets) -> dict[str, list[Unit]]:
        """Lists all that must move, by the ship that it goes to."""
        upgrade = unit_with(fleets, self.upgrade)
        source = fleet_with(fleets, self.upgrade)
        target = fleet_with(fleets, self.ship)
        if source is target:
            return {self.ship: [upgrade]}
        moves = {self.ship: _with_their_squadrons(world, source, upgrade)}
        displaced = commander_of(world, target)
        if displaced and world.cards[upgrade.card].kind == "commander":
            old_flagship = next(ship for ship in source.ships if upgrade in ship.upgrades)
            moves[old_flagship.id] = _with_their_squadrons(world, target, displaced)
        return moves


class Rename(Action, frozen=True, tag="rename"):
    label = "Rename a fleet"
    fleet: Annotated[str, one_of("fleets", "Fleet")]
    name: Annotated[str, about("Its name", min_length=1, max_length=24)]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        return {"fleets": own_fleets(view)}

    def check(self, view: SectorWarView, subject: str) -> None:
        for fleet in my_armada(view).fleets:
            if fleet.id != self.fleet and fleet.name.casefold() == self.name.casefold():
                raise Refusal(f"You have a fleet called {quoted(fleet.name)} already.")

    def apply(self, context: Context[SectorWar]) -> None:
        armada = context.game.world.armadas[context.player_id]
        fleet = fleet_with(armada.fleets, self.fleet)
        armada.fleets = with_fleet(armada.fleets, replace(fleet, name=self.name))
        if not is_fitting_out(context.game, context.player_id):
            context.emit(FleetRenamed(context.player, fleet.name, self.name))


TRANSFER_ACTIONS: tuple[type[Action], ...] = (Transfer, Refit, Rename)
