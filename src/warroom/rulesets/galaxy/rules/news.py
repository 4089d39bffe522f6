"""Making and publishing the news: battles detected, distress calls and broadcasts (GX-23 to GX-25).

A false item is made by the same function as a true one, and goes out in the same batch and order.
"""

from collections.abc import Iterable, Iterator

from warroom.engine.context import Context
from warroom.engine.state import GUEST, Player
from warroom.rulesets.galaxy.rules.events.news import (
    BattleDetected,
    BattlesAnnounced,
    BroadcastSent,
    DistressCalled,
    FalseLeadPublished,
)
from warroom.rulesets.galaxy.rules.state import FRONTIER, Conflict, Galaxy, News

_TURNS_KEPT = 2
# A guest has no secrets of their own, so what is sent to one is read only by those who may see every secret.
_ONLY_WITH_THE_FOG_LIFTED = (GUEST,)


def battle_news(game: Galaxy, location: str) -> News:
    return News(game.turn, location, BattleDetected(game.place_name(location)))


def distress_news(game: Galaxy, location: str, world: str, attacker: Player) -> News:
    place = game.place_name(location)
    if attacker.faction:
        call = DistressCalled(place, world, faction=attacker.faction.removeprefix("The "))
    else:
        call = DistressCalled(place, world, attacker_name=attacker.name)
    return News(game.turn, location, call)


def broadcast_news(game: Galaxy, message: str, location: str | None, sender: Player | None) -> News:
    place = game.place_name(location) if location else ""
    return News(game.turn, location or "", BroadcastSent(message, place, sender))


def with_latest(items: Iterable[News], latest: News) -> list[News]:
    """Adds an item, in place of any of the same kind at the same location."""
    return [*(item for item in items if item.topic != latest.topic), latest]


def send(context: Context[Galaxy], item: News) -> None:
    """Tells everyone an item now."""
    _pin_up(context.game, item)
    context.emit(item.event)


def _pin_up(game: Galaxy, item: News) -> None:
    """Adds an item to the recent news and to the Common Knowledge Map, dated this turn."""
    dated = News(game.turn, item.location, item.event)
    game.news = [*(earlier for earlier in game.news if earlier.turn > game.turn - _TURNS_KEPT), dated]
    if dated.location:
        game.marks = with_latest(game.marks, dated)


def publish(context: Context[Galaxy], conflicts: list[Conflict], *, took_time: bool) -> None:
    """Sends out a turn's battles and calls, true and false together. A true item displaces a false one like it."""
    game = context.game
    true_items = {item.topic: item for item in _true_news(context, conflicts)}
    false_items = [item for item in _take_false_leads(game, took_time=took_time) if item.topic not in true_items]
    batch = sorted([*true_items.values(), *false_items], key=lambda item: (item.kind, int(item.location)))
    battles = [item for item in batch if item.kind == "battle"]
    context.emit(BattlesAnnounced(game.turn, tuple(game.place_name(item.location) for item in battles)))
    for item in batch:
        if item.kind == "battle":
            _pin_up(game, item)
        else:
            send(context, item)
    _note_as_false(context, false_items)


def _note_as_false(context: Context[Galaxy], published: list[News]) -> None:
    """Says which items were untrue. A gamesmaster who plays is not told, or they would learn which had come true."""
    game = context.game
    topics = [item.topic for item in published]
    still_shown = [item for item in game.false_marks if item in game.marks or item in game.news]
    game.false_marks = [*still_shown, *(mark for mark in game.marks if mark.topic in topics)]
    for item in published:
        context.emit(FalseLeadPublished(item.event), to=_ONLY_WITH_THE_FOG_LIFTED)


def _true_news(context: Context[Galaxy], conflicts: list[Conflict]) -> Iterator[News]:
    game = context.game
    for conflict in conflicts:
        if conflict.location == FRONTIER:
            continue
        if conflict.is_staked or conflict.fate in ("fought", "undefended", "adjourned"):
            yield battle_news(game, conflict.location)
        if conflict.calls_for_help:
            world = game.planets[conflict.location].kind
            yield distress_news(game, conflict.location, world, context.players[conflict.attacker])


def _take_false_leads(game: Galaxy, *, took_time: bool) -> list[News]:
    # No true battle is over the moment that the fleets have moved, so a false one waits for a likelier turn.
    if not took_time and any(item.kind == "battle" for item in game.rumours):
        return []
    leads = game.rumours
    game.rumours = []
    return leads
