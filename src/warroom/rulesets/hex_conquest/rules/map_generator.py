"""Generating a map (HX-1), and scattering objectives over one (HX-3)."""

from functools import lru_cache
from math import ceil, sqrt
from random import Random

from msgspec.structs import replace

from warroom.kit.board import parts_of, paths_from
from warroom.rulesets.hex_conquest.rules.land import LONGEST_SIDE, ROLLED, Gate, Ground, Land, Objective
from warroom.rulesets.hex_conquest.rules.settings import PLAIN, HouseRules

# Fewer players get the map of so many.
_FEWEST_PLAYERS = 4
# The share of the map that each terrain covers, and the size of its patches.
_PATCHES = {"f": (0.15, 9), "h": (0.09, 6), "s": (0.05, 5), "r": (0.02, 2)}
_BARRIERS = {"m": (0.05, 5), "w": (0.06, 10)}
_NAMES = """Power core, Ore mine, Relay mast, Fuel depot, Water works, Landing field, Arsenal, Foundry, Observatory,
Granary, Data vault, Refinery, Old citadel, Rail yard, Crash site, Reactor, Salt pans, Shrine, Dam, Laboratory"""
_ATTEMPTS = 12


def generate(players: int, objectives: int, rules: HouseRules, random: Random) -> Land:
    """A little wider than tall, and made larger until that many objectives fit."""
    sectors = max(_FEWEST_PLAYERS, players) * rules.sectors_each
    while True:
        columns = min(LONGEST_SIDE, ceil(sqrt(sectors * 1.45)))
        land = _painted(Land(rules.shape, columns, min(LONGEST_SIDE, ceil(sectors / columns))), rules, random)
        placed = scatter_objectives(Ground(land, rules), objectives, rules, random)
        if len(placed) == objectives or sectors > LONGEST_SIDE**2:
            return _connected(replace(land, objectives=placed), rules, random)
        sectors = sectors * 5 // 4


@lru_cache(maxsize=16)
def first_map(rules: HouseRules, seed_hash: str) -> Land:
    """Returns the map to show until a campaign has rolled one, which it does at its first action."""
    random = Random(seed_hash)
    return generate(_FEWEST_PLAYERS, random.randint(1, rules.objective_die), rules, random)


def _painted(land: Land, rules: HouseRules, random: Random) -> Land:
    """Mountains and water appear only where they matter, since armies would otherwise march over them."""
    grid = Ground(land, rules).grid
    sectors, terrain = list(grid.by_id), dict.fromkeys(grid.by_id, PLAIN)
    for letter, (share, size) in (_PATCHES | (_BARRIERS if rules.terrain == "matters" else {})).items():
        for _ in range(ceil(len(sectors) * share / size)):
            patch = [random.choice(sectors)]
            for _ in range(size * 2):
                patch.append(random.choice(grid.neighbours[random.choice(patch)]))
            terrain.update(dict.fromkeys(patch, letter))
    ground = Ground(replace(land, terrain="".join(terrain.values())), rules)
    barrier = next((terrain[sector] for sector in sectors if sector not in ground.capacity), PLAIN)
    for pocket in parts_of({sector: ground.neighbours[sector] for sector in ground.capacity})[1:]:
        terrain.update(dict.fromkeys(pocket, barrier))
    return replace(land, terrain="".join(terrain.values()))


def scatter_objectives(ground: Ground, number: int, rules: HouseRules, random: Random) -> tuple[Objective, ...]:
    """As many as fit. Each attempt keeps them closer together than the last, which leaves room for more."""
    best: list[str] = []
    sites = [sector for sector in ground.capacity if sector not in ground.gates]
    for attempt in range(_ATTEMPTS if sites else 0):
        slack = (rules.objectives_hop - rules.objectives_apart) * max(0, _ATTEMPTS // 2 - attempt) // (_ATTEMPTS // 2)
        placed = [random.choice(sites)]
        nearest = {site: ground.grid.distance(site, placed[0]) for site in sites}
        while len(placed) < number:
            spaced = [site for site in sites if rules.objectives_apart <= nearest[site] <= rules.objectives_hop]
            if not spaced:
                break
            closest = min(nearest[site] for site in spaced)
            placed.append(random.choice([site for site in spaced if nearest[site] <= closest + slack]))
            nearest = {site: min(steps, ground.grid.distance(site, placed[-1])) for site, steps in nearest.items()}
        best = max(best, placed, key=len)
        if len(best) == number:
            break
    names = random.sample([" ".join(name.split()) for name in _NAMES.split(",")], len(best))
    return tuple(
        Objective(site, name, random.randint(1, rules.value_die)) for site, name in zip(best, names, strict=True)
    )


def _connected(land: Land, rules: HouseRules, random: Random) -> Land:
    """Adds the rail lines and gates that the house rules ask for."""
    ground, rails = Ground(land, rules), []
    for _ in range(rules.rail_lines):
        start = random.choice(ground.home_sites)
        paths = list(paths_from(ground.neighbours, start, max(land.columns, land.rows)).values())
        if path := random.choice(paths[len(paths) * 4 // 5 :]):
            rails.append((start, *path))
    sites = random.sample(ground.home_sites, min(rules.gates, len(ground.home_sites)))
    gates = tuple(Gate(site, "" if index else ROLLED) for index, site in enumerate(sites))
    return replace(land, rails=tuple(rails), gates=gates)
