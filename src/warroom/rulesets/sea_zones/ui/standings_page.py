"""What the standings page adds: the Sea Zones as a honeycomb, and the race for Control Points."""

import textwrap
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from warroom.engine.sides import Side
from warroom.engine.standings import Standing
from warroom.engine.state import Player
from warroom.engine.text import count
from warroom.rulesets.sea_zones.rules.control_points import controller
from warroom.rulesets.sea_zones.rules.names import title_of
from warroom.rulesets.sea_zones.rules.side_points import handicap_ratio, points_held, points_to_lead
from warroom.rulesets.sea_zones.rules.victory import rivals_of, would_be_rivals
from warroom.rulesets.sea_zones.rules.view import SeaZonesView

# Half-columns and rows, from the middle outwards.
_PLACES = ((0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1), (-2, 0), (2, 0), (0, 2), (-2, 2), (2, 2), (-1, 3), (1, 3))
# In the units of the picture, which is 360 wide.
_MIDDLE = 180
_HALF_COLUMN = 59
_ROW = 102
_MARGIN = 76
_LINE_HEIGHT = 17
_MARKER = 13
_MARKER_SPACING = 16
_ROOM_FOR_MARKERS = 96


class Hexagon(NamedTuple):
    x: int
    y: int
    # Each line of the zone's name, after its height.
    name: tuple[tuple[int, str], ...]
    is_central: bool
    controller: Side | Player | None
    # A marker for each Control Point: its left edge, and whose it is.
    markers: tuple[tuple[float, Player], ...]


class ZoneMap(NamedTuple):
    height: int
    # For those who cannot see the picture.
    description: str
    hexagons: tuple[Hexagon, ...]


def zone_map(view: SeaZonesView) -> ZoneMap:
    rules = view.game.settings
    zones = sorted(rules.zones, key=rules.is_central, reverse=True)
    places = _PLACES[: len(zones)]
    top_row = min(row for _, row in places)
    hexagons = {
        zone: _hexagon(view, zone, _MIDDLE + column * _HALF_COLUMN, _MARGIN + (row - top_row) * _ROW)
        for zone, (column, row) in zip(zones, places, strict=True)
    }
    return ZoneMap(
        height=max(hexagon.y for hexagon in hexagons.values()) + _MARGIN,
        description=" ".join(_describe(zone, hexagon) for zone, hexagon in hexagons.items()),
        hexagons=tuple(hexagons.values()),
    )


def _hexagon(view: SeaZonesView, zone: str, x: int, y: int) -> Hexagon:
    lines = textwrap.wrap(zone, 13, max_lines=2, placeholder="…")
    first_line = -3 if len(lines) == 1 else -_LINE_HEIGHT
    name = tuple((first_line + index * _LINE_HEIGHT, line) for index, line in enumerate(lines))
    is_central = view.game.settings.is_central(zone)
    return Hexagon(x, y, name, is_central, _controller(view, zone), _markers(view, zone))


def _controller(view: SeaZonesView, zone: str) -> Side | Player | None:
    holder = controller(view.game, zone)
    return _contestant(view, holder) if holder else None


def _contestant(view: SeaZonesView, player: str) -> Side | Player:
    """Gives whoever wins or loses the campaign with that player: their side, or else the player."""
    side = view.sides.of(player)
    return side.mention if side else view.players[player]


def _markers(view: SeaZonesView, zone: str) -> tuple[tuple[float, Player], ...]:
    """Lays the zone's Control Points out in a centred row, closer together if there are many."""
    owners = []
    for team in view.sides.teams_among(view.game.fleets):
        for player in team:
            owners += [view.players[player]] * view.game.fleets[player].control.get(zone, 0)
    if not owners:
        return ()
    spacing = min(_MARKER_SPACING, _ROOM_FOR_MARKERS / len(owners))
    left = -((len(owners) - 1) * spacing + _MARKER) / 2
    return tuple((round(left + index * spacing, 1), owner) for index, owner in enumerate(owners))


def _describe(zone: str, hexagon: Hexagon) -> str:
    text = f"{zone}: {count(len(hexagon.markers), 'Control Point')}"
    if hexagon.controller:
        text += f", controlled by {hexagon.controller.name}"
    return f"{text}."


class Runner(NamedTuple):
    contestant: Side | Player
    points: int
    points_to_go: int
    note: str


def race(view: SeaZonesView, standings: Iterable[Standing]) -> list[Runner]:
    """Lists the sides or, with none, the players who have a Control Point, best first."""
    runners = []
    for player, *_ in view.sides.teams_among(standing.player for standing in standings):
        points = max(0, points_held(view.game, player))
        if points or view.sides:
            to_go = max(0, points_to_lead(view.game, player) - points)
            runners.append(Runner(_contestant(view, player), points, to_go, _note(view, player)))
    if view.sides:
        runners.sort(key=lambda runner: Fraction(runner.points, runner.points + runner.points_to_go), reverse=True)
    return runners


def _note(view: SeaZonesView, player: str) -> str:
    if view.outcome:
        return ""
    if rivals := rivals_of(view.game, player):
        return f"A leader: must face {view.names(rivals)} in a play-off"
    if awaited := would_be_rivals(view.game, player, view.players):
        return f"Wins unless {view.names(awaited)} can take the Control Point that is in reach"
    if not view.sides:
        return ""
    note = f"{points_held(view.game, player)} of {points_to_lead(view.game, player)}"
    if ratio := handicap_ratio(view.game, player):
        members, foes = ratio
        extra = Fraction(members - foes, foes)
        note += f". As the larger side, it gets {extra.numerator} free for every {extra.denominator} that it gains"
    return note


def play_offs(view: SeaZonesView) -> dict[str, str]:
    """Gives the title of each play-off that is under way, by its id."""
    encounters = view.game.encounters.values()
    return {each.id: title_of(each, view.players) for each in encounters if each.is_play_off and not view.outcome}
