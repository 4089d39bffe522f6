"""Dice tables: roll one or more dice, and look the total up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from warroom.engine.context import Context
from warroom.engine.state import G
from warroom.engine.working import Term, Working
from warroom.kit.rolls import MOST_THROWS

Row = TypeVar("Row")


@dataclass(frozen=True)
class TableRoll(Generic[Row]):
    row: Row
    faces: tuple[int, ...]
    # The dice as a rulebook writes them, such as "2D6".
    notation: str

    @property
    def total(self) -> int:
        return sum(self.faces)

    def working(self, title: str, rule: str) -> Working:
        """Shows the dice and their total, under a title that says what they gave."""
        return Working(title, self.total, (Term(self.notation, str(self.total), rule, self.faces),))


@dataclass(frozen=True)
class DiceTable(Generic[Row]):
    """A row for every total that the dice can show, lowest first. So 8 rows are a D8, and 11 with two dice are 2D6."""

    rows: Sequence[Row]
    dice: int = 1

    def __post_init__(self) -> None:
        if not self.rows or (len(self.rows) - 1) % self.dice:
            raise ValueError(f"No {self.dice} equal dice have {len(self.rows)} totals")

    @property
    def sides(self) -> int:
        return (len(self.rows) - 1) // self.dice + 1

    @property
    def notation(self) -> str:
        return f"D{self.sides}" if self.dice == 1 else f"{self.dice}D{self.sides}"

    def roll(self, context: Context[G], purpose: str, label: str = "") -> TableRoll[Row]:
        """Rolls once. With a `label`, which says what the roll is for, real dice may stand in."""
        faces = tuple(self._roll_die(context, number, purpose, label) for number in range(1, self.dice + 1))
        return TableRoll(self.rows[sum(faces) - self.dice], faces, self.notation)

    def roll_until(
        self, context: Context[G], is_acceptable: Callable[[Row], bool], purpose_prefix: str, label: str = ""
    ) -> list[TableRoll[Row]]:
        """Rolls until a row is acceptable, and lists every throw. A throw's purpose is the prefix and its number."""
        label_again = f"{label}, again" if label else ""
        throws: list[TableRoll[Row]] = []
        for number in range(1, MOST_THROWS + 1):
            throws.append(self.roll(context, f"{purpose_prefix}{number}", label_again if throws else label))
            if is_acceptable(throws[-1].row):
                return throws
        raise ValueError("No row of the table is acceptable, so the rolling would never end")

    def _roll_die(self, context: Context[G], number: int, purpose: str, label: str) -> int:
        if self.dice == 1:
            return context.dice.roll(purpose, self.sides, label)
        return context.dice.roll(f"{purpose} die {number}", self.sides, f"{label}, die {number}" if label else "")
