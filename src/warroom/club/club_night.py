"""The next club night, who is coming, and which games that allows."""

from collections.abc import Container, Iterable
from datetime import date
from typing import Annotated, Any, ClassVar, NamedTuple

from warroom.club.absence import PersonalAction
from warroom.club.calendar import ONE_DAY, check_is_upcoming, day_at, day_in_words, moment_of
from warroom.club.clerical import PassingNotice
from warroom.club.deadlines import next_deadline
from warroom.club.meeting_days import is_meeting, next_meeting
from warroom.club.meeting_deadlines import DAYS_WITHOUT_MEETINGS
from warroom.engine.actions import Action
from warroom.engine.exports import Fixture
from warroom.engine.fields import about
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, Calendar, Campaign, Night
from warroom.engine.view import View

MOST_EXTRA_NIGHTS = 20
# The minute of the morning after a club night at which the next is announced.
_MORNING = 9 * 60


class ClubNightSet(PassingNotice, frozen=True, tag="club_night_set"):
    day: date | None

    def words(self) -> str:
        if self.day is None:
            return "Club night is off."
        return f"Club night is on {day_in_words(self.day)}. Say if you are coming."


class ExtraNightsOff(PassingNotice, frozen=True, tag="extra_nights_off"):
    def words(self) -> str:
        return "The extra club nights are off. The usual meetings go ahead."


class MeetingsRanOut(PassingNotice, frozen=True, tag="meetings_ran_out"):
    rule = "CO-2"
    days: int

    def words(self) -> str:
        return (
            "The club's list of dates has run out. "
            f"Until the gamesmaster adds more, each new step closes after {self.days} days."
        )


class CallNight(Action, frozen=True, tag="call_night"):
    """Asks everyone whether they are coming. With no date, the night is off.

    In a club that has said when it meets, the night is an extra one, and no date calls off all the extra ones.
    """

    label = "Set the club night"
    is_clerical = True
    day: Annotated[date | None, about("The day", "Everyone is asked if they are coming. Leave it empty for none.")] = (
        None
    )

    @classmethod
    def as_it_stands(cls, view: View[Any]) -> "CallNight":
        night = view.calendar.night
        return cls(night.day if night and not view.calendar.meetings else None)

    def check_time(self, view: View[Any], now: int) -> None:
        if self.day:
            check_is_upcoming(view.calendar, self.day, now, "A club night")
        if not view.calendar.meetings:
            return
        extras = [night for night in nights_ahead(view.calendar, now) if not night.is_regular]
        if self.day is None and not extras:
            raise Refusal("Give the day of the extra night. To call off a usual meeting, make its day a holiday.")
        if self.day and len(extras) >= MOST_EXTRA_NIGHTS:
            raise Refusal(f"At most {MOST_EXTRA_NIGHTS} extra nights can be planned.")

    def apply(self, context: MoveContext[Any]) -> None:
        calendar = context.campaign.calendar
        if calendar.meetings:
            self._change_extra_nights(context)
            return
        if self.day is None:
            calendar.night = None
        elif calendar.night is None or calendar.night.day != self.day:
            calendar.night = Night(self.day)
        context.emit(ClubNightSet(self.day))

    def _change_extra_nights(self, context: MoveContext[Any]) -> None:
        calendar = context.campaign.calendar
        nights = nights_ahead(calendar, context.now)
        if self.day is None:
            nights = [night for night in nights if night.is_regular]
        elif all(night.day != self.day for night in nights):
            nights.append(Night(self.day, is_regular=is_meeting(calendar, self.day)))
        _keep(calendar, nights)
        context.emit(ClubNightSet(self.day) if self.day else ExtraNightsOff())


class AnnounceNight(Action, frozen=True, tag="announce_night"):
    """Tells the club of its next night, on the morning after the last. Only the clock takes this action."""

    label = "The next club night"
    is_clerical = True

    def apply(self, context: MoveContext[Any]) -> None:
        calendar = context.campaign.calendar
        settle_nights(calendar, context.now)
        context.emit(ClubNightSet(calendar.night.day) if calendar.night else MeetingsRanOut(DAYS_WITHOUT_MEETINGS))


class Coming(PersonalAction, frozen=True, tag="coming"):
    label = "I am coming"
    is_coming: ClassVar[bool] = True

    def check_time(self, view: View[Any], now: int) -> None:
        if view.calendar.meetings and not upcoming(view, now):
            raise Refusal("There are no more club nights on the calendar.")

    def apply(self, context: MoveContext[Any]) -> None:
        calendar = context.campaign.calendar
        if calendar.meetings:
            settle_nights(calendar, context.now)
        night = calendar.night
        assert night, "The action is offered only while a night is set."
        night.coming[self.player_concerned(context).id] = self.is_coming


class NotComing(Coming, frozen=True, tag="not_coming"):
    label = "Not this time"
    is_coming = False


def upcoming(view: View[Any], now: int) -> Night | None:
    """Gives the next club night, unless there is none or the campaign has ended."""
    night = view.calendar.night
    if night is None or view.outcome:
        return None
    if night.day >= day_at(view.calendar, now):
        return night
    return next(iter(nights_ahead(view.calendar, now)), None)


def nights_ahead(calendar: Calendar, now: int) -> list[Night]:
    """Lists the stored nights that are still on, and the next of the usual meetings, in order."""
    today = day_at(calendar, now)
    stored = (night for night in (calendar.night, *calendar.later_nights) if night and night.day >= today)
    nights = {night.day: night for night in stored if not night.is_regular or is_meeting(calendar, night.day)}
    if meeting := next_meeting(calendar, today):
        nights[meeting] = Night(meeting, nights[meeting].coming if meeting in nights else {}, is_regular=True)
    return [nights[day] for day in sorted(nights)]


def settle_nights(calendar: Calendar, now: int) -> None:
    """Brings the stored nights up to date. Only a public move may, or the change would betray a secret one."""
    _keep(calendar, nights_ahead(calendar, now))


def _keep(calendar: Calendar, nights: list[Night]) -> None:
    nights = sorted(nights, key=lambda night: night.day)
    calendar.night = nights[0] if nights else None
    calendar.later_nights = nights[1:] if calendar.meetings else []


def next_announcement(campaign: Campaign[Any]) -> int | None:
    """Gives the moment at which the clock is to announce the next club night."""
    calendar = campaign.calendar
    if campaign.status != "running" or not calendar.meetings or not calendar.night:
        return None
    return moment_of(calendar, calendar.night.day + ONE_DAY, _MORNING)


def next_clock_move(campaign: Campaign[Any]) -> int | None:
    """Gives the next moment at which the clock has anything to do."""
    moments = (next_deadline(campaign), next_announcement(campaign))
    return min((moment for moment in moments if moment is not None), default=None)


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
    for player in uncovered:
        # A stand-in sees the player's force and plays for their cause, so where there are sides it is an ally.
        willing = (other for other in spare if not view.sides or view.sides.are_friends(player, other))
        if stand_in := next((other for other in willing if other not in stand_ins.values()), None):
            stand_ins[player] = stand_in
    return stand_ins


def _yet_to_answer(view: View[Any], night: Night, game: Fixture, player: str) -> str:
    """Gives the player, or else their proxy, if they may yet say that they are coming; or else ""."""
    proxy = view.proxies.get(player, "")
    candidates = [player] if proxy in game.players else [player, proxy]
    for candidate in candidates:
        if candidate in view.present and candidate not in night.coming and candidate not in view.people.away:
            return candidate
    return ""
