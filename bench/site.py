"""All that is measured of one ruleset through its server. Each step runs in a process of its own, with its own data."""

import importlib
import json
import shutil
import sys
import tempfile
import tracemalloc
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from time import sleep

from bench.client import Client
from bench.phones import first_visit
from tests.live_server import serving
from warroom.rulesets import ruleset_called
from warroom.server.installation import open_installation

# Players, turns (or Encounters a player), and the fewest actions.
SIZES = {"young": (8, 3, 0), "usual": (8, 20, 2_000), "large": (40, 20, 20_000)}
OLD = 20_000


@dataclass
class Figures:
    """By size, where that applies."""

    cases: dict = field(default_factory=dict)
    bare_seconds: dict = field(default_factory=dict)
    actions: dict = field(default_factory=dict)
    peak_bytes: dict = field(default_factory=dict)
    first_visit: tuple = ()
    beside_the_lab: float = 0
    untimed: set = field(default_factory=set)


def _own(key):
    return importlib.import_module(f"bench.{key.replace('-', '_')}")


def _sized(key, players):
    return _own(key).sized(players) if hasattr(_own(key), "sized") else ruleset_called(key)


def build(folder, key, size, seed):
    """Leaves the campaigns of one size in `folder`, unless they are there."""
    if (folder / "ids.json").exists():
        return
    open_installation(folder)
    from django.db import connection, transaction

    from bench.campaigns import Stored

    with transaction.atomic():
        stored = Stored.played(_sized(key, SIZES[size][0]), *SIZES[size], seed)
        made = (
            dict(zip(("young", "old"), stored.young_and_old(OLD), strict=True)) if size == "young" else {size: stored}
        )
    connection.close()
    (folder / "ids.json").write_text(json.dumps({name: each.id for name, each in made.items()}))


def measure(folder, key, size, options):
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(shutil.copytree(folder, Path(scratch) / "data"))
        open_installation(data)
        with serving(data) as server, serving(data, command=(sys.executable, "-m", "bench.bare")) as bare:
            return _measure(json.loads((data / "ids.json").read_text()), key, size, options, server, bare)


def _measure(ids, key, size, options, server, bare_server):
    from bench import common
    from bench.campaigns import Stored
    from bench.timing import in_play, time_cases

    client, bare, figures = Client(server.port), Client(bare_server.port), Figures()
    ruleset, sets, playing = _sized(key, SIZES[size][0]), {}, {}
    for name, id in ids.items():
        stored = Stored(ruleset, id, options.seed)
        own, playing[name], heaviest = _own(key).cases(client, stored.twin)
        sets[name], figures.actions[name] = own | common.cases(client, stored.twin), stored.row().version
        # At the large size these take minutes, so they are timed once, as commands.
        if size == "usual":
            sets[name] |= common.whole_file_cases(client, stored.twin)
        if size != "young":
            figures.peak_bytes[name] = _peak_bytes(stored, heaviest)
    if size == "usual":
        figures.first_visit = first_visit(server, playing[size], heaviest)
    results, figures.bare_seconds[size] = time_cases(bare, options.rounds, *sets.values())
    for (name, stored), timed in zip(playing.items(), results, strict=True):
        figures.cases[name] = timed | in_play(client, bare, stored)
    if size == "usual":
        figures.cases[size] |= time_cases(bare, options.rounds, common.site_cases(client, ruleset))[0][0]
        figures.beside_the_lab = _beside_the_lab(client, playing[size], key)
        figures.untimed = _untimed(client.paths, ruleset)
    return figures


def _peak_bytes(stored, address):
    """What Python allocates for a page of a position that no cache has met. The first pays for the templates."""
    from django.test import Client

    for notices in (1, 2):
        (twin := stored.twin()).announce(notices)
        browser = Client(headers={"Host": "127.0.0.1"})
        browser.cookies[f"seat-{twin.id}"] = twin.tokens["p2"]
        importlib.reload(importlib.import_module("warroom.storage.state_cache"))
        tracemalloc.start()
        assert browser.get(f"/c/{twin.id}/{address}").status_code == 200
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return peak


def _beside_the_lab(client, stored, key):
    """The Now page while the lab plays, against the same page before."""
    from bench.seat import Seat, Visitor
    from warroom.storage import seats

    def seconds():
        return median(sleep(0.01) or now().seconds for _ in range(150))

    host, now = Visitor(client, "host", seats.new_host_token()), Seat(client, stored, "p2").page()
    before, id = seconds(), json.loads(host.call("/lab", {"ruleset": key, "games": 1000}).text)["id"]
    while not json.loads(host.get(f"/lab/{id}")().text)["report"]:
        sleep(0.2)
    during = seconds()
    host.page(f"lab/{id}")()
    return during / before


def _untimed(paths, ruleset):
    """The routes and the ruleset's pages that no case asked for."""
    from django.urls import resolve

    from tests.routes import routes

    found = [resolve(path) for path in paths]
    reached, names = {each.func for each in found} | {each.route for each in found}, [each.kwargs for each in found]
    missed = {view: route for route, view in reversed([*routes()]) if not reached & {route, view}}
    return {
        *missed.values(),
        *(page.name for page in ruleset.interface.pages if not any(page.name in n.values() for n in names)),
    }
