"""Numbers for new things. A replay gives each thing its old number, so that later actions still mean the same thing."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# By what they were for: the counter, the first number, and how many.
Issued = dict[str, tuple[str, int, int]]


@dataclass
class Serials:
    """Hands out the numbers of one move. Only a replay gives it any fields."""

    # Which entry of the journal is being played again.
    entry: str = ""
    # What was issued when the journal was first played, and the highest number so far of each counter.
    kept: Mapping[str, tuple[str, int, int]] = field(default_factory=dict)
    highest: dict[str, int] = field(default_factory=dict)
    issued: Issued = field(default_factory=dict)
    _times_asked: dict[str, int] = field(default_factory=dict)

    def take(self, counter: str, last: int, name: str = "", count: int = 1) -> int:
        """Gives the first of `count` numbers for the thing called `name`.

        In ordinary play it follows `last`. In a replay it may be lower, so the caller must keep the higher of the two.
        """
        thing = f"{counter}/{name}"
        self._times_asked[thing] = self._times_asked.get(thing, 0) + 1
        key = f"{self.entry}{thing}/{self._times_asked[thing]}"
        _, old_first, old_count = self.kept.get(key, ("", 0, 0))
        if count <= old_count:
            return old_first
        first = max(last, self.highest.get(counter, 0)) + 1
        self.issued[key] = (counter, first, count)
        self.highest[counter] = first + count - 1
        return first
