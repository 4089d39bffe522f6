"""What is round every page of a campaign: where the campaign stands, who is looking, and the tabs."""

from typing import Any, NamedTuple

from warroom.engine.ruleset import Ruleset
from warroom.engine.view import View
from warroom.web.rendering import cards_of, macros


class PageFrame(NamedTuple):
    """All but the title are markup."""

    title: str
    # The line above the heading.
    eyebrow: str
    steps: str
    tabs: str
    scripts: str


def frame_for(ruleset: Ruleset, view: View[Any], current_tab: str) -> PageFrame:
    """Draws the pieces from Python, which calls a cached macro several times as quickly as a template does."""
    frame = macros("frame.html")
    tabs = _tabs(ruleset, view)
    closes_at = view.deadline if view.status == "running" and view.turn else None
    has_steps = view.turn and view.status != "ended"
    return PageFrame(
        title=tabs.get(current_tab, "Warroom"),
        eyebrow=frame.eyebrow(_stage(view, ruleset.title), closes_at, _reader(view)),
        steps=frame.steps(ruleset.steps, ruleset.phases[view.phase]) if has_steps else "",
        tabs=frame.tabs(tuple(tabs.items()), current_tab),
        scripts=getattr(cards_of(ruleset.key), "scripts", ""),
    )


def _tabs(ruleset: Ruleset, view: View[Any]) -> dict[str, str]:
    """Gives each tab's title, by its address."""
    tabs = {"./": "Desk" if view.is_gamesmaster and not view.me else "Now"}
    tabs |= {page.name: page.title for page in ruleset.interface.pages if page.title}
    tabs |= {"standings": "Standings", "log": "Log", "rules": "Rules"}
    if view.is_gamesmaster and view.me:
        tabs["desk"] = "Desk"
    return tabs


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
