"""Checking a map: faults, which make it unplayable, and warnings, which the gamesmaster may ignore."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise

from warroom.engine.text import count, listed, quoted
from warroom.kit.board import parts_of
from warroom.kit.lobby import FEWEST_PLAYERS
from warroom.rulesets.hex_conquest.rules.land import Ground
from warroom.rulesets.hex_conquest.rules.map_warnings import (
    CloseObjectives,
    CutOffSectors,
    GateOnObjective,
    LoneGate,
    MapWarning,
    OnlySmallSectors,
    TooFewHomes,
    TooLittleRoom,
)
from warroom.rulesets.hex_conquest.rules.settings import GROUND


def is_faulty(ground: Ground) -> bool:
    return any(faults(ground))


def faults(ground: Ground) -> Iterator[str]:
    """Says, a sentence at a time, what makes a map unreadable, or unplayable by any number of players."""
    land = ground.land
    if unknown := set(land.terrain) - set(GROUND):
        yield f"There is no terrain {quoted(min(unknown))}; the letters are {listed(GROUND)}."
    if land.terrain and len(land.terrain) != land.columns * land.rows:
        yield f"The map has {count(land.columns * land.rows, 'sector')}, but terrain for {len(land.terrain):,}."
    yield from _misplaced(ground, "name or capacity", (each.sector for each in land.sectors))
    yield from _misplaced(ground, "objective", (each.sector for each in land.objectives), must_be_passable=True)
    yield from _misplaced(ground, "gate", ground.gates, must_be_passable=True)
    for line in land.rails:
        yield from _misplaced(ground, "rail line", line)
        for here, there in pairwise(line):
            if there not in ground.grid.neighbours.get(here, ()):
                yield f"A rail line jumps from {here} to {there}, which are not adjacent."


def _misplaced(ground: Ground, thing: str, sectors: Iterable[str], *, must_be_passable: bool = False) -> Iterator[str]:
    for sector, times in Counter(sectors).items():
        if sector not in ground.terrain:
            yield f"The {thing} at {quoted(sector)} is off the map."
        elif times > 1:
            yield f"The {thing} at {sector} is there twice."
        elif must_be_passable and sector not in ground.capacity:
            yield f"The {thing} at {sector} is on impassable ground."


def warnings(ground: Ground, players: int) -> Iterator[MapWarning]:
    """Finds what the gamesmaster should know of a map that has no faults."""
    yield from _lack_of_room(ground, players)
    if groups := _cut_off(ground):
        yield CutOffSectors(sum(len(group) for group in groups), tuple(group[0] for group in groups))
    for gate in ground.land.gates:
        if gate.controller and gate.sector in ground.objectives:
            yield GateOnObjective(gate.sector)
    if len(ground.gates) == 1:
        yield LoneGate()
    if pair := _objectives_too_close(ground):
        yield CloseObjectives(pair, ground.rules.objectives_apart)


def _lack_of_room(ground: Ground, players: int) -> Iterator[MapWarning]:
    capacities = [ground.capacity[sector] for sector in ground.home_sites]
    homes_needed = max(players, FEWEST_PLAYERS)
    if len(capacities) < homes_needed:
        yield TooFewHomes(len(capacities), homes_needed)
    elif sum(capacities) < players * ground.rules.pool_points:
        yield TooLittleRoom(sum(capacities), players)
    if capacities and max(capacities) < ground.rules.capacity:
        yield OnlySmallSectors(max(capacities))


def _cut_off(ground: Ground) -> list[list[str]]:
    """Finds the groups of sectors that cannot be reached from the largest, even by gate or rail."""
    links = {sector: ground.neighbours[sector] for sector in ground.capacity}
    for network in (ground.gates, *ground.land.rails):
        stops = tuple(sector for sector in network if sector in links)
        for stop in stops:
            links[stop] += stops
    return parts_of(links)[1:]


def _objectives_too_close(ground: Ground) -> tuple[str, str] | None:
    pairs = combinations(ground.objectives, 2)
    return next((pair for pair in pairs if ground.grid.distance(*pair) < ground.rules.objectives_apart), None)
