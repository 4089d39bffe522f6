"""The log as it is stored. Lines are only ever added; a correction marks those that no longer count."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Protocol

from msgspec import Meta, Struct
from msgspec.structs import replace

from warroom.engine.log import Line, Logged, Mark, StruckBy
from warroom.engine.state import PUBLIC

# These two bound what a file may hold to what the database can.
StoredNumber = Annotated[int, Meta(ge=0, lt=2**31)]
StoredName = Annotated[str, Meta(max_length=64, pattern=r"^[^\x00]*$")]
# A line's stream, and its number there.
LineKey = tuple[str, int]


class StoredLine(Struct, frozen=True, omit_defaults=True):
    stream: StoredName
    number: StoredNumber
    position: StoredNumber
    # The entry of the journal that wrote it.
    entry: StoredNumber
    line: Line
    # The entry that it belongs to. For a line that a correction put into the past, that is an earlier one.
    origin: StoredNumber = 0
    struck: StruckBy | None = None

    @classmethod
    def of(cls, logged: Logged, entry: int) -> "StoredLine":
        return cls(logged.stream, logged.number, logged.position, entry, logged.line, logged.origin or entry)

    def as_logged(self) -> Logged:
        return Logged(self.stream, self.position, self.number - self.position, self.line, self.origin)

    @property
    def key(self) -> LineKey:
        return self.stream, self.number

    @property
    def order(self) -> tuple[int, int, int]:
        """Sorts one reader's lines into the order in which things happened, with corrected lines in their place."""
        if self.stream == PUBLIC:
            return self.origin, self.position, 0
        publics_before = self.number - self.position
        return self.origin, publics_before, self.position


class StoredLog(Protocol):
    """What a correction needs to read of the log."""

    def lines_after(self, entry: int) -> list[StoredLine]:
        """Lists the lines of every stream that belong to later entries, in order."""

    def marks_until(self, entry: int) -> list[Mark]:
        """Lists the marks that corrections had made by the end of that entry, oldest first."""


@dataclass
class MemoryLog:
    """A `StoredLog` for a campaign that is not in the database."""

    lines: dict[LineKey, StoredLine] = field(default_factory=dict)
    # By the entry that made them.
    marks: dict[int, list[Mark]] = field(default_factory=dict)

    def add(self, lines: Iterable[StoredLine]) -> None:
        for line in lines:
            self.lines[line.key] = line

    def mark(self, entry: int, marks: Iterable[Mark]) -> None:
        for mark in marks:
            key = (mark.stream, mark.number)
            self.lines[key] = replace(self.lines[key], struck=mark.struck)
            self.marks.setdefault(entry, []).append(mark)

    def lines_after(self, entry: int) -> list[StoredLine]:
        later = [line for line in self.lines.values() if line.origin > entry]
        return sorted(later, key=lambda line: line.order)

    def marks_until(self, entry: int) -> list[Mark]:
        return [mark for made_by, marks in self.marks.items() if made_by <= entry for mark in marks]


def struck_after(marks: Iterable[Mark]) -> dict[LineKey, StruckBy | None]:
    """Gives what those marks, made in that order, leave of each line that they name."""
    return {(mark.stream, mark.number): mark.struck for mark in marks}
