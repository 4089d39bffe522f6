"""The rule systems, found through the `warroom.rulesets` entry point so that anyone can install another."""

import logging
from functools import cache
from importlib.metadata import entry_points

from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.text import listed, quoted


@cache
def installed() -> dict[str, Ruleset]:
    found: list[Ruleset] = []
    for entry in entry_points(group="warroom.rulesets"):
        try:
            found.append(entry.load())
        except Exception:
            logging.getLogger(__name__).exception("The ruleset %s could not be loaded, and is left out", entry.name)
    return {ruleset.key: ruleset for ruleset in sorted(found, key=lambda ruleset: ruleset.key)}


def ruleset_called(key: str) -> Ruleset:
    if key not in installed():
        raise Refusal(f"There is no ruleset called {quoted(key)}; try {listed(installed(), 'or')}.")
    return installed()[key]
