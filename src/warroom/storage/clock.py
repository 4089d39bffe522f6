"""Turns the passing of time into deadline actions, and copes with a computer whose date was wrong."""

import logging
from contextlib import suppress
from math import inf

from django.db import OperationalError
from msgspec import DecodeError

from warroom.club.club_night import AnnounceNight, next_announcement
from warroom.club.downtime import SLIP, LateDeadline, SetClockBack, was_timed_ahead
from warroom.club.gamesmaster_actions import Deadline
from warroom.club.submission import Submission
from warroom.engine.actions import Action
from warroom.engine.refusal import Refusal
from warroom.engine.state import CLOCK
from warroom.rulesets import ruleset_called
from warroom.storage import outbox, state_cache, writer
from warroom.storage.models import Campaign

TICK_SECONDS = 20
RETRY_SECONDS = 600
# If a deadline is older than this, no node was running when it fell: they were off, or asleep.
LATE_SECONDS = 300
logger = logging.getLogger(__name__)


def fire_due_deadlines(now: int) -> None:
    overdue = Campaign.objects.filter(deadline__lte=now).values_list("id", "deadline", "version", "ruleset", "state")
    for campaign_id, due, version, ruleset_key, state in overdue:
        try:
            action = _action_due(ruleset_key, bytes(state), due, now)
            # Every node sends the same key, so the deadline acts once however many of them try.
            writer.act(campaign_id, CLOCK, Submission(None, action.tag(), {}), f"{due} {version}", now)
        except OperationalError:
            # The database is at fault and not the campaign, so the next tick tries again.
            raise
        except Exception:
            if Campaign.objects.filter(id=campaign_id, version=version).update(deadline=now + RETRY_SECONDS):
                logger.exception("The deadline of campaign %s failed", campaign_id)


def _action_due(ruleset_key: str, state: bytes, due: int, now: int) -> type[Action]:
    """Puts a club night's announcement first. Any deadline that is also due is then left for the next tick."""
    announcement = next_announcement(state_cache.read(ruleset_called(ruleset_key), state))
    if announcement and announcement <= now:
        return AnnounceNight
    return LateDeadline if now - due > LATE_SECONDS else Deadline


def mend_times_set_ahead(now: int) -> None:
    """Brings back the deadlines and notices that were set while the computer's date was ahead."""
    outbox.bring_back_from_the_future(now)
    for campaign_id in list(Campaign.objects.filter(is_playground=False).values_list("id", flat=True)):
        # A campaign that cannot be opened, or is archived or deleted, must not keep the rest waiting.
        with suppress(Refusal, DecodeError, Campaign.DoesNotExist):
            row = Campaign.objects.get(id=campaign_id)
            if was_timed_ahead(state_cache.read(ruleset_called(row.ruleset), bytes(row.state)), now):
                writer.act(row.id, CLOCK, Submission(None, SetClockBack.tag(), {}), f"set back {row.version}", now)


class DateWatch:
    """Looks over every campaign at the start, and again whenever the computer's date goes back."""

    def __init__(self) -> None:
        self._last_seen = inf

    def watch_the_date(self, now: int) -> None:
        if now < self._last_seen - SLIP:
            mend_times_set_ahead(now)
        self._last_seen = now
