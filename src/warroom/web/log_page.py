"""The Log page: a seat's lines by turn, newest first, with whatever was taken back folded away."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from django.http import HttpResponse
from django.views.decorators.http import require_safe
from markupsafe import Markup

from warroom.engine.log import StruckBy
from warroom.engine.text import count, number_in
from warroom.storage.log import NumberedLine
from warroom.storage.seat_session import SeatSession
from warroom.web.log_lines import drawn
from warroom.web.request_context import Visit, seated

LINES_TO_A_PAGE = 25
# How far back a page looks to fill itself with lines that still count.
_LONGEST_REACH = 1000
_CORRECTIONS = {"undo": "an undo", "amend": "a correction", "rewind": "a rewind"}


class Passage(NamedTuple):
    """Neighbouring lines that all count, or that were all taken back in the same way."""

    lines: list[Markup]
    # Only if they were taken back.
    summary: str = ""
    # The page on which they go on, if there are too many to show.
    rest: str = ""


class Section(NamedTuple):
    title: str
    passages: list[Passage]


@require_safe
@seated
def log(visit: Visit) -> HttpResponse:
    session = visit.session
    query = visit.request.GET
    length = session.view.log_length
    # Whoever asks to read what was taken back gets plain pages, with nothing folded.
    is_unfolded = "unfolded" in query
    if "after" in query:
        lines = _page_after(session, number_in(query.get("after"), 0), is_unfolded)
    else:
        lines = _page_until(session, min(number_in(query.get("until"), length), length), is_unfolded)
    address = "log?unfolded&" if is_unfolded else "log?"
    has_older = lines and lines[0].number > 1
    has_newer = lines and lines[-1].number < length
    return visit.render(
        "log.html",
        "log",
        sections=_sections(session, lines) if lines else [],
        is_unfolded=is_unfolded,
        older=f"{address}until={lines[0].number - 1}" if has_older else "",
        newer=f"{address}after={lines[-1].number}" if has_newer else "",
    )


def _page_until(session: SeatSession, until: int, is_unfolded: bool) -> list[NumberedLine]:
    lines = session.log(until - LINES_TO_A_PAGE, until)
    if is_unfolded or not any(each.struck for each in lines):
        return lines
    return sorted(_a_page_that_counts(reversed(session.log(until - _LONGEST_REACH, until))))


def _page_after(session: SeatSession, after: int, is_unfolded: bool) -> list[NumberedLine]:
    lines = session.log(after, after + LINES_TO_A_PAGE)
    if is_unfolded or not any(each.struck for each in lines):
        return lines
    return _a_page_that_counts(session.log(after, after + _LONGEST_REACH))


def _a_page_that_counts(lines: Iterable[NumberedLine]) -> list[NumberedLine]:
    """Takes lines until there is a page of them that still count. Folded lines take no room."""
    page = []
    counting = 0
    for each in lines:
        if not each.struck:
            counting += 1
        if counting > LINES_TO_A_PAGE:
            break
        page.append(each)
    return page


def _sections(session: SeatSession, oldest_first: list[NumberedLine]) -> list[Section]:
    """Groups lines by turn. Struck ones stay among their neighbours, and corrected ones have a heading of their own."""
    in_place = [each for each in oldest_first if not each.struck and not each.line.corrected]
    title = _title(session, (in_place or oldest_first)[0].line.turn)
    titles = {}
    for each in oldest_first:
        if each.line.corrected and not each.struck and session.ruleset.phases:
            title = "As corrected"
        elif not each.struck:
            title = _title(session, each.line.turn)
        titles[each.number] = title
    by_title = groupby(reversed(oldest_first), key=lambda each: titles[each.number])
    return [Section(title, _passages(session, list(lines))) for title, lines in by_title]


def _title(session: SeatSession, turn: int) -> str:
    if turn:
        return f"Turn {turn}"
    return "Setting up" if session.ruleset.phases else "Newest first"


def _passages(session: SeatSession, lines: list[NumberedLine]) -> list[Passage]:
    runs = groupby(lines, key=lambda each: each.struck)
    return [_passage(session, list(run), struck) for struck, run in runs]


def _passage(session: SeatSession, lines: list[NumberedLine], struck: StruckBy | None) -> Passage:
    if struck is None:
        return Passage(drawn(session, lines))
    summary = f"{count(len(lines), 'line')} taken back by {_CORRECTIONS[struck]}"
    rest = f"log?unfolded&until={lines[LINES_TO_A_PAGE].number}" if len(lines) > LINES_TO_A_PAGE else ""
    return Passage(drawn(session, lines[:LINES_TO_A_PAGE]), summary, rest)
