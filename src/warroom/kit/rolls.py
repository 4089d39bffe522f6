"""Letting the dice put things in order, or seed a generator."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from warroom.engine.context import Context
from warroom.engine.working import Term, Working


def seeded(context: Context[Any], purpose: str) -> Random:
    return Random(context.dice.roll(purpose, 2**53))


def in_dice_order(
    context: Context[Any],
    rivals: Iterable[str],
    purpose: str,
    rule: str,
    labels: Mapping[str, str] | None = None,
    *,
    sides: int = 10,
    places: int | None = None,
    title: str = "Roll-off",
) -> tuple[tuple[str, ...], Working]:
    """Highest first. Those who tie for one of the `places` that matter roll again among themselves.

    They are seats, unless they have `labels`.
    """
    faces: dict[str, tuple[int, ...]] = dict.fromkeys(rivals, ())
    tied, order = list(faces), tuple(faces)
    while tied:
        for rival in tied:
            label = f"{title}: {labels[rival] if labels else context.names([rival])}{', again' * bool(faces[rival])}"
            faces[rival] += (context.dice.roll(f"{purpose} {rival} throw {len(faces[rival]) + 1}", sides, label),)
        order = tuple(sorted(faces, key=faces.__getitem__, reverse=True))
        contested = {faces[rival] for rival in order[:places]}
        tied = [each for each in tied if faces[each] in contested and [*faces.values()].count(faces[each]) > 1]
    terms = tuple(
        Term(labels[each] if labels else context.names([each]), str(faces[each][0]), rule, faces[each])
        for each in order
    )
    return order, Working(f"Highest D{sides}", faces[order[0]][0] if order else 0, terms)
