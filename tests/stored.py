"""Stored campaigns, and people who reach them through the pages and the API."""

import html
import re
from contextlib import nullcontext

import msgspec
from django.test import Client

from tests.cloning import clone_campaign
from warroom.club.submission import Submission
from warroom.engine import saves
from warroom.engine.state import SPECTATOR
from warroom.rulesets import ruleset_called
from warroom.storage import demos, journal, log, seats, tokens, writer
from warroom.storage.models import Campaign
from warroom.storage.records import save as save_records
from warroom.storage.seat_session import SeatSession


class Stored:
    def __init__(self, ruleset, campaign_id):
        self.ruleset, self.id = ruleset, campaign_id

    @classmethod
    def demo(cls, key="convoy-war", players=4, turns=0, seed="1"):
        return cls(ruleset_called(key), demos.make(ruleset_called(key), players, turns, seed))

    @classmethod
    def after(cls, ruleset, moves, seed="1", settings=None, name="Test"):
        stored = cls(ruleset, seats.campaign_id_from(tokens.fresh()))
        writer.create(stored.id, ruleset, name, settings or ruleset.settings(), seed=seed)
        for move in moves:
            stored.play(move)
        return stored

    @classmethod
    def of(cls, ruleset, campaign, logged=(), records=()):
        """A position reached in memory, with its log and records."""
        stored = cls.after(ruleset, [])
        Campaign.objects.filter(id=stored.id).update(state=saves.dump(ruleset, campaign), join_code=f"j{stored.id}")
        log.append(stored.id, 0, logged, ())
        save_records(stored.id, 0, records)
        return stored

    def fork(self, *moves):
        """A copy, in which those moves are then made."""
        copy = Stored(self.ruleset, clone_campaign(self.id))
        for move in moves:
            copy.play(move)
        return copy

    @property
    def row(self):
        return Campaign.objects.get(id=self.id)

    def state(self):
        return demos.load(self.ruleset, self.id)

    def moves(self):
        history = journal.Journal(self.ruleset, self.id, self.row.version)
        return [history.entry(number).move for number in range(1, history.last + 1)]

    def play(self, move):
        return writer.act(self.id, move.seat, Submission.of(move), tokens.fresh(), move.at)

    def person(self, seat):
        if seat == SPECTATOR:
            watcher = Person(self.id, self.row.watch_code)
            watcher.home = f"/watch/{watcher.token}/"
            return watcher
        return Person(self.id, seats.issue(self.id, seat))


class Person:
    def __init__(self, campaign_id, token):
        self.token, self.home, self.api_home = token, f"/c/{campaign_id}/", f"/api/campaigns/{campaign_id}"
        self.browser = Client()
        self.browser.cookies[f"seat-{campaign_id}"] = token
        self.program = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})

    @property
    def session(self):
        return SeatSession.with_token(self.token)

    def page(self, path="", **headers):
        return self.browser.get(self.home + path, headers=headers)

    def send(self, task, tag, inputs=None, *, key=None, live=False, query=""):
        fields = {"_task": task or "", "_type": tag, "_key": key or tokens.fresh(), **(inputs or {})}
        return self.browser.post(f"{self.home}do{query}", fields, headers={"HX-Request": "true"} if live else {})

    def get(self, path="", **headers):
        return self.program.get(self.api_home + path, headers=headers)

    def post(self, task, action, *, key=None, query=""):
        body = {"task": task, "action": msgspec.to_builtins(action)}
        headers = {"Idempotency-Key": key or tokens.fresh()}
        return self.program.post(f"{self.api_home}/actions{query}", body, "application/json", headers=headers)

    def crawl(self, most=60, around_each=nullcontext):
        """The campaign's pages that links lead to from home, by address. Each opens inside `around_each(address)`."""
        pages, queue = {}, ["./"]
        while queue and len(pages) < most:
            address = queue.pop(0)
            with around_each(address):
                pages[address] = self.page(address.removeprefix("./"))
            links = (
                html.unescape(link)
                for link in re.findall(r'<a (?![^>]*download)[^>]*href="([^/#"][^#"]*)', pages[address].text)
            )
            # Checking the dice plays the whole campaign again, and another's seat has all these pages over again.
            queue += [
                link for link in dict.fromkeys(links) if link not in (*pages, *queue, "verify") and "/" not in link[2:]
            ]
        return pages


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text)).split())


_EVERYONES = (
    *("/prompts", "/log", "/log?after=7", "/rules", "/scores", "/past/1?lift_fog=true", "/past/2", "/night", "/digest"),
    *(
        "/journal",
        "/values",
        "/keepsake",
        "chronicle?at=0",
        "chronicle?at=1",
        "night",
        "screen",
        "journal",
        "entry?n=1",
    ),
    *("amend", "rewind?before=2", "values", "do?type=end", "instead/1/p1/", "for/p2/", "for/p3/log"),
)


def everything_shown(stored, seat, moves_to_try=(), addresses=()):
    """Pages, JSON, ETags, previews and refusals, for comparing with a twin campaign's.

    `addresses` are those that no link leads to: a page's or, after a stroke, the API's.
    """
    person = stored.person(seat)
    answers = {address: page for address, page in person.crawl(most=25).items() if address not in ("seat", "files")}
    addresses = (*addresses, *_EVERYONES)
    answers |= {each: person.get(each) if each[0] == "/" else person.page(each) for each in addresses}
    answers |= {
        "": person.get(),
        "front page": person.browser.get("/"),
        "logged out": Client().get(person.home),
    }
    answers["join page"] = Client().get(f"/join/{stored.row.join_code}")
    for number, move in enumerate(moves_to_try):
        answers[f"preview {number}"] = person.post(move.task, move.action, query="?preview=true")
        answers[f"page preview {number}"] = person.send(move.task, move.action.tag(), query="?preview", live=True)
        answers[f"refusal {number}"] = person.post(move.task, {"type": move.action.tag(), "no such field": 1})

    def without_chance(text):
        text = re.sub(r'name="(_key|csrfmiddlewaretoken)" value="[^"]*"', "", text)
        # A QR code holds the campaign's id, beside the same address in words.
        return (
            re.sub(r'<svg [^>]*class="qr".*?</svg>', "", text)
            .replace(stored.row.watch_code, "CODE")
            .replace(stored.id, "ID")
        )

    return {
        name: (answer.status_code, answer.get("ETag"), without_chance(answer.text)) for name, answer in answers.items()
    }
