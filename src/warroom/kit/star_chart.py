"""A star chart as the editor sends it and a map file holds it, and names for generated stars."""

from collections.abc import Iterator
from random import Random
from typing import Annotated

from msgspec import Meta, Struct

from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.text import listed
from warroom.kit.board import Backdrop, Graph, Link, Place, parts_of

MOST_LOCATIONS = 400
# Pixels beyond the outermost location.
_MARGIN = 76
# How many locations a refusal lists.
_MOST_NAMED = 8
_HEADS = """Ach Bel Cal Drak Erid Fen Gal Hel Ish Jor Kel Lyr Mor Nem Oph Pyr
Quel Rhad Sab Tar Ul Vor Wyr Xan Yed Zar Ath Cor Ost Thal Vesp Sul""".split()
_TAILS = "ara eon is ume ax ion ett ora ath ene os ica und ir ane yx".split()
_Link = Annotated[tuple[Annotated[int, Meta(ge=1, le=MOST_LOCATIONS)], ...], about("Link", min_length=2, max_length=2)]


class Location(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, about("A location's name", min_length=1, max_length=20)]
    x: Annotated[int, about("Across", ge=0, le=9000)]
    y: Annotated[int, about("Down", ge=0, le=9000)]
    start: Annotated[bool, about("Start")] = False


class Drawing(Struct, frozen=True, forbid_unknown_fields=True):
    """Locations are numbered from 1, in the order of the list."""

    places: Annotated[tuple[Location, ...], about("Locations", max_length=MOST_LOCATIONS)]
    routes: Annotated[tuple[_Link, ...], about("Routes", max_length=4 * MOST_LOCATIONS)] = ()
    gates: Annotated[tuple[_Link, ...], about("Gates", max_length=MOST_LOCATIONS)] = ()
    backdrop: Annotated[Backdrop | None, about("Picture")] = None

    @classmethod
    def of(cls, chart: Graph, starts: tuple[str, ...]) -> "Drawing":
        places = tuple(Location(place.name, place.x, place.y, place.id in starts) for place in chart.places)
        return cls(places, _by_number(chart.routes), _by_number(chart.gates), chart.backdrop)

    @property
    def starts(self) -> tuple[str, ...]:
        return tuple(str(number) for number, place in enumerate(self.places, 1) if place.start)

    @property
    def chart(self) -> Graph:
        """The drawing as a board, large enough for every location and the picture."""
        places = tuple(Place(str(number), each.name, each.x, each.y) for number, each in enumerate(self.places, 1))
        width = max(place.x for place in places) + _MARGIN
        height = max(place.y for place in places) + _MARGIN
        if self.backdrop:
            width = max(width, self.backdrop.x + self.backdrop.width)
            height = max(height, self.backdrop.y + self.backdrop.height)
        return Graph(width, height, places, _by_id(self.routes), _by_id(self.gates), self.backdrop)

    def check(self, rule: str) -> None:
        """Refuses a chart with a faulty link, or one on which some location cannot be reached."""
        seen = set()
        for one, other in (*self.routes, *self.gates):
            if max(one, other) > len(self.places) or one == other or frozenset((one, other)) in seen:
                raise Refusal(f"The link from {one} to {other} is there twice, or does not join two locations.")
            seen.add(frozenset((one, other)))
        if len(self.places) < 2:
            raise Refusal("A chart needs at least 2 locations.", rule)
        _, *islands = parts_of(self.chart.neighbours)
        cut_off = sorted((place for island in islands for place in island), key=int)
        if len(cut_off) > _MOST_NAMED:
            cut_off[_MOST_NAMED:] = ["more"]
        if cut_off:
            raise Refusal(f"No route leads from the rest of the chart to {listed(cut_off)}.", rule)


def _by_number(links: tuple[Link, ...]) -> tuple[_Link, ...]:
    return tuple((int(one), int(other)) for one, other in links)


def _by_id(links: tuple[_Link, ...]) -> tuple[Link, ...]:
    return tuple((str(one), str(other)) for one, other in links)


def star_names(random: Random) -> Iterator[str]:
    """Makes up names. No first syllable comes twice until all have come once, so that they are easy to tell apart."""
    heads = random.sample(_HEADS, len(_HEADS))
    tails = {head: random.sample(_TAILS, len(_TAILS)) for head in heads}
    for lap in range(len(_TAILS)):
        yield from (head + tails[head][lap] for head in random.sample(heads, len(heads)))
