"""Bringing the stored log into line with a correction: striking out what no longer counts, and adding what does."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from warroom.engine.log import Logged, Mark, StruckBy
from warroom.engine.move_context import MoveContext
from warroom.history import format_1
from warroom.history.log_changes import LogChanges, compare, happening
from warroom.history.replay import Amendment
from warroom.history.stored_log import LineKey, StoredLine, struck_after
from warroom.history.timeline import History


@dataclass
class LogRevision:
    """Gathers what one correction does to the log."""

    history: History
    # Each line that is to change, as it is stored now, with what it is to become.
    _marked: dict[LineKey, tuple[StoredLine, StruckBy | None]] = field(default_factory=dict)
    _added: list[Logged] = field(default_factory=list)
    _gone: list[Logged] = field(default_factory=list)
    _new: list[Logged] = field(default_factory=list)

    @property
    def marks(self) -> list[Mark]:
        return [Mark(stored.stream, stored.number, struck) for stored, struck in self._marked.values()]

    def changes(self) -> LogChanges:
        """Gives what the correction comes to, for telling the players."""
        return compare(self._gone, self._new)

    def rewind(self, to: int) -> None:
        """Puts every line of play back as it stood after that entry."""
        struck_then = struck_after(self.history.log.marks_until(to))
        for stored in self.history.log.lines_after(0):
            if stored.entry <= to:
                struck = struck_then.get(stored.key)
            elif stored.struck or is_clerical(self.history, stored):
                continue
            else:
                struck = "rewind"
            if struck and not stored.struck:
                self._gone.append(stored.as_logged())
            elif stored.struck and not struck:
                self._new.append(stored.as_logged())
            self._mark(stored, struck)

    def amend(self, amendment: Amendment, struck_by: StruckBy) -> None:
        """Strikes out the lines that only the past as it was has, and adds those that only the amended past has.

        Lines of format 1 cannot be matched to events one by one. So where such an entry has changed for some reader,
        all that it told that reader is struck out, and whatever of that still holds is told again.
        """
        was, now = amendment.was.logged, amendment.now.logged
        gone, new = compare(was, now)
        self._gone += gone
        self._new += new
        standing = self._standing_after(amendment.stretch.base)
        stored_lines = _stored_lines_of(was, standing)
        for each in gone:
            if id(each) in stored_lines:
                self._mark(stored_lines[id(each)], struck_by)

        changed = {(each.origin, each.stream) for each in gone if id(each) not in stored_lines}
        wiped = set()
        for stored in standing:
            if not stored.line.has_event and (stored.origin, stored.stream) in changed:
                self._mark(stored, struck_by)
                wiped.add((stored.origin, stored.stream))
        still_told = [each for each in was if id(each) in stored_lines or (each.origin, each.stream) not in wiped]
        self._add(compare(still_told, now).new)

    def write(self, context: MoveContext[Any]) -> None:
        context.marks += self.marks
        for added in self._added:
            context.write(replace(added.line, corrected=True), [added.stream])
            context.logged[-1] = replace(context.logged[-1], origin=added.origin)

    def _mark(self, stored: StoredLine, struck: StruckBy | None) -> None:
        if struck == stored.struck:
            self._marked.pop(stored.key, None)
        else:
            self._marked[stored.key] = (stored, struck)

    def _standing_after(self, entry: int) -> list[StoredLine]:
        """Lists the later lines of play that count, as far as this revision has gone."""
        standing = []
        for stored in self.history.log.lines_after(entry):
            _, struck = self._marked.get(stored.key, (stored, stored.struck))
            if not struck and not is_clerical(self.history, stored):
                standing.append(stored)
        return standing

    def _add(self, lines: list[Logged]) -> None:
        """Adds each, unless a rewind was about to strike out the same corrected line, which then simply stays."""
        rewound = [stored for stored, struck in self._marked.values() if struck == "rewind" and stored.line.corrected]
        stored_lines = _stored_lines_of(lines, [stored for stored in rewound if not stored.struck])
        for each in lines:
            if id(each) in stored_lines:
                self._mark(stored_lines[id(each)], None)
            else:
                self._added.append(each)


def is_clerical(history: History, stored: StoredLine) -> bool:
    """Whether the line is the club's business, which no correction takes back."""
    if stored.line.has_event:
        return bool(stored.line.event.is_clerical)
    return format_1.is_clerical(stored.line, history.entry(stored.entry).move.action)


def _stored_lines_of(replayed: Iterable[Logged], stored_lines: Iterable[StoredLine]) -> dict[int, StoredLine]:
    """Pairs each replayed line, by its `id`, with a stored one that has its event, if there is one left."""
    by_happening = defaultdict(list)
    for stored in stored_lines:
        if stored.line.has_event:
            by_happening[happening(stored.stream, stored.line)].append(stored)
    pairs = {}
    for each in replayed:
        if candidates := by_happening[happening(each.stream, each.line)]:
            nearest = min(candidates, key=lambda stored: abs(stored.origin - each.origin))
            candidates.remove(nearest)
            pairs[id(each)] = nearest
    return pairs
