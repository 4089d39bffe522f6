"""The line above a page's heading, which says where the campaign stands and who is looking."""

from typing import Any, NamedTuple

from warroom.engine.view import View


class Eyebrow(NamedTuple):
    stage: str
    closes_at: int | None
    reader: str


def eyebrow_for(view: View[Any], ruleset_title: str) -> Eyebrow:
    shows_deadline = view.status == "running" and view.turn
    return Eyebrow(_stage(view, ruleset_title), view.deadline if shows_deadline else None, _reader(view))


def _stage(view: View[Any], ruleset_title: str) -> str:
    if view.status == "setup":
        return f"Setting up · {ruleset_title}"
    if view.status == "ended":
        return f"Ended in turn {view.turn}" if view.turn else "Ended"
    stage = f"Turn {view.turn}" if view.turn else ruleset_title
    return f"{stage} · Paused" if view.status == "paused" else stage


def _reader(view: View[Any]) -> str:
    if view.me:
        return view.players[view.me].name
    return "Gamesmaster" if view.is_gamesmaster else "Spectator"
