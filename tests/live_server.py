"""The `warroom` command, and its server in a process of its own on a free loopback port."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

WARROOM = str(Path(sys.executable).with_name("warroom"))
# Tests and benchmarks must never reach a real installation's database.
os.environ.pop("DATABASE_URL", None)


def warroom(*arguments, database="", **options):
    environment = os.environ | {"DATABASE_URL": database}
    command = [WARROOM, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=600, env=environment, **options)


def demo(data, *options, database=""):
    """One campaign, of Convoy War unless the options say otherwise."""
    made = warroom("demo", "--data", data, "--ruleset", "convoy-war", "--json", *options, database=database)
    assert made.returncode == 0, made.stderr
    return json.loads(made.stdout)["campaigns"][0]


@dataclass
class Server:
    url: str
    port: int
    pid: int
    output: Path
    is_killed: bool = False

    @property
    def data(self):
        return self.output.with_suffix("")

    @property
    def greeting(self):
        return self.output.read_text()

    @property
    def host_link(self):
        return re.search(r"http\S+/host/\S+", self.greeting)[0]

    def kill(self):
        """With its worker, and no chance to tidy up."""
        if not self.is_killed:
            self.is_killed = True
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            _wait_until_closed(self.port)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(data, *options, command=(WARROOM, "serve"), port=0, database="", variables=None, **popen):
    port, output = port or free_port(), Path(f"{data}.output")
    with output.open("w") as sink:
        process = subprocess.Popen(
            [*command, "--data", str(data), "--port", str(port), *options],
            stdout=sink,
            env=os.environ | {"DATABASE_URL": database} | (variables or {}),
            start_new_session=True,
            **popen,
        )
    server = Server(f"http://127.0.0.1:{port}", port, process.pid, output)
    try:
        _wait_until_up(process, server.url)
        if "serve" in command and command[0] == WARROOM:
            _wait_until_greeted(server)
        yield server
    finally:
        server.kill()
        process.wait(20)


def _wait_until_up(process, url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(1200):
        assert process.poll() is None, "the server stopped"
        try:
            direct.open(f"{url}/healthz", timeout=20).close()
        except OSError:
            time.sleep(0.05)
        else:
            return
    raise TimeoutError("the server did not start")


def _wait_until_greeted(server):
    """The greeting is printed just after the port opens."""
    for _ in range(2000):
        if server.greeting:
            return
        time.sleep(0.01)
    raise TimeoutError("the server printed no greeting")


def _wait_until_closed(port):
    for _ in range(1000):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return
        time.sleep(0.01)
