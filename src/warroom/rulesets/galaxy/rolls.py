"""Rolls that come with their working."""

from itertools import count

from warroom.engine.step import Step
from warroom.engine.working import Term, Working
from warroom.rulesets.galaxy.state import Galaxy


def roll_off(step: Step[Galaxy], seats: list[str], purpose: str, rule: str) -> tuple[str, tuple[Working, ...]]:
    """The highest D6, with ties rolled again among themselves. One seat alone needs no roll."""
    workings = []
    for throw in count(1):
        if len(seats) == 1:
            break
        faces = {seat: step.dice.roll(f"{purpose} {seat} throw {throw}") for seat in seats}
        terms = tuple(Term(step.names([seat]), str(face), rule, (face,)) for seat, face in faces.items())
        workings.append(Working("Roll-off", max(faces.values()), terms))
        seats = [seat for seat in seats if faces[seat] == workings[-1].total]
    return seats[0], tuple(workings)


def passes(
    step: Step[Galaxy], needed: int | None, purpose: str, title: str, rule: str
) -> tuple[bool, tuple[Working, ...]]:
    """Whether a D6 shows at least `needed`. With no number it fails unrolled."""
    if needed is None:
        return False, ()
    face = step.dice.roll(purpose)
    return face >= needed, (Working(f"{title} on {needed}+", face, (Term("D6", str(face), rule, (face,)),)),)
