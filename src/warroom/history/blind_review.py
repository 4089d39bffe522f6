"""Showing a gamesmaster who may not see secrets what a corrected result would do (CO-3, CO-6).

Nothing here may depend on a secret, not even how many things are shown. So the past is played again from the battle
with only the moves that everyone saw, and with no dice but those that have fallen, for as long as that can go on.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from warroom.club.corrections import Change
from warroom.club.moves import Move, preview
from warroom.club.powers import NEED_SECRETS
from warroom.engine.actions import Action
from warroom.engine.dice import NeedsSeed
from warroom.engine.log import Line, Logged
from warroom.engine.refusal import Refusal
from warroom.engine.state import PUBLIC, SPECTATOR, Campaign
from warroom.history.answers import Answers
from warroom.history.log_changes import compare
from warroom.history.playthrough import Playthrough
from warroom.history.replay import Amendment, play_until
from warroom.history.review import Review, changed_headlines, headlines
from warroom.history.settled_battles import SettledBattle
from warroom.history.timeline import History, JournalEntry, is_play


def blind_review(
    history: History, seed: str, present: Campaign[Any], seat: str, battle: SettledBattle, report: Action
) -> Review:
    """Gives the old result and the new, and as much of what follows as is public."""
    move = Move(seat, battle.chance.task.id, report)
    found = Review([], unwritten=[battle.line], written=preview(battle.ruleset, battle.position_for(present), move))
    # What an earlier correction struck out would come back, and some of that is secret.
    if battle.corrected_by or not _is_all_in_the_open(battle):
        return found
    change = battle.change_to(report)
    amendment = play_until(battle.ruleset, history, seed, [change], change.entry)
    with suppress(NeedsSeed):
        for so_far in _follow_in_public(amendment, change):
            found = so_far
    return found


def _is_all_in_the_open(battle: SettledBattle) -> bool:
    """Whether play was waiting for reports alone, so that no secret order or objective was yet to take effect."""
    ruleset = battle.ruleset
    if not ruleset.secrecy.rolls_in_the_open or not battle.chance.is_replaceable:
        return False
    tasks = [task for task in ruleset.open_tasks(battle.chance.position, ()) if not task.secret]
    if any(offer.is_sealed for task in tasks for offer in task.offers):
        return False
    being_reported = {task.subject for task in tasks if battle.chance.report_type in task.offers}
    return all(task.subject in being_reported for task in tasks if task.waits)


def _follow_in_public(amendment: Amendment, change: Change) -> Iterator[Review]:
    """Plays on from the corrected result, and after each entry gives the review so far."""
    truth = amendment.was.trial()
    # Proposals look ahead in the journal, where they would find secret answers.
    amendment.answers = Answers(truth.ruleset)
    for run in (amendment.was, amendment.now):
        run.seed = None
        run.logged = []
    for entry in amendment.stretch.entries:
        if entry.number < change.entry:
            continue
        if entry.number > change.entry:
            truth.lead_up_to(entry)
        was_public = _play_in_truth(truth, entry)
        if entry.number > change.entry and not was_public:
            continue
        if not _fits(amendment.was, entry):
            return
        amendment.play(entry)
        if any(conflict.proposed.comes_before for conflict in amendment.conflicts):
            return
        yield _review_so_far(amendment)


def _play_in_truth(truth: Playthrough, entry: JournalEntry) -> bool:
    """Plays an entry with every secret, and says whether everyone was told all that its move said."""
    move = truth.move_for(entry)
    secret_tasks = {task.id for task in truth.ruleset.open_tasks(truth.campaign) if task.secret}
    truth.logged = []
    with suppress(Refusal):
        truth.play(entry)
    if move is None or not is_play(move) or move.task in secret_tasks:
        return False
    action = move.action
    # What can never be undone has told its maker something, or has a part that is secret, such as a standing bid.
    if action.is_sealed or action.undo == "never" or type(action) in NEED_SECRETS:
        return False
    if truth.logged:
        return truth.logged[0].stream == PUBLIC
    return not action.__struct_fields__


def _fits(run: Playthrough, entry: JournalEntry) -> bool:
    try:
        run.trial().play(entry)
    except Refusal:
        return False
    return True


def _review_so_far(amendment: Amendment) -> Review:
    was, now = amendment.was, amendment.now
    before = headlines(was.ruleset, was.campaign, SPECTATOR)
    after = headlines(now.ruleset, now.campaign, SPECTATOR)
    # An entry's number would tell how many secret ones came before it.
    conflicts = [replace(each, proposed=Change(0, each.proposed.how)) for each in amendment.conflicts]
    gone, new = compare(was.logged, now.logged)
    return Review(changed_headlines(before, after), conflicts, _public(gone), _public(new))


def _public(logged: list[Logged]) -> list[Line]:
    return [each.line for each in logged if each.stream == PUBLIC]
