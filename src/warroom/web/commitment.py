"""What each player is signing up for, in plain words, from the lab's figures and the club's calendar."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from warroom.club.coming_up import ComingUp
from warroom.club.expected_players import likely_players
from warroom.club.meeting_days import meeting_days
from warroom.engine.text import count
from warroom.lab import figures
from warroom.lab.figures import Length
from warroom.storage.seat_session import SeatSession

_DAYS_A_MONTH = 30.44
# Assumed of a club that has not said when it meets.
_FORTNIGHT = 14
# The usual time between a club's turns is taken over this many.
_TURNS_SAMPLED = 13


class Commitment(NamedTuple):
    sentence: str
    # Where the figures come from, and what may make them wrong.
    caveat: str


class Offer(NamedTuple):
    """The preset that fits a club."""

    title: str
    sentence: str
    is_chosen: bool
    # It is far from the months wanted, though no other preset is nearer.
    is_other_length: bool


@dataclass(frozen=True)
class Outlook:
    """A campaign that is yet to start, for about so many players."""

    ahead: ComingUp
    players: int

    def commitment(self) -> Commitment | None:
        """Gives None if the lab has measured nothing like these house rules."""
        ruleset = self.ahead.ruleset
        length = figures.nearest(ruleset, self.ahead.settings, self.players)
        if length is None:
            return None
        caveat = f"From {count(length.figures.campaigns, 'campaign')} of {length.figures.players} players, "
        caveat += "played by bots who never miss a meeting."
        if self.players % 2:
            caveat += f" With {self.players}, someone may have to sit out each meeting, so allow for fewer games."
        if figures.differences(ruleset, length.preset, self.ahead.settings):
            caveat += f" They played “{length.preset.title}”, and this campaign's house rules may change the figures."
        return Commitment(f"Expect {self._in_words(length)}.{self._ending(length)}", caveat)

    def offer(self, months_wanted: int | None, *, has_sides: bool) -> Offer | None:
        ruleset = self.ahead.ruleset
        wanted = months_wanted * _DAYS_A_MONTH / self._days_a_turn() if months_wanted else None
        length = figures.best_fit(figures.lengths(ruleset, self.players), wanted, has_sides=has_sides)
        if length is None:
            return None
        is_chosen = not figures.differences(ruleset, length.preset, self.ahead.settings)
        return Offer(length.preset.title, self._in_words(length), is_chosen, bool(figures.distance(length, wanted)))

    def _days_a_turn(self) -> float:
        nights = self.ahead.nights_with_games(_TURNS_SAMPLED)
        return (nights[-1] - nights[0]).days / (len(nights) - 1) if len(nights) > 1 else _FORTNIGHT

    def _in_words(self, length: Length) -> str:
        meetings = _meetings_of(length)
        games = count(max(1, round(length.figures.games_each)), "game")
        days = meetings * self._days_a_turn()
        if days < 2 * _DAYS_A_MONTH - 7:
            time = count(max(1, round(days / 7)), "week")
        else:
            time = count(round(days / _DAYS_A_MONTH), "month")
        words = f"about {games} each, over {count(meetings, 'meeting')}: about {time}"
        return words if self.ahead.calendar.meetings else f"{words} for a club that meets every second week"

    def _ending(self, length: Length) -> str:
        """Says when the last meeting would be, or that the club's list of dates is too short."""
        meetings = _meetings_of(length)
        calendar = self.ahead.calendar
        nights = self.ahead.nights_with_games(meetings)
        if len(nights) == meetings:
            return f" It should end in {nights[-1]:%B %Y}."
        if calendar.meetings and calendar.meetings.dates:
            listed = len(list(islice(meeting_days(calendar, self.ahead.today), meetings)))
            if listed < meetings:
                return f" The calendar has only {count(listed, 'date')} so far."
        return ""


def commitment_in(session: SeatSession) -> Commitment | None:
    """Gives what a campaign asks of those who join it, until it starts."""
    if session.view.status != "setup":
        return None
    return Outlook(session.coming_up(), likely_players(session.view)).commitment()


def _meetings_of(length: Length) -> int:
    return max(1, round(length.figures.meetings))
