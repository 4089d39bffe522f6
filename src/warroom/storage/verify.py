"""Checking a campaign file: that its parts fit together, and that the rules and the seed give every step of it."""

from collections import defaultdict
from typing import Any

from warroom.engine import saves
from warroom.engine.dice import seed_hash
from warroom.engine.state import PUBLIC, Campaign
from warroom.engine.text import count
from warroom.history.packed_journal import PackedJournal, Tampered
from warroom.history.stored_log import StoredLine, struck_after
from warroom.history.verify import WholeCampaign, check_by_replay
from warroom.rulesets import ruleset_called
from warroom.storage.campaign_file import CampaignFile

# Later times than this cannot be shown as dates.
_LAST_TIME = 2**36


def verify(file: CampaignFile) -> str:
    """Says what was checked, or refuses with the first step that is not as the rules and the seed give it."""
    ruleset = ruleset_called(file.ruleset)
    final = saves.load(ruleset, bytes(file.state))
    whole = WholeCampaign(ruleset, file.made_by, file.seeds, file.steps, file.log, file.records, final)
    last_old_step = check_by_replay(whole)

    rolls = [roll for step in file.steps for roll in step.rolls]
    real_dice = sum(roll.is_real for roll in rolls)
    checked = f"{count(len(file.steps) - 1, 'step')}, {count(len(rolls) - real_dice, 'roll')} and the final position"
    sentences = [f"{final.name} is sound: {checked} all check."]
    if real_dice:
        sentences.append(f"{count(real_dice, 'real die', 'real dice')} typed in cannot be checked.")
    if last_old_step:
        sentences.append(
            f"An earlier Warroom wrote the log up to step {last_old_step:,}, and those words cannot be checked."
        )
    return " ".join(sentences)


def check_whole(file: CampaignFile) -> None:
    """Refuses a file whose parts do not fit together. It plays nothing again, so no change of rules can fail it."""
    ruleset = ruleset_called(file.ruleset)
    final = saves.load(ruleset, bytes(file.state))
    if len(file.seeds) != final.reseeded + 1 or seed_hash(file.seeds[-1]) != final.seed_hash:
        raise Tampered("That campaign file is damaged: its seed is not the campaign's.")
    journal = PackedJournal(ruleset, file.steps)
    # The chronicle or a correction may load any position later, so each must be readable.
    for number in range(len(file.steps)):
        position = journal.position(number)
    if position != final:
        raise Tampered("That campaign file is damaged: its last step does not leave its final position.")
    if not _has_every_line(file, final):
        raise Tampered("That campaign file is damaged: lines of its log are missing or out of order.")
    if not _has_the_marks_of_its_steps(file):
        raise Tampered("That campaign file is damaged: its log is not struck out as its corrections say.")


def _has_every_line(file: CampaignFile, final: Campaign[Any]) -> bool:
    streams: dict[str, list[StoredLine]] = defaultdict(list)
    for line in sorted(file.log, key=lambda each: each.position):
        if not 0 <= line.line.at < _LAST_TIME or not line.origin <= line.entry < len(file.steps):
            return False
        streams[line.stream].append(line)
    return all(_is_whole_stream(stream, streams[stream], final) for stream in {*streams, *final.log_lengths})


def _is_whole_stream(stream: str, lines: list[StoredLine], final: Campaign[Any]) -> bool:
    length = final.log_lengths.get(stream, 0)
    if [line.position for line in lines] != list(range(1, length + 1)):
        return False
    # The count of public lines before a private one can only grow, and cannot pass the count of them all.
    most = 0 if stream == PUBLIC else final.log_lengths.get(PUBLIC, 0)
    publics_before = [0, *(line.number - line.position for line in lines), most]
    return publics_before == sorted(publics_before)


def _has_the_marks_of_its_steps(file: CampaignFile) -> bool:
    marked = struck_after(mark for step in file.steps for mark in step.marks)
    struck = {line.key: line.struck for line in file.log}
    return struck == dict.fromkeys(struck) | marked
