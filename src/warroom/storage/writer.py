"""The one way in which a stored campaign is made or changed."""

import secrets
import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from django.db import transaction

from warroom.club.club_night import next_clock_move
from warroom.club.corrections import Correction
from warroom.club.moves import new_campaign
from warroom.club.powers import POWERS
from warroom.club.submission import Submission
from warroom.engine import saves
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Missing, Refusal, Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign, Settings
from warroom.engine.view_builder import view_for
from warroom.history.dispatch import complete, enact
from warroom.history.journal_format import Receipt, chapter_begun
from warroom.rulesets import ruleset_called
from warroom.storage import journal, log, notices, records, sql, state_cache, tokens
from warroom.storage.models import Campaign as StoredCampaign
from warroom.storage.models import Channel, Entry, Seat

NO_SUCH_CAMPAIGN = "There is no campaign with that id. It is the part of a campaign's address after /c/."
_CORRECTIONS = tuple(power.tag() for power in POWERS if issubclass(power, Correction))


@transaction.atomic
def create(
    campaign_id: str, ruleset: Ruleset, name: str, settings: Settings, *, seed: str = "", is_playground: bool = False
) -> None:
    seed = seed or secrets.token_hex(32)
    state = saves.dump(ruleset, new_campaign(ruleset, name, settings, seed))
    StoredCampaign.objects.create(
        id=campaign_id,
        ruleset=ruleset.key,
        seed=seed,
        join_code=tokens.join_code(),
        watch_code=tokens.fresh(),
        is_playground=is_playground,
        created_at=int(time.time()),
        state=state,
    )
    journal.append(campaign_id, journal.NewEntry(state=state))


def act(campaign_id: str, seat: str, submission: Submission, key: str, now: int | None = None) -> Receipt:
    """Performs a submission once, however often its key is sent, and saves all that follows from it or nothing.

    The rules run outside the lock, which with SQLite is every campaign's, so that slow rules hold up no other campaign.
    """
    try:
        return _perform_and_save(campaign_id, seat, submission, key, now)
    except Overtaken:
        # Under the lock, nothing can overtake the second try.
        with sql.locked(campaign_id):
            return _perform_and_save(campaign_id, seat, submission, key, now)


def _perform_and_save(campaign_id: str, seat: str, submission: Submission, key: str, now: int | None) -> Receipt:
    batch = Batch.begin(campaign_id)
    receipt = batch.add_once(seat, submission, key, now)
    batch.save()
    return receipt


class Overtaken(Stale):
    """The campaign changed between the beginning of a batch and its saving."""


class _Performed(NamedTuple):
    entry: journal.NewEntry
    # The request's idempotency key, from which any new link is made.
    key: str
    context: MoveContext[Any]
    # Only if the campaign sends notices.
    before: notices.Situation | None


@dataclass
class Batch:
    """Actions on one campaign, performed in memory and then saved together. Only saving needs the lock."""

    campaign_id: str
    ruleset: Ruleset
    seeds: list[str]
    # The last entry that is stored.
    version: int
    # With the batch's actions performed.
    state: bytes
    has_channels: bool
    performed: list[_Performed] = field(default_factory=list)

    @classmethod
    def begin(cls, campaign_id: str) -> "Batch":
        found = sql.fetch(
            "SELECT ruleset, seed, version, state, EXISTS (SELECT 1 FROM campaigns_channel WHERE campaign_id = %s)"
            " FROM campaigns_campaign WHERE id = %s",
            campaign_id,
            campaign_id,
        )
        if not found:
            raise Missing(NO_SUCH_CAMPAIGN)
        [(ruleset_key, seed, version, state, has_channels)] = found
        return cls(campaign_id, ruleset_called(ruleset_key), seed.split("\n"), version, state, has_channels)

    def campaign(self) -> Campaign[Any]:
        """Gives a copy of the campaign as the batch leaves it."""
        return saves.load(self.ruleset, self.state)

    def add_once(self, seat: str, submission: Submission, key: str, now: int | None = None) -> Receipt:
        """Adds a submission or, if its key has been sent before, gives the first answer again."""
        if not 0 < len(key) <= tokens.LONGEST_KEY:
            raise Refusal(f"An action needs an idempotency key of 1 to {tokens.LONGEST_KEY} characters.")
        earlier = sql.fetch(
            "SELECT request_hash, receipt FROM campaigns_entry WHERE campaign_id = %s AND key_hash = %s",
            self.campaign_id,
            _key_hash(seat, key),
        )
        if not earlier:
            return self.add(seat, submission, key, now)
        [(request_hash, receipt)] = earlier
        if request_hash != _request_hash(submission):
            raise Stale("Something different was already sent with this form or key. Check it, and send it afresh.")
        return msgspec.json.decode(receipt, type=Receipt)

    def add(self, seat: str, submission: Submission, key: str, now: int | None = None) -> Receipt:
        is_correction = submission.type in _CORRECTIONS
        assert not (is_correction and self.performed), "A correction reads the stored journal, so it must come first"
        ruleset = self.ruleset
        campaign = self.campaign()
        view = view_for(ruleset, campaign, seat)
        move = submission.move(ruleset, campaign, seat, view, int(time.time()) if now is None else now)
        stream = campaign.private_stream(seat)
        before = notices.Situation.of(ruleset, campaign) if self.has_channels else None
        # The spare seed is kept only if this action reopens the campaign.
        seeds = [*self.seeds, secrets.token_hex(32)]
        history = journal.Journal(ruleset, self.campaign_id, self.version)
        move = complete(ruleset, campaign, move, seeds, history)
        context = enact(ruleset, campaign, move, seeds, history, view)
        self.seeds = seeds[: campaign.reseeded + 1]
        self.state = saves.dump(ruleset, campaign)
        entry = journal.NewEntry(
            number=self.version + len(self.performed) + 1,
            key_hash=_key_hash(seat, key),
            request_hash=_request_hash(submission),
            move=move,
            rolls=context.dice.rolls,
            receipt=Receipt.of(context, stream),
            state=self.state,
            chapter=chapter_begun(move, view.chapter, campaign.chapter),
            marks=context.marks,
        )
        self.performed.append(_Performed(entry, key, context, before))
        return entry.receipt

    def save(self) -> None:
        """Takes the lock and writes the batch, unless something else has been saved since it began."""
        if not self.performed:
            return
        with sql.locked(self.campaign_id):
            stored = sql.fetch("SELECT version FROM campaigns_campaign WHERE id = %s", self.campaign_id)
            if stored != [(self.version,)]:
                raise Overtaken(
                    "The campaign moved on just then, so nothing was saved. Look again, and send it afresh."
                )
            self.write()

    def write(self) -> None:
        """Writes the batch. The caller holds the lock, and knows that nothing else has been saved since it began."""
        if not self.performed:
            return
        last = self.performed[-1]
        deadline = next_clock_move(last.context.campaign)
        sql.write(
            "UPDATE campaigns_campaign SET version = %s, deadline = %s, seed = %s, state = %s WHERE id = %s",
            (last.entry.number, deadline, "\n".join(self.seeds), self.state, self.campaign_id),
        )
        for each in self.performed:
            _write_entry(self.campaign_id, each)
        state_cache.keep(self.state, last.context.campaign)


def _write_entry(campaign_id: str, performed: _Performed) -> None:
    number = performed.entry.number
    context = performed.context
    journal.append(campaign_id, performed.entry)
    log.append(campaign_id, number, context.logged, context.marks)
    if context.records_as_of is not None:
        records.put_back(campaign_id, number, context.records_as_of)
    records.save(campaign_id, number, context.records)
    if context.relinked or context.unlinked:
        _change_links(campaign_id, context, performed.key)
    if performed.before:
        notices.queue(campaign_id, performed.before, context)


def has_acted(campaign_id: str, seat: str, key: str) -> bool:
    return Entry.objects.filter(campaign=campaign_id, key_hash=_key_hash(seat, key)).exists()


def _key_hash(seat: str, key: str) -> str:
    return tokens.hashed(f"{seat} {key}")


def _request_hash(submission: Submission) -> str:
    return tokens.hashed(msgspec.json.encode(submission, order="sorted"))


def _change_links(campaign_id: str, context: MoveContext[Any], key: str) -> None:
    for table in (Seat, Channel):
        table.objects.filter(campaign=campaign_id, seat__in=[context.relinked, *context.unlinked]).delete()
    if not context.relinked:
        return
    token_hash = tokens.hashed(tokens.for_new_link(campaign_id, key))
    seat = {"campaign_id": campaign_id, "seat": context.relinked}
    _, is_new = Seat.objects.get_or_create(token_hash=token_hash, defaults=seat)
    if not is_new:
        raise Stale("That key has made a link already. Send this with another.")
