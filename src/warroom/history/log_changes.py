"""Comparing the log of a past as it was with the log of that past as amended. It compares facts, never words."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import msgspec

from warroom.engine.log import Line, Logged


class LogChanges(NamedTuple):
    # What no longer happened, and what happened instead.
    gone: list[Logged]
    new: list[Logged]


def compare(was: Sequence[Logged], now: Sequence[Logged]) -> LogChanges:
    """Finds the events of play that only one of two replays has.

    An event that has only moved to another entry of its turn is no change. Which entry closes a phase can hang on who
    answered last in secret, so to count that would give it away.
    """
    changes = LogChanges(_of_play(was), _of_play(now))
    # Like events are first paired within their own entry, so that the one left over is the one that changed.
    changes = _unpaired(changes, lambda each: (each.origin, _with_figures(each)))
    return _unpaired(changes, _with_figures)


def happening(stream: str, line: Line) -> tuple[str, int, bytes]:
    """Gives what two lines have in common if they tell one reader of the same thing. Format 1 has only its words."""
    gist = line.event.gist() if line.has_event else line.text
    return stream, line.turn, msgspec.json.encode(gist)


def _with_figures(logged: Logged) -> Hashable:
    """Adds the numbers of the line's workings, since a line must not stand with dice or totals that no longer hold."""
    figures = tuple((working.total, working.dice) for working in logged.line.workings)
    return happening(logged.stream, logged.line), figures


def _of_play(logged: Sequence[Logged]) -> list[Logged]:
    return [each for each in logged if not (each.line.has_event and each.line.event.is_clerical)]


def _unpaired(changes: LogChanges, key: Callable[[Logged], Hashable]) -> LogChanges:
    return LogChanges(_only_in(changes.gone, changes.new, key), _only_in(changes.new, changes.gone, key))


def _only_in(these: list[Logged], those: list[Logged], key: Callable[[Logged], Hashable]) -> list[Logged]:
    partners = Counter(map(key, those))
    unpaired = []
    for each in these:
        wanted = key(each)
        if partners[wanted]:
            partners[wanted] -= 1
        else:
            unpaired.append(each)
    return unpaired
