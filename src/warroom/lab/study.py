"""What to test, and playing it on several cores. Each campaign's seed is its own, so the cores change nothing."""

import gc
import os
from collections.abc import Generator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Annotated, Any

from msgspec import Struct

from warroom.engine.actions import Action
from warroom.engine.fields import about, describe, read
from warroom.engine.refusal import Refusal
from warroom.engine.state import MOST_PLAYERS, Settings
from warroom.engine.text import listed, quoted
from warroom.lab.trial import Result, Trial
from warroom.rulesets import ruleset_called

USUAL_MISSING = 20
USUAL_RULES = "The usual rules"


class Arm(Struct, frozen=True):
    title: str
    settings: Settings
    missing: int


class Study(Struct, frozen=True, forbid_unknown_fields=True):
    ruleset: Annotated[str, about("Ruleset")]
    players: Annotated[int, about("Players", ge=2, le=MOST_PLAYERS)] = 6
    games: Annotated[int, about("Campaigns", "For each set of house rules.", ge=1, le=100_000)] = 200
    seed: Annotated[str, about("Seed", max_length=100)] = ""
    # Only those that are not the usual ones need be given.
    settings: Annotated[dict[str, Any], about("House rules")] = {}
    against: Annotated[dict[str, Any] | None, about("House rules to compare")] = None
    map: Annotated[dict[str, Any] | None, about("Map")] = None
    missing: Annotated[
        int, about("Players who miss each turn (%)", "Half as many campaigns again are played so.", ge=0, le=90)
    ] = USUAL_MISSING

    def arms(self) -> list[Arm]:
        ruleset, arms = ruleset_called(self.ruleset), list[Arm]()
        for title, changes in (("These settings", self.settings), ("The others", self.against)):
            if changes is not None:
                settings = read(ruleset.settings, changes, from_text=True)
                settings.check()
                known = (
                    name for name, each in presets(self.ruleset).items() if read(ruleset.settings, each) == settings
                )
                if not arms or settings != arms[0].settings:
                    arms.append(Arm(next(known, title), settings, 0))
        return arms + [Arm(arm.title, arm.settings, self.missing) for arm in arms if self.missing]

    def set_map(self) -> Action | None:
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
        for arm in self.arms():
            Trial(ruleset_called(self.ruleset), arm.settings, self.players, self.seed).set_up(self.set_map())

    def jobs(self) -> list[tuple[int, int]]:
        """Each campaign's arm and number. The arms take turns, so that a study cut short is still even."""
        arms = list(enumerate(self.arms()))
        return [
            (index, number) for number in range(self.games) for index, arm in arms if not (arm.missing and number % 2)
        ]


def presets(key: str) -> dict[str, dict[str, Any]]:
    return {USUAL_RULES: {}} | {name: dict(each) for name, each in ruleset_called(key).lab.presets.items()}


def preset_called(key: str, typed: str) -> dict[str, Any]:
    found = presets(key)
    for name, settings in found.items():
        if typed.casefold() in (name.casefold(), *name.casefold().split()[1:2]):
            return settings
    raise Refusal(f"There is no preset called {quoted(typed)}; try {listed((n.split()[1] for n in found), 'or')}.")


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play(study: Study, arms: list[Arm], set_map: Action | None, job: tuple[int, int]) -> tuple[int, Result]:
    arm = arms[job[0]]
    trial = Trial(ruleset_called(study.ruleset), arm.settings, study.players, f"{study.seed}/{job[1]}", arm.missing)
    trial.set_up(set_map)
    return job[0], trial.play()


def _collect_less() -> None:
    """A campaign makes many small objects and few cycles, so looking for cycles as often as usual is wasted."""
    gc.freeze()
    gc.set_threshold(50_000)


def results(study: Study, processes: int) -> Generator[tuple[int, Result], None, None]:
    """In the order of `jobs`, each with its arm. Closing it drops the campaigns not yet begun."""
    pool = ProcessPoolExecutor(min(processes, 61), initializer=_collect_less)
    try:
        yield from pool.map(partial(_play, study, study.arms(), study.set_map()), study.jobs())
    finally:
        pool.shutdown(cancel_futures=True)
