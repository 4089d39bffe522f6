"""Turns the passing of time into deadline actions, and sets the other background jobs going."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf

from django.db import OperationalError, close_old_connections
from msgspec import DecodeError

from warroom.club.downtime import SLIP, LateDeadline, SetClockBack, was_timed_ahead
from warroom.club.gamesmaster_actions import Deadline
from warroom.club.submission import Submission
from warroom.engine.refusal import Refusal
from warroom.engine.state import CLOCK
from warroom.rulesets import ruleset_called
from warroom.storage import lab_jobs, outbox, state_cache, writer
from warroom.storage.models import Campaign

TICK_SECONDS = 20
RETRY_SECONDS = 600
# If a deadline is older than this, no node was running when it fell: they were off, or asleep.
LATE_SECONDS = 300
logger = logging.getLogger(__name__)


def fire_due_deadlines(now: int) -> None:
    overdue = Campaign.objects.filter(deadline__lte=now).values_list("id", "deadline", "version")
    for campaign_id, due, version in overdue:
        action = LateDeadline if now - due > LATE_SECONDS else Deadline
        try:
            # The key makes it once, however many nodes try, and the engine looks again at what is due.
            writer.act(campaign_id, CLOCK, Submission(None, action.tag(), {}), f"{due} {version}", now)
        except OperationalError:
            raise
        except Exception:
            if Campaign.objects.filter(id=campaign_id, version=version).update(deadline=now + RETRY_SECONDS):
                logger.exception("The deadline of campaign %s failed", campaign_id)


def mend_times_set_ahead(now: int) -> None:
    outbox.bring_back_from_the_future(now)
    for campaign_id in list(Campaign.objects.filter(is_playground=False).values_list("id", flat=True)):
        # One that cannot be opened, or is archived or deleted, must not keep the rest waiting.
        with suppress(Refusal, DecodeError, Campaign.DoesNotExist):
            row = Campaign.objects.get(id=campaign_id)
            if was_timed_ahead(state_cache.read(ruleset_called(row.ruleset), bytes(row.state)), now):
                writer.act(row.id, CLOCK, Submission(None, SetClockBack.tag(), {}), f"set back {row.version}", now)


class DateWatch:
    """Looks over every campaign at the start, and again whenever the computer's date goes back."""

    def __init__(self) -> None:
        self._last = inf

    def watch_the_date(self, now: int) -> None:
        if now < self._last - SLIP:
            mend_times_set_ahead(now)
        self._last = now


def start() -> None:
    every(TICK_SECONDS, DateWatch().watch_the_date)
    every(TICK_SECONDS, fire_due_deadlines)
    every(outbox.TICK_SECONDS, outbox.send_in_background)
    every(lab_jobs.TICK_SECONDS, lab_jobs.run_next)


def every(seconds: int, job: Callable[[int], None]) -> None:
    threading.Thread(target=_tick_forever, args=(job, seconds), name=job.__name__, daemon=True).start()


def _tick_forever(job: Callable[[int], None], seconds: int) -> None:
    was_failing = False
    while True:
        try:
            close_old_connections()
            job(int(time.time()))
            was_failing = False
        except Exception:
            if not was_failing:
                logger.exception("The clock could not %s", job.__name__.replace("_", " "))
            was_failing = True
        time.sleep(seconds)
