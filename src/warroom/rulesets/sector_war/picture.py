"""The shapes that the map is drawn from."""

from math import atan2, hypot
from typing import NamedTuple

from warroom.engine.state import Player
from warroom.engine.text import count
from warroom.kit.board import Place
from warroom.rulesets.sector_war.chart import Chart
from warroom.rulesets.sector_war.control import takeovers
from warroom.rulesets.sector_war.fleets import everything_in, points_of
from warroom.rulesets.sector_war.state import Fleet
from warroom.rulesets.sector_war.view import Sight

# How far an arrow keeps from a star's middle, and from its lane.
_CLEAR, _ASIDE = 27, 5


class Visitor(NamedTuple):
    player: Player
    fleets: tuple[str, ...]
    points: int
    blockades: bool


class Star(NamedTuple):
    place: Place
    sector: str
    owner: Player | None
    is_depot: bool
    is_capital: bool
    visitors: tuple[Visitor, ...]
    # Who is taking it, and at the start of which turn, counted from this one.
    taker: Player | None
    turns_left: int

    @property
    def facts(self) -> str:
        held = f"{'The capital of' if self.is_capital else 'Held by'} {self.owner}" if self.owner else "Neutral"
        parts = [", ".join(filter(None, (held, self.sector, "with a depot" * self.is_depot)))]
        parts += [f"{each.player}: {', '.join(each.fleets)}, {each.points:,} points" for each in self.visitors]
        parts += ["Blockaded" for each in self.visitors if each.blockades][:1]
        parts += [f"{self.taker} takes it in {count(self.turns_left, 'turn')}"] * bool(self.taker)
        return ". ".join(parts) + "."


def stars(view: Sight) -> list[Star]:
    world, visitors = view.game.world, dict[str, list[Visitor]]()
    for player in world.order:
        groups: dict[str, list[Fleet]] = {}
        for fleet in world.armadas[player].fleets:
            groups.setdefault(fleet.at, []).append(fleet)
        for system, fleets in groups.items():
            names, points = tuple(fleet.name for fleet in fleets), points_of(world, everything_in(fleets))
            blockades = all(fleet.blockades for fleet in fleets)
            visitors.setdefault(system, []).append(Visitor(view.players[player], names, points, blockades))
    changing, depots, found = takeovers(world), set(world.depots), []
    for place, sector in zip(world.chart.graph.places, world.chart.sectors, strict=True):
        owner, (taker, due) = world.owners.get(place.id, ""), changing.get(place.id, ("", 0))
        is_capital, here = world.capitals.get(owner) == place.id, tuple(visitors.get(place.id, ()))
        countdown = (view.players.get(taker), max(1, due - view.turn) if taker else 0)
        found.append(Star(place, sector, view.players.get(owner), place.id in depots, is_capital, here, *countdown))
    return found


def sector_outlines(chart: Chart) -> list[tuple[str, list[Place]]]:
    """Each sector's systems, in order round their middle."""
    outlines = []
    for sector, systems in chart.systems_in.items():
        places = [chart.graph.by_id[system] for system in systems]
        x, y = sum(place.x for place in places) / len(places), sum(place.y for place in places) / len(places)
        outlines += [(sector, sorted(places, key=lambda place: atan2(place.y - y, place.x - x)))] * bool(sector)
    return outlines


def arrow(start: Place, end: Place) -> str:
    """An SVG path beside the lane, so that fleets which pass each other both show."""
    length = hypot(end.x - start.x, end.y - start.y) or 1
    across, down = (end.x - start.x) / length, (end.y - start.y) / length
    points = (
        (place.x + across * along - down * _ASIDE, place.y + down * along + across * _ASIDE)
        for place, along in ((start, _CLEAR), (end, -_CLEAR - 6))
    )
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points)
