"""Runs the jobs that no request asks for, each on a thread of its own."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections

from warroom.storage import clock, lab_jobs, outbox

# It is given the time, in seconds since the epoch.
Job = Callable[[int], None]

logger = logging.getLogger(__name__)


def start() -> None:
    every(clock.TICK_SECONDS, clock.DateWatch().watch_the_date)
    every(clock.TICK_SECONDS, clock.fire_due_deadlines)
    every(outbox.TICK_SECONDS, outbox.send_in_background)
    every(lab_jobs.TICK_SECONDS, lab_jobs.run_next)


def every(seconds: int, job: Job) -> None:
    """Runs a job now, and again after each pause of that many seconds, for as long as the process lives."""
    threading.Thread(target=_repeat, args=(job, seconds), name=job.__name__, daemon=True).start()


def _repeat(job: Job, seconds: int) -> None:
    was_failing = False
    while True:
        try:
            close_old_connections()
            job(int(time.time()))
            was_failing = False
        except Exception:
            # A job that keeps failing is logged only once.
            if not was_failing:
                logger.exception("The clock could not %s", job.__name__.replace("_", " "))
            was_failing = True
        time.sleep(seconds)
