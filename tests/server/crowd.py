"""Every seat acting at once through the API, as phones on bad Wi-Fi would: retrying, and sending twice."""

import json
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import requests

from warroom.storage import campaign_file
from warroom.storage.verify import verify


def session(certificate=True):
    made = requests.Session()
    made.trust_env, made.verify = False, certificate
    return made


class Member:
    def __init__(self, crowd, seat, token):
        self.crowd, self.seat, self.bearer = crowd, seat, {"Authorization": f"Bearer {token}"}
        self.lines, self.acknowledged = (session(crowd.certificate), session(crowd.certificate)), []

    def ask(self, path, body=None, key="", line=0):
        """Until the answer is yes or no."""
        give_up, headers = time.monotonic() + 120, self.bearer | {"Idempotency-Key": key}
        while time.monotonic() < give_up:
            try:
                answer = self.lines[line].request(
                    "POST" if body else "GET", self.crowd.api + path, json=body, headers=headers, timeout=120
                )
                assert answer.status_code != 500, answer.text
                if answer.status_code < 500:
                    return answer
            except requests.RequestException:
                pass
            self.crowd.retries += 1
            time.sleep(0.15)
        raise TimeoutError("the server did not come back")

    def next_request(self, number):
        if self.seat == "gamesmaster":
            return {"task": None, "action": {"type": "announce", "text": f"Notice {number}"}}
        for prompt in self.ask("/prompts").json()["prompts"]:
            if prompt["waits"] and prompt["default"]:
                return {"task": prompt["task"], "action": prompt["default"]}
        return {"task": None, "action": {"type": ("coming", "not_coming")[number % 2]}}

    def play(self, is_over):
        with ThreadPoolExecutor(2) as lines:
            for number in count():
                if is_over.is_set():
                    return
                body, key = self.next_request(number), secrets.token_hex(12)
                copies = [lines.submit(self.ask, "/actions", body, key, line) for line in range(1 + (number % 3 == 0))]
                [is_saved] = {copy.result().ok for copy in copies}
                if is_saved:
                    self.acknowledged.append(_gist(body))


def _gist(move):
    return move["task"], move["action"]["type"], move["action"].get("text")


class Crowd:
    def __init__(self, url, campaign, certificate=True):
        self.api, self.certificate, self.retries = f"{url}/api/campaigns/{campaign['id']}", certificate, 0
        self.master, *_ = self.members = [
            Member(self, f"p{number}" if number else "gamesmaster", seat["token"])
            for number, seat in enumerate(campaign["seats"])
        ]
        for action in (
            {"type": "change_rules", "settings": {"last_turn": 99}, "reason": "A long one"},
            {"type": "call_night", "day": time.strftime("%Y-%m-%d", time.gmtime(time.time() + 5 * 24 * 3600))},
        ):
            answer = self.master.ask("/actions", {"action": action}, action["type"])
            assert answer.ok, answer.text
        self.earlier = len(self.archive().steps)

    @property
    def acknowledged(self):
        return sum(len(member.acknowledged) for member in self.members)

    def wait_for(self, more):
        wanted, give_up = self.acknowledged + more, time.monotonic() + 150
        while self.acknowledged < wanted:
            assert time.monotonic() < give_up, "play has stopped"
            time.sleep(0.005)

    @contextmanager
    def playing(self):
        is_over = threading.Event()
        with ThreadPoolExecutor(len(self.members)) as pool:
            plays = [pool.submit(member.play, is_over) for member in self.members]
            try:
                yield
            finally:
                is_over.set()
                for play in plays:
                    play.result()

    def archive(self):
        return campaign_file.read(self.master.ask("/export").content)

    def check(self):
        """Each seat's part of the journal is just what it was told was saved, in order; and the whole replays."""
        archive = self.archive()
        moves = [json.loads(bytes(step.move)) for step in archive.steps[self.earlier :]]
        for member in self.members:
            assert [_gist(move) for move in moves if move["seat"] == member.seat] == member.acknowledged
        assert len(moves) == self.acknowledged
        return f"{self.acknowledged:,} actions, each there once, with {self.retries:,} retries. {verify(archive)}"
