"""What leaves play when ships and squadrons are destroyed (AR-9, AR-17)."""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.refusal import Refusal
from warroom.engine.working import Term, Working
from warroom.rulesets.sector_war.rules.fleets import (
    adding,
    check_fleet,
    everything_in,
    fleet_with,
    in_words,
    name_of,
    with_ships,
    without,
    write_off,
)
from warroom.rulesets.sector_war.rules.state import Fleet, Fleets, SectorWar, Unit, World


class Losses(NamedTuple):
    player: str
    # What the player has left.
    fleets: Fleets
    # Each card that goes, with why and the rule.
    gone: list[tuple[Unit, str, str]]

    def names(self, world: World) -> list[str]:
        return list(dict.fromkeys(filter(None, (world.cards[unit.card].unique for unit, _, _ in self.gone))))

    def working(self, world: World, player: str) -> Working:
        terms = tuple(Term(f"{name_of(world, unit)}: {why}", "", rule) for unit, why, rule in self.gone)
        return Working(f"Cards of {player} that leave play", len(terms), terms, loud=True)


def losses_of(world: World, player: str, destroyed: Container[str], damage: Mapping[str, int]) -> Losses:
    def damaged(ship: Unit) -> Unit:
        return replace(ship, damage=damage[ship.id]) if ship.id in damage else ship

    fleets = tuple(with_ships(fleet, damaged) for fleet in world.armadas[player].fleets)
    gone = []
    for unit in (unit for fleet in fleets for unit in (*fleet.ships, *fleet.squadrons) if unit.id in destroyed):
        gone += [(unit, "destroyed", "AR-17"), *((each, "goes with its ship", "AR-17") for each in unit.upgrades)]
    if not gone:
        return Losses(player, fleets, [])
    fleets, dead = without(fleets, destroyed), Losses(player, (), gone).names(world)
    namesakes = [unit for unit in everything_in(fleets) if world.cards[unit.card].unique in dead]
    gone += [(unit, "goes with its other card", "AR-9") for unit in namesakes]
    fleets = without(fleets, {unit.id for unit in namesakes})
    shipless, fleets = [fleet for fleet in fleets if not fleet.ships], tuple(fleet for fleet in fleets if fleet.ships)
    for fleet in shipless:
        for group in _kept_together(world, fleet):
            rehoused = _rehoused(world, fleets, fleet.at, group)
            gone += [] if rehoused else [(unit, "has no ship to join", "AR-17") for unit in group]
            fleets = rehoused or fleets
    return Losses(player, fleets, gone)


def _kept_together(world: World, fleet: Fleet) -> Iterable[list[Unit]]:
    groups: dict[str, list[Unit]] = {}
    for squadron in fleet.squadrons:
        groups.setdefault(world.cards[squadron.card].unique or squadron.id, []).append(squadron)
    return groups.values()


def _rehoused(world: World, fleets: Fleets, system: str, squadrons: list[Unit]) -> Fleets | None:
    for host in (fleet for fleet in fleets if fleet.at == system):
        with suppress(Refusal):
            joined = adding(world, fleets, host.id, squadrons)
            check_fleet(world, fleet_with(joined, host.id))
            return joined
    return None


def losses_in_words(world: World, all_losses: Iterable[Losses]) -> str:
    """Sentences to end a headline with, which name every card that goes."""
    gone = [unit for each in all_losses for unit, _, _ in each.gone]
    groups = {
        "Gone for good": [unit for unit in gone if world.cards[unit.card].unique],
        "Lost": [unit for unit in gone if not world.cards[unit.card].unique],
    }
    return "".join(f". {heading}: {in_words(world, units)}" for heading, units in groups.items() if units)


def suffer(context: Context[SectorWar], losses: Losses) -> None:
    world = context.game.world
    world.dead |= dict.fromkeys(losses.names(world), context.game.turn)
    write_off(world, losses.player, losses.fleets)
