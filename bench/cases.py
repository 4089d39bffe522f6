"""What is timed. Each case is a function that makes one request and gives its answer."""

import json
from random import Random
from urllib.parse import urlencode

import msgspec

from bench.campaigns import RULESET
from warroom.campaigns import tokens
from warroom.engine.view import view_for
from warroom.kit.damage import damage_inputs
from warroom.lab.club import Club
from warroom.rulesets.convoy_war import pages

PAGE, ACTION, POLL = 3, 5, 1.5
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

    def post(self, task, action):
        body = json.dumps({"task": task, "action": msgspec.to_builtins(action)}).encode()
        return self.client.send(f"{self.api}/actions", self.bearer | {"Idempotency-Key": tokens.fresh()}, body)

    def form(self, task, tag, inputs, query=""):
        fields = inputs | {"_task": task, "_type": tag, "_key": tokens.fresh(), "csrfmiddlewaretoken": _CSRF}
        headers = self.cookies | {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        return self.client.send(f"{self.home}do{query}", headers, urlencode(fields).encode())


def cases(client, ordering, fighting, changing):
    """Three like campaigns: one in each step to be read, and one in the orders step to be changed."""
    player, master = Seat(client, ordering, "p2"), Seat(client, ordering, "gamesmaster")
    turn, length = ordering.state().game.turn, view_for(RULESET, ordering.state(), "p2").log_length
    club, state = Club(RULESET, Random(0), cautious=True), fighting.state()
    battle = next(task for task in RULESET.open_tasks(state) if task.kind == "battle")
    fighter = Seat(client, fighting, battle.owners[0])
    report = RULESET.bot(Random(1), False).answer(view_for(RULESET, state, battle.owners[0]), battle)
    report_inputs = damage_inputs(report.fielded)

    changer, state = Seat(client, changing, "p2"), changing.state()
    task = next(task for task in RULESET.open_tasks(state) if task.owners == ("p2",))
    orders, order_inputs = club.answer(state, task).action, pages.order_inputs(view_for(RULESET, state, "p2"))

    def now_after_a_change():
        changer.post(task.id, orders)
        return changer.page()()

    return {
        "Page: Now, orders step": (PAGE, player.page()),
        "Page: Now, battles step": (PAGE, fighter.page()),
        "Page: Now, just after a change": (PAGE, now_after_a_change),
        "Page: orders form": (PAGE, player.page(f"do?task=orders-{turn}-p2&type=give_orders")),
        "Page: report form": (PAGE, fighter.page(f"do?task={battle.id}&type=report")),
        "Page: roster": (PAGE, player.page("fleet")),
        "Page: an earlier roster": (PAGE, player.page("fleet?player=p1&turn=2")),
        "Page: standings": (PAGE, player.page("standings")),
        "Page: log": (PAGE, player.page("log")),
        "Page: rules": (PAGE, player.page("rules")),
        "Page: desk, orders step": (PAGE, master.page()),
        "Page: desk, battles step": (PAGE, Seat(client, fighting, "gamesmaster").page()),
        "Page: preview of a report": (ACTION, lambda: fighter.form(battle.id, "report", report_inputs, "?preview")),
        "Page: seal orders": (ACTION, lambda: changer.form(task.id, "give_orders", order_inputs)),
        "Page: unchanged poll": (POLL, player.poll(player.home, player.cookies)),
        "API: campaign": (PAGE, player.get()),
        "API: prompts": (PAGE, player.get("/prompts")),
        "API: log": (PAGE, player.get(f"/log?after={max(0, length - 50)}")),
        "API: seal orders": (ACTION, lambda: changer.post(task.id, orders)),
        "API: unchanged poll": (POLL, player.poll(player.api, player.bearer)),
    }


def moves(client, stored, turns):
    """What the bots would do next, for the caller to send. The first turn is played here, to warm the server."""
    club, first = Club(RULESET, Random(0), cautious=True), stored.state().game.turn
    while (campaign := stored.state()).game.turn <= first + turns:
        move = club.next_move(campaign)
        seat = Seat(client, stored, move.seat)
        if campaign.game.turn > first:
            yield seat, move
        else:
            seat.post(move.task, move.action)
            seat.page()()
