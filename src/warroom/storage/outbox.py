"""Sending notices, away from any request. A channel is claimed in the database, so each goes out from one place."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from django.db import close_old_connections
from django.db.models import F

from warroom.club.your_move import all_moves
from warroom.engine.state import DAY, HOUR, PUBLIC
from warroom.engine.tasks import bare
from warroom.rulesets import ruleset_called
from warroom.storage import chat_services, notices, state_cache
from warroom.storage.models import Channel, Notice

TICK_SECONDS = 3
# Between messages to one channel. What gathers meanwhile goes as one.
GAP_SECONDS = 5
FIRST_RETRY_SECONDS = 30
GIVEN_UP_AFTER = 2 * DAY
# Long enough for a service that says to wait, and short enough that a crash in mid-send delays little.
_CLAIM_SECONDS = 900
# ntfy also limits the JSON that carries a message, which can be three times as long.
_LONGEST_MESSAGE = 2400
_MARGIN = 20
# When a channel whose address is gone is next tried, and when a reminder that has been sent is next due.
# Such a reminder stays until its deadline, so that it is not planned again.
NEVER = 2**62
logger = logging.getLogger(__name__)
_senders = ThreadPoolExecutor(4, "outbox")


def claim_due(now: int) -> Iterator[int]:
    Notice.objects.filter(due__lt=now - GIVEN_UP_AFTER).delete()
    Notice.objects.filter(due=NEVER, deadline__lt=now).delete()
    ready = Channel.objects.filter(rests_until__lte=now)
    for id in set(ready.filter(notice__due__lte=now).values_list("id", flat=True)):
        if ready.filter(id=id).update(rests_until=now + _CLAIM_SECONDS):
            yield id


def send_in_background(now: int) -> None:
    if Notice.objects.filter(due__lte=now).exists():
        for id in claim_due(now):
            _senders.submit(_send_on_a_sound_connection, id, now)


def _send_on_a_sound_connection(channel_id: int, now: int) -> None:
    close_old_connections()
    send(channel_id, now)


def send(channel_id: int, now: int) -> None:
    """One message, of as many due notices as the service takes at once."""
    started = time.monotonic()
    if (channel := Channel.objects.select_related("campaign").filter(id=channel_id).first()) is None:
        return
    try:
        delivery, failures = _send(channel, now), channel.failures
    except Exception:
        logger.exception("A notice to channel %s failed", channel_id)
        delivery, failures = "failed", 10
    now += round(time.monotonic() - started)
    # An address that was corrected meanwhile does not inherit the old one's trouble.
    this = Channel.objects.filter(id=channel_id, address=channel.address)
    if delivery == "sent":
        this.update(failures=0, rests_until=now + GAP_SECONDS)
    else:
        retry_at = now + min(FIRST_RETRY_SECONDS << min(failures, 10), HOUR)
        this.update(failures=F("failures") + 1, rests_until=NEVER if delivery == "gone" else retry_at)


def _send(channel: Channel, now: int) -> chat_services.Delivery:
    ruleset, service = ruleset_called(channel.campaign.ruleset), chat_services.service_at(channel.address)
    campaign = state_cache.read(ruleset, bytes(channel.campaign.state))
    moves = [] if channel.seat == PUBLIC else all_moves(ruleset, campaign, channel.seat)
    title = f"Warroom · {notices.harmless(campaign.name)}"
    # Some services count the title too, and Apprise may put markup round it.
    frame = f"{title}{channel.link}"
    room = min(service.body_maxlen, _LONGEST_MESSAGE) - chat_services.length_for(service, frame) - _MARGIN
    parts, done = list[str](), list[int]()
    for notice in Notice.objects.filter(channel=channel, due__lte=now).order_by("id")[:50]:
        texts = [notice.text] if notice.text else []
        for move in moves:
            if bare(move.task) == notice.task or (notice.deadline and move.due == notice.deadline):
                texts.append(notices.in_words(campaign, move, "Your move" if notice.task else "Reminder"))
        new = "\n".join(f"• {notices.harmless(text)}" for text in texts)
        length = chat_services.length_for(service, new)
        if parts and length > room:
            break
        if new:
            parts.append(chat_services.shortened(service, new, room))
            room -= length + 1
        done.append(notice.id)
    delivery = chat_services.deliver(service, title, "\n".join([*parts, channel.link])) if parts else "sent"
    if delivery == "sent":
        Notice.objects.filter(id__in=done, deadline=None).delete()
        Notice.objects.filter(id__in=done).update(due=NEVER)
    return delivery


def bring_back_from_the_future(now: int) -> None:
    """Frees whatever was put off while the computer's clock was ahead."""
    Channel.objects.filter(rests_until__gt=now + DAY, rests_until__lt=NEVER).update(rests_until=0)
    Notice.objects.filter(due__gt=now + DAY, deadline=None).update(due=now)
