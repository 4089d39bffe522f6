"""Times Warroom over loopback HTTP against a bare Django page, and weighs it. Run: .venv/bin/python -m bench"""

import argparse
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
from warroom.server.installation import open_installation

# Players, turns, actions.
SIZES = {"young": (8, 3, 200), "usual": (8, 20, 2_000), "old": (8, 20, 20_000), "large": (40, 20, 20_000)}


def measure(size, seed, rounds, server, bare_server):
    """Each case's target, ratio and bytes. The cases take turns with the bare page, so drift affects all alike."""
    from bench.campaigns import build
    from bench.cases import cases

    stored = [build(*SIZES[size], seed, phase) for phase in ("orders", "battles", "orders")]
    client, bare = Client(server.port), Client(bare_server.port)
    timed, yardstick, seconds, weights = cases(client, *stored), [], {}, {}
    for _ in range(rounds):
        for name, (_, case) in timed.items():
            yardstick += [bare.send("/healthz").seconds for _ in range(2)][1:]
            answer = [case() for _ in range(2)][-1]
            seconds.setdefault(name, []).append(answer.seconds)
            weights[name] = len(answer.body)
    unit = median(yardstick)
    results = {name: (target, median(seconds[name]) / unit, weights[name]) for name, (target, _) in timed.items()}
    return results | in_play(client, bare, stored[2]), unit, stored[0]


def in_play(client, bare, stored):
    """Means over three whole turns, where nothing is asked for twice. The bare page is met just as cold."""
    from bench.cases import ACTION, PAGE, moves

    actions, pages, yardstick = [], [], []
    for seat, move in moves(client, stored, turns=3):
        yardstick.append(bare.send("/healthz").seconds)
        actions.append(seat.post(move.task, move.action).seconds)
        pages.append(seat.page()().seconds)
    return {
        "In play: mean action": (ACTION, mean(actions) / mean(yardstick), 0),
        "In play: mean Now page after it": (PAGE, mean(pages) / mean(yardstick), 0),
    }


def first_visit_bytes(server, stored):
    """Headers and bodies of all that an empty browser fetches to show the heaviest form."""
    task = f"orders-{stored.state().game.turn}-p2"
    with sync_playwright() as playwright:
        context = chromium.launch(playwright).new_context()
        context.add_cookies([{"name": f"seat-{stored.id}", "value": stored.tokens["p2"], "url": server.url}])
        page, finished = context.new_page(), []
        page.on("requestfinished", lambda request: finished.append(request))
        page.goto(f"{server.url}/c/{stored.id}/do?task={task}&type=give_orders", wait_until="networkidle")
        return sum(sizes["responseBodySize"] + sizes["responseHeadersSize"] for sizes in (r.sizes() for r in finished))


def seconds_of(*command):
    started = perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", default=secrets.token_hex(4))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        open_installation(data)
        from bench.campaigns import build

        build(2, 1, 0, "yardstick", "orders")
        with serving(data) as server, serving(data, command=(sys.executable, "-m", "bench.bare")) as bare:
            runs = {size: measure(size, options.seed, options.rounds, server, bare) for size in options.sizes}
            main_size = "usual" if "usual" in runs else options.sizes[0]
            results, unit, stored = runs[main_size]
            first_visit = first_visit_bytes(server, stored)
            parent = psutil.Process(server.pid)
            memory = max(process.memory_info().rss for process in (parent, *parent.children(recursive=True)))
        started = perf_counter()
        with serving(data):
            start_up = perf_counter() - started

    print(f"| Times the bare page | Target | {' | '.join(runs)} | KB ({main_size}) |\n|{'---|' * (len(runs) + 3)}")
    for name, (target, _, weight) in sorted(results.items(), key=lambda item: -item[1][1] / item[1][0]):
        ratios = " | ".join(f"{run[0][name][1]:.1f}" for run in runs.values())
        print(f"| {name} | {target} | {ratios} | {f'{weight / 1000:.1f}' if weight else ''} |")
    django = seconds_of(sys.executable, "-c", "import django.conf; django.conf.settings.configure(); django.setup()")
    print(f"\nSeed {options.seed}. The bare page took {unit * 1000:.2f} ms.")
    print(f"First visit: {first_visit / 1000:.0f} KB. Largest server process: {memory / 1e6:.0f} MB.")
    print(f"From `warroom serve` to the first answer: {start_up:.1f} s.")
    print(f"`warroom --help`: {seconds_of(WARROOM, '--help') / django:.1f} times setting up an empty Django.")
    print(
        f"`simulate convoy-war --games 200`: {seconds_of(WARROOM, 'simulate', 'convoy-war', '--games', '200'):.1f} s."
    )
    with tempfile.TemporaryDirectory() as folder:
        demo = seconds_of(WARROOM, "demo", "--data", folder, "--players", "8", "--turns", "20")
    print(f"`demo --players 8 --turns 20`: {demo:.1f} s.")


if __name__ == "__main__":
    main()
