"""Telling which actions report a game that was played on the table."""

from functools import cache

from warroom.engine.actions import Action
from warroom.engine.ruleset import Ruleset

# Every ruleset's battles use these names for the gamesmaster's two rulings.
SETTLE = "settle"
VOID = "void"


@cache
def gamesmasters_report(ruleset: Ruleset) -> type[Action] | None:
    """Gives the action with which a gamesmaster enters a result. It is a subclass of the players' report."""
    return next((action for action in ruleset.actions if action.tag() == SETTLE), None)


def is_report(ruleset: Ruleset, action: type[Action]) -> bool:
    settle = gamesmasters_report(ruleset)
    return settle is not None and issubclass(settle, action)


def is_voiding(action: type[Action]) -> bool:
    """Whether it is the gamesmaster's ruling that a battle counts as never played."""
    return action.tag() == VOID
