"""Measures one ruleset through its server. `build` and `measure` each run in a new process."""

import importlib
import json
import shutil
import sys
import tempfile
import tracemalloc
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median
from time import sleep
from typing import NamedTuple

from bench.client import Client
from bench.first_visit import first_visit
from tests.live_server import serving
from warroom.rulesets import ruleset_called
from warroom.server.installation import open_installation


class Size(NamedTuple):
    players: int
    # With no turns, games for each player.
    turns: int
    fewest_actions: int


SIZES = {"young": Size(8, 3, 0), "usual": Size(8, 20, 2_000), "large": Size(40, 20, 20_000)}
ACTIONS_WHEN_OLD = 20_000


@dataclass
class Figures:
    """What was measured of one ruleset."""

    # These four are by size.
    cases: dict = field(default_factory=dict)
    bare_seconds: dict = field(default_factory=dict)
    actions: dict = field(default_factory=dict)
    peak_bytes: dict = field(default_factory=dict)
    # These are measured only at the usual size.
    first_visit: tuple = ()
    beside_the_lab: float = 0
    untimed: set = field(default_factory=set)

    def merge(self, other):
        self.cases |= other.cases
        self.bare_seconds |= other.bare_seconds
        self.actions |= other.actions
        self.peak_bytes |= other.peak_bytes
        self.first_visit = self.first_visit or other.first_visit
        self.beside_the_lab = self.beside_the_lab or other.beside_the_lab
        self.untimed |= other.untimed


def _ruleset_module(key):
    return importlib.import_module(f"bench.{key.replace('-', '_')}")


def _sized(key, players):
    module = _ruleset_module(key)
    return module.sized(players) if hasattr(module, "sized") else ruleset_called(key)


def build(folder, key, size, seed):
    """Leaves the campaigns of one size in `folder`, unless they are there."""
    if (folder / "ids.json").exists():
        return
    open_installation(folder)
    from django.db import connection, transaction

    from bench.campaigns import StoredCampaign

    with transaction.atomic():
        stored = StoredCampaign.played(_sized(key, SIZES[size].players), *SIZES[size], seed)
        made = {size: stored}
        if size == "young":
            made["young"], made["old"] = stored.young_and_old(ACTIONS_WHEN_OLD)
    connection.close()
    (folder / "ids.json").write_text(json.dumps({name: each.id for name, each in made.items()}))


def measure(folder, key, size, options):
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(shutil.copytree(folder, Path(scratch) / "data"))
        open_installation(data)
        with serving(data) as server, serving(data, command=(sys.executable, "-m", "bench.bare")) as bare:
            return _measure(json.loads((data / "ids.json").read_text()), key, size, options, server, bare)


def _measure(ids, key, size, options, server, bare_server):
    from bench import club_cases, shared_cases
    from bench.campaigns import StoredCampaign
    from bench.timing import in_play, time_cases

    client = Client(server.port)
    bare = Client(bare_server.port)
    figures = Figures()
    ruleset = _sized(key, SIZES[size].players)
    cases_by_size = {}
    playing = {}
    for name, id in ids.items():
        stored = StoredCampaign(ruleset, id, options.seed)
        own, playing[name], heaviest = _ruleset_module(key).cases(client, stored.clone)
        cases_by_size[name] = own | shared_cases.cases(client, stored.clone)
        figures.actions[name] = stored.row().version
        # At the large size these take minutes, so they are timed once, as commands.
        if size == "usual":
            cases_by_size[name] |= shared_cases.whole_file_cases(client, stored.clone)
        if size != "young":
            figures.peak_bytes[name] = _peak_bytes(stored, heaviest)
    if size == "usual":
        figures.first_visit = first_visit(server, playing[size], heaviest)
    results, figures.bare_seconds[size] = time_cases(bare, options.rounds, *cases_by_size.values())
    for (name, stored), timed in zip(playing.items(), results, strict=True):
        figures.cases[name] = timed | in_play(client, bare, stored)
    if size == "usual":
        for make_cases in (partial(club_cases.cases, seed=options.seed), shared_cases.site_cases):
            [results], _ = time_cases(bare, options.rounds, make_cases(client, ruleset))
            figures.cases[size] |= results
        figures.beside_the_lab = _beside_the_lab(client, playing[size], key)
        figures.untimed = _untimed(client.paths, ruleset)
    return figures


def _peak_bytes(stored, address):
    """Measures what Python allocates for a page of a position that no cache has met."""
    from django.test import Client

    # The first round pays for the templates.
    for notices in (1, 2):
        clone = stored.clone()
        clone.announce(notices)
        browser = Client(headers={"Host": "127.0.0.1"})
        browser.cookies[f"seat-{clone.id}"] = clone.tokens["p2"]
        importlib.reload(importlib.import_module("warroom.storage.state_cache"))
        tracemalloc.start()
        assert browser.get(f"/c/{clone.id}/{address}").status_code == 200
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return peak


def _beside_the_lab(client, stored, key):
    """Times the Now page while the lab plays, against the same page before."""
    from bench.visitors import Seat, Visitor
    from warroom.storage import seats

    def seconds():
        samples = []
        for _ in range(150):
            sleep(0.01)
            samples.append(now().seconds)
        return median(samples)

    host = Visitor(client, "host", seats.new_host_token())
    now = Seat(client, stored, "p2").page()
    before = seconds()
    id = json.loads(host.call("/lab", {"ruleset": key, "games": 1000}).text)["id"]
    while not json.loads(host.get(f"/lab/{id}")().text)["report"]:
        sleep(0.2)
    during = seconds()
    host.page(f"lab/{id}")()
    return during / before


def _untimed(paths, ruleset):
    """Lists the routes and the ruleset's pages that no case asked for."""
    from django.urls import resolve

    from tests.routes import routes

    matches = [resolve(path) for path in paths]
    reached = {match.func for match in matches} | {match.route for match in matches}
    first_missed_route = {}
    for route, view in routes():
        if route not in reached and view not in reached:
            first_missed_route.setdefault(view, route)
    names_asked_for = {value for match in matches for value in match.kwargs.values()}
    missed_pages = {page.name for page in ruleset.interface.pages} - names_asked_for
    return set(first_missed_route.values()) | missed_pages
