"""What the ruleset's own pages and forms need beyond the view."""

from collections.abc import Mapping
from typing import Any

import msgspec

from warroom.engine.records import EVERYONE, Records
from warroom.engine.text import number_in
from warroom.kit.typed_paths import typed_path
from warroom.rulesets.galaxy.rules.empire import planets_of
from warroom.rulesets.galaxy.rules.movement import backing_off_in_words
from warroom.rulesets.galaxy.rules.purchases import DIARY
from warroom.rulesets.galaxy.rules.state import DRAW, Basket, Battle, Orders, Score
from warroom.rulesets.galaxy.rules.view import GalaxyView, my_fleet
from warroom.rulesets.galaxy.ui import star_map
from warroom.rulesets.galaxy.ui.exports import chart_as_drawn

DIARY_TURNS = 10
MASTER = "master"


def _whose(view: GalaxyView, query: Mapping[str, str]) -> str:
    """The player asked for if this seat may see their affairs, or else its own. "" is the gamesmaster's overview."""
    if view.sees_all and query.get("player") == MASTER:
        return ""
    return next((player for player in (query.get("player"), view.me) if player in view.game.fleets), None) or ""


def map_page(view: GalaxyView, query: Mapping[str, str], kept: Records | None = None) -> dict[str, Any]:
    player = _whose(view, query)
    if not view.turn:
        return {"player": "", "stars": star_map.before_the_start(view)}
    overview = star_map.of_gamesmaster if view.sees_all else star_map.of_everyone
    return {"player": player, "stars": star_map.of_player(view, player) if player else overview(view)}


def printed_map(view: GalaxyView) -> Any:
    return map_page(view, {"player": MASTER})["stars"]


def news_page(view: GalaxyView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    return {"stars": star_map.of_everyone(view)}


def empire_page(view: GalaxyView, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    if player := _whose(view, query):
        return {"player": player}
    found = kept.records(DIARY, EVERYONE, number_in(query.get("until"), view.turn), DIARY_TURNS)
    return {"player": "", "diary": {turn: msgspec.json.decode(data, type=dict[str, Score]) for turn, data in found}}


def own_retreat(view: GalaxyView, battle: Battle, result: str) -> str:
    """Says what losing would do to the viewer's own fleet, which a report that both sides read cannot."""
    game = view.game
    if view.me not in battle.fighters or result in (DRAW, view.me) or my_fleet(view).location != battle.location:
        return ""
    kept = planets_of(game.planets, view.me or "").keys() - {battle.location}
    return backing_off_in_words(my_fleet(view), game.chart, game.settings, has_planets=bool(kept))


def move_inputs(view: GalaxyView) -> dict[str, str]:
    orders = view.game.sealed_orders.get(view.me or "") or Orders(invade=True)
    return {"path": " ".join(orders.path), "invade": "yes" if orders.invade else ""}


def read_path(view: GalaxyView, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    return {"path": typed_path(view.game.chart, my_fleet(view).location, inputs.get("path", ""))}


def read_move(view: GalaxyView, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    return read_path(view, subject, inputs) | {"invade": bool(inputs.get("invade"))}


def purchase_inputs(view: GalaxyView) -> dict[str, str]:
    basket = view.game.sealed_baskets.get(view.me or "") or Basket()
    return {f"{each}.{location}": "on" for location, each in basket.installations} | {"probes": str(basket.probes)}


def ticked(field: str, values: tuple[str, ...]) -> dict[str, str]:
    return {f"{field}.{value}": "on" for value in values}


def drawing(view: GalaxyView) -> str:
    return msgspec.json.encode(chart_as_drawn(view)).decode()
