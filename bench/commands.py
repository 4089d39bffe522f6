"""Times the command line, the lab, and the engine alone."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from bench import unit_moves
from bench.files import roster
from tests.formats.fixtures import CATALOGUE, tmx
from tests.live_server import WARROOM, serving

# The targets for `simulate`.
LAB_SECONDS = 10
LAB_SECONDS_WITH_A_MAP = 60
_EMPTY_DJANGO = (sys.executable, "-c", "import django.conf; django.conf.settings.configure(); django.setup()")


def seconds_of(*command):
    started = perf_counter()
    subprocess.run([str(part) for part in command], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return perf_counter() - started


def start_up():
    """Yields each command's name, and its time against setting up an empty Django."""
    with tempfile.TemporaryDirectory() as folder:
        files = {
            "a CSV list": b"Name,Points,Hull\n" + b"Frigate,25,3\n" * 20,
            "a 100 KB roster": roster(100_000),
            "a catalogue": CATALOGUE,
            "a Tiled map": tmx(),
        }
        commands = {"--help": ("--help",)}
        for name, content in files.items():
            file = Path(folder) / name
            file.write_bytes(content)
            commands[f"read, {name}"] = ("read", file)
        for name, arguments in commands.items():
            yield name, median(seconds_of(WARROOM, *arguments) / seconds_of(*_EMPTY_DJANGO) for _ in range(7))


def on_a_campaign(built):
    """Times each command that takes a whole campaign."""
    [id] = json.loads((built / "ids.json").read_text()).values()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "campaign.json"
        data = Path(folder) / "data"
        seconds = {
            "export": seconds_of(WARROOM, "export", id, "--data", built, "-o", file),
            "verify": seconds_of(WARROOM, "verify", file),
            "import": seconds_of(WARROOM, "import", file, "--data", data),
            "backup": seconds_of(WARROOM, "backup", "--data", data, "-o", Path(folder) / "backup"),
            "restore": seconds_of(WARROOM, "restore", Path(folder) / "backup", "--data", Path(folder) / "restored"),
            "campaigns": seconds_of(WARROOM, "campaigns", "--data", data),
            "host-link": seconds_of(WARROOM, "host-link", "--data", data),
        }
        started = perf_counter()
        with serving(data):
            return seconds | {"serve": perf_counter() - started}


def with_bots(key, seed):
    """Times a usual demo, and 200 campaigns of 8 players on every core."""
    with tempfile.TemporaryDirectory() as folder:
        usual = ("--players", 8, "--seed", seed)
        return {
            "demo": seconds_of(WARROOM, "demo", "--data", folder, "--ruleset", key, "--turns", 20, *usual),
            "simulate": seconds_of(WARROOM, "simulate", key, "--games", 200, *usual),
        }


def against_diplomacy(seed):
    ours, diplomacy = unit_moves.rates(seed)
    units, orders = ours
    theirs = diplomacy.units
    rates = f"{units:,.0f} units in {orders:,.0f} orders a second, against {theirs:,.0f} of each"
    return f"{units / theirs:.1f} times by units, and {orders / theirs:.1f} by orders ({rates})"
