"""Generating a fair map (AR-1): a ring of identical wedges, each a home sector and a neutral one, round a core."""

from math import cos, pi, sin
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from warroom.kit.star_chart import star_names
from warroom.rulesets.sector_war.rules.sector_map import SectorDrawing, System

# Distances are in pixels. The first is the arc of the ring that one wedge takes.
_WEDGE_WIDTH = 470
_LEAST_RADIUS = 270
_MARGIN = 90
_JITTER = 12
_MOST_PLAYERS_WITH_CORE = 12
_FEWEST_PLAYERS_WITH_INNER_RING = 6
_NEUTRAL_SECTOR_NAMES = ("Drift", "Expanse", "Narrows", "Gulf", "Verge", "Shoals")

# The names of two spots in a wedge.
_Lane = tuple[str, str]


class _Spot(NamedTuple):
    """Where a system lies in its wedge."""

    # Its share of the way round to the next wedge.
    along: float
    # How far outside the ring it is.
    outside: int
    is_home: bool


_SPOTS = {
    "rear": _Spot(0, 150, is_home=True),
    "left": _Spot(-0.2, 45, is_home=True),
    "right": _Spot(0.2, 45, is_home=True),
    "front": _Spot(0, -65, is_home=True),
    "rim": _Spot(0.5, 115, is_home=False),
    "depot": _Spot(0.5, -35, is_home=False),
}
_INNER_SPOT = _Spot(0.5, -185, is_home=False)
_LANES = (
    ("rear", "left"),
    ("rear", "right"),
    ("left", "front"),
    ("right", "front"),
    ("right", "rim"),
    ("rim", "depot"),
    ("front", "depot"),
)


class _Wedge(NamedTuple):
    """The pattern that every player's share of the map repeats."""

    spots: dict[str, _Spot]
    lanes: list[_Lane]
    lanes_to_next_wedge: list[_Lane]
    depots: set[str]
    nearest_the_core: str


def generate_map(players: int, random: Random) -> SectorDrawing:
    wedge = _design_wedge(players, random)
    systems = _place_systems(wedge, players, random)

    def number(player: int, spot: str) -> int:
        return player % players * len(wedge.spots) + list(wedge.spots).index(spot) + 1

    lanes: list[tuple[int, int]] = []
    for player in range(players):
        lanes += [(number(player, start), number(player, end)) for start, end in wedge.lanes]
    for player in range(players):
        lanes += [(number(player, start), number(player + 1, end)) for start, end in wedge.lanes_to_next_wedge]
    if players <= _MOST_PLAYERS_WITH_CORE:
        core = len(systems)
        lanes += [(number(player, wedge.nearest_the_core), core) for player in range(players)]
    return SectorDrawing(_moved_to_the_corner(systems), tuple(lanes))


def _design_wedge(players: int, random: Random) -> _Wedge:
    spots = dict(_SPOTS)
    lanes: list[_Lane] = list(_LANES)
    onward = [("rim", "left"), ("depot", "front")]
    nearest_the_core = "depot"
    if players >= _FEWEST_PLAYERS_WITH_INNER_RING:
        spots["inner"] = _INNER_SPOT
        lanes.append(("depot", "inner"))
        onward.append(("inner", "inner"))
        nearest_the_core = "inner"
    lanes += random.choice(([("left", "right")], [("rear", "front")], []))
    depots = random.choice(({"depot"}, {"depot", "rim"}))
    return _Wedge(spots, lanes, onward, depots, nearest_the_core)


def _place_systems(wedge: _Wedge, players: int, random: Random) -> list[System]:
    """Names and places the systems wedge by wedge, and then the core if there is one."""
    radius = max(_LEAST_RADIUS, players * _WEDGE_WIDTH / (2 * pi))
    middle = radius + _SPOTS["rear"].outside + _MARGIN
    unused_names = star_names(random)
    rotation = random.random() * 2 * pi
    systems = []
    for player in range(players):
        names = {key: next(unused_names) for key in wedge.spots}
        home_sector = f"{names['rear']} Reach"
        neutral_sector = f"{names['depot']} {random.choice(_NEUTRAL_SECTOR_NAMES)}"
        for key, spot in wedge.spots.items():
            angle = rotation + (player + spot.along) * 2 * pi / players
            x = round(middle + (radius + spot.outside) * cos(angle)) + random.randint(-_JITTER, _JITTER)
            y = round(middle + (radius + spot.outside) * sin(angle)) + random.randint(-_JITTER, _JITTER)
            sector = home_sector if spot.is_home else neutral_sector
            systems.append(System(names[key], x, y, spot.is_home, sector, depot=key in wedge.depots))
    if players <= _MOST_PLAYERS_WITH_CORE:
        systems.append(System(next(unused_names), round(middle), round(middle), sector="The Core", depot=True))
    return systems


def _moved_to_the_corner(systems: list[System]) -> tuple[System, ...]:
    """Shifts the systems until only a margin is left above them and to their left."""
    left = min(system.x for system in systems) - _MARGIN
    top = min(system.y for system in systems) - _MARGIN
    return tuple(replace(system, x=system.x - left, y=system.y - top) for system in systems)
