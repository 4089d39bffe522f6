"""A node's connections to PostgreSQL, made straight or through PgBouncer."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from tests import postgres
from tests.live_server import demo, free_port, serving
from tests.server.crowd import session

_BOUNCER_SETTINGS = """
[databases]
postgres = host=127.0.0.1 port={database.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = plain
auth_file = {database.folder}/users
pool_mode = transaction
server_round_robin = 1
"""


@pytest.fixture(scope="module")
def database():
    with postgres.running() as running:
        yield running


@contextmanager
def pgbouncer(database):
    """Gives an address at which each transaction may get a different connection."""
    port = free_port()
    settings = database.folder / "pgbouncer.ini"
    settings.write_text(_BOUNCER_SETTINGS.format(database=database, port=port))
    (database.folder / "users").write_text(f'"warroom" "{database.password}"')
    url = database.url.replace(f":{database.port}/", f":{port}/")
    with subprocess.Popen([postgres.PGBOUNCER, "--quiet", settings], user=database.user) as process:
        try:
            _wait_until_it_answers(url)
            yield url
        finally:
            process.kill()


def _wait_until_it_answers(url):
    for _ in range(1000):
        try:
            psycopg.connect(url).close()
        except psycopg.OperationalError:
            time.sleep(0.02)
        else:
            return
    raise TimeoutError("PgBouncer did not start")


def count(database, rows):
    with psycopg.connect(database.url) as connection:
        return connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def test_a_node_works_through_pgbouncer_and_leaves_no_lock_behind(database, tmp_path):
    with pgbouncer(database) as url:
        url += "?prepare_threshold=off"
        campaign = demo(tmp_path / "data", "--turns", 0, database=url)
        assert count(database, "pg_locks WHERE locktype = 'advisory'") == 0
        with serving(tmp_path / "data", database=url) as server:
            host = {"Authorization": f"Bearer {server.host_link.rpartition('/')[2]}"}

            def announce(number):
                headers = {"Authorization": f"Bearer {campaign['seats'][0]['token']}", "Idempotency-Key": str(number)}
                action = {"action": {"type": "announce", "text": "Hello"}}
                address = f"{server.url}/api/campaigns/{campaign['id']}/actions"
                acted = session().post(address, json=action, headers=headers)
                return acted.status_code, session().get(f"{server.url}/api/hosted", headers=host).status_code

            with ThreadPoolExecutor(6) as phones:
                assert set(phones.map(announce, range(18))) == {(200, 200)}


_THREADS_THAT_END = """
import gc, threading, django
django.setup()
from django.core.signals import request_finished
from django.db import connection
from warroom.storage import sql

def request():
    sql.fetch("SELECT 1")
    request_finished.send(None)

gc.disable()
for _ in range(30):
    thread = threading.Thread(target=request)
    thread.start()
    thread.join()
print(sql.fetch("SELECT count(*) FROM pg_stat_activity WHERE application_name = 'counted'")[0][0])
with sql.locked("a campaign"):
    print(sql.fetch("SHOW lock_timeout")[0][0], sql.fetch("SHOW idle_in_transaction_session_timeout")[0][0])
connection.close_pool()
"""


def test_threads_that_end_leave_no_connection_behind_and_a_lock_has_time_limits(database, tmp_path):
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "warroom.server.worker_settings",
        "DATABASE_URL": f"{database.url}?application_name=counted",
        "WARROOM_DATA": str(tmp_path),
    }
    printed = subprocess.check_output([sys.executable, "-c", _THREADS_THAT_END], env=environment, text=True)
    connections, limits = printed.splitlines()
    # The pool may open a spare while its first connection is on the way.
    assert int(connections) <= 2
    assert limits == "20s 2min"
