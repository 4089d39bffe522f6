"""What a map shows at each location: for one player, for the gamesmaster, or as common knowledge."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from warroom.engine.state import Player
from warroom.engine.text import count, listed, sentence
from warroom.kit.board import Place
from warroom.rulesets.galaxy.rules.empire import planets_of
from warroom.rulesets.galaxy.rules.events.empires import INSTALLATION_NAMES
from warroom.rulesets.galaxy.rules.events.wording import a_world, ownership
from warroom.rulesets.galaxy.rules.settings import Installation
from warroom.rulesets.galaxy.rules.state import Fleet, News, Planet, Sighting
from warroom.rulesets.galaxy.rules.view import GalaxyView

# What is older than this many turns is drawn at its faintest.
_OLDEST = 3
_LONGEST_CAPTION_WORD = 9
_NEWS_CAPTIONS = {"battle": "Battle", "distress": "Distress", "broadcast": "Marked"}


class KnownPlanet(NamedTuple):
    kind: str
    cp: int
    owner: Player | None
    installed: tuple[Installation, ...]
    times_undefended: int = 0
    # When it was seen, unless it is so now, and how faint that makes it.
    turn: int | None = None
    age: int = 0
    # The player who passed it on, if it is hearsay.
    source: Player | None = None

    @property
    def has_defences(self) -> bool:
        return "defences" in self.installed

    @property
    def caption(self) -> str:
        kind = "mixed" if "/" in self.kind else self.kind.split()[0][:_LONGEST_CAPTION_WORD]
        caption = f"{kind.capitalize()} {self.cp}"
        return f"{caption} · turn {self.turn}" if self.turn else caption

    def words(self) -> str:
        text = sentence(f"{a_world(self.kind)} of {self.cp} CP, {ownership(self.owner)}")
        if self.installed:
            text += f", with {listed(INSTALLATION_NAMES[installation] for installation in self.installed)}"
        text += "."
        if self.times_undefended:
            text += f" It has been left to defend itself {count(self.times_undefended, 'time')}."
        if self.turn and self.source:
            text += f" From {self.source}, as of turn {self.turn}."
        elif self.turn:
            text += f" Seen in turn {self.turn}."
        return text


class KnownFleet(NamedTuple):
    player: Player
    location: str
    # When it was seen, unless it is there now.
    turn: int | None = None
    is_own: bool = False

    def words(self) -> str:
        fleet = "Your fleet" if self.is_own else f"The fleet of {self.player}"
        return f"{fleet} was here in turn {self.turn}." if self.turn else f"{fleet} is here."


class Star(NamedTuple):
    place: Place
    known: KnownPlanet | None = None
    fleets: tuple[KnownFleet, ...] = ()
    has_probe: bool = False
    news: tuple[News, ...] = ()
    is_start: bool = False

    @property
    def caption(self) -> str:
        """A few words, short enough to stand under the name."""
        if self.known:
            return self.known.caption
        if self.is_start:
            return "Start"
        if self.news:
            latest = self.news[-1]
            return f"{_NEWS_CAPTIONS[latest.kind]} · turn {latest.turn}"
        return ""

    @property
    def facts(self) -> list[str]:
        """All that the map shows here, as sentences."""
        facts = []
        if self.known:
            facts.append(self.known.words())
        elif self.is_start:
            facts.append("A start.")
        facts += [fleet.words() for fleet in self.fleets]
        if self.has_probe:
            facts.append("A probe is here.")
        for item in self.news:
            text = "a battle was detected." if item.kind == "battle" else item.text
            facts.append(f"Turn {item.turn}: {text}")
        return facts

    def classes(self, viewer: str | None) -> str:
        """Names the style sheet's classes for it, apart from its owner's colour."""
        if self.known is None:
            return "start" if self.is_start else "unknown"
        classes = f"age{self.known.age}"
        if self.known.owner and self.known.owner.id == viewer:
            return f"{classes} mine"
        return f"{classes} hazard" if self.known.has_defences else classes


def stars_for(view: GalaxyView, player: str = "") -> list[Star]:
    """Gives a player's own map or, with no player, the most that this seat may see of the whole."""
    if not view.turn:
        return [Star(place, is_start=place.id in view.game.starts) for place in view.game.chart.places]
    if player:
        return _players_map(view, player)
    return _master_map(view) if view.sees_all else common_knowledge(view)


def common_knowledge(view: GalaxyView) -> list[Star]:
    return _stars(view, planets={}, fleets=[], probes=set(), marks=view.game.marks)


def _master_map(view: GalaxyView) -> list[Star]:
    game = view.game
    in_play = {player: fleet for player, fleet in game.fleets.items() if fleet.status != "out"}
    return _stars(
        view,
        planets=_as_they_are(view, game.planets),
        fleets=[KnownFleet(view.players[player], fleet.location) for player, fleet in in_play.items()],
        probes=_probe_locations(in_play.values()),
        marks=[mark for mark in _recent_marks(view) if mark not in game.false_marks],
    )


def _players_map(view: GalaxyView, player: str) -> list[Star]:
    fleet = view.game.fleets[player]
    here = "" if fleet.status == "out" else fleet.location
    planets = {location: _as_seen(view, seen, is_here=location == here) for location, seen in fleet.sightings.items()}
    planets |= _as_they_are(view, planets_of(view.game.planets, player))
    fleets = [KnownFleet(view.players[player], here, is_own=player == view.me)] if here else []
    for other, contact in fleet.contacts.items():
        is_in_sight = contact.location == here and not contact.source
        fleets.append(KnownFleet(view.players[other], contact.location, None if is_in_sight else contact.turn))
    return _stars(view, planets, fleets, _probe_locations([fleet]), _recent_marks(view))


def _as_they_are(view: GalaxyView, planets: Mapping[str, Planet]) -> dict[str, KnownPlanet]:
    return {
        location: KnownPlanet(each.kind, each.cp, view.players.get(each.owner), each.installed, each.times_undefended)
        for location, each in planets.items()
    }


def _as_seen(view: GalaxyView, seen: Sighting, *, is_here: bool) -> KnownPlanet:
    installed: tuple[Installation, ...] = ("defences",) if seen.has_defences else ()
    known = KnownPlanet(seen.kind, seen.cp, view.players.get(seen.owner), installed)
    if is_here:
        return known
    # A move is made at the end of its turn, so what it showed is still fresh in the next.
    age = min(_OLDEST, max(0, view.turn - seen.turn - 1))
    return known._replace(turn=seen.turn, age=age, source=view.players.get(seen.source))


def _probe_locations(fleets: Iterable[Fleet]) -> set[str]:
    return {probe.location for fleet in fleets for probe in fleet.probes if probe.is_launched}


def _recent_marks(view: GalaxyView) -> list[News]:
    return [mark for mark in view.game.marks if mark.turn >= view.turn - 1]


def _stars(
    view: GalaxyView,
    planets: Mapping[str, KnownPlanet],
    fleets: Iterable[KnownFleet],
    probes: set[str],
    marks: Iterable[News],
) -> list[Star]:
    fleets_at: defaultdict[str, tuple[KnownFleet, ...]] = defaultdict(tuple)
    for fleet in fleets:
        fleets_at[fleet.location] += (fleet,)
    marks_at: defaultdict[str, tuple[News, ...]] = defaultdict(tuple)
    for mark in marks:
        marks_at[mark.location] += (mark,)
    return [
        Star(place, planets.get(place.id), fleets_at[place.id], place.id in probes, marks_at[place.id])
        for place in view.game.chart.places
    ]
