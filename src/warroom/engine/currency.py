"""What a balance or a score is counted in."""

from typing import NamedTuple

from warroom.engine.text import count


class Currency(NamedTuple):
    # As it follows a number, such as "credits", and as it follows 1 if that differs.
    name: str
    singular: str = ""

    def counted(self, amount: int) -> str:
        sign = "−" if amount < 0 else ""
        return sign + count(abs(amount), self.singular or self.name, self.name)
