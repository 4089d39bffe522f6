"""Rolls that come with their working."""

from warroom.engine.context import Context
from warroom.engine.working import Term, Working
from warroom.kit.rolls import in_dice_order
from warroom.rulesets.galaxy.rules.state import Galaxy


def roll_off(context: Context[Galaxy], seats: list[str], purpose: str, rule: str) -> tuple[str, tuple[Working, ...]]:
    """The highest D6, with ties rolled again among themselves. One seat alone needs no roll."""
    if len(seats) == 1:
        return seats[0], ()
    order, working = in_dice_order(context, seats, purpose, rule, sides=6, places=1)
    return order[0], (working,)


def passes(
    context: Context[Galaxy], needed: int | None, purpose: str, title: str, rule: str
) -> tuple[bool, tuple[Working, ...]]:
    """Whether a D6 shows at least `needed`. With no number it fails unrolled."""
    if needed is None:
        return False, ()
    face = context.dice.roll(purpose, label=f"{title} on {needed}+")
    return face >= needed, (Working(f"{title} on {needed}+", face, (Term("D6", str(face), rule, (face,)),)),)
