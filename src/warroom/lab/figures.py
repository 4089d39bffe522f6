"""How long a ruleset's presets last, as `lab.measure` found. A ruleset keeps them in a file beside its rulebook."""

from functools import cache
from importlib.resources import files
from math import log
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from warroom.engine.bots import Preset
from warroom.engine.inputs import read
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Settings
from warroom.lab.study import presets_of

FILE_NAME = "figures.json"
# A length that is this near the one wanted, as a ratio, fits it. The pace then decides.
_NEAR_ENOUGH = 1.25
# Presets whose games a meeting are this near to one are all good for a club.
_STEADY_PACE = 0.15
# The usual names of the house rules that fix a campaign's length.
_LENGTH_RULES = frozenset({"last_turn", "rounds"})


class Figures(Struct, frozen=True):
    """The means of some campaigns that bots played, with everyone there."""

    players: int
    campaigns: int
    # The turns in which anybody had a game or, where there are no turns, the lab's rounds.
    meetings: float
    games_each: float

    @property
    def games_a_meeting(self) -> float:
        return self.games_each / self.meetings


class Measured(Struct, frozen=True):
    """One preset's entry in the file."""

    # The preset's house rules at the time.
    settings: dict[str, Any]
    figures: list[Figures]


class Length(NamedTuple):
    preset: Preset
    figures: Figures


@cache
def measured(ruleset: Ruleset) -> dict[str, Measured]:
    """Gives the file's entries by preset, less any whose preset has changed since. A ruleset may have no file."""
    file = files(ruleset.package) / FILE_NAME
    stored = msgspec.json.decode(file.read_bytes(), type=dict[str, Measured]) if file.is_file() else {}
    current = {preset.name: as_stored(preset) for preset in presets_of(ruleset.key)}
    return {name: entry for name, entry in stored.items() if entry.settings == current.get(name)}


def as_stored(preset: Preset) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(dict(preset.settings)), type=dict[str, Any])


def lengths(ruleset: Ruleset, players: int) -> list[Length]:
    """Lists the presets that have figures, each with those for the nearest number of players."""
    found = []
    for preset in presets_of(ruleset.key):
        entry = measured(ruleset).get(preset.name)
        if entry and entry.figures:
            found.append(Length(preset, min(entry.figures, key=lambda each: abs(log(each.players / max(players, 1))))))
    return found


def differences(ruleset: Ruleset, preset: Preset, settings: Settings) -> list[str]:
    """Names the house rules that are not the preset's, apart from those about deadlines."""
    theirs = _settings_of(ruleset, preset.name)
    names = (name for name in settings.__struct_fields__ if name not in Settings.__struct_fields__)
    return [name for name in names if getattr(settings, name) != getattr(theirs, name)]


@cache
def _settings_of(ruleset: Ruleset, preset_name: str) -> Settings:
    return read(ruleset.settings, measured(ruleset)[preset_name].settings)


def nearest(ruleset: Ruleset, settings: Settings, players: int) -> Length | None:
    """Finds the preset that those house rules are most like. One with another number of turns says nothing of them."""
    candidates = [(differences(ruleset, each.preset, settings), each) for each in lengths(ruleset, players)]
    comparable = [(len(changed), each) for changed, each in candidates if _LENGTH_RULES.isdisjoint(changed)]
    return min(comparable, key=lambda pair: pair[0])[1] if comparable else None


def distance(length: Length, meetings_wanted: float | None) -> float:
    """Says how far a preset is from the length wanted. It is 0 if that is near enough, or any will do."""
    if not meetings_wanted:
        return 0
    return max(abs(log(length.figures.meetings / meetings_wanted)) - log(_NEAR_ENOUGH), 0)


def best_fit(offered: list[Length], meetings_wanted: float | None, *, has_sides: bool = False) -> Length | None:
    """Picks a preset of about the length wanted and, among those, with about one game each a meeting.

    Of those that fit equally, it prefers the one called "team" if there are sides, and then the one called "club".
    """

    def misfit(length: Length) -> tuple[float, float, bool, bool]:
        unsteady = abs(length.figures.games_a_meeting - 1) - _STEADY_PACE
        name = length.preset.name
        return distance(length, meetings_wanted), max(unsteady, 0), has_sides != (name == "team"), name != "club"

    return min(offered, key=misfit, default=None)
