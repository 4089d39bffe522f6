"""What a map shows at each location: for one player, for the gamesmaster, or as common knowledge."""

from collections.abc import Mapping
from typing import NamedTuple

from warroom.engine.state import Player
from warroom.engine.text import count, listed
from warroom.kit.board import Place
from warroom.rulesets.galaxy.rules.empire import planets_of
from warroom.rulesets.galaxy.rules.planets import a_world
from warroom.rulesets.galaxy.rules.state import Installation, News, Sighting
from warroom.rulesets.galaxy.rules.view import GalaxyView

# What is older than this many turns is drawn at its faintest.
_OLDEST = 3


class Known(NamedTuple):
    kind: str
    cp: int
    owner: Player | None
    installed: tuple[Installation, ...]
    # When it was seen, unless it is so now.
    turn: int | None = None
    age: int = 0
    source: Player | None = None
    times_undefended: int = 0


class Visitor(NamedTuple):
    player: Player
    # When it was seen, unless it is there now.
    turn: int | None = None
    is_own: bool = False


class Star(NamedTuple):
    place: Place
    known: Known | None = None
    fleets: tuple[Visitor, ...] = ()
    has_probe: bool = False
    news: tuple[News, ...] = ()
    is_start: bool = False

    @property
    def caption(self) -> str:
        """Short enough to stand under the name."""
        if self.known is None:
            return (
                "Start"
                if self.is_start
                else f"{_NEWS[self.news[-1].kind]} · turn {self.news[-1].turn}"
                if self.news
                else ""
            )
        kind = "mixed" if "/" in self.known.kind else self.known.kind.split()[0][:9]
        return f"{kind.capitalize()} {self.known.cp}{f' · turn {self.known.turn}' if self.known.turn else ''}"

    @property
    def facts(self) -> list[str]:
        facts = [_planet_in_words(self.known)] if self.known else ["A start."] if self.is_start else []
        for visitor in self.fleets:
            when = f"was here in turn {visitor.turn}" if visitor.turn else "is here"
            facts.append(f"{'Your fleet' if visitor.is_own else f'The fleet of {visitor.player}'} {when}.")
        facts += ["A probe is here."] * self.has_probe
        return facts + [
            f"Turn {item.turn}: {'a battle was detected.' if item.kind == 'battle' else item.text}"
            for item in self.news
        ]


_NEWS = {"battle": "Battle", "distress": "Distress", "broadcast": "Marked"}


def _planet_in_words(known: Known) -> str:
    names = {"garrison": "a garrison", "defences": "defences", "scanner": "a scanner"}
    text = f"A{a_world(known.kind)[1:]} of {known.cp} CP, {f'held by {known.owner}' if known.owner else 'neutral'}"
    text += f", with {listed(names[each] for each in known.installed)}." if known.installed else "."
    if known.times_undefended:
        text += f" It has been left to defend itself {count(known.times_undefended, 'time')}."
    if known.turn:
        text += f" {f'From {known.source}, as of' if known.source else 'Seen in'} turn {known.turn}."
    return text


def _marks(view: GalaxyView, since: int) -> dict[str, tuple[News, ...]]:
    marks: dict[str, tuple[News, ...]] = {}
    for item in view.game.marks:
        if item.turn >= since:
            marks[item.location] = (*marks.get(item.location, ()), item)
    return marks


def _stars(
    view: GalaxyView, known: Mapping[str, Known], fleets: list[tuple[str, Visitor]], probes: set[str], since: int
) -> list[Star]:
    marks, visitors = _marks(view, since), dict[str, tuple[Visitor, ...]]()
    for location, visitor in fleets:
        visitors[location] = (*visitors.get(location, ()), visitor)
    return [
        Star(place, known.get(place.id), visitors.get(place.id, ()), place.id in probes, marks.get(place.id, ()))
        for place in view.game.chart.places
    ]


def _as_it_is(view: GalaxyView, owner: str | None) -> dict[str, Known]:
    planets = view.game.planets if owner is None else planets_of(view.game.planets, owner)
    return {
        location: Known(
            each.kind, each.cp, view.players.get(each.owner), each.installed, None, 0, None, each.times_undefended
        )
        for location, each in planets.items()
    }


def of_player(view: GalaxyView, player: str) -> list[Star]:
    fleet, players, turn = view.game.fleets[player], view.players, view.turn
    here = fleet.location if fleet.status != "out" else ""

    def as_seen(location: str, seen: Sighting) -> Known:
        installed: tuple[Installation, ...] = ("defences",) if seen.has_defences else ()
        # A move is made at the end of its turn, so what it showed is still fresh in the next.
        age = 0 if location == here else min(_OLDEST, max(0, turn - seen.turn - 1))
        return Known(
            seen.kind,
            seen.cp,
            players.get(seen.owner),
            installed,
            None if location == here else seen.turn,
            age,
            players.get(seen.source),
        )

    known = {location: as_seen(location, seen) for location, seen in fleet.sightings.items()} | _as_it_is(view, player)
    fleets = [(here, Visitor(players[player], is_own=player == view.me))] if here else []
    for other, contact in fleet.contacts.items():
        fleets.append(
            (
                contact.location,
                Visitor(players[other], None if contact.location == here and not contact.source else contact.turn),
            )
        )
    return _stars(view, known, fleets, {probe.location for probe in fleet.probes if probe.is_launched}, turn - 1)


def of_gamesmaster(view: GalaxyView) -> list[Star]:
    afloat = {player: fleet for player, fleet in view.game.fleets.items() if fleet.status != "out"}
    fleets = [(fleet.location, Visitor(view.players[player])) for player, fleet in afloat.items()]
    probes = {probe.location for fleet in afloat.values() for probe in fleet.probes if probe.is_launched}
    return _stars(view, _as_it_is(view, None), fleets, probes, view.turn - 1)


def of_everyone(view: GalaxyView) -> list[Star]:
    return _stars(view, {}, [], set(), 0)


def before_the_start(view: GalaxyView) -> list[Star]:
    return [Star(place, is_start=place.id in view.game.starts) for place in view.game.chart.places]
