"""Times and weighs all of Warroom, and prints the tables. Run: .venv/bin/python -m bench"""

import argparse
import multiprocessing
import os
import secrets
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

from bench import commands, sites
from warroom.rulesets import installed
from warroom.server.installation import open_installation


def in_own_processes(work, jobs, processes=1):
    """Runs each job in a new process, since a process can set Django up only once."""
    with ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        return list(pool.map(work, *zip(*jobs, strict=True)))


def measure_sites(options, folder):
    jobs = [(folder / f"{key}-{size}", key, size) for size in options.sizes for key in options.rulesets]
    print("Bots are playing the campaigns ...", file=sys.stderr)
    in_own_processes(sites.build, [(*job, options.seed) for job in jobs], None)
    print("Timing them ...", file=sys.stderr)
    measured = in_own_processes(sites.measure, [(*job, options) for job in jobs])
    by_title = {}
    for (_, key, _), figures in zip(jobs, measured, strict=True):
        by_title.setdefault(installed()[key].title, sites.Figures()).merge(figures)
    return by_title


def print_commands(options, folder, table):
    start_ups = [(name, f"{ratio:.2f}") for name, ratio in commands.start_up()]
    print(table(("Command", "Against setting up an empty Django"), start_ups))
    print(f"\nUnit moves against `diplomacy`: {commands.against_diplomacy(options.seed)}.", flush=True)

    at_large = {}
    if "large" in options.sizes:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            folders = [folder / f"{key}-large" for key in options.rulesets]
            at_large = dict(zip(options.rulesets, pool.map(commands.on_a_campaign, folders), strict=True))
    rows = []
    for key in options.rulesets:
        ruleset = installed()[key]
        usual = commands.on_a_campaign(folder / f"{key}-usual") | commands.with_bots(key, options.seed)
        sizes = (usual, at_large.get(key, {}))
        cells = [" / ".join(f"{seconds[name]:.1f}" for seconds in sizes if name in seconds) for name in usual]
        target = commands.LAB_SECONDS_WITH_A_MAP if ruleset.exports.map else commands.LAB_SECONDS
        rows.append((ruleset.title, *cells, target))
    print(table(("Seconds, usual / large", *usual, "Its target"), rows))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rulesets", nargs="+", choices=installed(), default=list(installed()))
    parser.add_argument("--quick", dest="sizes", action="store_const", const=["usual"], help="only the usual size")
    parser.add_argument("--no-commands", action="store_true", help="leave out the timing of commands")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--seed", default=secrets.token_hex(4))
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the campaigns of a seed for another run")
    parser.set_defaults(sizes=["large", "usual", "young"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)) / options.seed
        open_installation(Path(scratch) / "own")
        # This imports Django's models, which need an installation to be open.
        from bench import tables

        by_title = measure_sites(options, folder)
        print(f"Seed {options.seed}. Times are ratios to the bare page.")
        print(tables.every_case(by_title), tables.summary(by_title), sep="\n")
        untimed = {name for figures in by_title.values() for name in figures.untimed}
        print(f"\nNot timed: {', '.join(sorted(untimed))}.", flush=True)
        if not options.no_commands:
            print_commands(options, folder, tables.table)


if __name__ == "__main__":
    main()
