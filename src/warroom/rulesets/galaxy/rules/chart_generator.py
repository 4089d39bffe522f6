"""Draws a star chart (GX-1): an equal cluster of stars for each player, with few routes from one to the next.

Stored campaigns are checked by drawing their charts again, so the random numbers must be taken in this same order.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from math import cos, dist, pi, sin, sqrt
from random import Random
from typing import NamedTuple

from warroom.kit.board import Graph, Link, Place, neighbours_of, paths_from
from warroom.kit.star_chart import star_names

# A star with its labels fits a box of this size, and no two boxes overlap. Lengths are in pixels.
BOX_WIDTH = 118
BOX_HEIGHT = 92
_MARGIN = 76
_TOP_MARGIN = 56
# Stars are numbered in bands of this height.
_ROW_HEIGHT = 130
_LONGEST_ROUTE = 290
# How far a route stays from the stars that it passes.
_CLEARANCE = 42
# Small charts get more attempts, since each costs less.
_STARS_TRIED = 600
_LOCATIONS_A_GATE = 20

Point = tuple[int, int]
# By location.
Stars = dict[str, Point]


class _Draft(NamedTuple):
    stars: Stars
    routes: list[Link]
    starts: list[str]


def draw(players: int, locations_each: int, random: Random) -> tuple[Graph, tuple[str, ...]]:
    """Gives a chart and a start for each player. It is the first draft without a flaw, or else the least flawed."""
    drafts = []
    for _ in range(max(2, _STARS_TRIED // (players * locations_each))):
        draft = _draft(players, locations_each, random)
        flaws = _flaws(draft)
        drafts.append((flaws, draft))
        if not flaws:
            break
    _, best = min(drafts, key=lambda judged: judged[0])
    names = star_names(random)
    places = tuple(Place(star, name, *best.stars[star]) for star, name in zip(best.stars, names, strict=False))
    width = max(place.x for place in places) + _MARGIN
    height = max(place.y for place in places) + _MARGIN
    return Graph(width, height, places, tuple(best.routes), _gates(best, random)), tuple(best.starts)


def _draft(players: int, locations_each: int, random: Random) -> _Draft:
    stars = _numbered(_scatter(players * locations_each, random))
    clusters = list(_clusters(list(stars), stars, locations_each, random))
    draft = _Draft(stars, routes=[], starts=[])
    for cluster in clusters:
        start, routes = _link_cluster(cluster, stars, random)
        draft.starts.append(start)
        draft.routes.extend(routes)
    _join_clusters(draft, clusters)
    return draft


def _scatter(number: int, random: Random) -> list[Point]:
    """Grows a cloud of points outwards from the middle, a little taller than wide."""
    points = [(0, 0)]
    # The points that may still have room beside them.
    growing = [(0, 0)]
    # Each round adds a point or retires one. Once all are retired, a far leap soon finds empty space.
    while len(points) < number:
        parent = min(growing or points, key=lambda point: (point[0] * 1.15) ** 2 + point[1] ** 2)
        if new := _free_point_near(parent, points, random, spread=75 if growing else 900):
            points.append(new)
            growing.append(new)
        elif parent in growing:
            growing.remove(parent)
    return points


def _free_point_near(parent: Point, points: list[Point], random: Random, spread: int) -> Point | None:
    """Tries a dozen spots around `parent` for one whose box overlaps no other."""
    nearest = 112
    within = nearest + spread + BOX_WIDTH
    others = [(x, y) for x, y in points if abs(x - parent[0]) <= within and abs(y - parent[1]) <= within]
    for _ in range(12):
        angle = random.random() * 2 * pi
        reach = nearest + random.random() * spread
        x = parent[0] + round(reach * cos(angle))
        y = parent[1] + round(reach * sin(angle))
        if all(abs(x - other_x) >= BOX_WIDTH or abs(y - other_y) >= BOX_HEIGHT for other_x, other_y in others):
            return x, y
    return None


def _numbered(points: list[Point]) -> Stars:
    """Moves the points onto the page, and numbers them as a page is read."""
    left = min(x for x, _ in points) - _MARGIN
    top = min(y for _, y in points) - _TOP_MARGIN
    on_page = [(x - left, y - top) for x, y in points]
    on_page.sort(key=lambda point: (point[1] // _ROW_HEIGHT, point[0]))
    return {str(number): point for number, point in enumerate(on_page, 1)}


def _clusters(members: list[str], stars: Stars, size: int, random: Random) -> Iterator[list[str]]:
    """Cuts across the longer side again and again, so that no cluster reaches into another."""
    if len(members) == size:
        yield members
        return
    xs, ys = zip(*(stars[member] for member in members), strict=True)
    is_wide = max(xs) - min(xs) > max(ys) - min(ys)
    tilt = (random.random() - 0.5) * 0.7
    angle = tilt if is_wide else pi / 2 + tilt
    members = sorted(members, key=lambda member: stars[member][0] * cos(angle) + stars[member][1] * sin(angle))
    clusters_before_cut = (len(members) // size + random.randrange(2)) // 2
    cut = clusters_before_cut * size
    yield from _clusters(members[:cut], stars, size, random)
    yield from _clusters(members[cut:], stars, size, random)


def _link_cluster(cluster: list[str], stars: Stars, random: Random) -> tuple[str, list[Link]]:
    """Gives a start near the cluster's middle that has two or three routes, and all the routes inside the cluster."""

    def depth(start: str, links: list[Link]) -> int:
        paths = paths_from(neighbours_of(cluster, links), start)
        is_connected = len(paths) == len(cluster)
        return max(2, *map(len, paths.values())) if is_connected else len(cluster)

    def ways_out(start: str, links: list[Link]) -> int:
        return sum(start in link for link in links)

    links = _gabriel_graph(cluster, stars)
    start = min(random.sample(cluster, len(cluster)), key=lambda star: (ways_out(star, links) < 2, depth(star, links)))
    for link in random.sample(links, len(links)):
        fewer = [other for other in links if other != link]
        is_spare = _grazes(link, stars) or random.random() < 0.3 or (start in link and ways_out(start, links) > 3)
        if is_spare and ways_out(start, fewer) >= 2 and depth(start, fewer) <= depth(start, links):
            links = fewer
    return start, links


def _gabriel_graph(cluster: list[str], stars: Stars) -> list[Link]:
    """Links each pair that has no third star in the circle between them. That joins all, and no two links cross."""

    def squared(one: str, other: str) -> int:
        return (stars[one][0] - stars[other][0]) ** 2 + (stars[one][1] - stars[other][1]) ** 2

    return [
        (a, b)
        for a, b in combinations(sorted(cluster, key=int), 2)
        if all(squared(a, c) + squared(b, c) > squared(a, b) for c in cluster if c not in (a, b))
    ]


@dataclass
class _Bridges:
    """The routes from one cluster to another, as they are added to a draft. Clusters are known by their index."""

    draft: _Draft
    cluster_of: dict[str, int]
    # By cluster, a number that it shares with every cluster that it can reach so far.
    islands: list[int]
    exits: Counter[int] = field(default_factory=Counter)
    between: Counter[frozenset[int]] = field(default_factory=Counter)

    def ends(self, pair: Link) -> tuple[int, int]:
        return self.cluster_of[pair[0]], self.cluster_of[pair[1]]

    def would_join_islands(self, pair: Link) -> bool:
        one, other = self.ends(pair)
        return self.islands[one] != self.islands[other]

    def is_wanted(self, pair: Link, most_between: int) -> bool:
        """Whether a cluster at either end is short of ways out, and the two have fewer than that many bridges."""
        exits = [self.exits[cluster] for cluster in self.ends(pair)]
        is_short = min(exits) < 2 or max(exits) < 4 - most_between
        return is_short and self.between[frozenset(self.ends(pair))] < most_between and pair not in self.draft.routes

    def is_tidy(self, pair: Link) -> bool:
        stars = self.draft.stars
        return not _grazes(pair, stars) and not any(crosses(pair, route, stars) for route in self.draft.routes)

    def add(self, pair: Link) -> None:
        one, other = self.ends(pair)
        self.draft.routes.append(pair)
        self.exits.update((one, other))
        self.between[frozenset((one, other))] += 1
        self.islands = [self.islands[one] if each == self.islands[other] else each for each in self.islands]


def _join_clusters(draft: _Draft, clusters: list[list[str]]) -> None:
    """Adds enough routes to join everything, and then a second way out of each cluster, so nobody is bottled up."""

    def length(pair: Link) -> float:
        return dist(draft.stars[pair[0]], draft.stars[pair[1]])

    cluster_of = {star: index for index, cluster in enumerate(clusters) for star in cluster}
    bridges = _Bridges(draft, cluster_of, islands=list(range(len(clusters))))
    pairs = [(a, b) for a, b in combinations(draft.stars, 2) if cluster_of[a] != cluster_of[b]]
    short = [pair for pair in pairs if length(pair) <= _LONGEST_ROUTE and set(pair).isdisjoint(draft.starts)]
    short.sort(key=length)
    for pair in short:
        if bridges.would_join_islands(pair) and bridges.is_tidy(pair):
            bridges.add(pair)
    for most_between in (1, 2):
        for pair in short:
            if bridges.is_wanted(pair, most_between) and bridges.is_tidy(pair):
                bridges.add(pair)
    if len(set(bridges.islands)) > 1:
        # An ugly route is better than a chart in pieces.
        for pair in sorted(pairs, key=length):
            if bridges.would_join_islands(pair):
                bridges.add(pair)


def _grazes(route: Link, stars: Stars) -> bool:
    """Whether a route passes too close to a star that lies between its ends."""
    start_x, start_y = stars[route[0]]
    end_x, end_y = stars[route[1]]
    dx = end_x - start_x
    dy = end_y - start_y
    squared_length = dx**2 + dy**2
    # Distances along and across the route are both multiplied by its length, which keeps them whole numbers.
    clearance = _CLEARANCE * sqrt(squared_length)
    for x, y in stars.values():
        across = (x - start_x) * dy - (y - start_y) * dx
        if abs(across) < clearance and 0 < (x - start_x) * dx + (y - start_y) * dy < squared_length:
            return True
    return False


def crosses(one: Link, other: Link, stars: Stars) -> bool:
    return _separates(one, other, stars) and _separates(other, one, stars)


def _separates(line: Link, pair: Link, stars: Stars) -> bool:
    """Whether the two stars of `pair` lie on opposite sides of `line`."""
    start_x, start_y = stars[line[0]]
    end_x, end_y = stars[line[1]]
    points = (stars[star] for star in pair)
    one, other = ((x - start_x) * (end_y - start_y) - (y - start_y) * (end_x - start_x) for x, y in points)
    return one * other < 0


def _flaws(draft: _Draft) -> int:
    """Scores what is wrong with a draft. Unfair starts weigh more than ugly routes."""
    stars, routes, starts = draft
    neighbours = neighbours_of(stars, routes)
    paths = {start: paths_from(neighbours, start, 4) for start in starts}
    too_close = sum(other in paths[one] and len(paths[one][other]) < 3 for one, other in combinations(starts, 2))
    badly_linked = sum(len(neighbours[start]) not in (2, 3) for start in starts)
    grazing = sum(_grazes(route, stars) for route in routes)
    return 20 * (too_close + badly_linked) + 3 * grazing + _unevenness(stars, paths)


def _unevenness(stars: Stars, paths: Mapping[str, Mapping[str, Sequence[str]]]) -> int:
    """Scores how unequal the starts are in the stars that each is nearest to. A tie splits a star."""
    shares = dict.fromkeys(paths, Fraction(0))
    for star in stars:
        steps = {start: len(paths[start][star]) for start in paths if star in paths[start]}
        nearest = [start for start in steps if steps[start] == min(steps.values())]
        for start in nearest:
            shares[start] += Fraction(1, len(nearest))
    fair_share = len(stars) // len(paths)
    half_stars_out = (int(2 * abs(share - fair_share)) for share in shares.values())
    return sum(max(0, halves - 1) for halves in half_stars_out)


def _gates(draft: _Draft, random: Random) -> tuple[Link, ...]:
    """Joins a few backwaters to distant stars. Like the routes between clusters, no gate touches a start."""
    stars, routes, starts = draft
    gates: list[Link] = []
    for _ in range(len(stars) // _LOCATIONS_A_GATE):
        neighbours = neighbours_of(stars, (*routes, *gates))
        taken = {*starts, *(end for gate in gates for end in gate)}
        free = [star for star in random.sample(list(stars), len(stars)) if star not in taken]
        backwater = min(free, key=lambda star: len(neighbours[star]))
        furthest = next(star for star in reversed(paths_from(neighbours, backwater)) if star not in taken)
        gates.append((backwater, furthest))
    return tuple(gates)
