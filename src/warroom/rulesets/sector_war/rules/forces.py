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
from warroom.engine.sides import Sides
from warroom.rulesets.sector_war.rules.events.battles import ForcePicked
from warroom.rulesets.sector_war.rules.fleets import (
    cards_of,
    everything_in,
    fleets_for,
    ids_of,
    name_of,
    of_kind,
    place_of,
    points_of,
    units_for,
    with_their_upgrades,
    without,
)
from warroom.rulesets.sector_war.rules.limits import check_squadron_limits
from warroom.rulesets.sector_war.rules.state import MOST_OWNED, Battle, Fleets, Party, Position, SectorWar, Unit, World
from warroom.rulesets.sector_war.rules.view import SectorWarView, me


def picked_by(world: World, battle: Battle, players: Iterable[str]) -> list[Unit]:
    units: list[Unit] = []
    for player in players:
        if picked := battle.forces.get(player):
            units += [unit for unit in units_for(world, player, battle) if unit.id in picked]
    return units


def yet_to_pick(sides: Sides, battle: Battle) -> list[str]:
    """Lists those without whose pick the battle cannot be reported. One ally's pick is enough for a side (AR-27)."""
    return [player for player in battle.players if battle.forces.keys().isdisjoint(sides.team(player))]


def left_out(sides: Sides, battle: Battle) -> list[str]:
    """Lists those who have picked no force though an ally has, and so are not in the game (AR-27)."""
    awaited = yet_to_pick(sides, battle)
    return [player for player in battle.players if player not in battle.forces and player not in awaited]


def force_of(position: Position, battle: Battle, party: Party) -> list[Unit]:
    """Lists what a party fields. Someone who has yet to pick, as when the gamesmaster reports, fields our proposal."""
    units = picked_by(position.world, battle, party)
    unpicked = [player for player in yet_to_pick(position.sides, battle) if player in party]
    for place, player in enumerate(unpicked):
        units += _propose(position, battle, player, units, sharers=len(unpicked) - place)
    return units


def fielded_fleets(position: Position, battle: Battle) -> dict[str, Fleets]:
    """Gives each player's fleets in a battle, with only the units that serve."""
    serving = (unit for party in battle.parties for unit in force_of(position, battle, party))
    return fleets_of_units(position.world, battle, serving)


def fleets_of_units(world: World, battle: Battle, units: Iterable[Unit]) -> dict[str, Fleets]:
    """Gives each player's fleets that can fight a battle, with only those units."""
    serving = ids_of(units)
    found = {}
    for player in battle.players:
        fleets = tuple(fleets_for(world, player, battle))
        found[player] = without(fleets, ids_of(everything_in(fleets)) - serving)
    return found


def proposed_force(position: Position, battle: Battle, player: str) -> list[Unit]:
    """Proposes a legal force for a player, beside whatever their partners have picked."""
    partners = battle.partners_of(player)
    to_come = [partner for partner in partners if partner not in battle.forces and battle.readiness.get(partner, True)]
    return _propose(position, battle, player, picked_by(position.world, battle, partners), sharers=1 + len(to_come))


def _propose(position: Position, battle: Battle, player: str, partners_units: list[Unit], sharers: int) -> list[Unit]:
    """Takes flagships and then the soundest ships, leaving room for squadrons; then those; then whatever fits.

    The points that are left are split evenly between `sharers`: this player, and the partners who are still to pick.
    """
    world = position.world
    fleets = fleets_for(world, player, battle)
    ships = sorted((ship for fleet in fleets for ship in fleet.ships), key=partial(_place_in_line, world))
    taken = points_of(world, partners_units)
    limit = taken + (position.settings.battle_points - taken) // sharers
    room_for_squadrons = position.settings.squadron_points // sharers

    force = _GrowingForce(position, partners_units, taken)
    for ship in ships:
        force.try_adding((ship, *ship.upgrades), limit - room_for_squadrons if force.chosen else limit)
    if not force.chosen:
        for ship in ships:
            force.try_adding((ship,), limit)
    if not force.chosen and not partners_units:
        # A party needs a ship, even one that is over the limit by itself.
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
    # Of the whole party.
    points: int
    chosen: list[Unit] = dataclasses.field(default_factory=list)

    def add(self, units: Sequence[Unit]) -> None:
        self.chosen += units
        self.points += points_of(self.position.world, units)

    def try_adding(self, units: Sequence[Unit], limit: int) -> None:
        """Adds a squadron, or a ship with any upgrades, if that keeps the party legal and within the limit."""
        if self.points + points_of(self.position.world, units) > limit or units[0] in self.chosen:
            return
        with suppress(Refusal):
            _check_party(self.position, [*self.partners_units, *self.chosen, *units])
            self.add(units)


def _check_party(position: Position, units: list[Unit]) -> None:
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
        battle = view.game.battle(subject)
        labels = {unit.id: name_of(world, unit) for unit in units_for(world, me(view), battle)}
        why_not = "Pick from your own fleets." if battle.is_skirmish else "Pick from your fleets in that system."
        return {"units": Choices(labels, lambda _: why_not, "AR-15")}

    def check(self, view: SectorWarView, subject: str) -> None:
        world = view.game.world
        battle = view.game.battle(subject)
        units = picked_by(world, battle, battle.partners_of(me(view))) + self._serving(world, battle, me(view))
        if not of_kind(world, units, "ship"):
            raise Refusal("A side needs at least one ship.", "AR-15")
        _check_party(view.game, units)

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
            place_of(world, battle),
            ships=len(of_kind(world, units, "ship")),
            squadrons=len(of_kind(world, units, "squadron")),
            points=points_of(world, units),
        )
        context.emit(picked)

    def _serving(self, world: World, battle: Battle, player: str) -> list[Unit]:
        """Lists the named units, less the upgrades of ships that stay behind."""
        units = units_for(world, player, battle)
        left_behind = ids_of(with_their_upgrades(unit for unit in units if unit.id not in self.units))
        return [unit for unit in units if unit.id not in left_behind]
