"""A gamesmaster's work on the past: the journal, and an amendment in draft."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import NamedTuple

import msgspec
from django.db import transaction

from warroom.club.corrections import MOST_CHANGES, Amend, Change, Rewind
from warroom.club.submission import Submission
from warroom.engine.log import Line
from warroom.engine.refusal import Refusal, Stale
from warroom.engine.state import Player
from warroom.history import review as reviewing
from warroom.history.replay import play_until
from warroom.history.timeline import JournalEntry, stretch_from
from warroom.storage import demo_budget, sql
from warroom.storage.models import Campaign as StoredCampaign
from warroom.storage.models import Draft
from warroom.storage.seat_session import SeatSession

# How far back one page of the journal looks for entries that match.
_MOST_SEARCHED = 3000
REWOUND = "It was set aside by a rewind."


class Listed(NamedTuple):
    entry: JournalEntry
    lines: list[Line]

    @property
    def deed(self) -> JournalEntry:  # TRANSITION: for amend.html
        return self.entry

    def words(self, players: Mapping[str, Player]) -> str:
        who, what = players.get(self.entry.move.seat, self.entry.move.seat), self.entry.move.action.label
        return " ".join([f"{who} {what}", *(f"turn {line.turn} {line.text}" for line in self.lines)])


def entry(session: SeatSession, number: int) -> Listed:
    _, journal = session.behind_the_seal()
    if not 0 < number <= journal.last:
        raise Stale("The journal has no such entry.")
    return Listed(journal.entry(number), journal.receipt(number).lines)


def fate(session: SeatSession, number: int) -> str:
    """What corrections have made of an entry, if anything."""
    campaign, journal = session.behind_the_seal()
    if campaign.last_correction <= number:
        return ""
    stretch = stretch_from(journal, number)
    if number not in (entry.number for entry in stretch.entries):
        return REWOUND
    fates = {"drop": "It has been undone or struck out.", "replace": "It has been amended since."}
    return next(
        (fates[each.how] for _, each in reversed(stretch.changes) if each.entry == number and each.how in fates), ""
    )


def entries(session: SeatSession, until: int, most: int, words: str = "") -> tuple[list[Listed], int]:
    """Newest first, from `until`, if their lines or label have all the words. And where to go on from, or 0."""
    (campaign, journal), found, wanted = session.behind_the_seal(), list[Listed](), words.casefold().split()
    number = start = min(until, journal.last)
    while number > max(0, start - _MOST_SEARCHED) and len(found) < most:
        each = Listed(journal.entry(number), journal.receipt(number).lines)
        text = wanted and each.words(campaign.players).casefold()
        found += [each] * all(word in text for word in wanted)
        number -= 1
    return found, max(number, 0)


def seed_of(session: SeatSession) -> str:
    return str(StoredCampaign.objects.values_list("seed", flat=True).get(id=session.campaign_id)).split("\n")[-1]


def review(session: SeatSession, action: Amend | Rewind) -> reviewing.Review:
    campaign, journal = session.behind_the_seal()
    return reviewing.review(session.ruleset, campaign, action, seed_of(session), journal)


def draft(session: SeatSession) -> list[Change]:
    session.behind_the_seal()
    stored = sql.fetch("SELECT changes FROM campaigns_draft WHERE campaign_id = %s", session.campaign_id)
    return msgspec.json.decode(stored[0][0], type=list[Change]) if stored else []


def keep_draft(session: SeatSession, changes: list[Change]) -> None:
    session.behind_the_seal()
    if len(changes) > MOST_CHANGES:
        raise Refusal(f"An amendment makes at most {MOST_CHANGES:,} changes; rewind instead.")
    encoded = msgspec.json.encode(changes)
    if changes:
        demo_budget.make_room(session.campaign_id, len(encoded))
    Draft.objects.update_or_create(campaign_id=session.campaign_id, defaults={"changes": encoded})


def add_to_draft(session: SeatSession, change: Change) -> None:
    """In place of any other decision on the same thing, and only if the amendment can then be played."""

    def about(each: Change) -> tuple[int, str]:
        if each.how in ("insert", "default"):
            return each.entry, each.task
        return each.entry, each.how if each.how in ("dice", "allow") else ""

    changes = [*(each for each in draft(session) if about(each) != about(change)), change]
    play_until(session.ruleset, session.behind_the_seal()[1], seed_of(session), changes, max(c.entry for c in changes))
    keep_draft(session, changes)


def save_draft(session: SeatSession, reason: str, seen: int, key: str) -> None:
    """With what is proposed for each conflict. `seen` is the last entry that there was when it was reviewed."""
    if not (changes := draft(session)):
        raise Stale("There is no amendment to save; it may have been saved already.")
    if seen != session.behind_the_seal()[1].last:
        raise Stale("The campaign has moved since you looked, so nothing was saved. Look over the amendment again.")
    changes += [conflict.proposed for conflict in review(session, Amend(tuple(changes), "")).conflicts]
    amendment = Submission(None, Amend.tag(), {"changes": msgspec.to_builtins(changes), "reason": reason})
    # A transaction holds SQLite's write lock, which a visitor's demo may not do while it is played again.
    with nullcontext() if session.is_playground else transaction.atomic():
        session.act(amendment, key)
        keep_draft(session, [])
