"""Bots choose the moves of a campaign on a live server, and one phone makes them, changing seats as it goes."""

import sqlite3
from contextlib import closing
from random import Random
from uuid import uuid4

import msgspec

from tests.every_ruleset.form_inputs import inputs_for, page_for
from warroom.engine import saves
from warroom.engine.state import GAMESMASTER
from warroom.lab.bot_club import BotClub
from warroom.storage.models import Campaign

# Enters what the form has inputs for, and clears the rest. A whole fleet would take too long a key at a time.
_FILL_IN = """(form, wanted) => {
  const rows = new Set(Object.keys(wanted).map((name) => name.match(/\\.\\d+\\./)?.[0]).filter(Boolean)).size;
  const list = form.querySelector(".rows");
  while (list && list.children.length < rows) form.querySelector("[data-row=add]").click();
  for (const input of form.elements) {
    if (!input.name || input.name.startsWith("_") || input.tagName === "BUTTON") continue;
    if (input.type === "checkbox") input.checked = Boolean(wanted[input.name]);
    else if (input.type === "radio") input.checked = input.value === (wanted[input.name] ?? "");
    else if (input.type !== "hidden" || input.name in wanted) input.value = wanted[input.name] ?? "";
  }
  form.dispatchEvent(new Event("input", { bubbles: true }));
}"""
_STATE = f"SELECT state FROM {Campaign._meta.db_table} WHERE id = ?"
# These could leave the only turn without a game, or need a map editor, which has tests of its own.
_UNWANTED = ("ready", "not_playing", "dispute", "stay_put", "decline", "sit_out", "set_map", "set_chart", "regenerate")
_MOST_SECOND_THOUGHTS = 50


class BotPlayers:
    """`seats` is the campaign's `Replayed`, which holds everyone's token."""

    def __init__(self, server, phone, ruleset, seats):
        self.phone, self.ruleset, self.seats = phone, ruleset, seats
        [self.database] = server.data.glob("*.sqlite3")
        self.bots = BotClub(ruleset, Random(1), cautious=True)
        self.tapped = set()

    def state(self):
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True, timeout=15)) as database:
            [state] = database.execute(_STATE, [self.seats.id]).fetchone()
        return saves.load(self.ruleset, state)

    def call(self, seat, path, body=None):
        headers = {"Authorization": f"Bearer {self.seats.tokens[seat]}", "Idempotency-Key": str(uuid4())}
        url = f"{self.seats.url}/api/campaigns/{self.seats.id}{path}"
        answer = self.phone.page.request.fetch(url, method="POST" if body else "GET", headers=headers, data=body)
        assert answer.ok, (body, answer.text())
        return answer.json()

    def log(self, seat=GAMESMASTER):
        entries, after = [], 0
        while after is not None:
            page = self.call(seat, f"/log?after={after}")
            entries += page["entries"]
            after = page["next"]
        return entries

    def choose(self, campaign):
        """Bots are asked again until they give a plain answer to something that is awaited."""
        awaited = {task.id for task in self.ruleset.waiting_tasks(campaign)}
        for _ in range(_MOST_SECOND_THOUGHTS):
            move = self.bots.next_move(campaign)
            is_shunned = isinstance(move.action, self.ruleset.lab.shunned_actions) or move.action.tag() in _UNWANTED
            if not is_shunned and (move.task in awaited or not awaited):
                break
        return move

    def make(self, campaign, move):
        """Sends the first action of each kind from its form, and the rest through the API."""
        if move.action.tag() in self.tapped:
            self.call(move.seat, "/actions", {"task": move.task, "action": msgspec.to_builtins(move.action)})
        else:
            self.tapped.add(move.action.tag())
            self._send_from_its_form(campaign, move)

    def _send_from_its_form(self, campaign, move):
        page = self.phone.page
        self.seats.open(self.phone, move.seat, page_for(campaign, move))
        form = page.locator(f"main form:has([name=_type][value={move.action.tag()}])").first
        form.evaluate(_FILL_IN, inputs_for(self.ruleset, campaign, move.action))
        with page.expect_response(_is_for_a_sent_form) as answer:
            form.locator("button.primary").tap()
        assert answer.value.ok, (move, answer.value.text())
        if answer.value.headers.get("hx-redirect"):
            page.wait_for_url(lambda url: "/do?" not in url and "/sector?" not in url)


def _is_for_a_sent_form(response):
    return response.request.method == "POST" and "preview" not in response.url
