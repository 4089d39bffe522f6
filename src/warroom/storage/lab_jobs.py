"""The lab as a background job. A study runs in a process of its own, one at a time on each node, for a bounded time."""

import subprocess
import sys
import threading
import time

import msgspec
from msgspec.structs import replace

from warroom.engine.refusal import Missing, Refusal
from warroom.lab.findings import Report
from warroom.lab.study import Study
from warroom.storage import sql, tokens
from warroom.storage.models import LabRun

TICK_SECONDS = 1
MOST_GAMES = 1000
MOST_SECONDS = 90
MOST_WAITING = 3
_MOST_KEPT = 100
# Extra time for the campaigns that are under way when the time is up.
_GRACE_SECONDS = 60


def submit(study: Study) -> str:
    """Queues a study, and gives the id of its run."""
    if study.games > MOST_GAMES:
        raise Refusal(f"The server plays at most {MOST_GAMES:,} campaigns a set; the simulate command plays more.")
    # These refuse bad house rules or a bad map now, while there is somebody to tell.
    study.scenarios()
    study.map_action()
    run_id = tokens.fresh()
    seeded = replace(study, seed=study.seed or run_id[:8])
    with sql.locked("lab"):
        if LabRun.objects.filter(is_over=False).count() >= MOST_WAITING:
            raise Refusal(f"The lab has {MOST_WAITING} tests waiting already. Try again in a minute or two.")
        newest_first = list(LabRun.objects.order_by("-created_at").values_list("id", flat=True))
        LabRun.objects.filter(id__in=newest_first[_MOST_KEPT - 1 :]).delete()
        LabRun.objects.create(id=run_id, created_at=int(time.time()), study=msgspec.json.encode(seeded))
    return run_id


def find(run_id: str) -> LabRun:
    run = LabRun.objects.filter(id=run_id).first()
    if run is None:
        raise Missing("There is no such test. Only the newest are kept.")
    return run


def report_of(run: LabRun) -> Report | None:
    return msgspec.json.decode(run.report, type=Report) if run.report else None


def run_next(now: int) -> None:
    """Runs the study that has waited longest, and closes any run that a stopped server left unfinished."""
    unfinished = LabRun.objects.filter(is_over=False).order_by("created_at")
    for run_id, started_at in unfinished.values_list("id", "started_at"):
        row = LabRun.objects.filter(id=run_id)
        # Only one node's update can match the row, so only one runs the study.
        if started_at is None and row.filter(started_at=None).update(started_at=now):
            _run(run_id)
            return
        if started_at and started_at < now - MOST_SECONDS - 2 * _GRACE_SECONDS:
            row.update(is_over=True, problem="The server stopped during this test.")


def _run(run_id: str) -> None:
    """Has a worker process play the study. It prints each report so far as a line of JSON, and a problem as text."""
    row = LabRun.objects.filter(id=run_id)
    command = [sys.executable, "-m", "warroom.lab.worker", str(MOST_SECONDS)]
    problem = ""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        assert worker.stdin
        assert worker.stdout
        time_limit = threading.Timer(MOST_SECONDS + _GRACE_SECONDS, _kill_with_children, [worker.pid])
        time_limit.start()
        with worker.stdin:
            worker.stdin.write(row.get().study)
        for line in worker.stdout:
            if line.startswith(b"{"):
                row.update(report=line)
            else:
                problem = line.decode().strip()
    time_limit.cancel()
    if worker.returncode and not problem:
        problem = "The lab could not finish this test."
    row.update(is_over=True, problem=problem)


def _kill_with_children(pid: int) -> None:
    import psutil

    worker = psutil.Process(pid)
    for process in (*worker.children(recursive=True), worker):
        process.kill()
