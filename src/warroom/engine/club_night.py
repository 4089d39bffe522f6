"""Who is coming to the club, and which games that allows."""

from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from warroom.engine.absence import Personal
from warroom.engine.actions import Action
from warroom.engine.calendar import day_at, day_in_words
from warroom.engine.fields import about
from warroom.engine.paperwork import Fixture
from warroom.engine.schedule import check_day
from warroom.engine.state import Night
from warroom.engine.step import Step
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

    def apply(self, step: Step[Any]) -> None:
        calendar = step.campaign.calendar
        if not calendar.night or calendar.night.day != self.day:
            calendar.night = Night(self.day) if self.day else None
        text = (
            f"Club night is on {day_in_words(self.day)}. Say if you are coming." if self.day else "Club night is off."
        )
        step.log(text, loud=True)


class Coming(Personal, frozen=True, tag="coming"):
    label = "I am coming"

    def apply(self, step: Step[Any]) -> None:
        assert step.campaign.calendar.night
        step.campaign.calendar.night.coming[self.whose(step)] = not isinstance(self, NotComing)


class NotComing(Coming, frozen=True, tag="not_coming"):
    label = "Not this time"


def upcoming(view: View[Any], now: int) -> Night | None:
    night = view.calendar.night
    return night if night and not view.outcome and night.day >= day_at(view.calendar, now) else None


def programme_for(view: View[Any], ruleset: "Ruleset", night: Night) -> "Programme":
    return programme(view, night, ruleset.paperwork.fixtures(view), view.sees_all or ruleset.rolls_in_the_open)


class Table(NamedTuple):
    fixture: Fixture
    # Each player has one game a round. 0 if it cannot be played.
    round: int
    # Who plays for each who is not coming.
    stand_ins: dict[str, str]
    missing: list[str]


class Programme(NamedTuple):
    tables: list[Table]
    # Those who are coming and have no game.
    free: list[str]


def programme(view: View[Any], night: Night, fixtures: Iterable[Fixture], knows_all_games: bool = True) -> Programme:
    """Games with everyone there come first. A stand-in is the absentee's proxy, or else somebody with no game."""
    # To someone who cannot see every game, nobody is known to be free.
    coming = [player for player in view.present if night.coming.get(player)]
    games, tables = dict.fromkeys(coming, 0), []
    by_readiness = sorted(fixtures, key=lambda fixture: sum(player not in coming for player in fixture.players))
    wanted = {player for fixture in by_readiness for player in fixture.players}
    for fixture in by_readiness:
        missing = [player for player in fixture.players if player not in coming]
        there, stand_ins = [player for player in fixture.players if player in coming], dict[str, str]()
        for player in missing if there else ():
            free = (each for each in coming if knows_all_games and each not in wanted and not games[each])
            for candidate in (view.people.proxies.get(player, ""), *free):
                if candidate in coming and candidate not in (*there, *stand_ins.values()):
                    stand_ins[player] = candidate
                    break
        if len(stand_ins) < len(missing):
            tables.append(Table(fixture, 0, {}, missing))
            continue
        at_table = [*there, *stand_ins.values()]
        number = 1 + max(games[player] for player in at_table)
        games |= dict.fromkeys(at_table, number)
        tables.append(Table(fixture, number, stand_ins, missing))
    tables.sort(key=lambda table: (not table.round, table.round))
    return Programme(tables, [player for player in coming if knows_all_games and not games[player]])
