"""Draws a star chart (GX-1): an equal cluster of stars for each player, with few routes from one to the next."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import cos, dist, pi, sin, sqrt
from random import Random

from warroom.kit.board import Graph, Link, Neighbours, Place, neighbours_of, paths_from
from warroom.kit.star_chart import star_names

# A star with its labels fits a box of this size, and no two boxes overlap.
BOX_WIDTH, BOX_HEIGHT = 118, 92
_LONGEST_ROUTE = 290
# How far a route stays from the stars that it passes.
_CLEARANCE = 42
# Small charts get more attempts, since each costs less.
_STARS_TRIED = 600
_LOCATIONS_A_GATE = 20

Point = tuple[int, int]
Stars = dict[str, Point]


def draw(players: int, locations_each: int, random: Random) -> tuple[Graph, tuple[str, ...]]:
    """The chart, and a start for each player. It is the first without a flaw, or else the least flawed."""
    drawn = []
    for _ in range(max(2, _STARS_TRIED // (players * locations_each))):
        stars = _scatter(players * locations_each, random)
        routes, starts = _link(stars, list(_clusters(list(stars), stars, locations_each, random)), random)
        drawn.append((_flaws(stars, routes, starts), stars, routes, starts))
        if not drawn[-1][0]:
            break
    _, stars, routes, starts = min(drawn, key=lambda attempt: attempt[0])
    places = tuple(Place(star, name, *stars[star]) for star, name in zip(stars, star_names(random), strict=False))
    width, height = max(x for x, _ in stars.values()) + 76, max(y for _, y in stars.values()) + 76
    return Graph(width, height, places, tuple(routes), _gates(stars, routes, starts, random)), tuple(starts)


def _scatter(number: int, random: Random) -> Stars:
    """Grows outwards from the middle, a little taller than wide, and numbers the stars as a page is read."""
    points, growing = [(0, 0)], [(0, 0)]
    while len(points) < number:
        x, y = parent = min(growing or points, key=lambda point: (point[0] * 1.15) ** 2 + point[1] ** 2)
        near = [point for point in points if abs(point[0] - x) < 340 and abs(point[1] - y) < 340]
        for _ in range(12):
            angle, reach = random.random() * 2 * pi, 112 + random.random() * (75 if growing else 900)
            new = (x + round(reach * cos(angle)), y + round(reach * sin(angle)))
            others = near if growing else points
            if all(abs(new[0] - ox) >= BOX_WIDTH or abs(new[1] - oy) >= BOX_HEIGHT for ox, oy in others):
                points.append(new)
                growing.append(new)
                break
        else:
            growing = [point for point in growing if point != parent]
    left, top = min(x for x, _ in points) - 76, min(y for _, y in points) - 56
    points.sort(key=lambda point: ((point[1] - top) // 130, point[0]))
    return {str(index): (x - left, y - top) for index, (x, y) in enumerate(points, 1)}


def _clusters(members: list[str], stars: Stars, size: int, random: Random) -> Iterator[list[str]]:
    """Cuts across the longer side again and again, so that no cluster reaches into another."""
    if len(members) == size:
        yield members
        return
    xs, ys = zip(*(stars[member] for member in members), strict=True)
    angle = (0 if max(xs) - min(xs) > max(ys) - min(ys) else pi / 2) + (random.random() - 0.5) * 0.7
    members = sorted(members, key=lambda member: stars[member][0] * cos(angle) + stars[member][1] * sin(angle))
    half = (len(members) // size + random.randrange(2)) // 2 * size
    yield from _clusters(members[:half], stars, size, random)
    yield from _clusters(members[half:], stars, size, random)


def _link(stars: Stars, clusters: list[list[str]], random: Random) -> tuple[list[Link], list[str]]:
    routes: list[Link] = []
    starts = []
    for cluster in clusters:
        start, inner = _inside(cluster, stars, random)
        starts.append(start)
        routes += inner
    cluster_of = {star: index for index, cluster in enumerate(clusters) for star in cluster}
    pairs = [(a, b) for a, b in combinations(stars, 2) if cluster_of[a] != cluster_of[b]]
    lengths = {(a, b): length for a, b in pairs if (length := dist(stars[a], stars[b])) <= _LONGEST_ROUTE}
    good = [pair for pair in sorted(lengths, key=lengths.__getitem__) if not {*pair}.intersection(starts)]
    island, exits, bridged = list(range(len(clusters))), Counter[int](), Counter[frozenset[int]]()

    def bridge(pair: Link, is_fussy: bool = True) -> None:
        if is_fussy and (_grazes(pair, stars) or any(crosses(pair, route, stars) for route in routes)):
            return
        one, other = (cluster_of[star] for star in pair)
        routes.append(pair)
        exits.update((one, other))
        bridged[frozenset((one, other))] += 1
        island[:] = [island[one] if each == island[other] else each for each in island]

    # First enough to join everything, and then a second way out for each cluster, so that nobody is bottled up.
    for pair in good:
        if island[cluster_of[pair[0]]] != island[cluster_of[pair[1]]]:
            bridge(pair)
    for most_bridges in (1, 2):
        for pair in good:
            ends = [cluster_of[star] for star in pair]
            is_wanted = min(exits[end] for end in ends) < 2 or max(exits[end] for end in ends) < 4 - most_bridges
            if is_wanted and bridged[frozenset(ends)] < most_bridges and pair not in routes:
                bridge(pair)
    if len(set(island)) > 1:
        for pair in sorted(pairs, key=lambda pair: dist(stars[pair[0]], stars[pair[1]])):
            if island[cluster_of[pair[0]]] != island[cluster_of[pair[1]]]:
                bridge(pair, is_fussy=False)
    return routes, starts


def _inside(cluster: list[str], stars: Stars, random: Random) -> tuple[str, list[Link]]:
    """A start near the middle with two or three routes, and the cluster's other routes."""

    def squared(one: str, other: str) -> int:
        return (stars[one][0] - stars[other][0]) ** 2 + (stars[one][1] - stars[other][1]) ** 2

    def depth(start: str, links: list[Link]) -> int:
        paths = paths_from(neighbours_of(cluster, links), start)
        return max(2, *map(len, paths.values())) if len(paths) == len(cluster) else len(cluster)

    def ways_out(start: str, links: list[Link]) -> int:
        return sum(start in link for link in links)

    # A Gabriel graph: it is connected, and no two of its links cross.
    links = [
        (a, b)
        for a, b in combinations(sorted(cluster, key=int), 2)
        if all(squared(a, c) + squared(b, c) > squared(a, b) for c in cluster if c not in (a, b))
    ]
    start = min(random.sample(cluster, len(cluster)), key=lambda star: (ways_out(star, links) < 2, depth(star, links)))
    for link in random.sample(links, len(links)):
        fewer = [other for other in links if other != link]
        is_spare = _grazes(link, stars) or random.random() < 0.3 or (start in link and ways_out(start, links) > 3)
        if is_spare and ways_out(start, fewer) >= 2 and depth(start, fewer) <= depth(start, links):
            links = fewer
    return start, links


def _grazes(route: Link, stars: Stars) -> bool:
    (ax, ay), (bx, by) = stars[route[0]], stars[route[1]]
    squared = (bx - ax) ** 2 + (by - ay) ** 2
    reach = _CLEARANCE * sqrt(squared)
    return any(
        abs((x - ax) * (by - ay) - (y - ay) * (bx - ax)) < reach
        and 0 < (x - ax) * (bx - ax) + (y - ay) * (by - ay) < squared
        for x, y in stars.values()
    )


def crosses(one: Link, other: Link, stars: Stars) -> bool:
    def parts(line: Link, ends: Link) -> bool:
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = stars[line[0]], stars[line[1]], stars[ends[0]], stars[ends[1]]
        return ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) * ((dx - ax) * (by - ay) - (dy - ay) * (bx - ax)) < 0

    return parts(one, other) and parts(other, one)


def _flaws(stars: Stars, routes: list[Link], starts: list[str]) -> int:
    """Unfair starts weigh more than ugly routes."""
    neighbours = neighbours_of(stars, routes)
    paths = {start: paths_from(neighbours, start, 4) for start in starts}
    crowded = sum(other in paths[one] and len(paths[one][other]) < 3 for one, other in combinations(starts, 2))
    cramped = sum(len(neighbours[start]) not in (2, 3) for start in starts)
    # A start's share is the stars that it is nearest to, with ties split.
    shares = dict.fromkeys(starts, Fraction(0))
    for star in stars:
        steps = {start: len(paths[start][star]) for start in starts if star in paths[start]}
        nearest = [start for start in steps if steps[start] == min(steps.values())]
        for start in nearest:
            shares[start] += Fraction(1, len(nearest))
    uneven = sum(max(0, int(2 * abs(share - len(stars) // len(starts))) - 1) for share in shares.values())
    return 20 * (crowded + cramped) + 3 * sum(_grazes(route, stars) for route in routes) + uneven


def _gates(stars: Stars, routes: list[Link], starts: list[str], random: Random) -> tuple[Link, ...]:
    """Each joins a backwater to a distant star. Like the routes between clusters, none touches a start."""
    gates: list[Link] = []
    for _ in range(len(stars) // _LOCATIONS_A_GATE):
        neighbours: Neighbours = neighbours_of(stars, (*routes, *gates))
        taken = {*starts, *(end for gate in gates for end in gate)}
        free = [star for star in random.sample(list(stars), len(stars)) if star not in taken]
        near = min(free, key=lambda star: len(neighbours[star]))
        far = next(star for star in reversed(paths_from(neighbours, near)) if star not in taken)
        gates.append((near, far))
    return tuple(gates)
