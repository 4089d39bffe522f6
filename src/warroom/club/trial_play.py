"""Checking a position that no action led to, such as one made by an override, by playing on from a copy of it."""

from typing import Any

from msgspec import ValidationError

from warroom.club.advancing import conclude
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.view_builder import view_for

_ROUNDS_OF_DEFAULTS = 12
_CANNOT_PLAY_ON = "The rules could not play on from that, so nothing was changed. Try a smaller change."


def readable_copy(ruleset: Ruleset, campaign: Campaign[Any]) -> Campaign[Any]:
    """Gives a copy of the campaign, or refuses if one of its values breaks the limits of its type."""
    try:
        return saves.copy(ruleset, campaign)
    except ValidationError:
        raise Refusal(_CANNOT_PLAY_ON) from None


def checked_copy(ruleset: Ruleset, campaign: Campaign[Any]) -> Campaign[Any]:
    """Gives a copy of the campaign, or refuses unless every seat can see it and defaults can play on from it."""
    try:
        trial = saves.copy(ruleset, campaign)
        if trial.status == "paused":
            trial.status = "running"
        trial.uses_real_dice = False
        _look_from_every_seat(ruleset, trial)
        _play_defaults(ruleset, trial)
    except Exception:
        # Rules take their state to be sound, so an unsound one can fail in any way at all.
        raise Refusal(_CANNOT_PLAY_ON) from None
    return saves.copy(ruleset, campaign)


def _look_from_every_seat(ruleset: Ruleset, trial: Campaign[Any]) -> None:
    for seat in (GAMESMASTER, *trial.present):
        view = view_for(ruleset, trial, seat)
        ruleset.standings(view)
        ruleset.roster_rows(view)
        ruleset.fixtures(view)
        for task in view.tasks:
            for action in task.offers:
                action.choices(view, task.subject)


def _play_defaults(ruleset: Ruleset, trial: Campaign[Any]) -> None:
    context = MoveContext(trial, GAMESMASTER, 0, Dice("trial"), ruleset=ruleset)
    for _ in range(_ROUNDS_OF_DEFAULTS):
        conclude(context)
        context.apply_defaults(lambda task: True)
