"""The club's calendar, ready to be drawn: a grid for each month, and a list of what closes when."""

from calendar import Calendar as Months
from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from warroom.club.calendar import holiday_end
from warroom.club.coming_up import USUAL_TURNS, ComingUp, Occasion
from warroom.club.meeting_days import meetings_in_words
from warroom.club.meeting_deadlines import DAYS_WITHOUT_MEETINGS
from warroom.engine.text import count


class Day(NamedTuple):
    number: int
    # Its style: "night", "closing", "holiday", "past" or "".
    kind: str
    label: str
    is_today: bool


class Month(NamedTuple):
    title: str
    # From Monday, with None for a day of another month.
    weeks: list[list[Day | None]]


class Row(NamedTuple):
    when: str
    title: str
    is_night: bool


class DrawnCalendar(NamedTuple):
    in_words: str
    months: list[Month]
    # Each has a heading, such as "Turn 3", or "".
    groups: list[tuple[str, list[Row]]]
    notes: list[str]


def drawn(ahead: ComingUp, turns: int = USUAL_TURNS) -> DrawnCalendar | None:
    """Gives None if the club has not said when it meets, or the campaign is over."""
    calendar = ahead.calendar
    if not calendar.meetings or ahead.status == "ended":
        return None
    occasions = ahead.occasions(turns)
    groups = _by_turn(occasions, ZoneInfo(calendar.zone))
    in_words = meetings_in_words(calendar.meetings, calendar.zone)
    return DrawnCalendar(in_words, _months(ahead, occasions), groups, _notes(ahead, occasions))


def _by_turn(occasions: list[Occasion], zone: ZoneInfo) -> list[tuple[str, list[Row]]]:
    """Groups the rows. A night that is no turn's stays among those of the turn that it falls in."""
    rows: dict[int, list[Row]] = {}
    turn = 0
    for occasion in occasions:
        turn = occasion.turn or turn
        rows.setdefault(turn, []).append(_row(occasion, zone))
    return [(f"Turn {turn}" if turn else "", its_rows) for turn, its_rows in rows.items()]


def _row(occasion: Occasion, zone: ZoneInfo) -> Row:
    at = datetime.fromtimestamp(occasion.at, zone)
    return Row(f"{at:%a} {at.day} {at:%b, %H:%M}", occasion.title, occasion.kind == "night")


def _months(ahead: ComingUp, occasions: list[Occasion]) -> list[Month]:
    """Draws the months in which anything happens, without the weeks that are past or after the last occasion."""
    months = []
    for year, month in dict.fromkeys((each.day.year, each.day.month) for each in occasions):
        weeks = [
            [_day(ahead, day, occasions) if day.month == month else None for day in week]
            for week in Months().monthdatescalendar(year, month)
            if week[-1] >= max(ahead.today, occasions[0].day - timedelta(7)) and week[0] <= occasions[-1].day
        ]
        months.append(Month(f"{date(year, month, 1):%B %Y}", weeks))
    return months


def _day(ahead: ComingUp, day: date, occasions: list[Occasion]) -> Day:
    is_today = day == ahead.today
    its_own = [each for each in occasions if each.day == day]
    if night := next((each for each in its_own if each.kind == "night"), None):
        return Day(day.day, "night", f"Turn {night.turn}" if night.turn else "Club", is_today)
    if its_own:
        return Day(day.day, "closing", "Reports" if its_own[-1].kind == "reports" else its_own[-1].step, is_today)
    if holiday_end(ahead.calendar, day):
        return Day(day.day, "holiday", "Holiday", is_today)
    return Day(day.day, "past" if day < ahead.today else "", "", is_today)


def _notes(ahead: ComingUp, occasions: list[Occasion]) -> list[str]:
    if ahead.status == "paused":
        return ["The campaign is paused, so nothing closes until it is resumed."]
    notes = []
    nights = [each for each in occasions if each.kind == "night"]
    if not ahead.ruleset.turn_shape:
        notes.append(
            "A game, and all that leads up to it, waits for the next club night and closes with that night's reports."
        )
    elif ahead.status == "setup":
        notes.append("The turns are shown as if the campaign started now. A step ends sooner if everyone has answered.")
        if nights and not nights[0].turn and any(night.turn for night in nights):
            notes.append("The first club night is too soon for orders to be in, though you may play if they are.")
    else:
        notes.append("A step ends sooner if everyone has answered. Each player's Now page has their own deadline.")
    meetings = ahead.calendar.meetings
    if meetings and meetings.dates and (not nights or nights[-1].day >= meetings.dates[-1]):
        week = count(DAYS_WITHOUT_MEETINGS, "day")
        notes.append(f"With no more dates listed, each step closes after {week} until the gamesmaster adds some.")
    return notes
