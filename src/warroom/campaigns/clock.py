"""Turns the passing of time into deadline actions."""

import logging
import threading
import time

from warroom.campaigns import writer
from warroom.campaigns.models import Campaign
from warroom.engine.powers import Deadline
from warroom.engine.state import CLOCK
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
    threading.Thread(target=_tick_forever, name="clock", daemon=True).start()


def _tick_forever() -> None:
    while True:
        try:
            fire_due_deadlines(int(time.time()))
        except Exception:
            logger.exception("The clock could not read the deadlines")
        time.sleep(TICK_SECONDS)
