"""Numbers for new things. A replay gives each thing its old number, so that later actions still mean the same thing."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

# By what they were for: the counter, the first number, and how many.
Issued = dict[str, tuple[str, int, int]]


@dataclass
class Serials:
    # The rest are for a replay: which entry this is, what was issued before, and the highest so far of each counter.
    entry: str = ""
    kept: Mapping[str, tuple[str, int, int]] = field(default_factory=dict)
    highest: dict[str, int] = field(default_factory=dict)
    issued: Issued = field(default_factory=dict)
    _times: Counter[str] | None = None

    def take(self, counter: str, last: int, name: str = "", count: int = 1) -> int:
        """The first of `count`. In ordinary play it follows `last`, but the caller must keep the higher of the two."""
        self._times = self._times or Counter()
        self._times[what := f"{counter}/{name}"] += 1
        _, first, room = self.kept.get(key := f"{self.entry}{what}/{self._times[what]}", ("", 0, 0))
        if count > room:
            first = max(last, self.highest.get(counter, 0)) + 1
            self.issued[key], self.highest[counter] = (counter, first, count), first + count - 1
        return first
