"""`warroom serve` in a process of its own, on a free loopback port."""

import re
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

WARROOM = str(Path(sys.executable).with_name("warroom"))


@dataclass
class Server:
    url: str
    port: int
    greeting: str
    pid: int

    @property
    def host_link(self):
        return re.search(r"http\S+/host/\S+", self.greeting)[0]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(data, *options, command=(WARROOM, "serve")):
    port, output = free_port(), Path(f"{data}.output")
    url = f"http://127.0.0.1:{port}"
    with output.open("w") as sink:
        process = subprocess.Popen([*command, "--data", str(data), "--port", str(port), *options], stdout=sink)
    try:
        _wait_until_up(process, url)
        yield Server(url, port, output.read_text(), process.pid)
    finally:
        process.terminate()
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
