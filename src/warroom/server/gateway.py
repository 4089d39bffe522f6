"""Stands between granian (ASGI) and Django (WSGI), and does all of a request's waiting without a thread.

A request gets a thread only once its whole body has come and its lane has room, and gives the thread back before the
answer is sent. The ready-made adapters would not do: a2wsgi reads the body on the thread, and asgiref's has either one
thread in all or a new one, with a new database connection, for every request.
"""

import asyncio
import io
import logging
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar
from urllib.parse import unquote_to_bytes

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, HTTPScope
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import Error, close_old_connections
from django.db.models import Q
from django.http import HttpRequest

from warroom.engine.refusal import Refusal
from warroom.formats import documents
from warroom.server.spool import MOST_IN_MEMORY, Spool, Spools
from warroom.storage import campaign_file, pictures
from warroom.storage.models import Campaign
from warroom.web.concurrency_limit import READING_METHODS, Lanes
from warroom.web.errors import TimedOut, refusal_page, storage_trouble
from warroom.web.middleware import is_import_by_host, with_safe_headers

T = TypeVar("T")

# An upload or a download may take any time, as long as it keeps moving.
SILENCE_SECONDS = 60
# All demos count as one campaign, so that strangers together get no more than one club does.
DEMOS = "demos"
# The pages that belong to no campaign count as another, and the host's imports as a third.
SITE = "site"
IMPORTS = "imports"
_CAMPAIGN_IN_PATH = re.compile(r"/(?:c|api/campaigns|watch|join|api/join)/([\w-]+)")
_MOST_CAMPAIGNS_REMEMBERED = 20_000
logger = logging.getLogger(__name__)


class Disconnected(Exception):
    """The sender has gone, so there is nobody to answer."""


@dataclass
class Answer:
    """Django's response, gathered so that it can be sent without a thread."""

    body: Spool
    status: int = 500
    headers: tuple[tuple[str, str], ...] = ()

    def start(self, status: str, headers: list[tuple[str, str]], fault: object = None) -> Callable[[bytes], None]:
        """Takes the status and headers, as WSGI's `start_response` does."""
        self.status = int(status.split()[0])
        self.headers = tuple(headers)
        return self.body.write


class Gateway:
    def __init__(self, site: WSGIHandler) -> None:
        self.lanes = Lanes()
        self._site = site
        self._spools = Spools()
        # The answers of `_campaign_called`, by the id or code in an address.
        self._campaigns: dict[str, str] = {}

    async def __call__(self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        environ = _environ_of(scope)
        try:
            await self._serve(environ, receive, send)
        except Disconnected:
            pass
        except Refusal as refusal:
            await _refuse(_request_of(environ), refusal, send)
        except (Error, OSError) as fault:
            request = _request_of(environ)
            logger.exception("Service Unavailable: %s", request.path)
            await _refuse(request, storage_trouble(fault), send)

    async def _serve(self, environ: dict[str, Any], receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        campaign = await self._campaign_of(environ)
        lane = self.lanes.lane_for(environ)
        body = Spool(campaign)
        answer = Answer(Spool(campaign))
        with self._spools.holding(body, answer.body):
            if environ["REQUEST_METHOD"] not in READING_METHODS:
                length = await self._receive(receive, body, _most_read(campaign))
                environ["CONTENT_LENGTH"] = str(length)
            environ["wsgi.input"] = body.file
            async with lane.turn_of(campaign):
                if lane is self.lanes.files:
                    self._spools.check_room_for(body)
                await lane.run(partial(self._ask_django, environ, answer))
            await _send(answer, send)

    async def _campaign_of(self, environ: dict[str, Any]) -> str:
        """Gives the name under which a request takes its share of threads and disk."""
        path = environ["PATH_INFO"]
        if path == "/demo":
            return DEMOS
        if path.endswith("/import") and await self._look_up(partial(is_import_by_host, _request_of(environ))):
            return IMPORTS
        found = _CAMPAIGN_IN_PATH.match(path)
        if not found:
            return SITE
        name = found[1]
        if name not in self._campaigns:
            campaign = await self._look_up(partial(_campaign_called, name))
            if campaign is None:
                return DEMOS
            if len(self._campaigns) >= _MOST_CAMPAIGNS_REMEMBERED:
                self._campaigns.clear()
            self._campaigns[name] = campaign
        return self._campaigns[name]

    async def _look_up(self, query: Callable[[], T]) -> T:
        """Runs a database query on a thread, since the event loop must not wait for one."""

        def query_and_release_connection() -> T:
            try:
                return query()
            finally:
                close_old_connections()

        async with self.lanes.pages.turn_of("look-ups"):
            return await self.lanes.pages.run(query_and_release_connection)

    async def _receive(self, receive: ASGIReceiveCallable, body: Spool, most: int) -> int:
        """Gives the body's length. What is over `most` is read and dropped, or a browser would miss the answer."""
        length = 0
        while True:
            try:
                async with asyncio.timeout(SILENCE_SECONDS):
                    message = await receive()
            except TimeoutError:
                raise TimedOut("The connection went silent before all of that arrived. Send it again.") from None
            if message["type"] != "http.request":
                raise Disconnected
            length += len(message["body"])
            body.write(message["body"][: most - body.size])
            if body.is_on_disk:
                self._spools.check_room_for(body)
            if not message["more_body"]:
                body.file.seek(0)
                return length

    def _ask_django(self, environ: dict[str, Any], answer: Answer) -> None:
        # Closing the response gives back this thread's database connection.
        with closing(self._site(environ, answer.start)) as response:
            for part in response:
                answer.body.write(part)
        answer.body.file.seek(0)


def _most_read(campaign: str) -> int:
    """Gives the most of a body that any page reads. Each page refuses a longer one in its own words."""
    file = campaign_file.MOST_BYTES if campaign == IMPORTS else max(pictures.MOST_BYTES, documents.MOST_BYTES)
    return file + int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def _campaign_called(name: str) -> str | None:
    """Gives the name under which the campaign with that id or code takes its share, if there is one."""
    matches = Campaign.objects.filter(Q(id=name) | Q(join_code=name) | Q(watch_code=name))
    found = matches.values_list("id", "is_playground").first()
    if found is None:
        return None
    campaign_id, is_demo = found
    return DEMOS if is_demo else str(campaign_id)


def _request_of(environ: dict[str, Any]) -> WSGIRequest:
    # Django decodes the path in the dictionary that it is given, and fails on one that is decoded already.
    return WSGIRequest(dict(environ))


def _environ_of(scope: HTTPScope) -> dict[str, Any]:
    """Describes the request as WSGI does, so far without its body."""
    server_name, server_port = scope["server"] or ("localhost", 80)
    environ: dict[str, Any] = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": server_name,
        "SERVER_PORT": str(server_port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for raw_name, raw_value in scope["headers"]:
        # X_Forwarded_For would otherwise pass for the proxy's X-Forwarded-For.
        if b"_" in raw_name:
            continue
        name = raw_name.decode("latin-1").upper().replace("-", "_")
        if name not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            name = f"HTTP_{name}"
        value = raw_value.decode("latin-1")
        if name in environ:
            separator = "; " if name == "HTTP_COOKIE" else ","
            value = environ[name] + separator + value
        environ[name] = value
    return environ


async def _start(status: int, headers: Iterable[tuple[str, str]], send: ASGISendCallable) -> None:
    encoded = [(name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": encoded, "trailers": False})


async def _send(answer: Answer, send: ASGISendCallable) -> None:
    body = answer.body
    if not body.is_on_disk:
        # granian takes a whole body at once, so there is nothing to wait for.
        await _start(answer.status, answer.headers, send)
        await send({"type": "http.response.body", "body": body.file.read(), "more_body": False})
        return
    # granian cannot count a body that goes in parts. With no length, half a download would look whole.
    headers = [(name, value) for name, value in answer.headers if name.lower() != "content-length"]
    await _start(answer.status, [*headers, ("Content-Length", str(body.size))], send)
    has_more = True
    while has_more:
        part = body.file.read(MOST_IN_MEMORY)
        has_more = body.file.tell() < body.size
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                await send({"type": "http.response.body", "body": part, "more_body": has_more})
        except TimeoutError:
            raise Disconnected from None


async def _refuse(request: HttpRequest, refusal: Refusal, send: ASGISendCallable) -> None:
    """Answers without a thread, since there may be none to be had."""
    response = with_safe_headers(refusal_page(request, refusal))
    await _start(response.status_code, response.items(), send)
    await send({"type": "http.response.body", "body": response.content, "more_body": False})
