"""The server as a host meets it."""

import os
import re
import socket
import ssl
import stat
import subprocess
import sys

import psutil
import pytest
import segno

from tests.live_server import demo, free_port, serving, warroom
from tests.server.crowd import session
from tests.server.nginx import proxying
from warroom.engine.refusal import Refusal
from warroom.server.network import lan_addresses


def send(browser, address, origin, **fields):
    """The form on that page, as a browser would."""
    hidden = dict(re.findall(r'name="(csrfmiddlewaretoken|_key)" value="([^"]*)"', browser.get(address).text))
    return browser.post(address, hidden | fields, headers={"Origin": origin})


def test_a_taken_port_or_a_database_that_is_not_there_is_a_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is taken" in warroom("serve", "--data", tmp_path, "--port", taken.getsockname()[1]).stderr
    for url, sentence in {
        f"postgres://ana:hunter2@127.0.0.1:{free_port()}/war": "Cannot use the database in DATABASE_URL",
        "mysql://ana:hunter2@127.0.0.1/war": "must look like postgres://",
    }.items():
        said = warroom("campaigns", "--data", tmp_path, database=url).stderr
        assert (sentence in said, said.count("\n"), "hunter2" in said) == (True, 1, False)


def test_a_killed_server_takes_its_worker_along_and_a_host_token_in_use_outlasts_it(tmp_path):
    with serving(data := tmp_path / "data") as server:
        bearer = {"Authorization": f"Bearer {server.host_link.rpartition('/')[2]}"}
        assert session().get(f"{server.url}/api/hosted", headers=bearer).ok
        workers = psutil.Process(server.pid).children()
        psutil.Process(server.pid).kill()
        assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(workers, 3)[1])
    with serving(data) as server:
        assert session().get(f"{server.url}/api/hosted", headers=bearer).ok


def test_lan_prints_an_address_and_its_qr_code_and_works_over_plain_http(tmp_path):
    try:
        address = lan_addresses()[0].address
    except Refusal:
        pytest.skip("this machine is on no network")
    with serving(data := tmp_path / "data", "--lan") as server:
        site, phone = f"http://{address}:{server.port}", session()
        # Each character is two squares, one above the other, and is drawn where they are light.
        drawn = [line[2:] for line in server.greeting.splitlines() if set(line) & set("█▀▄")]
        squares = [[each not in light for each in line] for line in drawn for light in ("█▀", "█▄")]
        wanted = [list(map(bool, row)) for row in segno.make(f"{site}/", micro=False).matrix_iter(border=3)]
        assert squares[: len(wanted)] == wanted
        send(phone, server.host_link, site)
        lobby = send(phone, f"{site}/new", site, name="Ours", ruleset="galaxy")
        assert f'value="{site}/join/' in lobby.text
        assert not any(cookie.secure for cookie in phone.cookies)
        assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (data, *data.rglob("*"))} == {0}


def test_nginx_hands_an_import_on_as_it_comes_so_that_a_stranger_cannot_fill_its_disk():
    port = free_port()
    with socket.create_server(("127.0.0.1", 0)) as node, proxying(port, node.getsockname()[1]) as proxy:
        node.settimeout(20)
        trust = ssl.create_default_context(cafile=proxy / "fullchain.pem")
        with trust.wrap_socket(socket.create_connection(("127.0.0.1", port)), server_hostname="localhost") as sender:
            sender.sendall(b"POST /api/import HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000000\r\n\r\n{")
            with node.accept()[0] as handed_on:
                assert handed_on.recv(16) == b"POST /api/import"


def test_behind_nginx_cookies_are_secure_links_are_right_and_no_token_is_logged(tmp_path):
    site, errors = f"https://localhost:{(port := free_port())}", tmp_path / "errors"
    campaign = demo(data := tmp_path / "data", "--url", site)
    with (
        errors.open("w") as sink,
        serving(data, "--url", site, "--no-host-link", stderr=sink) as server,
        proxying(port, server.port) as proxy,
    ):
        browser, host_link = session(str(proxy / "fullchain.pem")), warroom("host-link", "--data", data, "--url", site)
        send(browser, host_link.stdout.strip(), site)
        lobby = send(browser, f"{site}/new", site, name="Ours", ruleset="galaxy")
        join_link = re.search(rf'value="({site}/join/[\w-]+)"', lobby.text)[1]
        assert lobby.url.startswith(f"{site}/c/")
        assert (lobby.headers["Referrer-Policy"], "Strict-Transport-Security" in lobby.headers) == (
            "strict-origin",
            True,
        )
        assert {(each.secure, each.has_nonstandard_attr("HttpOnly")) for each in browser.cookies} == {(True, True)}
        assert send(browser, join_link, "https://elsewhere.example", name="Eve").status_code == 403

        # A fault in Warroom, and then in reaching it, each with a token in the address.
        damage = "UPDATE campaigns_campaign SET state = x'00'"
        subprocess.run([sys.executable, "-c", _EXECUTE, data / "warroom.sqlite3", damage], check=True)
        links = [campaign["seats"][1]["link"], join_link, host_link.stdout.strip()]
        assert [browser.get(link).status_code for link in links] == [500, 500, 200]
        server.kill()
        assert [browser.get(link).status_code for link in links] == [502] * 3
        logs = errors.read_text() + server.greeting + "".join(file.read_text() for file in proxy.glob("*.log"))
    assert ("Internal Server Error: /seat/…" in logs, "GET 502" in logs) == (True, True)
    assert not any(link.rpartition("/")[2] in logs for link in links)


_EXECUTE = "import sqlite3, sys; sqlite3.connect(sys.argv[1], isolation_level=None).execute(sys.argv[2])"


def test_djangos_checks_for_deployment_are_clean(tmp_path):
    settings = {"DJANGO_SETTINGS_MODULE": "warroom.server.settings", "WARROOM_URL": "https://war.example.org"}
    command = [sys.executable, "-m", "django", "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert "no issues" in done.stdout, done.stderr
