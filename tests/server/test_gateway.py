"""Waiting for a body, a turn or a slow phone. The site is a stand-in, and the tests move the clock."""

import asyncio
import threading

import pytest

from tests.stored import Stored
from warroom.rulesets import ruleset_called
from warroom.server import spool
from warroom.server.gateway import Gateway
from warroom.storage import seats
from warroom.storage.models import Campaign

pytestmark = pytest.mark.django_db(transaction=True)
MB = 10**6


class Loop(asyncio.SelectorEventLoop):
    """Its time stands still until a test moves it."""

    now = 0

    def time(self):
        return self.now


def play(scene):
    with asyncio.Runner(loop_factory=Loop) as runner:
        runner.run(scene())


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


async def pass_time(seconds):
    await settle()
    asyncio.get_running_loop().now += seconds
    await settle()


class Site:
    """Answers with the body that it was sent. With `?stuck`, it first waits to be let go."""

    def __init__(self):
        self.asked = []
        self.let_go = threading.Event()
        self.arrivals = threading.Semaphore(0)

    def __call__(self, environ, start_response):
        self.asked.append(environ)
        if "stuck" in environ["QUERY_STRING"]:
            self.arrivals.release()
            assert self.let_go.wait(60)
        start_response("200 OK", [])
        return Parts([environ["wsgi.input"].read()])

    async def wait_for_stuck(self, number):
        for _ in range(number):
            assert await asyncio.to_thread(self.arrivals.acquire, timeout=60)
            # The next request starts only once this one has proved slow.
            await pass_time(0.1)


class Parts(list):
    def close(self):
        pass


class Phone:
    def __init__(self, gateway, method, address, *, headers=(), is_whole=True, is_reading=True):
        path, _, query = address.partition("?")
        scope = {
            "method": method,
            "raw_path": path.encode(),
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers],
            "server": ("127.0.0.1", 8000),
            "client": ("127.0.0.1", 1),
            "scheme": "http",
            "http_version": "1.1",
        }
        self.status = None
        self.headers = {}
        self.body = b""
        self.is_reading = is_reading
        self.is_answered = asyncio.Event()
        self.sent = asyncio.Queue()
        self.request = asyncio.create_task(gateway(scope, self.sent.get, self._take))
        if is_whole:
            self.send(b"", is_last=True)

    def send(self, data, *, is_last=False):
        self.sent.put_nowait({"type": "http.request", "body": data, "more_body": not is_last})

    async def _take(self, message):
        if message["type"] == "http.response.start":
            self.status = message["status"]
            self.headers = dict(message["headers"])
            self.is_answered.set()
        elif self.is_reading:
            self.body += message["body"]
        else:
            await asyncio.Event().wait()

    async def answer(self):
        await self.request
        return self.status


@pytest.fixture
def site():
    site = Site()
    yield site
    site.let_go.set()


async def introduce(gateway, ids):
    """Has the gateway look each one up, so that later requests take their turns in the order of the test."""
    for campaign_id in ids:
        assert await Phone(gateway, "GET", f"/c/{campaign_id}/").answer() == 200


def stored_ids(number, *, are_demos=False):
    ids = [Stored.after(ruleset_called("galaxy"), []).id for _ in range(number)]
    Campaign.objects.filter(id__in=ids).update(is_playground=are_demos)
    return ids


def test_an_upload_may_take_any_time_while_it_moves_but_not_a_minute_of_silence(site):
    async def scene():
        gateway = Gateway(site)
        slow = Phone(gateway, "POST", "/api/slow", is_whole=False)
        silent = Phone(gateway, "POST", "/api/silent", is_whole=False)
        silent.send(b"half")
        for _ in range(20):
            slow.send(b"x" * 50_000)
            await pass_time(59)
        slow.send(b"!", is_last=True)
        assert await slow.answer() == 200
        assert slow.body == b"x" * MB + b"!"
        assert slow.headers[b"content-length"] == b"1000001"
        assert await silent.answer() == 408
        assert b"went silent" in silent.body
        assert [environ["PATH_INFO"] for environ in site.asked] == ["/api/slow"]

    play(scene)


def test_half_a_body_never_reaches_the_site(site):
    async def scene():
        phone = Phone(Gateway(site), "POST", "/new", is_whole=False)
        phone.send(b"name=Ou")
        phone.sent.put_nowait({"type": "http.disconnect"})
        assert await phone.answer() is None
        assert site.asked == []

    play(scene)


def test_a_stuck_campaign_gets_three_threads_for_pages_and_is_then_refused(site):
    stuck, other = stored_ids(2)

    async def scene():
        gateway = Gateway(site)
        await introduce(gateway, [stuck, other])
        phones = [Phone(gateway, "GET", f"/c/{stuck}/?stuck") for _ in range(30)]
        await site.wait_for_stuck(3)
        assert await Phone(gateway, "GET", f"/c/{other}/").answer() == 200
        await pass_time(21)
        site.let_go.set()
        assert [await phone.answer() for phone in phones] == [200] * 3 + [503] * 27
        assert b"safe to try again" in phones[-1].body
        assert b"content-security-policy" in phones[-1].headers

    play(scene)


@pytest.mark.parametrize(
    ("method", "page", "content_type"),
    [
        ("POST", "pictures", "image/png"),
        ("POST", "story", "multipart/form-data"),
        ("POST", "do", "multipart/form-data"),
        ("POST", "read-map", ""),
        ("POST", "read", ""),
        ("GET", "export", ""),
        ("GET", "verify", ""),
        ("GET", "for/p1/keepsake", ""),
        ("GET", "sheets/all.xlsx", ""),
    ],
)
def test_two_files_are_worked_on_at_once_while_play_goes_on(site, method, page, content_type):
    ids = stored_ids(3)

    async def scene():
        gateway = Gateway(site)
        await introduce(gateway, ids)
        headers = [("content-type", content_type)]
        phones = [Phone(gateway, method, f"/c/{each}/{page}?stuck", headers=headers) for each in ids]
        await site.wait_for_stuck(2)
        assert await Phone(gateway, "POST", f"/c/{ids[0]}/do").answer() == 200
        assert await Phone(gateway, "POST", f"/c/{ids[0]}/do?preview", headers=headers).answer() == 200
        await pass_time(121)
        site.let_go.set()
        assert [await phone.answer() for phone in phones] == [200, 200, 503]

    play(scene)


def test_all_demos_together_get_one_campaigns_share(site):
    [club] = stored_ids(1)
    demos = stored_ids(5, are_demos=True)
    join_code = Campaign.objects.get(id=demos[0]).join_code

    async def scene():
        gateway = Gateway(site)
        await introduce(gateway, [club, *demos, join_code])
        addresses = ["/demo", f"/join/{join_code}", f"/api/join/{join_code}", *(f"/c/{each}/do" for each in demos)]
        phones = [Phone(gateway, "POST", f"{address}?stuck") for address in addresses]
        phones += [Phone(gateway, "GET", f"/c/{each}/export?stuck") for each in demos]
        await site.wait_for_stuck(2)
        assert await Phone(gateway, "POST", f"/c/{club}/do").answer() == 200
        assert await Phone(gateway, "GET", f"/c/{club}/export").answer() == 200
        await pass_time(121)
        site.let_go.set()
        assert [await phone.answer() for phone in phones].count(200) == 2

    play(scene)


def test_files_in_transit_take_only_their_campaigns_share_of_the_disk_until_they_are_given_up(site, monkeypatch):
    monkeypatch.setattr(spool, "MOST_ON_DISK", 3 * MB)
    crowded, other = stored_ids(2)

    def upload(gateway, campaign_id, **options):
        phone = Phone(gateway, "POST", f"/c/{campaign_id}/pictures", is_whole=False, **options)
        phone.send(bytes(2 * MB), is_last=True)
        return phone

    async def scene():
        gateway = Gateway(site)
        await upload(gateway, crowded, is_reading=False).is_answered.wait()
        assert await upload(gateway, crowded).answer() == 503
        assert await Phone(gateway, "GET", f"/c/{crowded}/export").answer() == 503
        assert await Phone(gateway, "POST", f"/c/{crowded}/do").answer() == 200
        assert await upload(gateway, other).answer() == 200
        await pass_time(61)
        assert await upload(gateway, crowded).answer() == 200

    play(scene)


def test_only_the_host_has_more_than_a_picture_kept(site):
    host = seats.new_host_token()

    async def kept_of_40_megabytes(token):
        headers = [("authorization", f"Bearer {token}")]
        phone = Phone(Gateway(site), "POST", "/api/import", headers=headers, is_whole=False, is_reading=False)
        phone.send(bytes(40 * MB), is_last=True)
        await phone.is_answered.wait()
        assert site.asked[-1]["CONTENT_LENGTH"] == str(40 * MB)
        return int(phone.headers[b"content-length"])

    async def scene():
        assert await kept_of_40_megabytes(host) == 40 * MB
        assert await kept_of_40_megabytes("a guess") == 30.5 * MB

    play(scene)


def test_repeated_headers_are_joined_and_none_can_pass_for_the_proxys(site):
    async def scene():
        headers = [("cookie", "a=1"), ("cookie", "b=2"), ("x-forwarded-for", "seen"), ("x_forwarded_for", "claimed")]
        await Phone(Gateway(site), "GET", "/a%20b", headers=headers).answer()

    play(scene)
    [environ] = site.asked
    assert environ["HTTP_COOKIE"] == "a=1; b=2"
    assert environ["HTTP_X_FORWARDED_FOR"] == "seen"
    assert environ["PATH_INFO"] == "/a b"


def test_an_address_with_too_many_fields_is_left_for_the_site_to_refuse(site):
    async def scene():
        assert await Phone(Gateway(site), "POST", "/c/ours/do?" + "a&" * 7000).answer() == 200

    play(scene)


def test_an_address_in_another_script_reaches_the_site_as_it_was_sent(site):
    async def scene():
        assert await Phone(Gateway(site), "GET", "/日本/import").answer() == 200

    play(scene)
    assert site.asked[0]["PATH_INFO"].encode("latin-1").decode() == "/日本/import"
