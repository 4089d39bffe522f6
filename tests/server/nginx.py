"""A real nginx on loopback, with the manual's own configuration and a certificate that is thrown away."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.live_server import free_port

PROGRAM = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")


@contextmanager
def proxying(port, *nodes):
    """Serves https://localhost:PORT. Gives its folder, which has its certificate and its logs."""
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "privkey.pem")
        names = ("-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost")
        subprocess.run(
            ["openssl", "req", "-x509", *key, *names, "-out", "fullchain.pem"],
            cwd=folder,
            check=True,
            capture_output=True,
        )
        site = (Path(__file__).parents[2] / "deploy/nginx.conf").read_text()
        for theirs, ours in {
            "server 127.0.0.1:8000;": " ".join(f"server 127.0.0.1:{node};" for node in nodes),
            "listen 443": f"listen 127.0.0.1:{port}",
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "/etc/letsencrypt/live/war.example.org": name,
            "/var/log/nginx": name,
            "war.example.org": "localhost",
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = " ".join(f"{kind}_temp_path {name}/{kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(f"daemon off; pid nginx.pid; events {{}} http {{ {scratch}\n{site} }}")
        process = subprocess.Popen([PROGRAM, "-p", name, "-c", "nginx.conf", "-e", "start.log"])
        try:
            while not _answers(port):
                assert process.poll() is None, (folder / "start.log").read_text()
                time.sleep(0.02)
            yield folder
        finally:
            process.terminate()
            process.wait(20)


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
