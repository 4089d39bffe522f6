"""The two rolls that several rules make: a roll-off, and a D6 against a number."""

from collections.abc import Sequence

from warroom.engine.context import Context
from warroom.kit import rolls
from warroom.rulesets.galaxy.rules.events.wording import Check, RollOff, Throws
from warroom.rulesets.galaxy.rules.state import Galaxy


def roll_off(context: Context[Galaxy], seats: Sequence[str], purpose: str) -> tuple[str, RollOff]:
    """Gives the seat with the highest D6, and everyone's dice. One seat alone needs no roll."""
    if len(seats) == 1:
        return seats[0], ()
    faces = rolls.roll_off(context, seats, purpose, sides=6, places=1)
    winner = next(iter(faces))
    return winner, tuple(map(Throws, context.people(faces), faces.values()))


def roll_check(context: Context[Galaxy], needed: int | None, purpose: str, label: str) -> Check | None:
    """Rolls a D6 against `needed`. With no number to reach, nothing is rolled."""
    if needed is None:
        return None
    return Check(needed, context.dice.roll(purpose, label=f"{label} on {needed}+"))
