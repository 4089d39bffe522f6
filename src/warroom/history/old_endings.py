"""Playing again a campaign that an earlier Warroom ended, which named the winners without winding up first."""

from dataclasses import fields
from functools import cache
from typing import Any

from warroom.engine.context import Context
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign


class _RulesWithNoWindingUp(Ruleset):
    def wind_up(self, context: Context[Any]) -> None:
        """Leaves open games as they stand."""


def rules_that_led_to(position: Campaign[Any], ruleset: Ruleset) -> Ruleset:
    """Gives the rules to play again by, so as to reach that position."""
    if position.outcome and not position.outcome.was_wound_up:
        return _without_winding_up(ruleset)
    return ruleset


@cache
def _without_winding_up(ruleset: Ruleset) -> Ruleset:
    return _RulesWithNoWindingUp(**{field.name: getattr(ruleset, field.name) for field in fields(ruleset)})
