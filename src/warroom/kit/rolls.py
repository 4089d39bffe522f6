"""Letting the dice pick one of several things, put rivals in order, or seed a generator."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TypeVar

from warroom.engine.context import Context
from warroom.engine.state import G
from warroom.engine.working import Term, Working

# Fair dice never need to be rolled again so often.
MOST_THROWS = 1000

T = TypeVar("T")
# By rival, each die that they have thrown in a roll-off.
_Throws = dict[str, tuple[int, ...]]


def seeded(context: Context[G], purpose: str) -> Random:
    """Makes a generator from one roll, for work that needs many random numbers, such as drawing a map."""
    return Random(context.dice.roll(purpose, 2**53))


def pick_at_random(context: Context[G], options: Sequence[T], purpose: str) -> T:
    return options[context.dice.roll(purpose, len(options)) - 1]


def in_dice_order(
    context: Context[G],
    rivals: Iterable[str],
    purpose: str,
    rule: str,
    labels: Mapping[str, str] | None = None,
    *,
    sides: int = 10,
    places: int | None = None,
    title: str = "Roll-off",
) -> tuple[tuple[str, ...], Working]:
    """Rolls off, and gives the rivals from the highest die down, with a working that shows every die.

    Rivals are seats, unless `labels` names them. Those who tie roll again among themselves. If only the first few
    `places` matter, ties below those stand.
    """
    throws: _Throws = dict.fromkeys(rivals, ())
    names = labels or {rival: context.names([rival]) for rival in throws}
    rolling = list(throws)
    for _ in range(MOST_THROWS):
        for rival in rolling:
            label = f"{title}: {names[rival]}"
            if throws[rival]:
                label += ", again"
            face = context.dice.roll(f"{purpose} {rival} throw {len(throws[rival]) + 1}", sides, label)
            throws[rival] += (face,)
        rolling = _tied(throws, places)
        if not rolling:
            break
    order = _highest_first(throws)
    terms = tuple(Term(names[rival], str(throws[rival][0]), rule, throws[rival]) for rival in order)
    highest = throws[order[0]][0] if order else 0
    return order, Working(f"Highest D{sides}", highest, terms)


def _highest_first(throws: _Throws) -> tuple[str, ...]:
    return tuple(sorted(throws, key=lambda rival: throws[rival], reverse=True))


def _tied(throws: _Throws, places: int | None) -> list[str]:
    """Lists the rivals who are level with another for one of the places that matter."""
    leading = {throws[rival] for rival in _highest_first(throws)[:places]}
    times_thrown = Counter(throws.values())
    return [rival for rival, faces in throws.items() if faces in leading and times_thrown[faces] > 1]
