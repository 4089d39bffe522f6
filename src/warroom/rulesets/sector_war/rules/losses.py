"""What leaves play when ships and squadrons are destroyed (AR-9, AR-17)."""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec.structs import replace

from warroom.engine.refusal import Refusal
from warroom.engine.state import Player
from warroom.engine.working import Term, Working
from warroom.rulesets.sector_war.rules.characters import units_of_characters
from warroom.rulesets.sector_war.rules.fleets import (
    characters_among,
    ids_of,
    name_of,
    reinforced,
    with_fleet,
    with_ships,
    without,
)
from warroom.rulesets.sector_war.rules.limits import check_fleet
from warroom.rulesets.sector_war.rules.state import Fleet, Fleets, SectorWar, Unit, World

Cause = Literal["destroyed", "ship_destroyed", "character_dead", "no_ship"]
# What a working says of each, and the rule.
_CAUSES: dict[Cause, tuple[str, str]] = {
    "destroyed": ("destroyed", "AR-17"),
    "ship_destroyed": ("goes with its ship", "AR-17"),
    "character_dead": ("goes with its other card", "AR-9"),
    "no_ship": ("has no ship to join", "AR-17"),
}


class Loss(NamedTuple):
    unit: Unit
    cause: Cause


class Losses(NamedTuple):
    player: str
    # What the player has left.
    fleets: Fleets
    gone: list[Loss]

    @property
    def units(self) -> list[Unit]:
        return [loss.unit for loss in self.gone]


def losses_of(world: World, player: str, destroyed: Container[str], damage: Mapping[str, int]) -> Losses:
    """Works out a player's armada once those units are destroyed, and their ships have that damage."""

    def with_damage(ship: Unit) -> Unit:
        return replace(ship, damage=damage[ship.id]) if ship.id in damage else ship

    fleets = tuple(with_ships(fleet, with_damage) for fleet in world.armadas[player].fleets)
    gone = _direct_losses(fleets, destroyed)
    if not gone:
        return Losses(player, fleets, [])
    fleets = without(fleets, destroyed)

    dead = characters_among(world, (loss.unit for loss in gone))
    other_cards = units_of_characters(world, fleets, dead)
    gone += [Loss(unit, "character_dead") for unit in other_cards]
    fleets = without(fleets, ids_of(other_cards))

    fleets, stranded = _rehouse_squadrons(world, fleets)
    gone += [Loss(unit, "no_ship") for unit in stranded]
    return Losses(player, fleets, gone)


def suffer(game: SectorWar, losses: Losses) -> None:
    world = game.world
    world.dead |= dict.fromkeys(characters_among(world, losses.units), game.turn)
    world.armadas[losses.player].fleets = losses.fleets


def losses_working(world: World, owner: Player, losses: Losses) -> Working:
    terms = []
    for unit, cause in losses.gone:
        why, rule = _CAUSES[cause]
        terms.append(Term(f"{name_of(world, unit)}: {why}", "", rule))
    return Working(f"Cards of {owner} that leave play", len(terms), tuple(terms), loud=True)


def _direct_losses(fleets: Fleets, destroyed: Container[str]) -> list[Loss]:
    gone = []
    for fleet in fleets:
        for unit in (*fleet.ships, *fleet.squadrons):
            if unit.id in destroyed:
                gone.append(Loss(unit, "destroyed"))
                gone += [Loss(upgrade, "ship_destroyed") for upgrade in unit.upgrades]
    return gone


def _rehouse_squadrons(world: World, fleets: Fleets) -> tuple[Fleets, list[Unit]]:
    """Moves the squadrons of fleets with no ship to others in their system. Also lists those that none can take."""
    shipless = [fleet for fleet in fleets if not fleet.ships]
    fleets = tuple(fleet for fleet in fleets if fleet.ships)
    stranded: list[Unit] = []
    for fleet in shipless:
        for squadrons in _inseparable_groups(world, fleet.squadrons):
            if host := _host_with(world, fleets, fleet.at, squadrons):
                fleets = with_fleet(fleets, host)
            else:
                stranded += squadrons
    return fleets, stranded


def _inseparable_groups(world: World, squadrons: Iterable[Unit]) -> Iterable[list[Unit]]:
    """Groups each character's squadrons (AR-8). Any other squadron is a group by itself."""
    groups: dict[str, list[Unit]] = {}
    for squadron in squadrons:
        groups.setdefault(world.cards[squadron.card].unique or squadron.id, []).append(squadron)
    return groups.values()


def _host_with(world: World, fleets: Fleets, system: str, squadrons: list[Unit]) -> Fleet | None:
    """Gives the first fleet in that system that can take the squadrons, with them in it."""
    for fleet in fleets:
        if fleet.at == system:
            host = reinforced(world, fleet, fleet.id, squadrons)
            with suppress(Refusal):
                check_fleet(world, host)
                return host
    return None
