"""A star chart as the editor sends it and a map file holds it, and names for generated stars."""

from collections.abc import Iterator
from random import Random
from typing import Annotated

from msgspec import Meta, Struct

from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.text import listed
from warroom.kit.board import Backdrop, Graph, Place, parts_of

MOST_LOCATIONS = 400
_MARGIN = 76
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
        routes, gates = (tuple((int(one), int(other)) for one, other in links) for links in (chart.routes, chart.gates))
        return cls(places, routes, gates, chart.backdrop)

    @property
    def starts(self) -> tuple[str, ...]:
        return tuple(str(number) for number, place in enumerate(self.places, 1) if place.start)

    @property
    def chart(self) -> Graph:
        places = tuple(Place(str(number), each.name, each.x, each.y) for number, each in enumerate(self.places, 1))
        routes, gates = (tuple((str(one), str(other)) for one, other in links) for links in (self.routes, self.gates))
        corners = [(place.x + _MARGIN, place.y + _MARGIN) for place in places]
        corners += [(each.x + each.width, each.y + each.height) for each in (self.backdrop,) if each]
        return Graph(max(x for x, _ in corners), max(y for _, y in corners), places, routes, gates, self.backdrop)

    def check(self, rule: str) -> None:
        seen = set()
        for one, other in (*self.routes, *self.gates):
            if max(one, other) > len(self.places) or one == other or frozenset((one, other)) in seen:
                raise Refusal(f"The link from {one} to {other} is there twice, or does not join two locations.")
            seen.add(frozenset((one, other)))
        if len(self.places) < 2:
            raise Refusal("A chart needs at least 2 locations.", rule)
        if cut_off := sorted((place for part in parts_of(self.chart.neighbours)[1:] for place in part), key=int):
            some = listed(cut_off[:8] + ["more"] * (len(cut_off) > 8))
            raise Refusal(f"No route leads from the rest of the chart to {some}.", rule)


def star_names(random: Random) -> Iterator[str]:
    """No head comes twice until all have come once, so that names are easy to tell apart."""
    heads = random.sample(_HEADS, len(_HEADS))
    tails = {head: random.sample(_TAILS, len(_TAILS)) for head in heads}
    for lap in range(len(_TAILS)):
        yield from (head + tails[head][lap] for head in random.sample(heads, len(heads)))
