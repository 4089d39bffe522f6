"""What rules are handed while an action is carried out: the campaign, the dice, and somewhere to state facts."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from warroom.engine.dice import Dice
from warroom.engine.endings import Ending
from warroom.engine.events import Event
from warroom.engine.limits import MOST_EVENTS, Runaway
from warroom.engine.log import Line, Logged
from warroom.engine.records import EVERYONE, SCORES, Record
from warroom.engine.serials import Serials
from warroom.engine.standings import Standing
from warroom.engine.state import ALL_SECRETS, DEPUTY, GAMESMASTER, PUBLIC, THE_GAMESMASTER, Campaign, G, Player
from warroom.engine.tasks import Task
from warroom.engine.text import listed
from warroom.engine.working import Working

P = TypeVar("P")


@dataclass
class Context(ABC, Generic[G]):
    campaign: Campaign[G]
    seat: str
    now: int
    dice: Dice
    # These are set for each answer in turn, since "move on" answers several tasks at once.
    player_id: str = ""
    subject: str = ""
    owners: tuple[str, ...] = ()
    by_default: bool = False
    # The default is given at once, because its owner is away.
    for_absentee: bool = False
    as_gamesmaster: bool = False
    # The ruleset is winding the campaign up.
    is_ending: bool = False
    # The players of each game on the table whose result became final.
    played: list[tuple[str, ...]] = field(default_factory=list)
    serials: Serials = field(default_factory=Serials)
    logged: list[Logged] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    _events_emitted: int = field(default=0, init=False)

    @abstractmethod
    def part(self, kind: type[P]) -> P:
        """Finds the ruleset's part or phase of that class, for an action that several rulesets share."""

    @abstractmethod
    def standings(self) -> list[Standing]:
        """Gives the table as everyone sees it now."""

    @abstractmethod
    def contenders(self) -> list[str]:
        """Lists the players who are still in the running."""

    @abstractmethod
    def dice_tasks(self) -> list[Task]:
        """Lists the tasks that ask for real dice."""

    @abstractmethod
    def waits_for_dice(self, subject: str = "") -> bool:
        """Whether real dice hold up all of play, or else the game with that subject."""

    @abstractmethod
    def finish(self, reason: Ending) -> None:
        """Gives what was played its effect, and ends the campaign on the standings that result (CO-5)."""

    @property
    def game(self) -> G:
        return self.campaign.game

    @property
    def players(self) -> dict[str, Player]:
        return self.campaign.players

    @property
    def player(self) -> Player:
        return self.campaign.players[self.player_id]

    @property
    def actor(self) -> Player:
        """Whoever answers the task, in the role in which they answer it."""
        return THE_GAMESMASTER if self.as_gamesmaster else self.player

    def emit(self, event: Event, *workings: Working, to: tuple[str, ...] = ()) -> None:
        """States a fact for everyone or, with `to`, for those seats, their allies, and whoever may see all secrets.

        `workings` explain its numbers to a reader. No code reads them back.
        """
        self._events_emitted += 1
        if self._events_emitted > MOST_EVENTS:
            raise Runaway(f"One move has emitted more than {MOST_EVENTS:,} events")
        line = Line.of(event, self.game.turn, self.now, workings, private=bool(to))
        if not to:
            self.write(line, [PUBLIC])
            return
        readers = dict.fromkeys(reader for seat in to for reader in self._readers_for(seat))
        self.write(line, [*readers, ALL_SECRETS])

    def _readers_for(self, seat: str) -> tuple[str, ...]:
        player = self.campaign.player_of(seat)
        if player is None:
            return ()
        # What a gamesmaster who plays is told as gamesmaster is no business of their allies.
        return (player,) if seat == GAMESMASTER else self.campaign.confidants(player)

    def write(self, line: Line, streams: Iterable[str]) -> None:
        lengths = self.campaign.log_lengths
        publics = lengths.get(PUBLIC, 0)
        for stream in streams:
            lengths[stream] = lengths.get(stream, 0) + 1
            self.logged.append(Logged(stream, lengths[stream], publics, line))

    def people(self, seats: Iterable[str]) -> tuple[Player, ...]:
        """Gives the holders of those seats, for an event to name. A seat that is no player's is the gamesmaster's."""
        return tuple(self.players.get(seat, THE_GAMESMASTER) for seat in seats)

    def person(self, seat: str) -> Player:
        """Gives the person in a seat, whatever role they act in."""
        deputy = self.campaign.people.deputy
        if deputy and seat == DEPUTY:
            return Player(DEPUTY, deputy.name)
        return self.players.get(self.campaign.player_of(seat) or seat, THE_GAMESMASTER)

    def names(self, seats: Iterable[str]) -> str:
        return listed(self.people(seats))

    def record(self, kind: str, subject: str, number: int, value: object, *, is_secret: bool = False) -> None:
        """Keeps `value`, in place of any earlier record of the same kind, subject and number."""
        self.records.append(Record.of(kind, subject, number, value, is_secret))

    def record_scores(self) -> None:
        scores = {standing.player: standing.score for standing in self.standings()}
        self.record(SCORES, EVERYONE, self.game.turn, scores)
