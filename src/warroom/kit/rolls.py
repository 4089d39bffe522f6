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
Throws = dict[str, tuple[int, ...]]


def seeded(context: Context[G], purpose: str) -> Random:
    """Makes a generator from one roll, for work that needs many random numbers, such as drawing a map."""
    return Random(context.dice.roll(purpose, 2**53))


def pick_at_random(context: Context[G], options: Sequence[T], purpose: str) -> T:
    return options[context.dice.roll(purpose, len(options)) - 1]


def roll_off(
    context: Context[G],
    rivals: Iterable[str],
    purpose: str,
    labels: Mapping[str, str] | None = None,
    *,
    sides: int = 10,
    places: int | None = None,
    title: str = "Roll-off",
) -> Throws:
    """Rolls a die for each rival, and gives their dice from the highest down.

    Rivals are seats, unless `labels` names them. Those who tie roll again among themselves. If only the first few
    `places` matter, ties below those stand.
    """
    throws: Throws = dict.fromkeys(rivals, ())
    rolling = list(throws)
    for _ in range(MOST_THROWS):
        for rival in rolling:
            label = f"{title}: {_name_of(context, rival, labels)}"
            if throws[rival]:
                label += ", again"
            face = context.dice.roll(f"{purpose} {rival} throw {len(throws[rival]) + 1}", sides, label)
            throws[rival] += (face,)
        rolling = _tied(throws, places)
        if not rolling:
            break
    return {rival: throws[rival] for rival in _highest_first(throws)}


def roll_off_working(throws: Iterable[tuple[str, tuple[int, ...]]], rule: str, sides: int) -> Working:
    """Shows a roll-off, from each rival's name and dice."""
    terms = tuple(Term(name, str(faces[0]), rule, faces) for name, faces in throws)
    highest = max((term.dice[0] for term in terms), default=0)
    return Working(f"Highest D{sides}", highest, terms)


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
    """Rolls off as `roll_off` does, and gives the rivals in order, with a working that shows every die."""
    throws = roll_off(context, rivals, purpose, labels, sides=sides, places=places, title=title)
    named = [(_name_of(context, rival, labels), faces) for rival, faces in throws.items()]
    return tuple(throws), roll_off_working(named, rule, sides)


def _name_of(context: Context[G], rival: str, labels: Mapping[str, str] | None) -> str:
    return labels[rival] if labels else context.names([rival])


def _highest_first(throws: Throws) -> tuple[str, ...]:
    return tuple(sorted(throws, key=lambda rival: throws[rival], reverse=True))


def _tied(throws: Throws, places: int | None) -> list[str]:
    """Lists the rivals who are level with another for one of the places that matter."""
    leading = {throws[rival] for rival in _highest_first(throws)[:places]}
    times_thrown = Counter(throws.values())
    return [rival for rival, faces in throws.items() if faces in leading and times_thrown[faces] > 1]
