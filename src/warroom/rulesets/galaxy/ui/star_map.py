"""What a map shows at each location: for one player, for the gamesmaster, or as common knowledge."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from warroom.engine.state import Player
from warroom.engine.text import count, listed, sentence
from warroom.kit.board import Place
from warroom.rulesets.galaxy.rules.events.empires import INSTALLATION_NAMES
from warroom.rulesets.galaxy.rules.events.wording import a_world, ownership
from warroom.rulesets.galaxy.rules.public_map import known_planets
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
    is_allied: bool = False

    def words(self) -> str:
        fleet = "Your fleet" if self.is_own else f"The fleet of {self.player}"
        if self.is_allied:
            fleet += ", your ally,"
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

    def classes(self, friends: tuple[str, ...]) -> str:
        """Names the style sheet's classes for it, apart from its owner's colour. `friends` are the viewer's."""
        if self.known is None:
            return "start" if self.is_start else "unknown"
        classes = f"age{self.known.age}"
        if self.known.owner and self.known.owner.id in friends:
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
    planets = _on_the_public_map(view, known_planets({}, view.game.public_map))
    fleets = [_fleet_at(view, player, location) for player, location in _public_fleets(view).items()]
    return _stars(view, planets, fleets, probes=set(), marks=view.game.marks)


def _public_fleets(view: GalaxyView) -> dict[str, str]:
    return view.game.public_map.fleets if view.game.public_map else {}


def _on_the_public_map(view: GalaxyView, known: Mapping[str, Sighting]) -> dict[str, KnownPlanet]:
    return {location: _as_seen(view, seen, is_current=True) for location, seen in known.items()}


def _fleet_at(view: GalaxyView, player: str, location: str) -> KnownFleet:
    is_allied = player in view.sides.allies(view.me or "")
    return KnownFleet(view.players[player], location, is_own=player == view.me, is_allied=is_allied)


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
    """Gives the map that a player shares with their allies."""
    game = view.game
    fleet = game.fleets[player]
    friends = {each: game.fleets[each] for each in (player, *view.sides.allies(player)) if each in game.fleets}
    positions = {friend: each.location for friend, each in friends.items() if each.status != "out"}
    in_sight = set(positions.values())
    if game.public_map:
        planets = _on_the_public_map(view, known_planets(fleet.sightings, game.public_map))
    else:
        planets = {at: _as_seen(view, seen, is_current=at in in_sight) for at, seen in fleet.sightings.items()}
    planets |= _as_they_are(view, {at: planet for at, planet in game.planets.items() if planet.owner in friends})
    positions |= _public_fleets(view)
    fleets = [_fleet_at(view, owner, location) for owner, location in positions.items()]
    for other, contact in fleet.contacts.items():
        if other not in positions:
            is_in_sight = contact.location in in_sight and not contact.source
            fleets.append(KnownFleet(view.players[other], contact.location, None if is_in_sight else contact.turn))
    return _stars(view, planets, fleets, _probe_locations(friends.values()), _recent_marks(view))


class AlliedCourse(NamedTuple):
    player: Player
    # From where the fleet is.
    locations: tuple[str, ...]


def allied_courses(view: GalaxyView, player: str) -> list[AlliedCourse]:
    """Lists the paths that a player's allies have sealed."""
    game = view.game
    return [
        AlliedCourse(view.players[ally], (game.fleets[ally].location, *orders.path))
        for ally in view.sides.allies(player)
        if (orders := game.sealed_orders.get(ally)) and orders.path
    ]


def _as_they_are(view: GalaxyView, planets: Mapping[str, Planet]) -> dict[str, KnownPlanet]:
    return {
        location: KnownPlanet(each.kind, each.cp, view.players.get(each.owner), each.installed, each.times_undefended)
        for location, each in planets.items()
    }


def _as_seen(view: GalaxyView, seen: Sighting, *, is_current: bool) -> KnownPlanet:
    installed: tuple[Installation, ...] = ("defences",) if seen.has_defences else ()
    known = KnownPlanet(seen.kind, seen.cp, view.players.get(seen.owner), installed)
    if is_current:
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
