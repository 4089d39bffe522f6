"""Putting a campaign that a test has played in memory onto a live server."""

from dataclasses import dataclass
from uuid import uuid4

import msgspec

from warroom.engine.state import GAMESMASTER, GUEST, SPECTATOR


@dataclass
class Replayed:
    url: str
    id: str
    tokens: dict[str, str]
    spectator_link: str

    def open(self, phone, seat, page=""):
        if seat == SPECTATOR:
            phone.page.goto(f"{self.spectator_link.rstrip('/')}/{page}")
            return
        phone.page.context.add_cookies([{"name": f"seat-{self.id}", "value": self.tokens[seat], "url": self.url}])
        phone.page.goto(f"{self.url}/c/{self.id}/{page}")


def replay(server, client, table):
    """Makes the table's moves through the API. The server has its own seed, so they must not depend on dice."""

    def call(path, token, body=None):
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(uuid4())}
        answer = client.fetch(f"{server.url}/api{path}", method="POST" if body else "GET", headers=headers, data=body)
        assert answer.ok, answer.text()
        return answer.json()

    host = server.host_link.rstrip("/").rpartition("/")[2]
    settings = msgspec.to_builtins(table.game.settings)
    made = call("/campaigns", host, {"name": "The Narrows", "ruleset": table.ruleset.key, "settings": settings})
    home = f"/campaigns/{made['id']}"
    tokens = {GAMESMASTER: made["token"]}
    if table.campaign.gamesmaster_plays:
        tokens[table.campaign.gamesmaster_plays] = made["token"]
    invitation = call(f"{home}/invitation", made["token"])
    for move in table.moves:
        if move.seat == GUEST:
            joined = call(f"/join/{invitation['code']}", "", {"name": move.action.name})
            tokens[table.seat(move.action.name)] = joined["token"]
        else:
            call(f"{home}/actions", tokens[move.seat], {"task": move.task, "action": msgspec.to_builtins(move.action)})
    return Replayed(server.url, made["id"], tokens, invitation["spectator_link"])
