"""A server's lab process. It reads a study, and prints the report so far a line at a time, or else a refusal."""

import sys
import time
from contextlib import closing, suppress

import msgspec
import psutil

from warroom.engine.refusal import Refusal
from warroom.engine.text import plain
from warroom.lab.findings import Report, make_report
from warroom.lab.study import Study, play_study, usable_cores

_SECONDS_BETWEEN_REPORTS = 1


def main(most_seconds: float) -> None:
    """Plays the study on standard input, and stops with what it has when its time is up."""
    # The server's pages come first: the lab has the lowest priority, and leaves them a core.
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    processes = max(1, usable_cores() - 1)

    study = msgspec.json.decode(sys.stdin.buffer.read(), type=Study)
    study.check()
    started = time.monotonic()
    last_reported = started
    played = []
    with closing(play_study(study, processes)) as campaigns:
        for campaign in campaigns:
            played.append(campaign)
            now = time.monotonic()
            if now > started + most_seconds:
                break
            if now > last_reported + _SECONDS_BETWEEN_REPORTS:
                last_reported = now
                _print_report(make_report(study, played))
        _print_report(make_report(study, played))


def _print_report(report: Report) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    try:
        main(float(sys.argv[1]))
    except Refusal as refusal:
        sys.stdout.buffer.write(plain(refusal.sentence).encode())
    except BrokenPipeError:
        # The server has stopped. Closing quietly drops what could not be written.
        with suppress(BrokenPipeError):
            sys.stdout.close()
