"""Loads a server with many clubs at once. Run: .venv/bin/python -m bench.load [--postgres] [--minutes 10]"""

import argparse
import asyncio
import json
import multiprocessing
import re
import secrets
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter
from typing import NamedTuple

import msgspec
import psutil

from tests import postgres
from tests.live_server import serving, warroom
from warroom.club.moves import perform
from warroom.engine.dice import Dice
from warroom.rulesets import installed
from warroom.server.installation import open_installation
from warroom.server.serve import allow_many_connections

PLAYERS = 8
POLL_SECONDS = 5
TARGET_SECONDS = 0.2


class Club(NamedTuple):
    campaign_id: str
    # By seat.
    tokens: dict[str, str]
    # What the bots would do next: each move's seat, and the body of its request.
    moves: Iterator[tuple[str, bytes]]


def store(data, number, seed):
    """Stores that many campaigns in their fourth turn, of every ruleset, and returns their clubs."""
    open_installation(data)
    from django.db import connection, transaction

    from bench.campaigns import StoredCampaign
    from warroom.storage.models import Campaign

    clubs = []
    with transaction.atomic():
        originals = [StoredCampaign.played(ruleset, PLAYERS, 3, 0, seed) for ruleset in installed().values()]
        with_moves = [(original, _next_moves(original)) for original in originals]
        for index, (original, moves) in zip(range(number), cycle(with_moves)):
            clone = original.clone()
            # The server caches states by their content, so each clone gets a name of its own.
            state = bytes(clone.row().state).replace(b'"name":"', b'"name":"%d ' % index, 1)
            Campaign.objects.filter(id=clone.id).update(state=state)
            clubs.append(Club(clone.id, clone.tokens, iter(moves)))
        Campaign.objects.filter(id__in=[original.id for original in originals]).delete()
    connection.close()
    return clubs


def _next_moves(stored):
    campaign = stored.state()
    moves = []
    while len(moves) < 400 and campaign.status == "running":
        move = stored.club.next_move(campaign)
        perform(stored.ruleset, campaign, move, Dice(stored.seed))
        moves.append((move.seat, msgspec.json.encode({"task": move.task, "action": move.action})))
    return moves


def _95th_percentile(samples):
    return quantiles(samples, n=20)[-1]


class Connection:
    """One kept-alive connection."""

    def __init__(self, port):
        self.port = port
        self.streams = None

    async def ask(self, head, body=b""):
        if not self.streams:
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        writer.write(f"{head}Host: 127.0.0.1\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
        answer = await reader.readuntil(b"\r\n\r\n")
        if length := re.search(rb"content-length: (\d+)", answer):
            await reader.readexactly(int(length[1]))
        elif b"chunked" in answer:
            await reader.readuntil(b"0\r\n\r\n")
        return int(answer[9:12]), answer

    def close(self):
        if self.streams:
            _, writer = self.streams
            writer.close()
        self.streams = None


def _kind_of_request(body, status):
    if body:
        return "action"
    return "poll" if status == 304 else "page"


class LoadRun:
    """Times count from when a request was due, so a server that falls behind is not flattered."""

    def __init__(self, port, seconds, warm_up):
        self.port = port
        self.counts_from = perf_counter() + warm_up
        self.ends = self.counts_from + seconds
        self.seconds = {"poll": [], "page": [], "action": []}
        self.errors = []

    async def timed(self, connection, due, head, body=b""):
        await asyncio.sleep(due - perf_counter())
        try:
            status, answer = await asyncio.wait_for(connection.ask(head, body), 20)
        except (OSError, EOFError) as error:
            status = repr(error)
            answer = b""
            connection.close()
        if status not in (200, 304):
            self.errors.append(f"{head.split()[0]} {status}")
        elif due > self.counts_from:
            self.seconds[_kind_of_request(body, status)].append(perf_counter() - due)
        return answer

    async def keep_polling(self, id, token, delay, interval):
        connection = Connection(self.port)
        head = f"GET /c/{id}/ HTTP/1.1\r\nCookie: seat-{id}={token}\r\nHX-Request: true\r\nAccept-Encoding: gzip\r\n"
        if_none_match = ""
        due = perf_counter() + delay
        while max(due, perf_counter()) < self.ends:
            answer = await self.timed(connection, due, head + if_none_match)
            if etag := re.search(rb"etag: ([^\r]+)", answer):
                if_none_match = f"If-None-Match: {etag[1].decode()}\r\n"
            due += interval
        connection.close()

    async def keep_acting(self, club, delay, interval):
        connection = Connection(self.port)
        due = perf_counter() + delay
        while max(due, perf_counter()) < self.ends and (move := next(club.moves, None)):
            seat, body = move
            head = (
                f"POST /api/campaigns/{club.campaign_id}/actions HTTP/1.1\r\n"
                f"Authorization: Bearer {club.tokens[seat]}\r\nIdempotency-Key: {secrets.token_hex(8)}\r\n"
            )
            await self.timed(connection, due, head, body)
            connection.close()
            due += interval

    async def play(self, clubs, actions_a_second, haste=1):
        """Has every phone poll and every club act, `haste` times as often as usual."""
        random = Random()
        poll_interval = POLL_SECONDS / haste
        action_interval = len(clubs) / actions_a_second / haste
        latest_arrival = max(poll_interval, self.counts_from - perf_counter() - poll_interval)
        phones = [
            self.keep_polling(club.campaign_id, token, random.uniform(0, latest_arrival), poll_interval)
            for club in clubs
            for seat, token in club.tokens.items()
            if seat != "gamesmaster"
        ]
        actors = [self.keep_acting(club, random.uniform(0, action_interval), action_interval) for club in clubs]
        await asyncio.gather(*phones, *actors)
        return self

    def figures(self):
        by_kind = self.seconds | {"all": [each for samples in self.seconds.values() for each in samples]}
        duration = self.ends - self.counts_from
        found = {
            kind: (round(len(samples) / duration, 1), round(_95th_percentile(samples) * 1000))
            for kind, samples in by_kind.items()
            if len(samples) > 1
        }
        return {"a second, and 95th percentile in ms": found, "errors": Counter(self.errors)}

    @property
    def is_met(self):
        if self.errors:
            return False
        return all(len(samples) > 1 and _95th_percentile(samples) < TARGET_SECONDS for samples in self.seconds.values())


async def watch_memory(pid, run, samples):
    while perf_counter() < run.ends:
        await asyncio.sleep(min(60, run.ends - perf_counter()))
        server = psutil.Process(pid)
        samples.append(round(max(each.memory_info().rss for each in (server, *server.children())) / 1e6))
        print(f"So far: {samples[-1]} MB, {run.figures()}", file=sys.stderr, flush=True)


async def soak(server, clubs, options):
    run = LoadRun(server.port, options.minutes * 60, options.warm_up)
    samples = []
    await asyncio.gather(run.play(clubs, options.actions), watch_memory(server.pid, run, samples))
    print(json.dumps(run.figures() | {"met": run.is_met, "MB by the minute": samples}), flush=True)
    for haste in options.haste:
        run = await LoadRun(server.port, 20, warm_up=2 * POLL_SECONDS).play(clubs, options.actions, haste)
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
        data = Path(folder) / "data"
        url = ""
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            clubs = pool.apply(store, (data, options.campaigns, secrets.token_hex(4)))
        print(f"{len(clubs):,} campaigns take {(data / 'warroom.sqlite3').stat().st_size / 1e6:,.0f} MB.", flush=True)
        if options.postgres:
            url = running.enter_context(postgres.running(is_durable=True)).url
            started = perf_counter()
            warroom("restore", data / "warroom.sqlite3", "--data", data, database=url).check_returncode()
            print(f"Moving them to PostgreSQL took {perf_counter() - started:.0f} s.", flush=True)
        server = running.enter_context(serving(data, database=url))
        asyncio.run(soak(server, clubs[: options.phones // PLAYERS], options))


if __name__ == "__main__":
    main()
