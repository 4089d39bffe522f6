"""Generating a map (HX-1), and scattering objectives over one (HX-3)."""

from functools import lru_cache
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from warroom.kit.board import parts_of, paths_from
from warroom.rulesets.hex_conquest.rules.land import LONGEST_SIDE, ROLLED, Gate, Ground, Land, Objective
from warroom.rulesets.hex_conquest.rules.settings import PLAIN, HouseRules


class _Patches(NamedTuple):
    """How much of the map a terrain covers, and about how many sectors lie together."""

    share: float
    size: int


_SCENERY = {"f": _Patches(0.15, 9), "h": _Patches(0.09, 6), "s": _Patches(0.05, 5), "r": _Patches(0.02, 2)}
_BARRIERS = {"m": _Patches(0.05, 5), "w": _Patches(0.06, 10)}
# Fewer players get the map of so many.
_FEWEST_PLAYERS = 4
_COLUMNS_FOR_EACH_ROW = 1.45
_OBJECTIVE_NAMES = (
    "Power core, Ore mine, Relay mast, Fuel depot, Water works, Landing field, Arsenal, Foundry, Observatory, Granary, "
    "Data vault, Refinery, Old citadel, Rail yard, Crash site, Reactor, Salt pans, Shrine, Dam, Laboratory"
).split(", ")
# Attempts to place the objectives. The first few spread them widely, each less so, and the rest pack them tight.
_ATTEMPTS = 12
_LOOSE_ATTEMPTS = 6


def generate(players: int, objectives: int, rules: HouseRules, random: Random) -> Land:
    """Makes a map for that many players, and a larger one until that many objectives fit."""
    sectors = max(_FEWEST_PLAYERS, players) * rules.sectors_each
    # It grows each time round, until it is the largest that a map can be.
    while True:
        columns = min(LONGEST_SIDE, ceil(sqrt(sectors * _COLUMNS_FOR_EACH_ROW)))
        rows = min(LONGEST_SIDE, ceil(sectors / columns))
        land = _with_terrain(Land(rules.shape, columns, rows), rules, random)
        land = _without_pockets(Ground(land, rules))
        land = replace(land, objectives=scatter_objectives(Ground(land, rules), objectives, random))
        if len(land.objectives) == objectives or sectors > LONGEST_SIDE**2:
            return _with_rails_and_gates(Ground(land, rules), random)
        sectors = sectors * 5 // 4


@lru_cache(maxsize=16)
def first_map(rules: HouseRules, seed_hash: str) -> Land:
    """Makes the map to show until a campaign has rolled one, which it does at its first action."""
    random = Random(seed_hash)
    return generate(_FEWEST_PLAYERS, random.randint(1, rules.objective_die), rules, random)


def _with_terrain(land: Land, rules: HouseRules, random: Random) -> Land:
    grid = Ground(land, rules).grid
    sectors = list(grid.by_id)
    terrain = dict.fromkeys(sectors, PLAIN)
    # Where terrain is only scenery, armies would march over mountains and water, so there are none.
    kinds = _SCENERY | _BARRIERS if rules.terrain == "matters" else _SCENERY
    for letter, patches in kinds.items():
        for _ in range(ceil(len(sectors) * patches.share / patches.size)):
            patch = [random.choice(sectors)]
            for _ in range(patches.size * 2):
                patch.append(random.choice(grid.neighbours[random.choice(patch)]))
            terrain.update(dict.fromkeys(patch, letter))
    return replace(land, terrain="".join(terrain.values()))


def _without_pockets(ground: Ground) -> Land:
    """Fills in any passable sectors that are cut off from the rest."""
    terrain = dict(ground.terrain)
    barrier = next((letter for sector, letter in terrain.items() if sector not in ground.capacity), PLAIN)
    for pocket in parts_of({sector: ground.neighbours[sector] for sector in ground.capacity})[1:]:
        terrain.update(dict.fromkeys(pocket, barrier))
    return replace(ground.land, terrain="".join(terrain.values()))


def scatter_objectives(ground: Ground, number: int, random: Random) -> tuple[Objective, ...]:
    """Places that many, or as many as fit, and rolls a name and a value for each."""
    rules = ground.rules
    sites = [sector for sector in ground.capacity if sector not in ground.gates]
    if not sites:
        return ()
    best: list[str] = []
    for attempt in range(_ATTEMPTS):
        slack = (rules.objectives_hop - rules.objectives_apart) * max(0, _LOOSE_ATTEMPTS - attempt) // _LOOSE_ATTEMPTS
        best = max(best, _spaced_sites(ground, sites, number, slack, random), key=len)
        if len(best) == number:
            break
    names = random.sample(_OBJECTIVE_NAMES, len(best))
    return tuple(
        Objective(site, name, random.randint(1, rules.value_die)) for site, name in zip(best, names, strict=True)
    )


def _spaced_sites(ground: Ground, sites: list[str], number: int, slack: int, random: Random) -> list[str]:
    """Picks sites that keep HX-3's spacing. Each is at most `slack` farther from the others than it need be."""
    rules = ground.rules
    picked = [random.choice(sites)]
    to_nearest = {site: ground.grid.distance(site, picked[0]) for site in sites}
    while len(picked) < number:
        legal = [site for site in sites if rules.objectives_apart <= to_nearest[site] <= rules.objectives_hop]
        if not legal:
            break
        farthest = min(to_nearest[site] for site in legal) + slack
        picked.append(random.choice([site for site in legal if to_nearest[site] <= farthest]))
        to_nearest = {site: min(steps, ground.grid.distance(site, picked[-1])) for site, steps in to_nearest.items()}
    return picked


def _with_rails_and_gates(ground: Ground, random: Random) -> Land:
    """Adds as many as the house rules ask for. The first gate's controller will be rolled."""
    land = ground.land
    rails = []
    for _ in range(ground.rules.rail_lines):
        start = random.choice(ground.home_sites)
        paths = list(paths_from(ground.neighbours, start, max(land.columns, land.rows)).values())
        longest_fifth = paths[len(paths) * 4 // 5 :]
        if path := random.choice(longest_fifth):
            rails.append((start, *path))
    sites = random.sample(ground.home_sites, min(ground.rules.gates, len(ground.home_sites)))
    gates = tuple(Gate(site, ROLLED if site == sites[0] else "") for site in sites)
    return replace(land, rails=tuple(rails), gates=gates)
