"""What the ruleset's own pages and forms need beyond the view."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from warroom.engine.ruleset import Records
from warroom.engine.step import EVERYONE
from warroom.engine.text import number_in
from warroom.kit.star_chart import Drawing
from warroom.rulesets.galaxy import stars
from warroom.rulesets.galaxy.purchases import DIARY
from warroom.rulesets.galaxy.state import Basket, Orders, Score
from warroom.rulesets.galaxy.view import Sight, my_fleet

DIARY_TURNS = 10
MASTER = "master"


def _whose(view: Sight, query: Mapping[str, str]) -> str:
    """The player asked for if this seat may see their affairs, or else its own. "" is the gamesmaster's overview."""
    if view.sees_all and query.get("player") == MASTER:
        return ""
    return next((player for player in (query.get("player"), view.me) if player in view.game.fleets), None) or ""


def map_page(view: Sight, query: Mapping[str, str], kept: Records | None = None) -> dict[str, Any]:
    player = _whose(view, query)
    if not view.turn:
        return {"player": "", "stars": stars.before_the_start(view)}
    overview = stars.of_gamesmaster if view.sees_all else stars.of_everyone
    return {"player": player, "stars": stars.of_player(view, player) if player else overview(view)}


def printed_map(view: Sight) -> Any:
    return map_page(view, {"player": MASTER})["stars"]


def news_page(view: Sight, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    return {"stars": stars.of_everyone(view)}


def empire_page(view: Sight, query: Mapping[str, str], kept: Records) -> dict[str, Any]:
    if player := _whose(view, query):
        return {"player": player}
    found = kept.records(DIARY, EVERYONE, number_in(query.get("until"), view.turn), DIARY_TURNS)
    return {"player": "", "diary": {turn: msgspec.json.decode(data, type=dict[str, Score]) for turn, data in found}}


def move_inputs(view: Sight) -> dict[str, str]:
    orders = view.game.sealed_orders.get(view.me or "") or Orders(invade=True)
    return {"path": " ".join(orders.path), "invade": "yes" if orders.invade else ""}


def read_path(view: Sight, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    """Numbers or names, with anything between them, and with or without where the fleet is."""
    numbers = {place.name.casefold(): place.id for place in view.game.chart.places}
    words = re.findall(r"[^\W_]+", inputs.get("path", ""))
    path = [numbers.get(word.casefold(), word.lstrip("0") or word) for word in words if word.casefold() != "to"]
    # "Vorax (17)" names one location twice, and nothing can step to where it is.
    start = my_fleet(view).location
    return {"path": [there for here, there in zip([start, *path], path, strict=False) if here != there]}


def read_move(view: Sight, subject: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    return read_path(view, subject, inputs) | {"invade": bool(inputs.get("invade"))}


def purchase_inputs(view: Sight) -> dict[str, str]:
    basket = view.game.sealed_baskets.get(view.me or "") or Basket()
    return {f"{each}.{location}": "on" for location, each in basket.installations} | {"probes": str(basket.probes)}


def ticked(field: str, values: tuple[str, ...]) -> dict[str, str]:
    return {f"{field}.{value}": "on" for value in values}


def drawing(view: Sight) -> str:
    """Generated starts are left out, since marking them would fix how many can play."""
    return msgspec.json.encode(Drawing.of(view.game.chart, view.game.starts * view.game.is_chart_edited)).decode()
