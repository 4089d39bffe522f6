"""Times and weighs all of Warroom, and prints the tables. Run: .venv/bin/python -m bench"""

import argparse
import multiprocessing
import os
import secrets
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

from bench import commands, site
from warroom.rulesets import installed
from warroom.server.installation import open_installation


def apart(work, jobs, processes=1):
    """A process can set Django up only once, so each job gets its own."""
    with ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        return list(pool.map(work, *zip(*jobs, strict=True)))


def measure_sites(options, folder):
    jobs = [(folder / f"{key}-{size}", key, size) for size in options.sizes for key in options.rulesets]
    print("Bots are playing the campaigns ...", file=sys.stderr)
    apart(site.build, [(*job, options.seed) for job in jobs], None)
    print("Timing them ...", file=sys.stderr)
    by_title = {}
    for (_, key, size), more in zip(jobs, apart(site.measure, [(*job, options) for job in jobs]), strict=True):
        figures = by_title.setdefault(installed()[key].title, site.Figures())
        for name, value in vars(more).items():
            if isinstance(value, dict):
                getattr(figures, name).update(value)
            elif size == "usual":
                setattr(figures, name, value)
    return by_title


def print_commands(options, folder, table):
    print(table(("Command", "Against setting up an empty Django"), ((n, f"{r:.2f}") for n, r in commands.start_up())))
    print(f"\nUnit moves against `diplomacy`: {commands.against_diplomacy(options.seed)}.", flush=True)
    rows = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        built = (folder / f"{key}-large" for key in options.rulesets)
        at_large = list(pool.map(lambda each: commands.on_a_campaign(each) if each.exists() else {}, built))
    for key, large in zip(options.rulesets, at_large, strict=True):
        ruleset, seconds = installed()[key], commands.on_a_campaign(folder / f"{key}-usual")
        seconds |= commands.with_bots(key, options.seed)
        target = commands.LAB_SECONDS[bool(ruleset.exports.map)]
        cells = (" / ".join(f"{size[name]:.1f}" for size in (seconds, large) if name in size) for name in seconds)
        rows.append((ruleset.title, *cells, target))
    print(table(("Seconds, usual / large", *seconds, "Its target"), rows))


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
        from bench import tables

        by_title = measure_sites(options, folder)
        print(f"Seed {options.seed}. Times are ratios to the bare page.")
        print(tables.every_case(by_title), tables.summary(by_title), sep="\n")
        print(f"\nNot timed: {', '.join(sorted({n for f in by_title.values() for n in f.untimed}))}.", flush=True)
        if not options.no_commands:
            print_commands(options, folder, tables.table)


if __name__ == "__main__":
    main()
