"""A seat's requests. A case is a target ratio, and a function that makes one request and gives its answer."""

import json
from urllib.parse import urlencode

import msgspec

from warroom.campaigns import tokens

PAGE, MAP, ACTION, POLL = 3, 5, 5, 1.5
_CSRF = "c" * 32


class Seat:
    def __init__(self, client, stored, seat):
        self.client, self.home, self.api = client, f"/c/{stored.id}/", f"/api/campaigns/{stored.id}"
        self.cookies = {"Cookie": f"seat-{stored.id}={stored.tokens[seat]}; csrftoken={_CSRF}"}
        self.bearer = {"Authorization": f"Bearer {stored.tokens[seat]}"}

    def page(self, path=""):
        return lambda: self.client.send(self.home + path, self.cookies)

    def get(self, path=""):
        return lambda: self.client.send(self.api + path, self.bearer)

    def poll(self, path, headers):
        def unchanged():
            etag = self.client.send(path, headers).header("etag")
            answer = self.client.send(path, headers | {"If-None-Match": etag})
            assert answer.status == 304
            return answer

        return unchanged

    def common_cases(self, stored):
        log_length = stored.view("p2").log_length
        return {
            "Standings": (PAGE, self.page("standings")),
            "Log": (PAGE, self.page("log")),
            "Rules": (PAGE, self.page("rules")),
            "Unchanged poll": (POLL, self.poll(self.home, self.cookies)),
            "API: campaign": (PAGE, self.get()),
            "API: prompts": (PAGE, self.get("/prompts")),
            "API: log": (PAGE, self.get(f"/log?after={max(0, log_length - 50)}")),
            "API: unchanged poll": (POLL, self.poll(self.api, self.bearer)),
        }

    def post(self, task, action):
        body = json.dumps({"task": task, "action": msgspec.to_builtins(action)}).encode()
        return self.client.send(f"{self.api}/actions", self.bearer | {"Idempotency-Key": tokens.fresh()}, body)

    def form(self, task, tag, inputs, query=""):
        fields = inputs | {"_task": task, "_type": tag, "_key": tokens.fresh(), "csrfmiddlewaretoken": _CSRF}
        headers = self.cookies | {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        return self.client.send(f"{self.home}do{query}", headers, urlencode(fields).encode())
