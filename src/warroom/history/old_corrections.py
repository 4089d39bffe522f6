"""Striking out what the corrections of stored format 1 took back. They marked nothing when they were made."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from warroom.club.corrections import Amend, Rewind, Undo
from warroom.engine.log import Logged, Mark
from warroom.engine.refusal import Refusal
from warroom.engine.results import BattleSettled
from warroom.engine.ruleset import Ruleset
from warroom.history import format_1
from warroom.history.log_changes import compare
from warroom.history.packed_journal import PackedEntry, PackedJournal
from warroom.history.replay import play_amended
from warroom.history.stored_log import MemoryLog, StoredLine
from warroom.history.striking import LogRevision, is_clerical
from warroom.history.timeline import last_entry_of


def marked_log(
    ruleset: Ruleset, entries: list[PackedEntry], lines: Iterable[StoredLine], seeds: Sequence[str]
) -> MemoryLog:
    """Gives the log of such a campaign, as its corrections would leave it today."""
    written_by = defaultdict(list)
    for line in lines:
        written_by[line.entry].append(replace(line, origin=line.entry))
    journal = PackedJournal(ruleset, entries)
    for number in range(len(entries)):
        journal.last = number - 1
        # What cannot be read or played again stays as it was written.
        with suppress(Refusal):
            action = journal.entry(number).move.action
            if isinstance(action, Undo):
                _mark_undo(journal, number)
            elif isinstance(action, Rewind):
                _mark_rewind(journal, number, action)
            elif isinstance(action, Amend):
                seed = seeds[journal.position(number - 1).reseeded]
                written_by[number] = _mark_amendment(journal, action, seed, written_by[number])
        journal.log.add(written_by[number])
    return journal.log


def _mark_undo(journal: PackedJournal, number: int) -> None:
    undone = last_entry_of(journal, journal.entry(number).move.seat, number)
    lines = (each for each in journal.log.lines_after(undone - 1) if each.entry == undone)
    journal.log.mark(number, [Mark(each.stream, each.number, "undo") for each in lines])


def _mark_rewind(journal: PackedJournal, number: int, action: Rewind) -> None:
    revision = LogRevision(journal)
    revision.rewind(action.to)
    journal.log.mark(number, revision.marks)


def _mark_amendment(journal: PackedJournal, action: Amend, seed: str, written: list[StoredLine]) -> list[StoredLine]:
    """Strikes out the lines that it took back, and gives those that it wrote, each placed where it belongs."""
    amendment = play_amended(journal.ruleset, journal, seed, action.changes)
    gone, new = compare(amendment.was.logged, amendment.now.logged)
    placed = _placed(journal.ruleset, written, new)
    # An event may hold more than its old line said. If so the amendment wrote nothing, and the old line still holds.
    rewritten = {(each.stream, each.origin) for each in placed}
    unspoken = {_topic(each) for each in new if (each.stream, each.origin) not in rewritten}
    gone = [each for each in gone if _topic(each) not in unspoken]

    standing = journal.log.lines_after(amendment.stretch.base)
    stored_by_entry = defaultdict(list)
    for stored in standing:
        if not stored.struck and not is_clerical(journal, stored):
            stored_by_entry[stored.stream, stored.origin].append(stored)
    replayed_by_entry = _by_entry(amendment.was.logged)
    struck: list[StoredLine] = []
    for key, gone_there in _by_entry(gone).items():
        if len(gone_there) == len(replayed_by_entry[key]):
            struck += stored_by_entry[key]
        else:
            pairs = _pairs(journal.ruleset, stored_by_entry[key], replayed_by_entry[key])
            struck += [stored for stored, replayed in pairs if replayed in gone_there]
    journal.log.mark(journal.last + 1, [Mark(each.stream, each.number, "amend") for each in struck])
    return placed


def _topic(logged: Logged) -> tuple[str, int, str | None]:
    return logged.stream, logged.origin, logged.line.event_type


def _by_entry(logged: Iterable[Logged]) -> dict[tuple[str, int], list[Logged]]:
    """Groups lines by their stream and the entry that they belong to."""
    groups = defaultdict(list)
    for each in logged:
        groups[each.stream, each.origin].append(each)
    return groups


def _placed(ruleset: Ruleset, written: list[StoredLine], new: Sequence[Logged]) -> list[StoredLine]:
    """Moves each line that an amendment wrote "as corrected" to the entry and the turn that it tells of."""
    placed = {stored.key: stored for stored in written}
    for stream in {stored.stream for stored in written}:
        corrected = [each for each in written if each.stream == stream and format_1.is_as_corrected(each.line)]
        for stored, replayed in _pairs(ruleset, corrected, [each for each in new if each.stream == stream]):
            line = replace(stored.line, turn=replayed.line.turn, at=replayed.line.at, corrected=True)
            placed[stored.key] = replace(stored, line=line, origin=replayed.origin)
    return list(placed.values())


def _pairs(ruleset: Ruleset, old: Sequence[StoredLine], replayed: Sequence[Logged]) -> list[tuple[StoredLine, Logged]]:
    """Pairs old lines with the events that they told of: results by their order, and others if they read alike."""
    old_results = [each for each in old if format_1.is_result(ruleset, each.line)]
    results = [each for each in replayed if isinstance(each.line.event, BattleSettled)]
    pairs = list(zip(old_results, results, strict=True)) if len(old_results) == len(results) else []
    paired = {stored.key for stored, _ in pairs}
    unpaired = [each for each in replayed if all(each is not result for _, result in pairs)]
    for stored in old:
        alike = [each for each in unpaired if format_1.tells_of(stored.line, each.line)]
        if alike and stored.key not in paired:
            unpaired.remove(alike[0])
            pairs.append((stored, alike[0]))
    return pairs
