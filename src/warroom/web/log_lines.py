"""A seat's latest lines of the log, drawn for a page."""

from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import urlencode

from markupsafe import Markup

from warroom.engine.log import Line
from warroom.history import news
from warroom.storage.log import NumberedLine, read_line
from warroom.storage.seat_session import SeatSession
from warroom.web.rendering import macros


def latest(session: SeatSession, reach: int) -> list[NumberedLine]:
    """Lists those of the seat's last `reach` lines that still count, newest first."""
    length = session.view.log_length
    return [each for each in reversed(session.log(length - reach, length)) if not each.struck]


def not_in(briefing: Sequence[Line], lines: list[NumberedLine]) -> list[NumberedLine]:
    """Leaves out the lines whose events a briefing tells of in its own words."""
    briefed = [line.event for line in briefing if line.has_event]
    return [each for each in lines if each.line.event not in briefed] if briefed else lines


def drawn(session: SeatSession, lines: Sequence[NumberedLine]) -> list[Markup]:
    """Draws each line as an item of a list. A gamesmaster's have a button on each result that they may correct."""
    may_correct = session.view.is_gamesmaster and any(power.tag() == "correct_result" for power in session.powers)
    return [_draw(each.json, _address_to_correct(session, each) if may_correct else "") for each in lines]


def _address_to_correct(session: SeatSession, numbered: NumberedLine) -> str:
    line = numbered.line
    if numbered.struck or not news.is_result(session.ruleset, line):
        return ""
    if line.has_event and (session.view.sees_all or not line.private):
        return f"correct?{urlencode({'battle': line.event.battle})}"
    # A result of stored format 1 does not name its battle.
    return f"correct?line={numbered.public_position}" if numbered.public_position else ""


@lru_cache(maxsize=16384)
def _draw(stored: bytes, address_to_correct: str) -> Markup:
    return Markup(macros("log_parts.html").line(read_line(stored), address_to_correct))
