"""Who is coming to the club, and which games that allows."""

from collections.abc import Container, Iterable
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from warroom.club.absence import Personal
from warroom.club.calendar import day_at, day_in_words
from warroom.club.schedule import check_day
from warroom.engine.actions import Action
from warroom.engine.exports import Fixture
from warroom.engine.fields import about
from warroom.engine.move_context import MoveContext
from warroom.engine.state import GAMESMASTER, Night
from warroom.engine.view import View

if TYPE_CHECKING:
    from warroom.engine.ruleset import Ruleset


class CallNight(Action, frozen=True, tag="call_night"):
    """Asks everyone whether they are coming. With no date, the night is off."""

    label = "Set the club night"
    is_clerical = True
    day: Annotated[
        date | None, about("The next club night", "Everyone is asked if they are coming. Leave it empty for none.")
    ] = None

    @classmethod
    def as_it_stands(cls, view: View[Any]) -> "CallNight":
        return cls(view.calendar.night.day if view.calendar.night else None)

    def check_time(self, view: View[Any], now: int) -> None:
        if self.day:
            check_day(view, self.day, now, "A club night")

    def apply(self, context: MoveContext[Any]) -> None:
        calendar = context.campaign.calendar
        if not calendar.night or calendar.night.day != self.day:
            calendar.night = Night(self.day) if self.day else None
        text = (
            f"Club night is on {day_in_words(self.day)}. Say if you are coming." if self.day else "Club night is off."
        )
        context.log(text, loud=True)


class Coming(Personal, frozen=True, tag="coming"):
    label = "I am coming"

    def apply(self, context: MoveContext[Any]) -> None:
        assert context.campaign.calendar.night
        context.campaign.calendar.night.coming[self.whose(context)] = not isinstance(self, NotComing)


class NotComing(Coming, frozen=True, tag="not_coming"):
    label = "Not this time"


def upcoming(view: View[Any], now: int) -> Night | None:
    night = view.calendar.night
    return night if night and not view.outcome and night.day >= day_at(view.calendar, now) else None


def programme_for(view: View[Any], ruleset: "Ruleset", night: Night, fixtures: Iterable[Fixture]) -> "Programme":
    return programme(view, night, fixtures, view.sees_all or ruleset.secrecy.rolls_in_the_open)


class Table(NamedTuple):
    fixture: Fixture
    # Each player has one game a round. 0 if it cannot be played.
    round: int
    # Who plays for each who is not coming.
    stand_ins: dict[str, str]
    # If it cannot be played: each player whose place is empty, and whoever has yet to say if they will fill it.
    missing: dict[str, str]


class Programme(NamedTuple):
    tables: list[Table]
    # Those who are coming and have no game.
    free: list[str]


def programme(view: View[Any], night: Night, fixtures: Iterable[Fixture], knows_all_games: bool = True) -> Programme:
    """Games with everyone there come first. A stand-in is the absentee's proxy, or else somebody with no game."""
    coming = [player for player in view.present if night.coming.get(player)]
    # A gamesmaster who does not play is never asked, and is taken to be at the night that they called.
    games = dict.fromkeys((*coming, GAMESMASTER), 0)
    by_readiness = sorted(fixtures, key=lambda fixture: sum(player not in coming for player in fixture.players))
    wanted = {player for fixture in by_readiness for player in fixture.players}
    # To someone who cannot see every game, nobody is known to be free.
    spare = [player for player in coming if knows_all_games and player not in wanted]
    tables = []
    for fixture in by_readiness:
        there = [player for player in fixture.players if player in coming]
        free = [player for player in spare if not games[player]]
        stand_ins = _stand_ins(view, fixture, games.keys(), free)
        missing = [player for player in fixture.players if player not in there and player not in stand_ins]
        if missing:
            tables.append(Table(fixture, 0, {}, {player: _unheard(view, night, fixture, player) for player in missing}))
            continue
        at_table = [*there, *stand_ins.values()]
        number = 1 + max(games[player] for player in at_table)
        games |= dict.fromkeys(at_table, number)
        tables.append(Table(fixture, number, stand_ins, {}))
    tables.sort(key=lambda table: (not table.round, table.round))
    return Programme(tables, [player for player in coming if knows_all_games and not games[player]])


def _stand_ins(view: View[Any], fixture: Fixture, attending: Container[str], free: list[str]) -> dict[str, str]:
    """Proxies first. Others fill up only a table at which some player, or their proxy, is sitting."""
    absent = [player for player in fixture.players if player not in attending]
    stand_ins: dict[str, str] = {}
    for player in absent:
        proxy = view.proxies.get(player, "")
        if proxy in attending and proxy not in (*fixture.players, *stand_ins.values()):
            stand_ins[player] = proxy
    uncovered = [player for player in absent if player not in stand_ins]
    if len(uncovered) == len(fixture.players):
        return stand_ins
    others = [player for player in free if player not in stand_ins.values()]
    return stand_ins | dict(zip(uncovered, others, strict=False))


def _unheard(view: View[Any], night: Night, fixture: Fixture, player: str) -> str:
    """The player, or else their proxy, if they may yet say that they are coming."""
    proxy = view.proxies.get(player, "")
    candidates = [player] if proxy in fixture.players else [player, proxy]
    silent = (each for each in candidates if each not in night.coming and each not in view.people.away)
    return next((each for each in silent if each in view.present), "")
