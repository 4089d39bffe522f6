"""Reviewing a correction of a stored campaign, and keeping the gamesmaster's amendment while it is a draft."""

from contextlib import nullcontext
from typing import Any, NamedTuple

import msgspec
from django.db import transaction

from warroom.club.corrections import MOST_CHANGES, Amend, Change, CorrectResult, Rewind
from warroom.club.submission import Submission
from warroom.engine import saves
from warroom.engine.refusal import Missing, NotYours, Refusal, Stale
from warroom.engine.state import PUBLIC, Campaign
from warroom.history.blind_review import blind_review
from warroom.history.replay import play_until
from warroom.history.review import Review, review
from warroom.history.settled_battles import SettledBattle, battles_settled_in, find_settled
from warroom.storage import demo_budget
from warroom.storage.journal import Journal
from warroom.storage.models import Campaign as StoredCampaign
from warroom.storage.models import Draft
from warroom.storage.seat_session import SeatSession


class Past(NamedTuple):
    """All that a replay needs. It holds every secret, so a blind gamesmaster may be shown none of it as it is."""

    campaign: Campaign[Any]
    journal: Journal
    seed: str


def whole_past(session: SeatSession) -> Past:
    """Gives it to a gamesmaster who sees every secret, and refuses anyone else."""
    campaign, journal = session.behind_the_seal()
    seeds = StoredCampaign.objects.values_list("seed", flat=True).get(id=session.campaign_id)
    return Past(campaign, journal, seeds.split("\n")[campaign.reseeded])


def past_for_results(session: SeatSession) -> Past:
    """Gives it to any gamesmaster, for correcting a result."""
    session.offer(None, CorrectResult)
    if session.by:
        raise NotYours("Only the gamesmaster can do that.")
    state, version, seeds = StoredCampaign.objects.values_list("state", "version", "seed").get(id=session.campaign_id)
    campaign = saves.load(session.ruleset, bytes(state))
    journal = Journal(session.ruleset, session.campaign_id, version)
    return Past(campaign, journal, seeds.split("\n")[campaign.reseeded])


def settled_battle(session: SeatSession, past: Past, battle: str) -> SettledBattle:
    sees_all = past.campaign.shows_all_to(session.seat)
    return find_settled(session.ruleset, past.journal, past.seed, battle, sees_all=sees_all)


def battle_told_of(session: SeatSession, past: Past, position: int) -> str:
    """Names the battle whose result is that public line of the log. A line of stored format 1 does not say."""
    results = [result for result in session.results() if result.stream == PUBLIC]
    wanted = next((result for result in results if result.position == position), None)
    if wanted:
        written = [result for result in results if result.origin == wanted.origin]
        replayed = battles_settled_in(session.ruleset, past.journal, past.seed, wanted.origin)
        if len(written) == len(replayed):
            return replayed[written.index(wanted)]
    raise Missing(
        "Warroom cannot tell which battle that line is about. Find its report in the journal instead.", "CO-6"
    )


def review_of(session: SeatSession, action: Amend | Rewind) -> Review:
    """Works out what a correction would do, as far as this seat may know."""
    if isinstance(action, CorrectResult):
        return _review_of_result(session, action)
    past = whole_past(session)
    return review(session.ruleset, past.campaign, action, past.seed, past.journal)


def _review_of_result(session: SeatSession, action: CorrectResult) -> Review:
    past = past_for_results(session)
    battle = settled_battle(session, past, action.battle)
    report = battle.read_report(action.report, battle.view_for(past.campaign, session.seat))
    if not past.campaign.shows_all_to(session.seat):
        return blind_review(past.journal, past.seed, past.campaign, session.seat, battle, report)
    amendment = Amend(battle.changes_for(report), action.reason)
    return review(session.ruleset, past.campaign, amendment, past.seed, past.journal)


def draft(session: SeatSession) -> list[Change]:
    session.behind_the_seal()
    stored = Draft.objects.filter(campaign_id=session.campaign_id).values_list("changes", flat=True).first()
    return msgspec.json.decode(stored, type=list[Change]) if stored else []


def keep_draft(session: SeatSession, changes: list[Change]) -> None:
    session.behind_the_seal()
    if len(changes) > MOST_CHANGES:
        raise Refusal(f"An amendment makes at most {MOST_CHANGES:,} changes; rewind instead.")
    encoded = msgspec.json.encode(changes)
    if changes:
        demo_budget.make_room(session.campaign_id, len(encoded))
    Draft.objects.update_or_create(campaign_id=session.campaign_id, defaults={"changes": encoded})


def add_to_draft(session: SeatSession, change: Change) -> None:
    """Adds a change in place of any other decision on the same thing, if the amendment can then be played."""
    changes = [other for other in draft(session) if _decided_by(other) != _decided_by(change)]
    changes.append(change)
    past = whole_past(session)
    play_until(session.ruleset, past.journal, past.seed, changes, max(each.entry for each in changes))
    keep_draft(session, changes)


def _decided_by(change: Change) -> tuple[int, str]:
    """Names the question that a change answers. Real dice and a debt can each go with any other change."""
    if change.comes_before:
        return change.entry, change.task
    if change.how in ("dice", "allow"):
        return change.entry, change.how
    return change.entry, ""


def save_draft(session: SeatSession, reason: str, seen: int, key: str) -> None:
    """Saves it with what is proposed for each conflict. `seen` was the last entry when it was reviewed."""
    changes = draft(session)
    if not changes:
        raise Stale("There is no amendment to save; it may have been saved already.")
    if seen != whole_past(session).journal.last:
        raise Stale("The campaign has moved since you looked, so nothing was saved. Look over the amendment again.")
    changes += [conflict.proposed for conflict in review_of(session, Amend(tuple(changes), "")).conflicts]
    amendment = Submission(None, Amend.tag(), {"changes": msgspec.to_builtins(changes), "reason": reason})
    # A transaction holds SQLite's write lock, which a visitor's demo may not do while it is played again.
    with nullcontext() if session.is_playground else transaction.atomic():
        session.act(amendment, key)
        keep_draft(session, [])
