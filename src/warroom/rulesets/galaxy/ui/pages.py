"""What each of Galaxy's own pages shows."""

from collections.abc import Mapping

from warroom.engine.records import Records
from warroom.engine.tasks import Task
from warroom.engine.text import number_in
from warroom.rulesets.galaxy.rules.leader_board import read_diary
from warroom.rulesets.galaxy.rules.view import FALLEN_TITLES, GalaxyView
from warroom.rulesets.galaxy.ui import star_map
from warroom.rulesets.galaxy.ui.briefing import briefing_of_another
from warroom.rulesets.galaxy.ui.cards import empire_of

DIARY_TURNS = 10
# What an address has in place of a player, to ask for the gamesmaster's overview.
MASTER = "master"


def map_page(view: GalaxyView, query: Mapping[str, str], records: Records) -> dict[str, object]:
    player = _whose(view, query)
    is_own = player == view.me
    orders = view.game.sealed_orders.get(player)
    return {
        "player": player,
        "stars": star_map.stars_for(view, player),
        "course": orders.path if orders else (),
        "chart_task": _task_of_kind(view, "chart"),
        "move_task": _task_of_kind(view, "move") if is_own else None,
        "their_briefing": briefing_of_another(view, player) if player and not is_own else [],
    }


def locations_page(view: GalaxyView, query: Mapping[str, str], records: Records) -> dict[str, object]:
    player = _whose(view, query)
    stars = star_map.stars_for(view, player)
    groups = {
        "Known": [star for star in stars if star.known],
        "Unexplored": [star for star in stars if not star.known],
    }
    return {"player": player, "groups": {title: group for title, group in groups.items() if group}}


def news_page(view: GalaxyView, query: Mapping[str, str], records: Records) -> dict[str, object]:
    game = view.game
    return {
        "stars": star_map.common_knowledge(view),
        "fleet": game.fleets.get(view.me or "") if view.turn else None,
        "older_marks": [mark for mark in game.marks if mark not in game.news],
    }


def empire_page(view: GalaxyView, query: Mapping[str, str], records: Records) -> dict[str, object]:
    player = _whose(view, query)
    if not player:
        until = number_in(query.get("until"), view.turn)
        return {"player": "", "diary": read_diary(records, until, DIARY_TURNS)}
    return {
        "player": player,
        "empire": empire_of(view, player),
        "subtitle": FALLEN_TITLES.get(view.game.fleets[player].status, view.players[player].faction),
        "envoys_task": _task_of_kind(view, "envoys") if player == view.me else None,
    }


def _whose(view: GalaxyView, query: Mapping[str, str]) -> str:
    """Gives the player asked for if this seat may see their affairs, or else its own. "" asks for an overview."""
    asked_for = query.get("player")
    if not view.turn or (view.sees_all and asked_for == MASTER):
        return ""
    for player in (asked_for, view.me):
        if player in view.game.fleets:
            return player
    return ""


def _task_of_kind(view: GalaxyView, kind: str) -> Task | None:
    return next((task for task in view.tasks if task.kind == kind), None)
