"""A server's lab process. It reads a study, and prints the report so far a line at a time, or else a refusal."""

import sys
import time
from contextlib import closing, suppress

import msgspec
import psutil

from warroom.engine.refusal import Refusal
from warroom.engine.text import plain
from warroom.lab.findings import report
from warroom.lab.study import Study, cores, results
from warroom.lab.trial import Result

_SECONDS_BETWEEN_REPORTS = 1


def main(seconds: float) -> None:
    """It gives way to the server's pages, leaves them a core, and stops with what it has when its time is up."""
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    study, played = msgspec.json.decode(sys.stdin.buffer.read(), type=Study), list[tuple[int, Result]]()
    study.check()
    started = told = time.monotonic()

    def tell() -> None:
        sys.stdout.buffer.write(msgspec.json.encode(report(study, played)) + b"\n")
        sys.stdout.buffer.flush()

    with closing(results(study, max(1, cores() - 1))) as coming:
        for result in coming:
            played.append(result)
            if (now := time.monotonic()) > started + seconds:
                break
            if now > told + _SECONDS_BETWEEN_REPORTS:
                told = now
                tell()
        tell()


if __name__ == "__main__":
    try:
        main(float(sys.argv[1]))
    except Refusal as refusal:
        sys.stdout.buffer.write(plain(refusal.sentence).encode())
    except BrokenPipeError:
        # The server has stopped. Closing quietly drops what could not be written.
        with suppress(BrokenPipeError):
            sys.stdout.close()
