"""Reading a time of day and a time zone as a gamesmaster would type them."""

import re
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from warroom.engine.refusal import Refusal
from warroom.engine.text import listed, quoted

_TIME_OF_DAY = re.compile(r"(?P<hour>[0-9]{1,2})[:.h]?(?P<minute>[0-5][0-9])? ?(?:(?P<half>[ap])\.?m\.?)?")
_OFFSET = re.compile(r"(gmt|utc)? *[-+−] *[0-9]")
_WINTER_AND_SUMMER = (datetime(2026, 1, 15), datetime(2026, 7, 15))


def read_minute_of_day(typed: str) -> int:
    """Reads "18:00", "6 pm" and the like as minutes since midnight, or refuses."""
    refusal = Refusal(f"{quoted(typed)} is not a time of day; try 18:00.")
    found = _TIME_OF_DAY.fullmatch(typed.lower())
    if not found:
        raise refusal
    hour = int(found["hour"])
    if found["half"]:
        if not 1 <= hour <= 12:
            raise refusal
        hour %= 12
        if found["half"] == "p":
            hour += 12
    if hour >= 24:
        raise refusal
    return hour * 60 + int(found["minute"] or 0)


def read_unmistakable_time(typed: str) -> int:
    """Reads a time of day, but refuses one such as "7.30", which most clubs would mean as the evening."""
    minute = read_minute_of_day(typed)
    found = _TIME_OF_DAY.fullmatch(typed.lower())
    if found and not found["half"] and len(found["hour"]) == 1 and minute >= 60:
        raise Refusal(f"{quoted(typed)} could be morning or evening; add am or pm.")
    return minute


def read_zone(typed: str) -> str:
    """Reads "Europe/London", or just "london", as a time zone's full name, or refuses."""
    if not typed:
        raise Refusal("Give the club's time zone, such as London.")
    # The database of zones has a "GMT+1", but it is an hour behind Greenwich.
    if _OFFSET.match(typed.casefold()):
        raise Refusal(
            f"{quoted(typed)} does not say when your clocks change. Name your nearest capital, such as Paris."
        )
    zones = _zones_by_name().get(typed.casefold().replace(" ", "_"))
    if not zones:
        raise Refusal(
            f"There is no time zone called {quoted(typed)}. Name a big city near you, such as London or New York."
        )
    if not _keep_the_same_time(zones):
        raise Refusal(f"{quoted(typed)} could be {listed(zones, 'or')}; give the whole name.")
    return zones[-1]


@cache
def _zones_by_name() -> dict[str, list[str]]:
    """Lists the zones that each full name, and each city, may mean."""
    names = sorted(name for name in available_timezones() if name[0].isupper() and ("/" in name or name == "UTC"))
    by_city: dict[str, list[str]] = {}
    for name in names:
        city = name.rpartition("/")[2]
        by_city.setdefault(city.casefold(), []).append(name)
    return by_city | {name.casefold(): [name] for name in names}


def _keep_the_same_time(zones: list[str]) -> bool:
    offsets = {tuple(ZoneInfo(zone).utcoffset(season) for season in _WINTER_AND_SUMMER) for zone in zones}
    return len(offsets) == 1
