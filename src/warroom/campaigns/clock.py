"""Turns the passing of time into deadline actions, and sets the other background jobs going."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import OperationalError, close_old_connections

from warroom.campaigns import outbox, studies, watchdog, writer
from warroom.campaigns.models import Campaign
from warroom.engine.state import CLOCK
from warroom.engine.steering import Deadline
from warroom.engine.submission import Submission

TICK_SECONDS = 20
RETRY_SECONDS = 600
logger = logging.getLogger(__name__)


def fire_due_deadlines(now: int) -> None:
    overdue = Campaign.objects.filter(deadline__lte=now).values_list("id", "deadline", "version")
    for campaign_id, due, version in overdue:
        try:
            # The key makes it once, however many nodes try, and the engine looks again at what is due.
            writer.act(campaign_id, CLOCK, Submission(None, Deadline.tag(), {}), f"{due} {version}", now)
        except OperationalError:
            raise
        except Exception:
            if Campaign.objects.filter(id=campaign_id, version=version).update(deadline=now + RETRY_SECONDS):
                logger.exception("The deadline of campaign %s failed", campaign_id)


def start() -> None:
    every(TICK_SECONDS, fire_due_deadlines)
    every(outbox.TICK_SECONDS, outbox.send_in_background)
    every(studies.TICK_SECONDS, studies.run_next)
    every(watchdog.TICK_SECONDS, watchdog.stop_runaways)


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
