"""Servers that die under load. The tests run these briefly, and `bench.disasters` at length."""

import sqlite3
import time
from contextlib import ExitStack, closing
from random import Random

from tests import postgres
from tests.live_server import demo, free_port, serving
from tests.server.crowd import Crowd
from tests.server.nginx import proxying


def kill_the_server(folder, times, seed):
    data, port, random = folder / "data", free_port(), Random(seed)
    campaign = demo(data, "--players", 8, "--turns", 0, "--seed", seed)
    with serving(data, port=port) as server:
        crowd = Crowd(server.url, campaign)
    with ExitStack() as last_server:
        with crowd.playing():
            for _ in range(times):
                # Leaving this is a SIGKILL.
                with serving(data, port=port):
                    crowd.wait_for(5)
                    time.sleep(random.uniform(0, 0.1))
            last_server.enter_context(serving(data, port=port))
        verdict = crowd.check()
    with closing(sqlite3.connect(data / "warroom.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return verdict


def lose_a_node_and_the_database(folder, players, rounds, actions_between):
    url, ports = f"https://localhost:{(port := free_port())}", [free_port(), free_port()]
    with postgres.running(is_durable=True) as database, proxying(port, *ports) as proxy, ExitStack() as nodes:

        def start(n):
            return nodes.enter_context(
                serving(folder / f"node-{n}", "--url", url, port=ports[n], database=database.url)
            )

        campaign = demo(folder / "data", "--players", players, "--turns", 0, database=database.url)
        running = [start(0), start(1)]
        crowd = Crowd(url, campaign, str(proxy / "fullchain.pem"))
        with crowd.playing():
            for n in (round % 2 for round in range(rounds)):
                crowd.wait_for(actions_between)
                running[n].kill()
                crowd.wait_for(actions_between)
                running[n] = start(n)
                database.crash()
                database.start()
            crowd.wait_for(actions_between)
        assert crowd.retries, "nothing was disturbed"
        return crowd.check()
