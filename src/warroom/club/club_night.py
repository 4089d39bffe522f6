"""Who is coming to the club, and which games that allows."""

from collections.abc import Container, Iterable
from datetime import date
from typing import Annotated, Any, ClassVar, NamedTuple

from warroom.club.absence import PersonalAction
from warroom.club.calendar import check_is_upcoming, day_at, day_in_words
from warroom.club.clerical import PassingNotice
from warroom.engine.actions import Action
from warroom.engine.exports import Fixture
from warroom.engine.fields import about
from warroom.engine.move_context import MoveContext
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, Night
from warroom.engine.view import View


class ClubNightSet(PassingNotice, frozen=True, tag="club_night_set"):
    day: date | None

    def words(self) -> str:
        if self.day is None:
            return "Club night is off."
        return f"Club night is on {day_in_words(self.day)}. Say if you are coming."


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
            check_is_upcoming(view.calendar, self.day, now, "A club night")

    def apply(self, context: MoveContext[Any]) -> None:
        calendar = context.campaign.calendar
        if self.day is None:
            calendar.night = None
        elif calendar.night is None or calendar.night.day != self.day:
            calendar.night = Night(self.day)
        context.emit(ClubNightSet(self.day))


class Coming(PersonalAction, frozen=True, tag="coming"):
    label = "I am coming"
    is_coming: ClassVar[bool] = True

    def apply(self, context: MoveContext[Any]) -> None:
        night = context.campaign.calendar.night
        assert night, "The action is offered only while a night is set."
        night.coming[self.player_concerned(context).id] = self.is_coming


class NotComing(Coming, frozen=True, tag="not_coming"):
    label = "Not this time"
    is_coming = False


def upcoming(view: View[Any], now: int) -> Night | None:
    """Gives the club night, unless it is past or the campaign has ended."""
    night = view.calendar.night
    if night is None or view.outcome or night.day < day_at(view.calendar, now):
        return None
    return night


class Table(NamedTuple):
    """A game's place in the night's programme."""

    fixture: Fixture
    # Each player has one game a round. It is 0 if the game cannot be played.
    round: int
    # Who plays for each player who is not coming.
    stand_ins: dict[str, str]
    # If it cannot be played: each player whose place is empty, and whoever has yet to say if they will fill it.
    missing: dict[str, str]


class Programme(NamedTuple):
    tables: list[Table]
    # The players who are coming and have no game.
    free: list[str]


def programme_for(view: View[Any], ruleset: Ruleset, night: Night, fixtures: Iterable[Fixture]) -> Programme:
    """Plans the night for a viewer, who may not know of every game if the ruleset's battles are secret."""
    return programme(view, night, fixtures, knows_all_games=view.sees_all or ruleset.secrecy.rolls_in_the_open)


def programme(view: View[Any], night: Night, fixtures: Iterable[Fixture], knows_all_games: bool = True) -> Programme:
    """Puts the games into rounds, first those with everyone there, and finds stand-ins for the others."""
    coming = [player for player in view.present if night.coming.get(player)]
    # A gamesmaster who does not play is never asked, and is taken to be at the night that they called.
    last_round = dict.fromkeys((*coming, GAMESMASTER), 0)
    games = sorted(fixtures, key=lambda game: sum(player not in coming for player in game.players))
    in_a_game = {player for game in games for player in game.players}

    def unoccupied() -> list[str]:
        # To someone who cannot see every game, nobody is known to be free.
        return [player for player in coming if knows_all_games and not last_round[player]]

    playable = []
    unplayable = []
    for game in games:
        spare = [player for player in unoccupied() if player not in in_a_game]
        stand_ins = _stand_ins(view, game, last_round.keys(), spare)
        missing = [player for player in game.players if player not in coming and player not in stand_ins]
        if missing:
            awaited = {player: _yet_to_answer(view, night, game, player) for player in missing}
            unplayable.append(Table(game, 0, {}, awaited))
            continue
        at_table = [player for player in game.players if player in coming] + list(stand_ins.values())
        its_round = 1 + max(last_round[player] for player in at_table)
        last_round.update(dict.fromkeys(at_table, its_round))
        playable.append(Table(game, its_round, stand_ins, {}))
    playable.sort(key=lambda table: table.round)
    return Programme(playable + unplayable, unoccupied())


def _stand_ins(view: View[Any], game: Fixture, attending: Container[str], spare: list[str]) -> dict[str, str]:
    """Finds who plays for each absentee: their proxy, or else a spare player."""
    absent = [player for player in game.players if player not in attending]
    stand_ins: dict[str, str] = {}
    for player in absent:
        proxy = view.proxies.get(player, "")
        if proxy in attending and proxy not in (*game.players, *stand_ins.values()):
            stand_ins[player] = proxy
    uncovered = [player for player in absent if player not in stand_ins]
    # Spare players only fill up a table at which one of its own players, or their proxy, is sitting.
    if len(uncovered) == len(game.players):
        return stand_ins
    others = [player for player in spare if player not in stand_ins.values()]
    return stand_ins | dict(zip(uncovered, others, strict=False))


def _yet_to_answer(view: View[Any], night: Night, game: Fixture, player: str) -> str:
    """Gives the player, or else their proxy, if they may yet say that they are coming; or else ""."""
    proxy = view.proxies.get(player, "")
    candidates = [player] if proxy in game.players else [player, proxy]
    for candidate in candidates:
        if candidate in view.present and candidate not in night.coming and candidate not in view.people.away:
            return candidate
    return ""
