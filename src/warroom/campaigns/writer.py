"""The one way in which a stored campaign is made or changed."""

import secrets
import time
from typing import Any

import msgspec
from django.db import transaction

from warroom.campaigns import decoded, journal, log, notices, records, sql, tokens, watchdog
from warroom.campaigns.models import Campaign, Channel, Entry, Seat
from warroom.campaigns.packing import Receipt, chapter_begun
from warroom.engine import saves
from warroom.engine.corrections import Correction
from warroom.engine.deadlines import next_deadline
from warroom.engine.enacting import enact
from warroom.engine.play import new_campaign
from warroom.engine.refusal import Missing, Refusal, Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Settings
from warroom.engine.step import Step
from warroom.engine.submission import Submission
from warroom.engine.view import view_for
from warroom.rulesets import ruleset_called

NO_SUCH_CAMPAIGN = "There is no campaign with that id. It is the part of a campaign's address after /c/."
MOST_SECONDS = 10
# It may play the whole campaign again, twice.
_MOST_SECONDS_TO_CORRECT = 90
_CORRECTIONS = tuple(each.tag() for each in Correction.__subclasses__())


@transaction.atomic
def create(
    campaign_id: str, ruleset: Ruleset, name: str, settings: Settings, *, seed: str = "", is_playground: bool = False
) -> None:
    seed = seed or secrets.token_hex(32)
    state = saves.dump(ruleset, new_campaign(ruleset, name, settings, seed))
    Campaign.objects.create(
        id=campaign_id,
        ruleset=ruleset.key,
        seed=seed,
        join_code=tokens.join_code(),
        watch_code=tokens.fresh(),
        is_playground=is_playground,
        created_at=int(time.time()),
        state=state,
    )
    journal.append(campaign_id, 0, ("", ""), (None, [], Receipt([])), state)


def act(campaign_id: str, seat: str, submission: Submission, key: str, now: int | None = None) -> Receipt:
    """Performs a submission once, however often its key is sent, and saves all that follows from it or nothing."""
    if not 0 < len(key) <= tokens.LONGEST_KEY:
        raise Refusal(f"An action needs an idempotency key of 1 to {tokens.LONGEST_KEY} characters.")
    key_hash = _key_hash(seat, key)
    request_hash = tokens.hashed(msgspec.json.encode(submission, order="sorted"))
    seconds = _MOST_SECONDS_TO_CORRECT if submission.type in _CORRECTIONS else MOST_SECONDS
    with sql.locked(campaign_id), watchdog.at_most(seconds):
        found = sql.fetch(
            "SELECT ruleset, seed, version, state, request_hash, receipt,"
            " EXISTS (SELECT 1 FROM campaigns_channel WHERE campaign_id = %s) FROM campaigns_campaign"
            " LEFT JOIN campaigns_entry ON campaign_id = id AND key_hash = %s WHERE id = %s",
            *(campaign_id, key_hash, campaign_id),
        )
        if not found:
            raise Missing(NO_SUCH_CAMPAIGN)
        [(ruleset_key, seed, version, state, earlier_request, earlier_receipt, has_channels)] = found
        if earlier_request == request_hash:
            return msgspec.json.decode(earlier_receipt, type=Receipt)
        if earlier_request is not None:
            raise Stale("Something different was already sent with this form or key. Check it, and send it afresh.")

        ruleset, number = ruleset_called(ruleset_key), version + 1
        campaign, seeds = saves.load(ruleset, state), [*seed.split("\n"), secrets.token_hex(32)]
        stream, view = campaign.private_stream(seat), view_for(ruleset, campaign, seat)
        move = submission.move(ruleset, campaign, seat, view, int(time.time()) if now is None else now)
        before = notices.Before.of(ruleset, campaign) if has_channels else None
        step = enact(ruleset, campaign, move, seeds, journal.Journal(ruleset, campaign_id, version), view)

        state, receipt = saves.dump(ruleset, campaign), Receipt.of(step, stream)
        sql.write(
            "UPDATE campaigns_campaign SET version = %s, deadline = %s, seed = %s, state = %s WHERE id = %s",
            (number, next_deadline(campaign), "\n".join(seeds[: campaign.reseeded + 1]), state, campaign_id),
        )
        chapter = chapter_begun(move, view.chapter, campaign.chapter)
        journal.append(campaign_id, number, (key_hash, request_hash), (move, step.dice.rolls, receipt), state, chapter)
        log.append(campaign_id, number, step.logged)
        records.save(campaign_id, number, step.records, step.records_as_of)
        if step.relinked or step.unlinked:
            _change_links(campaign_id, step, key)
        if before:
            notices.queue(campaign_id, before, step)
        decoded.keep(state, campaign)
        return receipt


def has_acted(campaign_id: str, seat: str, key: str) -> bool:
    return Entry.objects.filter(campaign=campaign_id, key_hash=_key_hash(seat, key)).exists()


def _key_hash(seat: str, key: str) -> str:
    return tokens.hashed(f"{seat} {key}")


def _change_links(campaign_id: str, step: Step[Any], key: str) -> None:
    for table in (Seat, Channel):
        table.objects.filter(campaign=campaign_id, seat__in=[step.relinked, *step.unlinked]).delete()
    if step.relinked:
        link = tokens.hashed(tokens.for_new_link(campaign_id, key))
        if not Seat.objects.get_or_create(
            token_hash=link, defaults={"campaign_id": campaign_id, "seat": step.relinked}
        )[1]:
            raise Stale("That key has made a link already. Send this with another.")
