"""Turns the passing of time into deadline actions, and sets the outbox and the lab going."""

import logging
import threading
import time
from collections.abc import Callable

from warroom.campaigns import outbox, studies, writer
from warroom.campaigns.models import Campaign
from warroom.engine.state import CLOCK
from warroom.engine.steering import Deadline
from warroom.engine.submission import Submission

TICK_SECONDS = 20
logger = logging.getLogger(__name__)


def fire_due_deadlines(now: int) -> None:
    overdue = Campaign.objects.filter(deadline__lte=now).values_list("id", "deadline", "version")
    for campaign_id, due, version in overdue:
        try:
            # The key makes it once, and the engine looks again at what is due.
            writer.act(campaign_id, CLOCK, Submission(None, Deadline.tag(), {}), f"{due} {version}", now)
        except Exception:
            logger.exception("The deadline of campaign %s failed", campaign_id)


def start() -> None:
    jobs = {
        fire_due_deadlines: TICK_SECONDS,
        outbox.send_in_background: outbox.TICK_SECONDS,
        studies.run_next: studies.TICK_SECONDS,
    }
    for job, seconds in jobs.items():
        threading.Thread(target=_tick_forever, args=(job, seconds), name=job.__name__, daemon=True).start()


def _tick_forever(job: Callable[[int], None], seconds: int) -> None:
    while True:
        try:
            job(int(time.time()))
        except Exception:
            logger.exception("The clock could not %s", job.__name__.replace("_", " "))
        time.sleep(seconds)
