"""Bringing the amended past to an entry whose task is not open there."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec

from warroom.club.corrections import Change
from warroom.engine.actions import Action
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Task
from warroom.engine.view_builder import view_for
from warroom.history import guesses
from warroom.history.conflicts import Conflict, Misfit
from warroom.history.playthrough import Playthrough
from warroom.history.reports import gamesmasters_report, is_report

# How many rounds of defaults may be given, and how many answers of one kind tried, for the sake of one entry.
_MOST_ROUNDS = 12
_MOST_ANSWERS = 8


def detour_to(misfit: Misfit) -> list[Conflict]:
    """Gives the changes that let an entry be played after all, or none. Most is tried for a played battle."""
    ways = [_answer_the_same_question, _give_defaults]
    if misfit.leads_to_a_report:
        ways += [_report_as_gamesmaster, _put_in_an_answer]
    for way in ways:
        if conflicts := way(misfit):
            return conflicts
    return []


def _answer_the_same_question(misfit: Misfit) -> list[Conflict]:
    task = _same_question(misfit, misfit.now.campaign)
    if task is None:
        return []
    misfit.answers.moved_battles[misfit.old_subject] = task.subject
    return [misfit.replacing("other_task", misfit.move.seat, task, misfit.move.action)]


def _give_defaults(misfit: Misfit) -> list[Conflict]:
    defaults = _defaults_that_lead_there(misfit, misfit.now.trial()) or []
    if not misfit.old_subject:
        return defaults
    # Battles go on side by side, and one that does not hold this one up may yet be played.
    for conflict in defaults[:-1]:
        fewer = [other for other in defaults if other is not conflict]
        if _is_asked(misfit, _trial_with(misfit, [other.proposed for other in fewer]).campaign):
            defaults = fewer
    return defaults


def _report_as_gamesmaster(misfit: Misfit) -> list[Conflict]:
    """Makes a report the gamesmaster's own, for which no force need have been picked."""
    settle = gamesmasters_report(misfit.ruleset)
    if not settle or not misfit.is_report or not misfit.answers.is_last_word(misfit.old_subject, misfit.entry.number):
        return []
    campaign = misfit.now.campaign
    for task in misfit.ruleset.open_tasks(campaign, ()):
        if settle in task.offers and _is_same_subject(misfit, campaign, task.subject):
            report = settle(**msgspec.structs.asdict(misfit.move.action))
            return [misfit.replacing("gamesmasters_report", GAMESMASTER, task, report)]
    return []


def _put_in_an_answer(misfit: Misfit) -> list[Conflict]:
    """Answers one question otherwise than by its default, as when the gamesmaster pairs two players."""
    for task, action in _answers_to_try(misfit):
        seat = task.owners[0]
        change = Change(misfit.entry.number, "insert", seat, task.id, msgspec.to_builtins(action))
        defaults = _defaults_that_lead_there(misfit, _trial_with(misfit, [change]))
        if defaults is not None:
            why = "Without this, a battle that was played would not have come about."
            return [Conflict(change, misfit.now.campaign.game.turn, seat, task.title, why, "answer"), *defaults]
    return []


def _answers_to_try(misfit: Misfit) -> Iterator[tuple[Task, Action]]:
    """Lists answers to what this battle and its players are asked, and the gamesmaster's ways of pairing them."""
    campaign = misfit.now.campaign
    players = misfit.players_in(misfit.was.campaign, misfit.old_subject)
    open_tasks = misfit.ruleset.open_tasks(campaign, ())
    settle = gamesmasters_report(misfit.ruleset)
    # How another battle goes is for its players to say.
    other_battles = {task.subject for task in open_tasks if settle in task.offers} - {misfit.old_subject}
    for task in _unanswered(misfit, campaign):
        is_theirs = task.subject == misfit.old_subject or not players.isdisjoint(task.owners)
        if is_theirs and task.subject not in other_battles:
            yield from _answers_to(misfit, task)
    for task in open_tasks:
        if GAMESMASTER in task.owners and not task.waits and not task.subject:
            yield from _answers_to(misfit, task, naming=players)


def _answers_to(misfit: Misfit, task: Task, naming: set[str] | None = None) -> Iterator[tuple[Task, Action]]:
    view = view_for(misfit.ruleset, misfit.now.campaign, task.owners[0])
    for offer in task.offers:
        # Nobody may invent a result.
        if is_report(misfit.ruleset, offer):
            continue
        for action in islice(guesses.simple_answers(offer, view, task.subject, naming), _MOST_ANSWERS):
            if not misfit.answers.was_struck(task, action):
                yield task, action


def _trial_with(misfit: Misfit, changes: list[Change]) -> Playthrough:
    trial = misfit.now.trial()
    for change in changes:
        trial.put_in(change, misfit.entry)
    return trial


def _defaults_that_lead_there(misfit: Misfit, trial: Playthrough) -> list[Conflict] | None:
    """Gives defaults in a trial until the entry's question is asked, and lists them. Gives None if it never is."""
    found: list[Conflict] = []
    if _is_asked(misfit, trial.campaign):
        return found
    for _ in range(_MOST_ROUNDS):
        tasks = _unanswered(misfit, trial.campaign)
        if not tasks or trial.campaign.game.turn > misfit.was.campaign.game.turn:
            break
        for task in tasks:
            change = Change(misfit.entry.number, "default", task=task.id)
            turn = trial.campaign.game.turn
            found.append(Conflict(change, turn, task.owners[0], task.title, task.if_silent, "default"))
            trial.put_in(change, misfit.entry)
            if _is_asked(misfit, trial.campaign):
                return found
    return None


def _unanswered(misfit: Misfit, campaign: Campaign[Any]) -> list[Task]:
    """Lists the tasks that only the amended past waits for, and that no later entry answers."""
    awaited_then = {task.id for task in misfit.ruleset.waiting_tasks(misfit.was.campaign)}
    return [
        task
        for task in misfit.ruleset.waiting_tasks(campaign)
        if task.default
        and task.id not in awaited_then
        and not misfit.answers.is_answered_after(task, misfit.entry.number)
    ]


def _is_asked(misfit: Misfit, campaign: Campaign[Any]) -> bool:
    return bool(misfit.task_in(campaign) or _same_question(misfit, campaign))


def _same_question(misfit: Misfit, campaign: Campaign[Any]) -> Task | None:
    """Finds the entry's question under another id, as when the report that it confirms has been corrected."""
    if not misfit.old_task or not misfit.old_subject:
        return None
    for task in misfit.tasks_offering_it(campaign):
        is_alike = misfit.is_report or task.kind == misfit.old_task.kind
        is_free = not misfit.answers.is_answered_after(task, misfit.entry.number)
        if is_alike and is_free and _is_same_subject(misfit, campaign, task.subject):
            return task
    return None


def _is_same_subject(misfit: Misfit, campaign: Campaign[Any], subject: str) -> bool:
    """A played battle may stand for one that its players now have in the same turn, and that they never played."""
    was = misfit.was.campaign
    if campaign.game.turn != was.game.turn or not subject:
        return False
    moved = misfit.answers.moved_battles
    if subject == moved.get(misfit.old_subject, misfit.old_subject):
        return True
    if not misfit.leads_to_a_report or misfit.old_subject in moved or subject in moved.values():
        return False
    if misfit.players_in(was, subject) or misfit.answers.is_mentioned_after(subject, misfit.entry.number):
        return False
    return misfit.players_in(campaign, subject) == misfit.players_in(was, misfit.old_subject)
