"""Checks a table's rows against its title and its totals, and notices when it is two lists."""

from dataclasses import dataclass, field
from itertools import pairwise

from warroom.engine.text import quoted
from warroom.formats import vocabulary
from warroom.formats.cells import Row, is_whole
from warroom.formats.documents import wrong_total_warning
from warroom.formats.lists.lines import total_in
from warroom.formats.lists.prices import Notation, prices_in, whole_number


@dataclass
class _Entry:
    line: int
    row: Row
    copies: int

    @property
    def points(self) -> int:
        return int(self.row.get("points", 0))

    @property
    def cost(self) -> int:
        return self.points * self.copies


@dataclass
class Tally:
    """The rows read so far, and what the other lines say that they add up to."""

    entries: list[_Entry] = field(default_factory=list)
    # The total that a title above the rows gives.
    stated: int | None = None
    # The points of each total or subtotal below some rows, by line.
    totals: dict[int, int] = field(default_factory=dict)
    has_sections: bool = False

    def add_row(self, line: int, row: Row, copies: int) -> None:
        self.entries.append(_Entry(line, row, copies))

    def add_other_line(self, line: int, text: str, row: Row) -> None:
        """Takes note of a title, a heading or a total."""
        if vocabulary.is_section(text) or text.lower().startswith("subtotal"):
            self.has_sections = True
        if vocabulary.is_surely_statistic(text):
            return
        if self.entries and is_whole(row.get("points", "")):
            self.totals[line] = int(row["points"])
        elif not self.entries and (total := total_in(text)):
            self.stated = whole_number(total["figure"])
        elif not self.entries and (price := prices_in(text[:200]).get(Notation.WORDED)):
            self.stated = self.stated or price.points

    def rows(self) -> list[Row]:
        return [dict(entry.row) for entry in self.entries for _ in range(entry.copies)]

    def reconcile(self, notes: list[str], warnings: list[str]) -> None:
        """Takes the reading that makes the total, and adds what the person should know."""
        if not all(is_whole(entry.row.get("points", "0")) for entry in self.entries):
            return
        is_priced = all("points" in entry.row for entry in self.entries)
        if is_priced and (title := self._take_title()):
            notes.insert(0, f"Took {quoted(title)} for the list's title.")
        claims = {self.stated, *self.totals.values()}
        if is_priced and self._total() not in claims and sum(entry.points for entry in self.entries) in claims:
            self._share_out_points()
        if is_priced and self.stated not in (None, self._total()):
            warnings.insert(0, wrong_total_warning(self.stated or 0, self._total()))
        warnings += self._wrong_totals()
        if self._total() not in claims and (second := self._start_of_second_list()):
            warnings.append(
                f"That may be two or more lists, and all their rows were read. The second would start at "
                f"{quoted(second.row['name'])}, on line {second.line}. To use one, give it by itself."
            )

    def _total(self) -> int:
        return sum(entry.cost for entry in self.entries)

    def _take_title(self) -> str:
        """Removes a first row that has only a name and about the sum of the others, and gives that name."""
        first, *others = self.entries
        stands_out = len(first.row) == 2 and all(len(entry.row) > 2 for entry in others)
        has_several = sum(entry.copies for entry in others) > 1
        is_about_the_sum = first.points >= 0.85 * (self._total() - first.points)
        if self.stated is not None or not (stands_out and has_several and is_about_the_sum):
            return ""
        self.entries = others
        self.stated = first.points
        return first.row["name"]

    def _share_out_points(self) -> None:
        """Takes each line's points to be for all its copies together."""
        if all(entry.copies and entry.points % entry.copies == 0 for entry in self.entries):
            for entry in self.entries:
                entry.row["points"] = str(entry.points // entry.copies)

    def _wrong_totals(self) -> list[str]:
        warnings = []
        costs = {entry.line: entry.cost for entry in self.entries}
        total = 0
        earlier_totals = set()
        for line in sorted([*costs, *self.totals]):
            if line in costs:
                earlier_totals.add(total)
                total += costs[line]
                continue
            stated = self.totals[line]
            # A subtotal covers only the last few rows.
            if earlier_totals and total - stated not in earlier_totals:
                warnings.append(f"Line {line} says {stated:,} points, but the rows above it add up to {total:,}.")
        return warnings

    def _start_of_second_list(self) -> _Entry | None:
        """Looks for separate groups of rows that cost about the same, or for a list that was pasted twice."""
        if self.has_sections:
            return None
        groups = [self.entries[:1]]
        for above, entry in pairwise(self.entries):
            if entry.line > above.line + 1:
                groups.append([])
            groups[-1].append(entry)
        costs = [sum(entry.cost for entry in group) for group in groups]
        if len(groups) > 1 and min(map(len, groups)) > 1 and 2 * min(costs) > max(costs):
            return groups[1][0]
        rows = [entry.row for entry in self.entries]
        half = len(rows) // 2
        is_repeated = rows[:half] == rows[half:] and any(row != rows[0] for row in rows)
        return self.entries[half] if is_repeated else None
