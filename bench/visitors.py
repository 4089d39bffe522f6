"""A visitor's requests. A case is its kind, and a function that makes one request and gives its answer."""

import json
from urllib.parse import urlencode

import msgspec
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from warroom.storage import tokens

PAGE = "A page or API call"
MAP = "A map page"
ACTION = "An action"
POLL = "An unchanged poll"
# How many times as long as the bare page each kind of case may take.
TARGETS = {PAGE: 3, MAP: 5, ACTION: 5, POLL: 1.5}
# Files and corrections read much of a campaign's history, and have no target.
WORK = None
_CSRF = "c" * 32


class Visitor:
    """`page`, `page_after`, `get` and `poll` return a function to be timed. The other methods send at once."""

    def __init__(self, client, cookie="", token="", home="/", api="/api"):
        self.client = client
        self.home = home
        self.api = api
        self.cookies = {"Cookie": f"{cookie}={token}; csrftoken={_CSRF}"}
        self.bearer = {"Authorization": f"Bearer {token}"}

    def page(self, path=""):
        return lambda: self.client.send(self.home + path, self.cookies)

    def page_after(self, change, path):
        def change_and_look():
            change()
            return self.page(path)()

        return change_and_look

    def get(self, path=""):
        return lambda: self.client.send(self.api + path, self.bearer)

    def poll(self, path, headers):
        def unchanged():
            etag = self.client.send(path, headers).header("etag")
            answer = self.client.send(path, headers | {"If-None-Match": etag})
            assert answer.status == 304
            return answer

        return unchanged

    def call(self, path, body, method="POST"):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        return self.client.send(self.api + path, self.bearer | {"Idempotency-Key": tokens.fresh()}, body, method)

    def upload(self, path, body):
        return self.client.send(self.home + path, self.cookies | {"X-CSRFToken": _CSRF}, body)

    def fill(self, path, inputs):
        fields = inputs | {"_key": tokens.fresh(), "csrfmiddlewaretoken": _CSRF}
        if any(hasattr(value, "read") for value in inputs.values()):
            kind = MULTIPART_CONTENT
            body = encode_multipart(BOUNDARY, fields)
        else:
            kind = "application/x-www-form-urlencoded"
            body = urlencode(fields).encode()
        return self.client.send(self.home + path, self.cookies | {"Content-Type": kind, "HX-Request": "true"}, body)


class Seat(Visitor):
    def __init__(self, client, stored, seat):
        id = stored.id
        super().__init__(client, f"seat-{id}", stored.tokens[seat], f"/c/{id}/", f"/api/campaigns/{id}")

    def post(self, task, action, query=""):
        return self.call(f"/actions{query}", {"task": task, "action": msgspec.to_builtins(action)})

    def form(self, task, tag, inputs, query=""):
        return self.fill(f"do{query}", inputs | {"_task": task, "_type": tag})
