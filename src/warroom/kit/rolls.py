"""Letting the dice put things in order."""

from collections.abc import Iterable, Mapping
from typing import Any

from warroom.engine.step import Step
from warroom.engine.working import Term, Working


def in_dice_order(
    step: Step[Any], rivals: Iterable[str], purpose: str, rule: str, labels: Mapping[str, str] | None = None
) -> tuple[tuple[str, ...], Working]:
    """Highest D10 first. Those who tie roll again among themselves. They are players, unless they have `labels`."""
    faces: dict[str, tuple[int, ...]] = dict.fromkeys(rivals, ())
    tied = list(faces)
    while tied:
        for rival in tied:
            faces[rival] += (step.dice.roll(f"{purpose} {rival} throw {len(faces[rival]) + 1}", 10),)
        tied = [rival for rival in tied if sum(faces[other] == faces[rival] for other in tied) > 1]
    order = tuple(sorted(faces, key=faces.__getitem__, reverse=True))
    terms = tuple(Term(str((labels or step.players)[each]), str(faces[each][0]), rule, faces[each]) for each in order)
    return order, Working("Highest D10", faces[order[0]][0] if order else 0, terms)
