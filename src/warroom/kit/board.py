"""A board: places, the links between them, and paths along those. Places are known by id, and lie at whole pixels."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from math import hypot
from typing import Annotated

from msgspec import Struct

from warroom.engine.fields import about

Neighbours = Mapping[str, tuple[str, ...]]
Link = tuple[str, str]


class Place(Struct, frozen=True, array_like=True, gc=False):
    id: str
    name: str
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


class Backdrop(Struct, frozen=True, forbid_unknown_fields=True):
    """An uploaded picture under a board, and where it lies in the board's pixels."""

    picture: Annotated[str, about("Picture", pattern="^[0-9a-f]{24}$")]
    x: Annotated[int, about("The picture's left edge", ge=-20_000, le=20_000)]
    y: Annotated[int, about("The picture's top edge", ge=-20_000, le=20_000)]
    width: Annotated[int, about("The picture's width", ge=1, le=40_000)]
    height: Annotated[int, about("The picture's height", ge=1, le=40_000)]


class Graph(Struct, frozen=True, dict=True, cache_hash=True):
    """A board of that many pixels, with its places and the links between them."""

    width: int = 0
    height: int = 0
    places: tuple[Place, ...] = ()
    routes: tuple[Link, ...] = ()
    # Links between distant places, which are drawn apart from routes but are one step all the same.
    gates: tuple[Link, ...] = ()
    backdrop: Backdrop | None = None

    @cached_property
    def neighbours(self) -> Neighbours:
        return neighbours_of([place.id for place in self.places], (*self.routes, *self.gates))

    @cached_property
    def by_id(self) -> Mapping[str, Place]:
        return {place.id: place for place in self.places}


def neighbours_of(places: Iterable[str], links: Iterable[Link]) -> Neighbours:
    linked: dict[str, list[str]] = {place: [] for place in places}
    for one, other in links:
        linked[one].append(other)
        linked[other].append(one)
    return {place: tuple(others) for place, others in linked.items()}


def paths_from(
    neighbours: Neighbours, start: str, most: int | None = None, halts: Callable[[str], bool] = lambda place: False
) -> dict[str, tuple[str, ...]]:
    """Finds a shortest path to each place within `most` steps, nearest first. None leads on from one that `halts`.

    A path lists the places entered, so the start's own is empty.
    """
    return dict(walk(neighbours, start, most, halts))


def walk(
    neighbours: Neighbours, start: str, most: int | None, halts: Callable[[str], bool]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yields what `paths_from` finds one place at a time, for a caller who will stop early."""
    seen = {start}
    frontier: list[tuple[str, tuple[str, ...]]] = [(start, ())]
    for place, path in frontier:
        yield place, path
        if len(path) == most or (place != start and halts(place)):
            continue
        for neighbour in neighbours[place]:
            if neighbour not in seen:
                seen.add(neighbour)
                frontier.append((neighbour, (*path, neighbour)))


def first_gap(neighbours: Neighbours, start: str, path: Sequence[str]) -> Link | None:
    """Finds the first step of `path` that joins places which are not adjacent."""
    return next(((here, there) for here, there in pairwise((start, *path)) if there not in neighbours[here]), None)


def parts_of(neighbours: Neighbours) -> list[list[str]]:
    """Groups the places that can reach each other, largest group first."""
    parts = []
    seen: set[str] = set()
    for place in neighbours:
        if place not in seen:
            part = list(paths_from(neighbours, place))
            parts.append(part)
            seen.update(part)
    return sorted(parts, key=len, reverse=True)


def arrow(start: Place, end: Place, gaps: tuple[int, int], aside: int = 0) -> str:
    """Draws an SVG path that leaves those gaps at its ends. One drawn `aside` clears another going the other way."""
    length = hypot(end.x - start.x, end.y - start.y) or 1
    across = (end.x - start.x) / length
    down = (end.y - start.y) / length

    def point(along: float, right: float) -> str:
        right += aside
        return f"{start.x + across * along - down * right:.0f} {start.y + down * along + across * right:.0f}"

    tail = gaps[0]
    tip = length - gaps[1]
    shaft = f"M{point(tail, 0)} {point(tip, 0)}"
    head = f"M{point(tip - 8, -6)} {point(tip, 0)} {point(tip - 8, 6)}"
    return shaft + head
