"""Checking a campaign file by playing it again."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import msgspec
import zstandard
from msgspec import Raw
from msgspec.structs import replace

from warroom.club.moves import Move, new_campaign
from warroom.club.stories import STORY
from warroom.engine import saves
from warroom.engine.dice import Dice, seed_hash
from warroom.engine.log import Logged
from warroom.engine.move_context import MoveContext
from warroom.engine.records import SCORES, Record
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import PUBLIC, Campaign
from warroom.engine.text import count, plain, quoted
from warroom.history import journal_format
from warroom.history.dispatch import enact
from warroom.history.journal_format import FOREVER, Receipt
from warroom.history.old_endings import rules_that_led_to
from warroom.history.timeline import JournalEntry
from warroom.rulesets import ruleset_called
from warroom.storage.campaign_file import CampaignFile, StoredLine, StoredRecord, compact


class Tampered(Refusal):
    pass


def verify(file: CampaignFile) -> str:
    """Says what was checked, or refuses with the first step that is not as the rules and the seed give it."""
    ruleset, logged = ruleset_called(file.ruleset), dict[int, list[tuple[Any, ...]]]()
    records, seeds, history = _Shelf(), _seeds(file), _Steps(ruleset, file)
    for each in file.log:
        logged.setdefault(each.entry, []).append((each.stream, each.position, each.number, each.line))
    first = history.position(0)
    stored_records = {(each.kind, each.subject, each.number, each.since): each for each in file.records}
    last_old_step = 0
    if seed_hash(seeds[0]) != first.seed_hash:
        raise Tampered("The seed is not the one whose hash was published at the start.")
    campaign, creation = new_campaign(ruleset, first.name, first.game.settings, seeds[0]), file.steps[0]
    if (
        not saves.agree(first, campaign, is_upgraded=False)
        or creation.rolls
        or creation.receipt.lines
        or compact(creation.move) != b"null"
    ):
        raise Tampered("Step 0 has been changed: it is not a new campaign.")
    for number, entry in enumerate(file.steps[1:], 1):
        position = history.position(number)
        is_old = not saves.is_current(ruleset, history.saved(number))
        if is_old and last_old_step != number - 1:
            raise Tampered(f"Step {number:,} has been changed: it is in an older format than the one before it.")
        try:
            move = journal_format.decode_move(ruleset, bytes(entry.move))
        except (Refusal, msgspec.DecodeError):
            raise Tampered(f"Step {number:,} has been changed: it is not a move of {ruleset.title}.") from None
        changed = f"Step {number:,} ({_in_words(campaign, move)}) has been changed"
        for roll in entry.rolls:
            faces = (Dice(seed).roll(roll.purpose, max(roll.sides, 1)) for seed in seeds[campaign.reseeded :][:2])
            if not roll.is_real and roll.face not in faces:
                raise Tampered(f"{changed}: the seed does not give {roll.face} for {quoted(roll.purpose)}.")
        stream, chapter, history.last = campaign.private_stream(move.seat), campaign.chapter, number - 1
        try:
            context = enact(rules_that_led_to(position, ruleset), campaign, move, seeds, history)
        except Refusal as refusal:
            raise Tampered(f"{changed}: the rules refuse it. {plain(refusal.sentence)}") from None
        receipt = Receipt.of(context, stream)
        lines = sorted(logged.pop(number, []), key=lambda each: each[:2])
        if is_old:
            # Its lines are words alone, which cannot be held to today's events.
            last_old_step = number
            receipt = replace(receipt, lines=entry.receipt.lines)
        differences = {
            "its receipt is not what its maker was told": not saves.agree(entry.receipt, receipt),
            "the chronicle places it otherwise": entry.chapter
            != journal_format.chapter_begun(move, chapter, campaign.chapter),
            "its rolls are not the ones that it calls for": not saves.agree(entry.rolls, context.dice.rolls),
            "it does not lead to the position that follows it": not _is_same(ruleset, position, campaign, is_old),
            "the log tells it otherwise": not is_old and not saves.agree(lines, _lines(context.logged)),
        }
        if difference := next((text for text, differs in differences.items() if differs), None):
            raise Tampered(f"{changed}, or the rules have since {file.made_by}: {difference}.")
        if is_old:
            campaign = position
            context.records = _as_stored(context.records, number, file)
        else:
            context.records = [_as_worded(each, stored_records, number) for each in context.records]
        _shelve(records, number, context)
    if not _is_same(ruleset, saves.load(ruleset, bytes(file.state)), campaign, is_old=False):
        raise Tampered(
            f"The final position has been changed: it is not the one that step {len(file.steps) - 1:,} leaves."
        )
    if logged or _kept(file.records) != _kept(chain(*records.values())):
        raise Tampered("The log or the records have been changed: they hold something that no step wrote.")
    real = sum(roll.is_real for each in file.steps for roll in each.rolls)
    rolls = count(sum(len(each.rolls) for each in file.steps) - real, "roll")
    typed = f" {count(real, 'real die', 'real dice')} typed in cannot be checked." if real else ""
    if last_old_step:
        typed += f" An earlier Warroom wrote the log up to step {last_old_step:,}, and those words cannot be checked."
    return (
        f"{campaign.name} is sound: {count(len(file.steps) - 1, 'context')}, {rolls} and the final position all check."
        + typed
    )


def check_whole(file: CampaignFile) -> None:
    """That its parts fit together. This plays nothing again, so it holds whatever rules have changed since."""
    ruleset, streams = ruleset_called(file.ruleset), dict[str, list[StoredLine]]()
    campaign = saves.load(ruleset, bytes(file.state))
    for line in sorted(file.log, key=lambda each: each.position):
        streams.setdefault(line.stream, []).append(line)
    seeds = file.seed.split("\n")
    if len(seeds) != campaign.reseeded + 1 or seed_hash(seeds[-1]) != campaign.seed_hash:
        raise Tampered("That campaign file is damaged: its seed is not the campaign's.")
    if deque(_positions(ruleset, file), 1)[0] != campaign:
        raise Tampered("That campaign file is damaged: its last step does not leave its final position.")
    for stream in {*streams, *campaign.log_lengths}:
        lines, publics = streams.get(stream, []), campaign.log_lengths.get(PUBLIC, 0) * (stream != PUBLIC)
        before = [0, *(line.number - line.position for line in lines), publics]
        is_whole = [line.position - 1 for line in lines] == list(range(campaign.log_lengths.get(stream, 0)))
        if not is_whole or before != sorted(before) or any(not 0 <= line.line.at < 2**36 for line in lines):
            raise Tampered("That campaign file is damaged: lines of its log are missing or out of order.")


def _is_same(ruleset: Ruleset, stored: Campaign[Any], replayed: Campaign[Any], is_old: bool) -> bool:
    # A copy has the types that loading gives, such as a tuple where play left a list.
    return stored == replayed or saves.agree(stored, saves.copy(ruleset, replayed), is_upgraded=is_old)


def _as_stored(replayed: list[Record], number: int, file: CampaignFile) -> list[Record]:
    """Gives the records of a step in an earlier format. Only its scores and stories have kept their shape."""
    kept = [each for each in replayed if each.kind in (SCORES, STORY)]
    for each in file.records:
        if each.since == number and each.kind not in (SCORES, STORY):
            kept.append(Record(each.kind, each.subject, each.number, bytes(each.data), each.is_secret))
    return kept


def _as_worded(replayed: Record, stored_records: dict[tuple[str, str, int, int], StoredRecord], number: int) -> Record:
    """Gives the record in the words that it was stored with, if it states the same facts."""
    stored = stored_records.get((replayed.kind, replayed.subject, replayed.number, number))
    if stored is None or not issubclass(replayed.value_type, msgspec.Struct | str):
        return replayed
    try:
        old, new = (msgspec.json.decode(data, type=replayed.value_type) for data in (stored.data, replayed.data))
    except msgspec.DecodeError:
        return replayed
    if isinstance(old, str) or saves.agree(old, new):
        return replace(replayed, data=bytes(stored.data))
    return replayed


def _seeds(file: CampaignFile) -> list[str]:
    """With a spare, so that a reopening that has none is found out like any other change."""
    return [*file.seed.split("\n"), ""]


@dataclass
class _Steps:
    """The file's journal, up to `last`."""

    ruleset: Ruleset
    file: CampaignFile
    last: int = 0

    def entry(self, number: int) -> JournalEntry:
        step = self.file.steps[number]
        return JournalEntry(
            number,
            journal_format.decode_move(self.ruleset, bytes(step.move)),
            step.rolls,
            step.receipt.defaulted,
            step.receipt.serials,
        )

    def position(self, number: int) -> Campaign[Any]:
        try:
            return saves.load(self.ruleset, self.saved(number))
        except (msgspec.DecodeError, KeyError, TypeError, AttributeError, ValueError):
            raise Tampered(f"Step {number:,} has been changed: its position cannot be read.") from None

    def saved(self, number: int) -> bytes:
        packed, whole = (
            self.file.steps[n].position for n in (number, number - number % journal_format.WHOLE_POSITION_EVERY)
        )
        try:
            return journal_format.unpack(packed, None if whole is packed else whole)
        except zstandard.ZstdError:
            raise Tampered(f"Step {number:,} has been changed: its position cannot be read.") from None


_Shelf = dict[tuple[str, str, int], list[StoredRecord]]


def _shelve(shelf: _Shelf, number: int, context: MoveContext[Any]) -> None:
    """What `records.save` does to its table. Each record has its versions, oldest first."""

    def put(versions: list[StoredRecord], new: StoredRecord | None) -> None:
        if versions and versions[-1].since == number:
            versions.pop()
        elif versions:
            versions[-1].until = min(versions[-1].until, number)
        versions += [replace(new, since=number, until=FOREVER)] if new else []

    if (as_of := context.records_as_of) is not None:
        for versions in (versions for (kind, _, _), versions in shelf.items() if kind != STORY):
            then = next((each for each in versions if each.since <= as_of < each.until), None)
            if then is None or then.until != FOREVER:
                put(versions, then)
    for each in context.records:
        new = StoredRecord(each.kind, each.subject, each.number, Raw(each.data), each.is_secret, number, FOREVER)
        put(shelf.setdefault((each.kind, each.subject, each.number), []), new)


def _kept(records: Iterable[StoredRecord]) -> dict[tuple[Any, ...], tuple[Any, ...]]:
    return {
        (each.kind, each.subject, each.number, each.since): (msgspec.json.decode(each.data), each.is_secret, each.until)
        for each in records
    }


def _lines(written: list[Logged]) -> list[tuple[Any, ...]]:
    return sorted(((each.stream, each.position, each.number, each.line) for each in written), key=lambda each: each[:2])


def _positions(ruleset: Ruleset, file: CampaignFile) -> Iterator[Campaign[Any]]:
    return map(_Steps(ruleset, file).position, range(len(file.steps)))


def _in_words(campaign: Campaign[Any], move: Move) -> str:
    who = campaign.players[move.seat].name if move.seat in campaign.players else f"the {move.seat}"
    return f"turn {campaign.game.turn}, {who}: {move.action.label}"
