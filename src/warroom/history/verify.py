"""Checking a whole campaign by playing it again. It compares facts, so the words may have changed since."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from warroom.club.moves import Move, new_campaign
from warroom.club.stories import STORY
from warroom.engine import saves
from warroom.engine.dice import Dice, seed_hash
from warroom.engine.move_context import MoveContext
from warroom.engine.records import SCORES, Record
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign
from warroom.engine.text import plain, quoted
from warroom.history.dispatch import enact
from warroom.history.journal_format import Receipt, chapter_begun
from warroom.history.old_endings import rules_that_led_to
from warroom.history.packed_journal import PackedEntry, PackedJournal, Tampered
from warroom.history.record_versions import MemoryRecords, StoredRecord
from warroom.history.stored_log import StoredLine


@dataclass(frozen=True)
class WholeCampaign:
    """All that is stored of a campaign, and so all that there is to check."""

    ruleset: Ruleset
    made_by: str
    # The first, and another for each time that it was reopened.
    seeds: Sequence[str]
    entries: list[PackedEntry]
    lines: Sequence[StoredLine]
    records: Sequence[StoredRecord]
    final_position: Campaign[Any]


def check_by_replay(whole: WholeCampaign) -> int:
    """Refuses with the first entry that is not as the rules and the seed give it.

    An entry of an earlier format is checked for its move, its rolls and its position, but its lines are words alone,
    and are taken as they are. Gives the number of the last such entry, or 0.
    """
    check = _Check.begin(whole)
    for number in range(1, len(whole.entries)):
        check.play(number)
    check.finish()
    return check.last_old_entry


@dataclass
class _Check:
    whole: WholeCampaign
    # These three are as far as the check has played.
    campaign: Campaign[Any]
    journal: PackedJournal
    records: MemoryRecords = field(default_factory=MemoryRecords)
    # What is stored, by the entry that wrote it.
    lines_by_entry: dict[int, list[StoredLine]] = field(default_factory=lambda: defaultdict(list))
    records_by_entry: dict[int, list[StoredRecord]] = field(default_factory=lambda: defaultdict(list))
    last_old_entry: int = 0

    @classmethod
    def begin(cls, whole: WholeCampaign) -> "_Check":
        journal = PackedJournal(whole.ruleset, whole.entries)
        first = journal.position(0)
        if seed_hash(whole.seeds[0]) != first.seed_hash:
            raise Tampered("The seed is not the one whose hash was published at the start.")
        campaign = new_campaign(whole.ruleset, first.name, first.game.settings, whole.seeds[0])
        if not saves.agree(first, campaign, is_upgraded=journal.is_old(0)) or not _does_nothing(whole.entries[0]):
            raise Tampered("Step 0 has been changed: it is not a new campaign.")
        check = cls(whole, campaign, journal)
        for line in whole.lines:
            check.lines_by_entry[line.entry].append(replace(line, struck=None))
        for record in whole.records:
            check.records_by_entry[record.since].append(record)
        return check

    @property
    def seeds(self) -> list[str]:
        """With a spare, so that a reopening that has no seed is found out like any other change."""
        return [*self.whole.seeds, ""]

    def play(self, number: int) -> None:
        packed = self.whole.entries[number]
        position = self.journal.position(number)
        is_old = self.journal.is_old(number)
        if is_old and self.last_old_entry != number - 1:
            raise Tampered(f"Step {number:,} has been changed: it is in an older format than the one before it.")
        move = self.journal.entry(number).move
        changed = f"Step {number:,} ({_in_words(self.campaign, move)}) has been changed"
        self._check_rolls(packed, changed)

        stream = self.campaign.private_stream(move.seat)
        chapter_before = self.campaign.chapter
        self.journal.last = number - 1
        rules = rules_that_led_to(position, self.whole.ruleset)
        try:
            context = enact(rules, self.campaign, move, self.seeds, self.journal)
        except Refusal as refusal:
            raise Tampered(f"{changed}: the rules refuse it. {plain(refusal.sentence)}") from None

        receipt = Receipt.of(context, stream)
        chapter = chapter_begun(move, chapter_before, self.campaign.chapter)
        agreements = {
            "its receipt is not what its maker was told": _receipts_agree(packed.receipt, receipt, is_old),
            "the chronicle places it otherwise": packed.chapter == chapter,
            "its rolls are not the ones that it calls for": saves.agree(packed.rolls, context.dice.rolls),
            "it does not lead to the position that follows it": self._has_reached(position, is_old),
            "the log tells it otherwise": is_old or self._lines_agree(number, context),
            "it strikes out other lines of the log": is_old or set(packed.marks) == set(context.marks),
        }
        for difference, agrees in agreements.items():
            if not agrees:
                raise Tampered(f"{changed}, or the rules have since {self.whole.made_by}: {difference}.")

        self._keep(number, context, is_old)
        if is_old:
            self.last_old_entry = number
            self.campaign = position

    def finish(self) -> None:
        if not self._has_reached(self.whole.final_position, is_old=False):
            last = len(self.whole.entries) - 1
            raise Tampered(f"The final position has been changed: it is not the one that step {last:,} leaves.")
        has_same_lines = _in_order(self.whole.lines) == _in_order(self.journal.log.lines.values())
        has_same_records = _by_version(self.whole.records) == _by_version(self.records.every_version())
        if not has_same_lines or not has_same_records:
            raise Tampered("The log or the records have been changed: they hold something that no step wrote.")

    def _check_rolls(self, packed: PackedEntry, changed: str) -> None:
        # An entry that reopens the campaign rolls with the old seed first, and then with the new.
        seeds = self.seeds[self.campaign.reseeded :][:2]
        for roll in packed.rolls:
            faces = (Dice(seed).roll(roll.purpose, max(roll.sides, 1)) for seed in seeds)
            if not roll.is_real and roll.face not in faces:
                raise Tampered(f"{changed}: the seed does not give {roll.face} for {quoted(roll.purpose)}.")

    def _has_reached(self, stored: Campaign[Any], is_old: bool) -> bool:
        if stored == self.campaign:
            return True
        # A copy has the types that loading gives, such as a tuple where play left a list.
        return saves.agree(stored, saves.copy(self.whole.ruleset, self.campaign), is_upgraded=is_old)

    def _lines_agree(self, number: int, context: MoveContext[Any]) -> bool:
        replayed = (StoredLine.of(logged, number) for logged in context.logged)
        return saves.agree(_in_order(self.lines_by_entry[number]), _in_order(replayed))

    def _keep(self, number: int, context: MoveContext[Any], is_old: bool) -> None:
        """Adds what a sound entry stored, for later corrections to work on and for the final comparison."""
        marks = self.whole.entries[number].marks
        if any((mark.stream, mark.number) not in self.journal.log.lines for mark in marks):
            raise Tampered(f"Step {number:,} has been changed: it strikes out a line that was never written.")
        self.journal.log.mark(number, marks)
        self.journal.log.add(self.lines_by_entry[number])

        stored = self.records_by_entry[number]
        if context.records_as_of is not None:
            self.records.put_back(number, context.records_as_of)
        if is_old:
            self.records.save(number, _old_records(context.records, stored))
        else:
            self.records.save(number, _in_stored_words(context.records, stored))


def _does_nothing(entry: PackedEntry) -> bool:
    has_move = msgspec.json.decode(entry.move) is not None
    return not (has_move or entry.rolls or entry.receipt.lines or entry.marks)


def _receipts_agree(stored: Receipt, replayed: Receipt, is_old: bool) -> bool:
    if not is_old:
        return saves.agree(stored, replayed)
    # An earlier Warroom wrote other lines, and may have listed its tasks in another order.
    has_same_defaults = set(stored.defaulted) == set(replayed.defaulted)
    # After defaults, the receipt's player is whoever was given the last of them.
    has_same_player = bool(stored.defaulted) or stored.player == replayed.player
    return has_same_defaults and has_same_player and stored.serials == replayed.serials


def _old_records(replayed: Iterable[Record], stored: Iterable[StoredRecord]) -> list[Record]:
    """Gives the records of an entry in an earlier format. Only scores and stories have kept their shape since."""
    stored = list(stored)
    checked = _in_stored_words((record for record in replayed if record.kind in (SCORES, STORY)), stored)
    trusted = [
        Record(each.kind, each.subject, each.number, bytes(each.data), each.is_secret)
        for each in stored
        if each.kind not in (SCORES, STORY)
    ]
    return checked + trusted


def _in_stored_words(replayed: Iterable[Record], stored: Iterable[StoredRecord]) -> list[Record]:
    """Gives each replayed record in the words that it was stored with, wherever both state the same facts."""
    stored_data = {(each.kind, each.subject, each.number): bytes(each.data) for each in stored}
    records = []
    for record in replayed:
        data = stored_data.get((record.kind, record.subject, record.number))
        if data is not None and _states_the_same(record, data):
            record = replace(record, data=data)
        records.append(record)
    return records


def _states_the_same(record: Record, data: bytes) -> bool:
    if not issubclass(record.value_type, msgspec.Struct | str):
        return False
    try:
        stored = msgspec.json.decode(data, type=record.value_type)
    except msgspec.DecodeError:
        return False
    # A record that is only a sentence has no facts to compare.
    return isinstance(stored, str) or saves.agree(stored, msgspec.json.decode(record.data, type=record.value_type))


def _in_order(lines: Iterable[StoredLine]) -> list[StoredLine]:
    return sorted(lines, key=lambda line: line.key)


def _by_version(records: Iterable[StoredRecord]) -> dict[tuple[str, str, int, int], tuple[object, bool, int]]:
    return {
        (each.kind, each.subject, each.number, each.since): (msgspec.json.decode(each.data), each.is_secret, each.until)
        for each in records
    }


def _in_words(campaign: Campaign[Any], move: Move) -> str:
    player = campaign.players.get(move.seat)
    who = player.name if player else f"the {move.seat}"
    return f"turn {campaign.game.turn}, {who}: {move.action.label}"
