"""Sending notices, away from any request. A channel is claimed in the database, so each goes out from one place."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import close_old_connections
from django.db.models import F

from warroom.club.your_move import YourMove
from warroom.engine.state import DAY, HOUR, PUBLIC, Campaign
from warroom.engine.tasks import bare
from warroom.rulesets import ruleset_called
from warroom.storage import chat_services, notices, state_cache
from warroom.storage.models import Channel, Notice

TICK_SECONDS = 3
# The pause between messages to one channel. Notices that gather meanwhile go as one message.
GAP_SECONDS = 5
FIRST_RETRY_SECONDS = 30
GIVEN_UP_AFTER = 2 * DAY
# Long enough for a service that says to wait, and short enough that a crash in mid-send delays little.
_CLAIM_SECONDS = 900
# ntfy also limits the JSON that carries a message, which can be three times as long.
_LONGEST_MESSAGE = 2400
_MARGIN = 20
_MOST_NOTICES_IN_A_MESSAGE = 50
# After this many failures the wait between tries is at its longest.
_MOST_DOUBLINGS = 10
# When a channel whose address is gone is next tried, and when a reminder that has been sent is next due.
# Such a reminder stays until its deadline, so that it is not planned again.
NEVER = 2**62
logger = logging.getLogger(__name__)
_senders = ThreadPoolExecutor(4, "outbox")


def claim_due(now: int) -> Iterator[int]:
    """Drops stale notices, then claims each channel that has one due and yields its id."""
    Notice.objects.filter(due__lt=now - GIVEN_UP_AFTER).delete()
    Notice.objects.filter(due=NEVER, deadline__lt=now).delete()
    ready = Channel.objects.filter(rests_until__lte=now)
    for channel_id in set(ready.filter(notice__due__lte=now).values_list("id", flat=True)):
        if ready.filter(id=channel_id).update(rests_until=now + _CLAIM_SECONDS):
            yield channel_id


def send_in_background(now: int) -> None:
    if Notice.objects.filter(due__lte=now).exists():
        for channel_id in claim_due(now):
            _senders.submit(_send_from_a_sender_thread, channel_id, now)


def _send_from_a_sender_thread(channel_id: int, now: int) -> None:
    close_old_connections()
    send(channel_id, now)


def send(channel_id: int, now: int) -> None:
    """Sends one message to a claimed channel, and sets when it may next be sent to."""
    started = time.monotonic()
    if (channel := Channel.objects.select_related("campaign").filter(id=channel_id).first()) is None:
        return
    doublings = min(channel.failures, _MOST_DOUBLINGS)
    try:
        delivery = _send_due_notices(channel, now)
    except Exception:
        logger.exception("A notice to channel %s failed", channel_id)
        delivery = "failed"
        # The fault is ours, so trying again soon would only fill the log.
        doublings = _MOST_DOUBLINGS
    now += round(time.monotonic() - started)
    # An address that was corrected meanwhile does not inherit the old one's trouble.
    row = Channel.objects.filter(id=channel_id, address=channel.address)
    if delivery == "sent":
        row.update(failures=0, rests_until=now + GAP_SECONDS)
    else:
        retry_at = now + min(FIRST_RETRY_SECONDS * 2**doublings, HOUR)
        row.update(failures=F("failures") + 1, rests_until=NEVER if delivery == "gone" else retry_at)


def _send_due_notices(channel: Channel, now: int) -> chat_services.Delivery:
    """Sends as many of a channel's due notices as fit in one message, and takes those out of the outbox."""
    ruleset = ruleset_called(channel.campaign.ruleset)
    campaign = state_cache.read(ruleset, bytes(channel.campaign.state))
    moves = [] if channel.seat == PUBLIC else notices.moves_for(ruleset, campaign, channel.seat)
    service = chat_services.service_at(channel.address)
    title = f"Warroom · {notices.harmless(campaign.name)}"
    # Some services count the title too, and Apprise may put markup round it.
    overhead = chat_services.length_for(service, title + channel.link) + _MARGIN
    room = min(service.body_maxlen, _LONGEST_MESSAGE) - overhead

    paragraphs: list[str] = []
    notice_ids = []
    for notice in Notice.objects.filter(channel=channel, due__lte=now).order_by("id")[:_MOST_NOTICES_IN_A_MESSAGE]:
        text = _text_of(notice, campaign, moves)
        length = chat_services.length_for(service, text)
        if paragraphs and length > room:
            break
        if text:
            paragraphs.append(chat_services.shortened(service, text, room))
            room -= length + 1
        notice_ids.append(notice.id)

    if paragraphs:
        delivery = chat_services.deliver(service, title, "\n".join([*paragraphs, channel.link]))
        if delivery != "sent":
            return delivery
    Notice.objects.filter(id__in=notice_ids, deadline=None).delete()
    Notice.objects.filter(id__in=notice_ids).update(due=NEVER)
    return "sent"


def _text_of(notice: Notice, campaign: Campaign[Any], moves: list[YourMove]) -> str:
    """Words a notice. One about a task or a deadline is empty if its reader has answered since."""
    lines = [notice.text] if notice.text else []
    for move in moves:
        if bare(move.task) == notice.task or (notice.deadline and move.due == notice.deadline):
            lines.append(notices.in_words(campaign, move, "Your move" if notice.task else "Reminder"))
    return "\n".join(f"• {notices.harmless(line)}" for line in lines)


def bring_back_from_the_future(now: int) -> None:
    """Frees whatever was put off while the computer's clock was ahead."""
    Channel.objects.filter(rests_until__gt=now + DAY, rests_until__lt=NEVER).update(rests_until=0)
    Notice.objects.filter(due__gt=now + DAY, deadline=None).update(due=now)
