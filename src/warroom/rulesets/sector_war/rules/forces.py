"""Picking what fights from the fleets that are there (AR-6, AR-8, AR-15)."""

import dataclasses
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.rulesets.sector_war.rules.events.battles import ForcePicked
from warroom.rulesets.sector_war.rules.fleets import (
    cards_of,
    everything_in,
    fleets_at,
    ids_of,
    name_of,
    of_kind,
    points_of,
    units_at,
    with_their_upgrades,
    without,
)
from warroom.rulesets.sector_war.rules.limits import check_squadron_limits
from warroom.rulesets.sector_war.rules.state import MOST_OWNED, Battle, Fleets, Position, SectorWar, Side, Unit, World
from warroom.rulesets.sector_war.rules.view import SectorWarView, me


def picked_by(world: World, battle: Battle, players: Iterable[str]) -> list[Unit]:
    units: list[Unit] = []
    for player in players:
        if picked := battle.forces.get(player):
            units += [unit for unit in units_at(world, player, battle.system) if unit.id in picked]
    return units


def force_of(position: Position, battle: Battle, side: Side) -> list[Unit]:
    """Lists what a side fields. Someone who has not picked, as when the gamesmaster reports, fields our proposal."""
    units = picked_by(position.world, battle, side)
    for player in side:
        if player not in battle.forces:
            units += _propose(position, battle, player, units)
    return units


def fielded_fleets(position: Position, battle: Battle) -> dict[str, Fleets]:
    """Gives each player's fleets in a battle, with only the units that serve."""
    serving = (unit for side in battle.sides for unit in force_of(position, battle, side))
    return fleets_of_units(position.world, battle, serving)


def fleets_of_units(world: World, battle: Battle, units: Iterable[Unit]) -> dict[str, Fleets]:
    """Gives each player's fleets in a battle's system, with only those units."""
    serving = ids_of(units)
    found = {}
    for player in battle.players:
        fleets = tuple(fleets_at(world, player, battle.system))
        found[player] = without(fleets, ids_of(everything_in(fleets)) - serving)
    return found


def proposed_force(position: Position, battle: Battle, player: str) -> list[Unit]:
    """Proposes a legal force for a player, beside whatever their partner has picked."""
    return _propose(position, battle, player, picked_by(position.world, battle, battle.partners_of(player)))


def _propose(position: Position, battle: Battle, player: str, partners_units: list[Unit]) -> list[Unit]:
    """Takes flagships and then the soundest ships, leaving room for squadrons; then those; then whatever fits."""
    world = position.world
    fleets = fleets_at(world, player, battle.system)
    ships = sorted((ship for fleet in fleets for ship in fleet.ships), key=partial(_place_in_line, world))
    limit = position.settings.battle_points
    room_for_squadrons = position.settings.squadron_points
    if not partners_units and any(partner not in battle.forces for partner in battle.partners_of(player)):
        # A partner who has yet to pick is left half.
        limit //= 2
        room_for_squadrons //= 2

    force = _GrowingForce(position, partners_units, points_of(world, partners_units))
    for ship in ships:
        force.try_adding((ship, *ship.upgrades), limit - room_for_squadrons if force.chosen else limit)
    if not force.chosen:
        for ship in ships:
            force.try_adding((ship,), limit)
    if not force.chosen and not partners_units:
        # A side needs a ship, even one that is over the limit by itself.
        for ship in sorted(ships, key=lambda ship: world.cards[ship.card].points)[:1]:
            force.add((ship,))
    if force.chosen or partners_units:
        for squadron in chain.from_iterable(fleet.squadrons for fleet in fleets):
            force.try_adding((squadron,), limit)
    for ship in ships:
        force.try_adding((ship, *ship.upgrades), limit)
    return force.chosen


def _place_in_line(world: World, ship: Unit) -> tuple[bool, int, int]:
    """Sorts flagships first, then the least damaged, then the dearest."""
    return not of_kind(world, ship.upgrades, "commander"), ship.damage, -ship.paid


@dataclass
class _GrowingForce:
    """A proposal so far."""

    position: Position
    partners_units: list[Unit]
    # Of the whole side.
    points: int
    chosen: list[Unit] = dataclasses.field(default_factory=list)

    def add(self, units: Sequence[Unit]) -> None:
        self.chosen += units
        self.points += points_of(self.position.world, units)

    def try_adding(self, units: Sequence[Unit], limit: int) -> None:
        """Adds a squadron, or a ship with any upgrades, if that keeps the side legal and within the limit."""
        if self.points + points_of(self.position.world, units) > limit or units[0] in self.chosen:
            return
        with suppress(Refusal):
            _check_side(self.position, [*self.partners_units, *self.chosen, *units])
            self.add(units)


def _check_side(position: Position, units: list[Unit]) -> None:
    world = position.world
    rules = position.settings
    points = points_of(world, units)
    if points > rules.battle_points and len(units) > 1:
        raise Refusal(f"A side brings at most {rules.battle_points:,} points; that makes {points:,}.", "AR-15")
    squadrons = of_kind(world, units, "squadron")
    in_squadrons = points_of(world, squadrons)
    if in_squadrons > rules.squadron_points:
        raise Refusal(f"At most {rules.squadron_points:,} points are squadrons; that makes {in_squadrons:,}.", "AR-15")
    check_squadron_limits(world, squadrons, "a battle")
    serving: set[str] = set()
    for card in cards_of(world, units):
        if card.unique in serving:
            raise Refusal(f"Only one card of {card.unique} serves in a battle.", "AR-8")
        if card.unique:
            serving.add(card.unique)


class PickForce(Action, frozen=True, tag="pick_force"):
    """Ships, squadrons and each upgrade that serves. An upgrade counts only if its ship is picked."""

    label = "Pick your force"
    units: Annotated[tuple[Annotated[str, one_of("units", "Card")], ...], about("Force", max_length=MOST_OWNED)]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        world = view.game.world
        labels = {unit.id: name_of(world, unit) for unit in units_at(world, me(view), view.game.battle(subject).system)}
        return {"units": Choices(labels, lambda _: "Pick from your fleets in that system.", "AR-15")}

    def check(self, view: SectorWarView, subject: str) -> None:
        world = view.game.world
        battle = view.game.battle(subject)
        units = picked_by(world, battle, battle.partners_of(me(view))) + self._serving(world, battle, me(view))
        if not of_kind(world, units, "ship"):
            raise Refusal("A side needs at least one ship.", "AR-15")
        _check_side(view.game, units)

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        battle = context.game.battle(context.subject)
        units = self._serving(world, battle, context.player_id)
        battle.forces[context.player_id] = tuple(unit.id for unit in units)
        # Picking a force says that the player is ready, so it takes back "I cannot play it" (CO-2).
        if battle.readiness.get(context.player_id) is False:
            del battle.readiness[context.player_id]
        picked = ForcePicked(
            context.player,
            world.chart.name(battle.system),
            ships=len(of_kind(world, units, "ship")),
            squadrons=len(of_kind(world, units, "squadron")),
            points=points_of(world, units),
        )
        context.emit(picked)

    def _serving(self, world: World, battle: Battle, player: str) -> list[Unit]:
        """Lists the named units, less the upgrades of ships that stay behind."""
        units = units_at(world, player, battle.system)
        left_behind = ids_of(with_their_upgrades(unit for unit in units if unit.id not in self.units))
        return [unit for unit in units if unit.id not in left_behind]
