"""Many clubs at once, on loopback. Run: .venv/bin/python -m bench.load [--postgres] [--minutes 10]"""

import argparse
import asyncio
import json
import multiprocessing
import re
import secrets
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter

import msgspec
import psutil

from tests import postgres
from tests.live_server import serving, warroom
from warroom.club.moves import perform
from warroom.engine.dice import Dice
from warroom.rulesets import installed
from warroom.server.installation import open_installation
from warroom.server.serve import allow_many_connections

PLAYERS, POLL_SECONDS, TARGET_SECONDS = 8, 5, 0.2


def store(data, number, seed):
    """Campaigns of every ruleset in their fourth turn, each with its tokens and the moves that bots would make next."""
    open_installation(data)
    from django.db import connection, transaction

    from bench.campaigns import Stored
    from warroom.storage.models import Campaign

    clubs, models = [], []
    with transaction.atomic():
        for ruleset in installed().values():
            model, script = Stored.played(ruleset, PLAYERS, 3, 0, seed), []
            campaign = model.state()
            while len(script) < 400 and campaign.status == "running":
                perform(ruleset, campaign, move := model.club.next_move(campaign), Dice(seed))
                script.append((move.seat, msgspec.json.encode({"task": move.task, "action": move.action})))
            models.append((model, script))
        for n, (model, script) in zip(range(number), cycle(models)):
            twin = model.twin()
            # No two may share what the server caches by content.
            state = bytes(twin.row().state).replace(b'"name":"', b'"name":"%d ' % n, 1)
            Campaign.objects.filter(id=twin.id).update(state=state)
            clubs.append((twin.id, twin.tokens, script))
        Campaign.objects.filter(id__in=[model.id for model, _ in models]).delete()
    connection.close()
    return clubs


class Line:
    """One kept-alive connection."""

    def __init__(self, port):
        self.port, self.streams = port, None

    async def ask(self, head, body=b""):
        reader, writer = self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(f"{head}Host: 127.0.0.1\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
        answer = await reader.readuntil(b"\r\n\r\n")
        if length := re.search(rb"content-length: (\d+)", answer):
            await reader.readexactly(int(length[1]))
        elif b"chunked" in answer:
            await reader.readuntil(b"0\r\n\r\n")
        return int(answer[9:12]), answer

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None


class Run:
    """Times count from when a request was due, so a server that falls behind is not flattered."""

    def __init__(self, port, seconds, warm_up):
        self.port, self.counts_from = port, perf_counter() + warm_up
        self.ends, self.seconds, self.errors = self.counts_from + seconds, {"poll": [], "page": [], "action": []}, []

    async def timed(self, line, due, head, body=b""):
        await asyncio.sleep(due - perf_counter())
        try:
            status, answer = await asyncio.wait_for(line.ask(head, body), 20)
        except (OSError, EOFError) as error:
            status, answer = repr(error), b""
            line.close()
        if status not in (200, 304):
            self.errors.append(f"{head.split()[0]} {status}")
        elif due > self.counts_from:
            self.seconds["action" if body else "poll" if status == 304 else "page"].append(perf_counter() - due)
        return answer

    async def phone(self, id, token, offset, every):
        line, due, known = Line(self.port), perf_counter() + offset, ""
        head = f"GET /c/{id}/ HTTP/1.1\r\nCookie: seat-{id}={token}\r\nHX-Request: true\r\nAccept-Encoding: gzip\r\n"
        while max(due, perf_counter()) < self.ends:
            if etag := re.search(rb"etag: ([^\r]+)", await self.timed(line, due, head + known)):
                known = f"If-None-Match: {etag[1].decode()}\r\n"
            due += every
        line.close()

    async def club(self, id, tokens, script, offset, every):
        line, due = Line(self.port), perf_counter() + offset
        while max(due, perf_counter()) < self.ends and (move := next(script, None)):
            head = f"POST /api/campaigns/{id}/actions HTTP/1.1\r\nAuthorization: Bearer {tokens[move[0]]}\r\n"
            await self.timed(line, due, f"{head}Idempotency-Key: {secrets.token_hex(8)}\r\n", move[1])
            line.close()
            due += every

    async def play(self, clubs, actions_a_second, haste=1):
        """With `haste`, everyone does everything that many times as often."""
        random, poll, turn = Random(), POLL_SECONDS / haste, len(clubs) / actions_a_second / haste
        seats = [(id, token) for id, tokens, _ in clubs for seat, token in tokens.items() if seat != "gamesmaster"]
        arriving = max(poll, self.counts_from - perf_counter() - poll)
        phones = (self.phone(*seat, random.uniform(0, arriving), poll) for seat in seats)
        await asyncio.gather(*phones, *(self.club(*club, random.uniform(0, turn), turn) for club in clubs))
        return self

    def figures(self):
        every = [each for kind in self.seconds.values() for each in kind]
        span, kinds = self.ends - self.counts_from, self.seconds | {"all": every}
        found = {
            name: (round(len(s) / span, 1), round(quantiles(s, n=20)[-1] * 1000))
            for name, s in kinds.items()
            if len(s) > 1
        }
        return {"a second, and 95th percentile in ms": found, "errors": Counter(self.errors)}

    @property
    def is_met(self):
        return not self.errors and all(
            len(s) > 1 and quantiles(s, n=20)[-1] < TARGET_SECONDS for s in self.seconds.values()
        )


async def watch_memory(pid, run, samples):
    while perf_counter() < run.ends:
        await asyncio.sleep(min(60, run.ends - perf_counter()))
        server = psutil.Process(pid)
        samples.append(round(max(each.memory_info().rss for each in (server, *server.children())) / 1e6))
        print(f"So far: {samples[-1]} MB, {run.figures()}", file=sys.stderr, flush=True)


async def soak(server, clubs, options):
    run, samples = Run(server.port, options.minutes * 60, options.warm_up), []
    await asyncio.gather(run.play(clubs, options.actions), watch_memory(server.pid, run, samples))
    print(json.dumps(run.figures() | {"met": run.is_met, "MB by the minute": samples}), flush=True)
    for haste in options.haste:
        run = await Run(server.port, 20, warm_up=2 * POLL_SECONDS).play(clubs, options.actions, haste)
        print(json.dumps({"times the load": haste} | run.figures() | {"met": run.is_met}), flush=True)
        if not run.is_met:
            return


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--campaigns", type=int, default=1000)
    parser.add_argument("--phones", type=int, default=2000)
    parser.add_argument("--actions", type=float, default=20, help="a second")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument(
        "--warm-up", type=float, default=30, help="seconds in which phones arrive, and only errors count"
    )
    parser.add_argument("--haste", type=float, nargs="*", default=[1.25, 1.5, 1.75, 2, 3], help="loads to try next")
    options = parser.parse_args()
    allow_many_connections()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        data, url = Path(folder) / "data", ""
        with multiprocessing.get_context("spawn").Pool(1) as apart:
            clubs = apart.apply(store, (data, options.campaigns, secrets.token_hex(4)))
        print(f"{len(clubs):,} campaigns take {(data / 'warroom.sqlite3').stat().st_size / 1e6:,.0f} MB.", flush=True)
        if options.postgres:
            url, started = running.enter_context(postgres.running(is_durable=True)).url, perf_counter()
            warroom("restore", data / "warroom.sqlite3", "--data", data, database=url).check_returncode()
            print(f"Moving them to PostgreSQL took {perf_counter() - started:.0f} s.", flush=True)
        server = running.enter_context(serving(data, database=url))
        asyncio.run(soak(server, [(*club[:2], iter(club[2])) for club in clubs[: options.phones // PLAYERS]], options))


if __name__ == "__main__":
    main()
