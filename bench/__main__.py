"""Times Warroom over loopback HTTP against a bare Django page, and weighs it. Run: .venv/bin/python -m bench"""

import argparse
import importlib
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean, median
from time import perf_counter

import psutil
from playwright.sync_api import sync_playwright

from bench.client import Client
from tests.browser import chromium
from tests.live_server import WARROOM, serving
from warroom.rulesets import installed
from warroom.server.installation import open_installation

# Players, turns (or Encounters a player), and the fewest actions.
SIZES = {"young": (8, 3, 200), "usual": (8, 20, 2_000), "old": (8, 20, 20_000), "large": (40, 20, 20_000)}
MOVES_IN_PLAY = 100


def measure(ruleset, size, options, server, bare_server):
    """Each case's target, ratio and bytes. The cases take turns with the bare page, so drift affects all alike."""
    from django.db import transaction

    from bench.campaigns import Stored

    client, own = Client(server.port), importlib.import_module(f"bench.{ruleset.key.replace('-', '_')}")
    sized = own.sized(SIZES[size][0]) if hasattr(own, "sized") else ruleset
    with transaction.atomic():
        timed, changing, heaviest = own.cases(client, Stored(sized, *SIZES[size], options.seed).twin)
    first_visit = first_visit_bytes(server, changing, heaviest)
    client.reconnect()
    bare, yardstick, seconds, weights = Client(bare_server.port), [], {}, {}
    for _ in range(options.rounds):
        for name, (_, case) in timed.items():
            yardstick.append([bare.send("/healthz") for _ in range(2)][-1].seconds)
            answer = [case() for _ in range(2)][-1]
            seconds.setdefault(name, []).append(answer.seconds)
            weights[name] = len(answer.body)
    unit = median(yardstick)
    results = {name: (target, median(seconds[name]) / unit, weights[name]) for name, (target, _) in timed.items()}
    return results | in_play(client, bare, changing), unit, first_visit


def in_play(client, bare, stored):
    """Means over the bots' next moves, where nothing is asked for twice. The bare page is met just as cold."""
    from bench.seat import ACTION, PAGE, Seat

    samples = []
    while len(samples) < MOVES_IN_PLAY * 3 // 2 and (campaign := stored.state()).status == "running":
        move = stored.club.next_move(campaign)
        seat = Seat(client, stored, move.seat)
        samples.append([a.seconds for a in (bare.send("/healthz"), seat.post(move.task, move.action), seat.page()())])
    # The first third pays for imports and templates that a running server has behind it.
    yardstick, action, page = map(mean, zip(*samples[len(samples) // 3 :], strict=True))
    return {
        "In play: mean action": (ACTION, action / yardstick, 0),
        "In play: Now after it": (PAGE, page / yardstick, 0),
    }


def first_visit_bytes(server, stored, address):
    """Headers and bodies of all that an empty browser fetches to show one page."""
    with sync_playwright() as playwright:
        context = chromium.launch(playwright).new_context()
        context.add_cookies([{"name": f"seat-{stored.id}", "value": stored.tokens["p2"], "url": server.url}])
        page, finished = context.new_page(), []
        page.on("requestfinished", lambda request: finished.append(request))
        assert page.goto(f"{server.url}/c/{stored.id}/{address}", wait_until="networkidle").ok
        return sum(sizes["responseBodySize"] + sizes["responseHeadersSize"] for sizes in (r.sizes() for r in finished))


def seconds_of(*command):
    started = perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - started


def print_table(ruleset, runs):
    main_size = "usual" if "usual" in runs else next(iter(runs))
    results, unit, first_visit = runs[main_size]
    print(f"\n| {ruleset.title} | Target | {' | '.join(runs)} | KB |\n|{'---|' * (len(runs) + 3)}")
    for name, (target, _, weight) in sorted(results.items(), key=lambda item: -item[1][1] / item[1][0]):
        ratios = " | ".join(f"{run[0][name][1]:.1f}" for run in runs.values())
        print(f"| {name} | {target} | {ratios} | {f'{weight / 1000:.1f}' if weight else ''} |")
    print(f"\nThe bare page took {unit * 1000:.2f} ms. First visit: {first_visit / 1000:.0f} KB.", flush=True)


def print_commands(rulesets, data):
    started = perf_counter()
    with serving(data):
        print(f"From `warroom serve` to the first answer: {perf_counter() - started:.1f} s.")
    django = seconds_of(sys.executable, "-c", "import django.conf; django.conf.settings.configure(); django.setup()")
    print(f"`warroom --help`: {seconds_of(WARROOM, '--help') / django:.1f} times setting up an empty Django.")
    for key in rulesets:
        demo = seconds_of(WARROOM, "demo", "--data", data, "--ruleset", key, "--players", "8", "--turns", "20")
        simulate = seconds_of(WARROOM, "simulate", key, "--games", "200")
        print(f"{key}: `demo --players 8 --turns 20` {demo:.1f} s; `simulate --games 200` {simulate:.0f} s.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rulesets", nargs="+", choices=installed(), default=list(installed()))
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", default=secrets.token_hex(4))
    parser.add_argument("--no-commands", action="store_true", help="leave out the timing of commands")
    options = parser.parse_args()
    print(f"Times the bare page. Seed {options.seed}.")
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        seconds_of(WARROOM, "demo", "--data", data)
        open_installation(data)
        with serving(data) as server, serving(data, command=(sys.executable, "-m", "bench.bare")) as bare:
            for ruleset in (installed()[key] for key in options.rulesets):
                print_table(ruleset, {size: measure(ruleset, size, options, server, bare) for size in options.sizes})
            parent = psutil.Process(server.pid)
            memory = max(process.memory_info().rss for process in (parent, *parent.children(recursive=True)))
        print(f"\nLargest server process, after all that: {memory / 1e6:.0f} MB.")
        if not options.no_commands:
            print_commands(options.rulesets, data)


if __name__ == "__main__":
    main()
