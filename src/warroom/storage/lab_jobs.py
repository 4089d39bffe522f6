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
# For the campaigns that are under way when the time is up.
_GRACE_SECONDS = 60


def submit(study: Study) -> str:
    if study.games > MOST_GAMES:
        raise Refusal(f"The server plays at most {MOST_GAMES:,} campaigns a set; the simulate command plays more.")
    study.arms(), study.set_map()
    id, now = tokens.fresh(), int(time.time())
    with sql.locked("lab"):
        if LabRun.objects.filter(is_over=False).count() >= MOST_WAITING:
            raise Refusal(f"The lab has {MOST_WAITING} tests waiting already. Try again in a minute or two.")
        LabRun.objects.filter(
            id__in=list(LabRun.objects.order_by("-created_at").values_list("id", flat=True)[_MOST_KEPT - 1 :])
        ).delete()
        seeded = replace(study, seed=study.seed or id[:8])
        LabRun.objects.create(id=id, created_at=now, study=msgspec.json.encode(seeded))
    return id


def find(run_id: str) -> LabRun:
    run = LabRun.objects.filter(id=run_id).first()
    if run is None:
        raise Missing("There is no such test. Only the newest are kept.")
    return run


def report_of(run: LabRun) -> Report | None:
    return msgspec.json.decode(run.report, type=Report) if run.report else None


def run_next(now: int) -> None:
    if not (
        open_runs := list(LabRun.objects.filter(is_over=False).order_by("created_at").values_list("id", "started_at"))
    ):
        return
    for id, started_at in open_runs:
        this = LabRun.objects.filter(id=id)
        if started_at is None and this.filter(started_at=None).update(started_at=now):
            _run(id)
            return
        if started_at and started_at < now - MOST_SECONDS - 2 * _GRACE_SECONDS:
            this.update(is_over=True, problem="The server stopped during this test.")


def _run(id: str) -> None:
    this, command = LabRun.objects.filter(id=id), [sys.executable, "-m", "warroom.lab.worker", str(MOST_SECONDS)]
    problem = ""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        assert worker.stdin
        assert worker.stdout
        (watchdog := threading.Timer(MOST_SECONDS + _GRACE_SECONDS, _kill, [worker.pid])).start()
        with worker.stdin:
            worker.stdin.write(this.get().study)
        for line in worker.stdout:
            if line.startswith(b"{"):
                this.update(report=line)
            else:
                problem = line.decode().strip()
    watchdog.cancel()
    this.update(is_over=True, problem=problem or ("The lab could not finish this test." if worker.returncode else ""))


def _kill(pid: int) -> None:
    import psutil

    worker = psutil.Process(pid)
    for process in (*worker.children(recursive=True), worker):
        process.kill()
