"""Says what the lab is to test, and plays it on several cores. Each campaign has its own seed."""

import gc
import os
import re
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Annotated, Any, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.bots import Preset
from warroom.engine.fields import about, describe
from warroom.engine.inputs import read
from warroom.engine.refusal import Refusal
from warroom.engine.sides import FEWEST_SIDES, MOST_SIDES
from warroom.engine.state import MOST_PLAYERS, Settings
from warroom.engine.text import listed, number_in, quoted
from warroom.lab.simulation import Simulation
from warroom.lab.stats import CampaignStats
from warroom.rulesets import ruleset_called

USUAL_MISSING = 20
_USUAL_RULES = Preset("usual", "The usual rules", {})
# Windows allows no more in a pool.
_MOST_PROCESSES = 61


class Scenario(Struct, frozen=True):
    """A set of house rules, and how many of the players miss each turn under them."""

    title: str
    settings: Settings
    percent_absent: int = 0


class Job(NamedTuple):
    """A campaign to play."""

    # An index into the study's scenarios.
    scenario: int
    # Campaigns with the same number have the same seed, in every scenario.
    number: int


class Played(NamedTuple):
    # An index into the study's scenarios.
    scenario: int
    stats: CampaignStats


class Study(Struct, frozen=True, forbid_unknown_fields=True):
    ruleset: Annotated[str, about("Ruleset")]
    players: Annotated[int, about("Players", ge=2, le=MOST_PLAYERS)] = 6
    sides: Annotated[
        str,
        about("Sides", "Optional: sizes such as 3 v 3 or 2 v 2 v 2, in place of the players.", max_length=40),
    ] = ""
    games: Annotated[int, about("Campaigns", "For each set of house rules.", ge=1, le=100_000)] = 200
    seed: Annotated[str, about("Seed", max_length=100)] = ""
    # Only those that are not the usual ones need be given.
    settings: Annotated[dict[str, Any], about("House rules")] = {}
    against: Annotated[dict[str, Any] | None, about("House rules to compare")] = None
    map: Annotated[dict[str, Any] | None, about("Map")] = None
    missing: Annotated[
        int, about("Players who miss each turn (%)", "Half as many campaigns again are played so.", ge=0, le=90)
    ] = USUAL_MISSING

    @property
    def side_sizes(self) -> tuple[int, ...]:
        return read_side_sizes(self.sides)

    @property
    def seats(self) -> int:
        return sum(self.side_sizes) or self.players

    def with_sides_like(self, sizes: Sequence[int]) -> Self:
        """Gives it sides of those sizes if they seat its players, and otherwise as many, as even as can be."""
        if len(sizes) < FEWEST_SIDES:
            return self
        if sum(sizes) != self.players or not all(sizes):
            sides = min(len(sizes), self.players)
            sizes = [len(range(first, self.players, sides)) for first in range(sides)]
        return replace(self, sides=" v ".join(map(str, sizes)))

    def scenarios(self) -> list[Scenario]:
        """Lists each set of house rules with everyone there, and then each with absences."""
        scenarios = [self._scenario(self.settings, "These settings")]
        if self.against is not None:
            other = self._scenario(self.against, "The others")
            if other.settings != scenarios[0].settings:
                scenarios.append(other)
        if self.missing:
            scenarios += [Scenario(each.title, each.settings, self.missing) for each in scenarios]
        return scenarios

    def _scenario(self, changes: dict[str, Any], title: str) -> Scenario:
        """Reads house rules. If they are those of a preset, they take its title."""
        settings_type = ruleset_called(self.ruleset).settings
        settings = read(settings_type, changes, from_text=True)
        settings.check()
        for preset_title, preset in presets(self.ruleset).items():
            if read(settings_type, preset) == settings:
                return Scenario(preset_title, settings)
        return Scenario(title, settings)

    def map_action(self) -> Action | None:
        """Makes the action that sets the study's map, if it has one."""
        if self.map is None:
            return None
        ruleset = ruleset_called(self.ruleset)
        for action in ruleset.actions:
            if action.tag() == "set_map":
                if not all(describe(action).parts[0].part(name) for name in self.map):
                    raise Refusal(f"That is not a map of {ruleset.title}, as its editor saves them.")
                return read(action, {"map": self.map | {"backdrop": None}})
        raise Refusal(f"{ruleset.title} has no map.")

    def check(self) -> None:
        """Refuses at once whatever would refuse every campaign."""
        for scenario in self.scenarios():
            simulation = Simulation.create(ruleset_called(self.ruleset), scenario.settings, self.seats, self.seed)
            simulation.set_up(self.map_action(), self.side_sizes)

    def jobs(self) -> list[Job]:
        """Lists the campaigns to play. The scenarios take turns, so that a study cut short is still even."""
        scenarios = self.scenarios()
        jobs = []
        for number in range(self.games):
            for index, scenario in enumerate(scenarios):
                # A scenario with absences gets only every other campaign.
                if not scenario.percent_absent or number % 2 == 0:
                    jobs.append(Job(index, number))
        return jobs


def read_side_sizes(typed: str) -> tuple[int, ...]:
    """Reads "3 v 2" or "3v2". Nothing means no sides."""
    if not typed.strip():
        return ()
    sizes = tuple(number_in(size, 0) for size in re.split(r"\s*(?:vs?\.?|,)\s*", typed.strip().casefold()))
    if not all(sizes) or not FEWEST_SIDES <= len(sizes) <= MOST_SIDES or sum(sizes) > MOST_PLAYERS:
        limits = f"{FEWEST_SIDES} to {MOST_SIDES} sides, with at most {MOST_PLAYERS} players in all"
        raise Refusal(f"Give the sides as their sizes, such as 3 v 3: {limits}.")
    return sizes


def presets(ruleset_key: str) -> dict[str, dict[str, Any]]:
    """Gives the house rules of each of a ruleset's presets, by its title."""
    return {preset.title: dict(preset.settings) for preset in presets_of(ruleset_key)}


def preset_called(ruleset_key: str, typed: str) -> dict[str, Any]:
    """Finds a preset's house rules by its name or its title."""
    offered = presets_of(ruleset_key)
    for preset in offered:
        if typed.casefold() in (preset.name, preset.title.casefold()):
            return dict(preset.settings)
    names = listed((preset.name for preset in offered), "or")
    raise Refusal(f"There is no preset called {quoted(typed)}; try {names}.")


def presets_of(ruleset_key: str) -> tuple[Preset, ...]:
    return (_USUAL_RULES, *ruleset_called(ruleset_key).lab.presets)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_study(study: Study, processes: int) -> Generator[Played, None, None]:
    """Yields the campaigns in the order of their jobs. Closing the generator drops those not yet begun."""
    pool = ProcessPoolExecutor(min(processes, _MOST_PROCESSES), initializer=_collect_garbage_less_often)
    try:
        yield from pool.map(partial(_play_job, study, study.scenarios(), study.map_action()), study.jobs())
    finally:
        pool.shutdown(cancel_futures=True)


def _play_job(study: Study, scenarios: list[Scenario], set_map: Action | None, job: Job) -> Played:
    scenario = scenarios[job.scenario]
    ruleset = ruleset_called(study.ruleset)
    seed = f"{study.seed}/{job.number}"
    simulation = Simulation.create(ruleset, scenario.settings, study.seats, seed, scenario.percent_absent)
    simulation.set_up(set_map, study.side_sizes)
    return Played(job.scenario, simulation.play())


def _collect_garbage_less_often() -> None:
    # A campaign makes many small objects and few cycles, so the usual searches for cycles are wasted.
    gc.freeze()
    gc.set_threshold(50_000)
