"""A player's briefing: the events that they need before them all turn, in words that speak to them."""

from functools import lru_cache

from warroom.engine.log import Line
from warroom.rulesets.galaxy.rules.events.briefing import BriefingItem, OldBriefingLine
from warroom.rulesets.galaxy.rules.events.wording import ANYONE, Reader
from warroom.rulesets.galaxy.rules.view import GalaxyView


def briefing(view: GalaxyView) -> list[Line]:
    """Lists this turn's developments, latest first, and then the move that led to them."""
    if view.me is None or view.me not in view.game.fleets:
        return []
    items = view.game.fleets[view.me].briefing
    developments = [item for item in reversed(items) if item.turn == view.turn]
    move = [item for item in items if item.turn < view.turn]
    reader = Reader(view.players[view.me])
    return [_line(item, reader) for item in dict.fromkeys(developments + move)]


def briefing_of_another(view: GalaxyView, player: str) -> list[Line]:
    """Lists a player's briefing in the order that it happened, for someone who may see every secret."""
    return [_line(item, ANYONE) for item in view.game.fleets[player].briefing]


@lru_cache(maxsize=1024)
def _line(item: BriefingItem, reader: Reader) -> Line:
    event = item.event
    # The Now page's news leaves out what a briefing has by its event, and an old line was logged with none.
    logged = None if isinstance(event, OldBriefingLine) else event
    return Line(event.words_for(reader), item.turn, at=0, rule=event.rule, workings=event.workings(), event=logged)
