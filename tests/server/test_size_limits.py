"""Each limit on size in the manual, just passed, on a server that has little memory. Limits on fields: test_inputs."""

import io
import resource
import time

from PIL import Image

from tests.formats.fixtures import zipped
from tests.live_server import demo, serving
from tests.server.crowd import session

MEMORY, SECONDS = 900 * 10**6, 10
MB = 10**6


def picture(width, height):
    Image.new("1", (width, height)).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


def test_too_much_is_refused_quickly_and_the_server_carries_on(tmp_path):
    campaign = demo(data := tmp_path / "data", "--turns", 0)
    token, api, home = campaign["seats"][1]["token"], f"/api/campaigns/{campaign['id']}", f"/c/{campaign['id']}/"
    proof = {"csrfmiddlewaretoken": "c" * 32, "_task": "orders-1-p1", "_type": "keep_orders"}
    too_much = (
        (f"{api}/actions", {"data": b" " * 500_001}, "500 KB"),
        (f"{home}do", {"data": proof | {f"f{n}": "" for n in range(5998)}}, "6,000 fields"),
        (f"{home}do", {"data": proof, "files": [("_file", b"x")] * 21}, "20 files"),
        (f"{home}do", {"data": proof, "files": {"_file": bytes(10 * MB + 500_001)}}, "10 MB"),
        (f"{api}/read", {"data": bytes(10 * MB + 1)}, "10 MB"),
        (f"{api}/read", {"data": zipped(a_ros=bytes(30 * MB + 1))}, "30 MB"),
        (f"{api}/read", {"data": zipped(**{f"a{n}_ros": b"" for n in range(201)})}, "200 files"),
        (f"{api}/read", {"data": b"Name,Points\n" + b"A,1\n" * 2001}, "2,000"),
        (f"{api}/read", {"data": b"x" * 50_001}, "50,000"),
        (f"{api}/pictures?photo", {"data": bytes(31 * MB)}, "30 MB, and that is 31.0"),
        (f"{api}/pictures?photo", {"data": picture(8000, 5001)}, "40 million"),
    )
    with serving(data, preexec_fn=cap_memory) as server:
        for path, sent, limit in too_much:
            headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": "key"}
            cookies, started = {f"seat-{campaign['id']}": token, "csrftoken": "c" * 32}, time.monotonic()
            answer = session().post(server.url + path, headers=headers, cookies=cookies, timeout=SECONDS, **sent)
            assert (answer.status_code in (413, 422), limit in answer.text) == (True, True), (path, answer.text[-300:])
            assert time.monotonic() < started + SECONDS
        assert session().get(f"{server.url}/healthz").ok
