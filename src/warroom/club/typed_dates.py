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
_BETWEEN_DATES = re.compile(r"[,;&]|\band\b", re.IGNORECASE)
_DAY_OR_MONTH = "0?[1-9]|[1-9][0-9]"
_DAY = re.compile(_DAY_OR_MONTH)
_YEAR = re.compile("[1-9][0-9]{3}")
_YEAR_FIRST = re.compile(rf"(?P<year>{_YEAR.pattern})[-/.](?P<month>{_DAY_OR_MONTH})[-/.](?P<day>{_DAY_OR_MONTH})")
_YEAR_LAST = re.compile(
    rf"(?P<one>{_DAY_OR_MONTH})[-/.](?P<other>{_DAY_OR_MONTH})([-/.](?P<year>[0-9]{{4}}|[0-9]{{2}}))?"
)
_WORD_OR_NUMBER = re.compile(r"[0-9][0-9/.-]*[0-9]|[0-9]|[^\W\d]+")
_FILLERS = ("st", "nd", "rd", "th", "of", "the", "on")
# A date with no year that was this recent is taken to be past, as when a whole season's list is pasted.
_JUST_PAST = timedelta(days=31)


@dataclass
class _Typed:
    """One date, with 0 for each part that was left out."""

    text: str = ""
    day: int = 0
    month: int = 0
    year: int = 0
    weekday: int | None = None
    is_month_first: bool = False

    def add(self, part: "_Typed") -> None:
        self.text = f"{self.text} {part.text}".strip()
        self.day = self.day or part.day
        self.month = self.month or part.month
        self.year = self.year or part.year
        if part.weekday is not None:
            self.weekday = part.weekday
        if part.month and not self.day:
            self.is_month_first = True


def read_dates(typed: str, today: date) -> list[date]:
    """Reads "14 Jan, 28 Jan", "Feb 11 and 25, 2027", "2027-03-11" and the like in order, or refuses."""
    dates: list[date] = []
    for each in _with_shared_parts(_pieces(typed)):
        has_reached_today = bool(dates) and dates[-1] >= today
        dates.append(_date_of(each, earliest=today if has_reached_today else today - _JUST_PAST))
    return sorted(set(dates))


def _pieces(typed: str) -> list[_Typed]:
    """Splits the text into dates. Those typed one to a line arrive with only a space between them."""
    pieces = [_Typed()]
    for clause in _BETWEEN_DATES.split(typed):
        words = [word for word in _WORD_OR_NUMBER.findall(clause) if word.casefold() not in _FILLERS]
        for place, word in enumerate(words):
            part = _read_word(word, clause)
            if _begins_another(pieces[-1], part, is_after_comma=place == 0):
                pieces.append(_Typed())
            pieces[-1].add(part)
    if pieces[-1].text and not pieces[-1].day:
        raise _not_a_date(pieces[-1].text)
    return [piece for piece in pieces if piece.day]


def _begins_another(piece: _Typed, part: _Typed, is_after_comma: bool) -> bool:
    is_only_a_year = part.year and not part.day
    if not piece.day:
        if piece.month and part.month:
            raise _not_a_date(piece.text)
        return False
    if is_only_a_year:
        return bool(piece.year)
    is_its_month = part.month and not part.day and not piece.month and not is_after_comma
    return not is_its_month


def _read_word(word: str, clause: str) -> _Typed:
    """Reads a weekday, a month, a day, a year, or a whole date in figures."""
    if (weekday := _place_among(WEEKDAYS, word.casefold())) is not None:
        return _Typed(word, weekday=weekday)
    if (month := _place_among(MONTHS, word.casefold())) is not None:
        return _Typed(word, month=month + 1)
    if _YEAR.fullmatch(word):
        return _Typed(word, year=int(word))
    if _DAY.fullmatch(word):
        return _Typed(word, day=int(word))
    if found := _YEAR_FIRST.fullmatch(word):
        return _Typed(word, day=int(found["day"]), month=int(found["month"]), year=int(found["year"]))
    if found := _YEAR_LAST.fullmatch(word):
        return _in_figures(word, int(found["one"]), int(found["other"]), int(found["year"] or 0))
    raise _not_a_date(clause)


def _in_figures(word: str, one: int, other: int, year: int) -> _Typed:
    """Countries differ on whether the day or the month comes first, so only what can be read one way is taken."""
    month, day = sorted((one, other))
    if month != day and day <= len(MONTHS):
        readings = f"{day} {MONTHS[month - 1].capitalize()} or {month} {MONTHS[day - 1].capitalize()}"
        raise Refusal(f"{quoted(word)} could be {readings}. Write the month's name.")
    return _Typed(word, day, month, 2000 + year if 0 < year < 100 else year)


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
            raise Refusal(f"{quoted(piece.text)} needs a month, as in 14 January. Give any year in full.")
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
