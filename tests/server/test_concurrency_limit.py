"""Silent phones, a held lock and large pictures, on a real server that has little memory."""

import io
import json
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from PIL import Image

from tests.live_server import serving
from tests.server.crowd import session
from tests.server.test_size_limits import cap_memory

# Less than the 20 seconds after which a wait for the lock ends by itself.
SECONDS = 15


class Club:
    """A server with five campaigns."""

    def __init__(self, server, data):
        self.server = server
        self.data = data
        host = {"Authorization": f"Bearer {server.host_link.rpartition('/')[2]}"}
        self.campaigns = []
        for number in range(5):
            headers = host | {"Idempotency-Key": f"the key of campaign {number}"}
            details = {"name": "Ours", "ruleset": "hex-conquest"}
            made = session().post(f"{server.url}/api/campaigns", json=details, headers=headers).json()
            self.campaigns.append((f"/api/campaigns/{made['id']}", made["token"]))

    def ask(self, method, campaign, path="", timeout=SECONDS, **options):
        home, token = campaign
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": "key"}
        return session().request(method, self.server.url + home + path, headers=headers, timeout=timeout, **options)

    def begin_post(self, campaign, path, body, length):
        """Gives the connection, on which `body` has been sent out of `length` bytes."""
        home, token = campaign
        phone = socket.create_connection(("127.0.0.1", self.server.port), timeout=60)
        lines = [f"POST {home}{path} HTTP/1.1", "Host: localhost", f"Authorization: Bearer {token}"]
        lines += ["Idempotency-Key: key", f"Content-Length: {length}", "", body]
        phone.sendall("\r\n".join(lines).encode())
        return phone


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    data = tmp_path_factory.mktemp("crowding") / "data"
    with serving(data, preexec_fn=cap_memory) as server:
        yield Club(server, data)


def picture(mode, size):
    Image.new(mode, size, "red").save(saved := io.BytesIO(), "PNG", compress_level=1)
    return saved.getvalue()


def test_phones_that_go_silent_in_mid_upload_hold_nobody_up(club):
    campaign = club.campaigns[0]
    with ExitStack() as phones:
        for _ in range(12):
            phones.enter_context(club.begin_post(campaign, "/pictures", "half", 1000))
        assert club.ask("POST", campaign, "/pictures", data=picture("RGB", (9, 9))).status_code == 200
        assert club.ask("GET", campaign).status_code == 200


def test_pages_open_while_many_actions_wait_for_the_lock(club):
    action = json.dumps({"action": {"type": "announce", "text": "Hello"}})
    with ExitStack() as phones, closing(sqlite3.connect(club.data / "warroom.sqlite3", timeout=60)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        waiting = [
            phones.enter_context(club.begin_post(campaign, "/actions", action, len(action)))
            for campaign in club.campaigns * 4
        ]
        assert [club.ask("GET", campaign).status_code for campaign in club.campaigns] == [200] * 5
        assert club.ask("GET", club.campaigns[0], "/export").status_code == 200
        holder.rollback()
        assert {phone.recv(12) for phone in waiting} == {b"HTTP/1.1 200"}


def test_the_largest_pictures_sent_at_once_fit_in_memory(club):
    largest = picture("RGBA", (8000, 5000))

    def send(campaign):
        return club.ask("POST", campaign, "/pictures", timeout=180, data=largest).status_code

    with ThreadPoolExecutor(2) as phones:
        assert list(phones.map(send, club.campaigns[:2])) == [200, 200]
