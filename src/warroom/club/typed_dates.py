"""Reading dates as a gamesmaster would type them.

A journal keeps what was typed, so the reading depends on nothing but the text and the day on which it was typed.
"""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from warroom.club.calendar import WEEKDAYS, day_in_words
from warroom.engine.refusal import Refusal
from warroom.engine.text import quoted

MONTHS = "january february march april may june july august september october november december".split()
_BETWEEN_DATES = re.compile(r"[,;&\n]|\band\b", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")
_YEAR_LAST = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})(?:[-/.]([0-9]{4}|[0-9]{2}))?\.?")
_WORD_OR_NUMBER = re.compile(r"[0-9][0-9/.-]*[0-9]|[0-9]|[^\W\d]+")
_FILLERS = ("st", "nd", "rd", "th", "of", "the", "on")
# A date with no year that was this recent is taken to be past, as when a whole season's list is pasted.
_JUST_PAST = timedelta(days=31)


@dataclass
class _Typed:
    """One date, with 0 for each part that was left out."""

    text: str
    day: int = 0
    month: int = 0
    year: int = 0
    weekday: int | None = None
    is_month_first: bool = False


def read_dates(typed: str, today: date) -> list[date]:
    """Reads "14 Jan, 28 Jan", "Feb 11 and 25, 2027", "2027-03-11" and the like in order, or refuses."""
    dates: list[date] = []
    for each in _with_shared_parts(_pieces(typed)):
        has_reached_today = bool(dates) and dates[-1] >= today
        dates.append(_date_of(each, earliest=today if has_reached_today else today - _JUST_PAST))
    return sorted(set(dates))


def _pieces(typed: str) -> list[_Typed]:
    """Splits the text into dates. A weekday or a year that a comma has cut off is put back."""
    pieces: list[_Typed] = []
    weekday = None
    for text in filter(None, map(str.strip, _BETWEEN_DATES.split(typed))):
        piece = _read_piece(text)
        if piece.day:
            piece.weekday = weekday if piece.weekday is None else piece.weekday
            weekday = None
            pieces.append(piece)
        elif piece.year and pieces and not piece.month:
            pieces[-1].year = piece.year
        elif piece.weekday is not None and weekday is None and not piece.month:
            weekday = piece.weekday
        else:
            raise _not_a_date(text)
    if weekday is not None:
        raise _not_a_date(WEEKDAYS[weekday].capitalize())
    return pieces


def _read_piece(text: str) -> _Typed:
    piece = _Typed(text)
    for word in _WORD_OR_NUMBER.findall(text.casefold()):
        if word in _FILLERS:
            continue
        if (weekday := _place_among(WEEKDAYS, word)) is not None:
            piece.weekday = weekday
        elif (month := _place_among(MONTHS, word)) is not None and not piece.month:
            piece.month = month + 1
            piece.is_month_first = not piece.day
        elif not word[0].isascii() or not word[0].isdigit():
            raise _not_a_date(text)
        else:
            _take_numbers(piece, word)
    return piece


def _take_numbers(piece: _Typed, word: str) -> None:
    if word.isdigit() and len(word) == 4 and not piece.year:
        piece.year = int(word)
    elif piece.day:
        raise Refusal(f"{quoted(piece.text)} is not one date. Put a comma between dates, and give a year in full.")
    elif word.isdigit() and len(word) <= 2:
        piece.day = int(word)
    elif found := _YEAR_FIRST.fullmatch(word):
        piece.year, piece.month, piece.day = map(int, found.groups())
    elif found := _YEAR_LAST.fullmatch(word):
        piece.month, piece.day = sorted((int(found[1]), int(found[2])))
        if piece.month and piece.month != piece.day and piece.day <= 12:
            one = f"{piece.day} {MONTHS[piece.month - 1].capitalize()}"
            other = f"{piece.month} {MONTHS[piece.day - 1].capitalize()}"
            raise Refusal(f"{quoted(word)} could be {one} or {other}. Write the month's name.")
        if not piece.month:
            raise _not_a_date(piece.text)
        piece.year = int(found[3].rjust(3, "0").rjust(4, "2")) if found[3] else 0
    else:
        raise _not_a_date(piece.text)


def _place_among(names: list[str] | tuple[str, ...], word: str) -> int | None:
    """Finds the name that three letters or more are the start of."""
    return next((place for place, name in enumerate(names) if len(word) >= 3 and name.startswith(word)), None)


def _with_shared_parts(pieces: list[_Typed]) -> list[_Typed]:
    """Gives a bare day the month of its neighbour, as in "Feb 11, 25" or "11, 25 Feb", and with it any year."""
    for place, piece in enumerate(pieces):
        before = pieces[place - 1] if place else None
        after = next((each for each in pieces[place:] if each.month), None)
        if piece.month:
            continue
        if before and before.is_month_first:
            piece.month = before.month
            piece.is_month_first = True
            piece.year = piece.year or before.year
            before.year = before.year or piece.year
        elif after and not after.is_month_first:
            piece.month = after.month
            piece.year = piece.year or after.year
        else:
            raise Refusal(f"{quoted(piece.text)} needs a month, as in 14 January.")
    return pieces


def _date_of(piece: _Typed, earliest: date) -> date:
    year = piece.year or earliest.year
    if not piece.year and (piece.month, piece.day) < (earliest.month, earliest.day):
        year += 1
    try:
        day = date(year, piece.month, piece.day)
    except ValueError:
        raise Refusal(f"There is no such day as {quoted(piece.text)}.") from None
    if piece.weekday not in (None, day.weekday()):
        raise Refusal(f"{quoted(piece.text)} has the wrong day of the week: that is {day_in_words(day)}.")
    return day


def _not_a_date(text: str) -> Refusal:
    return Refusal(f"{quoted(text)} is not a date; try one such as 14 January.")
