"""The one way in which a stored campaign is made or changed."""

import secrets
import time
from collections.abc import Iterable

import msgspec
from django.db import transaction

from warroom.campaigns import decoded, journal, sql, tokens
from warroom.campaigns.models import Campaign, Seat
from warroom.campaigns.packing import Receipt
from warroom.engine import saves
from warroom.engine.deadlines import next_deadline
from warroom.engine.dice import Dice
from warroom.engine.play import new_campaign, perform
from warroom.engine.refusal import Refusal, Stale
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Settings
from warroom.engine.step import Logged, Record
from warroom.engine.submission import Submission
from warroom.engine.view import view_for
from warroom.rulesets import ruleset_called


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
        join_code=secrets.token_urlsafe(9),
        is_playground=is_playground,
        created_at=int(time.time()),
        state=state,
    )
    journal.append(campaign_id, 0, ("", ""), (None, [], Receipt([])), state)


def act(campaign_id: str, seat: str, submission: Submission, key: str, now: int | None = None) -> Receipt:
    """Performs a submission once, however often its key is sent, and saves all that follows from it or nothing."""
    if not 0 < len(key) <= tokens.LONGEST_KEY:
        raise Refusal(f"An action needs an idempotency key of 1 to {tokens.LONGEST_KEY} characters.")
    key_hash = tokens.hashed(f"{seat} {key}")
    request_hash = tokens.hashed(msgspec.json.encode(submission, order="sorted"))
    # Transactions begin IMMEDIATE, which takes the write lock before the state is read.
    with transaction.atomic():
        [(ruleset_key, seed, version, state, earlier_request, earlier_receipt)] = sql.fetch(
            "SELECT ruleset, seed, version, state, request_hash, receipt FROM campaigns_campaign"
            " LEFT JOIN campaigns_entry ON campaign_id = id AND key_hash = %s WHERE id = %s",
            key_hash,
            campaign_id,
        )
        if earlier_request == request_hash:
            return msgspec.json.decode(earlier_receipt, type=Receipt)
        if earlier_request is not None:
            raise Stale("Something different was already sent with this form or key. Check it, and send it afresh.")

        ruleset = ruleset_called(ruleset_key)
        campaign = saves.load(ruleset, state)
        stream, view = campaign.private_stream(seat), view_for(ruleset, campaign, seat)
        move = submission.move(ruleset, campaign, seat, view, int(time.time()) if now is None else now)
        step = perform(ruleset, campaign, move, Dice(seed), view)

        state, receipt = saves.dump(ruleset, campaign), Receipt(step.lines_in(stream), step.player_id)
        sql.write(
            "UPDATE campaigns_campaign SET version = %s, deadline = %s, state = %s WHERE id = %s",
            (version + 1, next_deadline(campaign), state, campaign_id),
        )
        journal.append(campaign_id, version + 1, (key_hash, request_hash), (move, step.dice.rolls, receipt), state)
        save_lines_and_records(campaign_id, version + 1, step.logged, step.records)
        if step.relinked:
            link = tokens.hashed(tokens.for_new_link(campaign_id, key))
            if Seat.objects.filter(token_hash=link).exists():
                raise Stale("That key has made a link already. Send this with another.")
            Seat.objects.filter(campaign=campaign_id, seat=step.relinked).delete()
            Seat.objects.create(token_hash=link, campaign_id=campaign_id, seat=step.relinked)
        decoded.keep(state, campaign)
        return receipt


def save_lines_and_records(campaign_id: str, entry: int, written: Iterable[Logged], records: Iterable[Record]) -> None:
    lines = ((campaign_id, n.stream, n.number, n.position, entry, msgspec.json.encode(n.line)) for n in written)
    sql.write(
        "INSERT INTO campaigns_logline (campaign_id, stream, number, position, entry, line)"
        " VALUES (%s, %s, %s, %s, %s, %s)",
        *lines,
    )
    sql.write(
        "INSERT INTO campaigns_record (campaign_id, kind, subject, number, data, is_secret)"
        " VALUES (%s, %s, %s, %s, %s, %s)"
        " ON CONFLICT (campaign_id, kind, subject, number) DO UPDATE SET data = excluded.data",
        *((campaign_id, *msgspec.structs.astuple(record)) for record in records),
    )
