"""Checking a campaign file by playing it again."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
import zstandard

from warroom.campaigns import packing
from warroom.campaigns.campaign_file import Archive, StoredLine, StoredRecord, compact
from warroom.campaigns.packing import Receipt
from warroom.engine import saves
from warroom.engine.dice import Dice, seed_hash
from warroom.engine.play import Move, new_campaign, perform
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import PUBLIC, Campaign
from warroom.engine.step import Logged, Record
from warroom.engine.text import count, plain, quoted
from warroom.rulesets import ruleset_called


class Tampered(Refusal):
    pass


def verify(archive: Archive) -> str:
    """Says what was checked, or refuses with the first step that is not as the rules and the seed give it."""
    ruleset, logged = ruleset_called(archive.ruleset), dict[int, list[tuple[Any, ...]]]()
    records: dict[tuple[str, str, int], tuple[Any, bool]] = {}
    for each in archive.log:
        logged.setdefault(each.entry, []).append((each.stream, each.position, each.number, each.line))
    positions = _positions(ruleset, archive)
    first = next(positions)
    if seed_hash(archive.seed) != first.seed_hash:
        raise Tampered("The seed is not the one whose hash was published at the start.")
    campaign, creation = new_campaign(ruleset, first.name, first.game.settings, archive.seed), archive.steps[0]
    if campaign != first or creation.rolls or creation.receipt.lines or compact(creation.move) != b"null":
        raise Tampered("Step 0 has been changed: it is not a new campaign.")
    for number, (entry, position) in enumerate(zip(archive.steps[1:], positions, strict=True), 1):
        try:
            move = packing.decode_move(ruleset, bytes(entry.move))
        except (Refusal, msgspec.DecodeError):
            raise Tampered(f"Step {number:,} has been changed: it is not a move of {ruleset.title}.") from None
        changed = f"Step {number:,} ({_in_words(campaign, move)}) has been changed"
        for roll in entry.rolls:
            if roll.sides < 1 or roll.face != Dice(archive.seed).roll(roll.purpose, roll.sides):
                raise Tampered(f"{changed}: the seed does not give {roll.face} for {quoted(roll.purpose)}.")
        stream = campaign.private_stream(move.seat)
        try:
            step = perform(ruleset, campaign, move, Dice(archive.seed))
        except Refusal as refusal:
            raise Tampered(f"{changed}: the rules refuse it. {plain(refusal.sentence)}") from None
        differences = {
            "its receipt is not what its maker was told": entry.receipt
            != Receipt(step.lines_in(stream), step.player_id),
            "its rolls are not the ones that it calls for": step.dice.rolls != entry.rolls,
            "it does not lead to the position that follows it": saves.dump(ruleset, campaign)
            != saves.dump(ruleset, position),
            "the log tells it otherwise": _lines(step.logged)
            != sorted(logged.pop(number, []), key=lambda each: each[:2]),
        }
        if difference := next((text for text, differs in differences.items() if differs), None):
            raise Tampered(f"{changed}, or the rules have since {archive.made_by}: {difference}.")
        records |= _kept(step.records)
    if saves.dump(ruleset, campaign) != saves.dump(ruleset, saves.load(ruleset, bytes(archive.state))):
        raise Tampered(
            f"The final position has been changed: it is not the one that step {len(archive.steps) - 1:,} leaves."
        )
    if logged or _kept(archive.records) != records:
        raise Tampered("The log or the records have been changed: they hold something that no step wrote.")
    rolls = count(sum(len(each.rolls) for each in archive.steps), "roll")
    return (
        f"{campaign.name} is sound: {count(len(archive.steps) - 1, 'step')}, {rolls} and the final position all check."
    )


def check_whole(archive: Archive) -> None:
    """That its parts fit together. This plays nothing again, so it holds whatever rules have changed since."""
    ruleset, streams = ruleset_called(archive.ruleset), dict[str, list[StoredLine]]()
    campaign = saves.load(ruleset, bytes(archive.state))
    for line in sorted(archive.log, key=lambda each: each.position):
        streams.setdefault(line.stream, []).append(line)
    if seed_hash(archive.seed) != campaign.seed_hash:
        raise Tampered("That campaign file is damaged: its seed is not the campaign's.")
    if deque(_positions(ruleset, archive), 1)[0] != campaign:
        raise Tampered("That campaign file is damaged: its last step does not leave its final position.")
    for stream in {*streams, *campaign.log_lengths}:
        lines, publics = streams.get(stream, []), campaign.log_lengths.get(PUBLIC, 0) * (stream != PUBLIC)
        before = [0, *(line.number - line.position for line in lines), publics]
        is_whole = [line.position - 1 for line in lines] == list(range(campaign.log_lengths.get(stream, 0)))
        if not is_whole or before != sorted(before) or any(not 0 <= line.line.at < 2**36 for line in lines):
            raise Tampered("That campaign file is damaged: lines of its log are missing or out of order.")


def _kept(records: Iterable[Record | StoredRecord]) -> dict[tuple[str, str, int], tuple[Any, bool]]:
    return {
        (each.kind, each.subject, each.number): (msgspec.json.decode(each.data), each.is_secret) for each in records
    }


def _lines(written: list[Logged]) -> list[tuple[Any, ...]]:
    return sorted(((each.stream, each.position, each.number, each.line) for each in written), key=lambda each: each[:2])


def _positions(ruleset: Ruleset, archive: Archive) -> Iterator[Campaign[Any]]:
    for number, step in enumerate(archive.steps):
        whole = archive.steps[number - number % packing.WHOLE_POSITION_EVERY].position
        try:
            yield saves.load(ruleset, packing.unpack(step.position, None if whole is step.position else whole))
        except (zstandard.ZstdError, msgspec.DecodeError):
            raise Tampered(f"Step {number:,} has been changed: its position cannot be read.") from None


def _in_words(campaign: Campaign[Any], move: Move) -> str:
    who = campaign.players[move.seat].name if move.seat in campaign.players else f"the {move.seat}"
    return f"turn {campaign.game.turn}, {who}: {move.action.label}"
