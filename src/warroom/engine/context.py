"""One action in progress: the campaign being changed, and what the change leaves for the journal."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic

import msgspec
from msgspec import Struct

from warroom.engine.dice import Dice
from warroom.engine.serials import Serials
from warroom.engine.state import ALL_SECRETS, DEPUTY, GAMESMASTER, GUEST, PUBLIC, Campaign, G, Outcome, Player
from warroom.engine.tasks import Task
from warroom.engine.text import listed
from warroom.engine.view import view_for
from warroom.engine.working import Line, Working

if TYPE_CHECKING:
    from warroom.engine.ruleset import Ruleset
    from warroom.engine.standings import Standing

SCORES = "scores"
# The subject of a record that is about nobody in particular.
EVERYONE = "all"


class Logged(Struct, frozen=True):
    """A line in one stream. Readers number lines from these two counts, which never include others' secrets."""

    stream: str
    position: int
    publics_before: int
    line: Line

    @property
    def number(self) -> int:
        return self.position + (0 if self.stream == PUBLIC else self.publics_before)


class Record(Struct, frozen=True):
    """A fact from the past, kept outside the state so that the state does not grow."""

    kind: str
    subject: str
    number: int
    data: bytes
    # Then only those who may see all secrets can read it.
    is_secret: bool


@dataclass
class Context(Generic[G]):
    ruleset: "Ruleset"
    campaign: Campaign[G]
    seat: str
    now: int
    dice: Dice
    # Set for each action in turn: "move on" answers several tasks in one step.
    player_id: str = ""
    subject: str = ""
    owners: tuple[str, ...] = ()
    by_default: bool = False
    # The default is given at once, because its owner is away.
    for_absentee: bool = False
    as_gamesmaster: bool = False
    # The ruleset is winding the campaign up.
    is_ending: bool = False
    # The tasks that were passed over and, in a replay, the only ones that may be.
    defaulted: list[str] = field(default_factory=list)
    may_default: Container[str] | None = None
    # What storage is to do besides: cancel those seats' links, make one for this seat, and put back the records that
    # stood after that entry of the journal.
    unlinked: list[str] = field(default_factory=list)
    relinked: str = ""
    records_as_of: int | None = None
    # The sides of each game on the table whose result became final.
    played: list[tuple[str, ...]] = field(default_factory=list)
    serials: Serials = field(default_factory=Serials)
    logged: list[Logged] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)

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
    def actor(self) -> str:
        return "the gamesmaster" if self.as_gamesmaster else str(self.player)

    @property
    def silence(self) -> str:
        """Why a default is being given, to follow the player's name."""
        return "is away" if self.for_absentee else "was silent"

    def log(self, text: str, rule: str = "", *workings: Working, to: tuple[str, ...] = (), loud: bool = False) -> None:
        """Writes a line for everyone or, with `to`, for those seats and whoever may see all secrets."""
        line = Line(text, self.game.turn, self.now, rule, workings, loud, private=bool(to))
        readers = dict.fromkeys(player for seat in to if (player := self.campaign.player_of(seat)))
        self.write(line, (*readers, ALL_SECRETS) if to else (PUBLIC,))

    def write(self, line: Line, streams: Iterable[str]) -> None:
        lengths = self.campaign.log_lengths
        publics = lengths.get(PUBLIC, 0)
        for stream in streams:
            lengths[stream] = lengths.get(stream, 0) + 1
            self.logged.append(Logged(stream, lengths[stream], publics, line))

    def log_about(self, tasks: Sequence[Task], text: str, rule: str, *, loud: bool = False) -> None:
        """If they are all secret, so is the line."""
        owners = tuple(owner for task in tasks for owner in task.owners)
        self.log(text, rule, to=owners if all(task.secret for task in tasks) else (), loud=loud)

    def lines_in(self, private_stream: str) -> list[Line]:
        return [entry.line for entry in self.logged if entry.stream in (PUBLIC, private_stream)]

    def names(self, seats: Iterable[str]) -> str:
        return listed(self.players.get(seat, "the gamesmaster") for seat in seats)

    def name_of(self, seat: str) -> str:
        """A person, whatever part they act in."""
        deputy = self.campaign.people.deputy
        return deputy.name if deputy and seat == DEPUTY else self.names([self.campaign.player_of(seat) or seat])

    def record(self, kind: str, subject: str, number: int, data: object, *, is_secret: bool = False) -> None:
        """Keeps `data`, in place of any earlier record of the same kind, subject and number."""
        self.records.append(Record(kind, subject, number, msgspec.json.encode(data), is_secret))

    def standings(self) -> "list[Standing]":
        return self.ruleset.standings(view_for(self.ruleset, self.campaign, GUEST))

    def record_scores(self) -> None:
        self.record(
            SCORES, EVERYONE, self.game.turn, {standing.player: standing.score for standing in self.standings()}
        )

    def pass_over(self, is_due: Callable[[Task], bool]) -> None:
        """Gives defaults to the silent, and counts it against them."""
        allowed, people = self.may_default, self.campaign.people
        tasks = self.apply_defaults(lambda task: is_due(task) and (allowed is None or task.id in allowed))
        self.defaulted += [task.id for task in tasks]
        for player in dict.fromkeys(task.owners[0] for task in tasks if len(task.owners) == 1 and not task.secret):
            if player in self.players and player not in people.away:
                for tally in (people.missed, people.ever_missed):
                    tally[player] = tally.get(player, 0) + 1

    def apply_defaults(self, is_due: Callable[[Task], bool]) -> list[Task]:
        """Only to tasks that are open now: whatever their defaults open next gets its own time."""
        answered = []
        for due in [task.id for task in self.ruleset.waiting_tasks(self.campaign) if is_due(task)]:
            for task in self.ruleset.waiting_tasks(self.campaign):
                if task.id == due and task.default:
                    self.as_gamesmaster = task.owners[0] == GAMESMASTER
                    self.player_id = "" if self.as_gamesmaster else task.owners[0]
                    self.subject, self.owners, self.by_default = task.subject, task.owners, True
                    task.default.apply(self)
                    answered.append(task)
        return answered

    def finish(self, ending: str, reason: str, rule: str) -> None:
        """Gives what was played its effect, and ends the campaign on the standings that result (CO-5)."""
        if self.is_ending:
            return
        # A preview stops at the seed, before it could name a winner whom the standings keep secret.
        seed = self.dice.seed
        self.is_ending = True
        if pending_dice := self.campaign.pending_dice:
            # Real dice that were typed in already stand, and Warroom rolls the rest.
            self.dice.typed = pending_dice.faces
            self.campaign.pending_dice = None
        self.ruleset.wind_up(self)
        self.campaign.status = "ended"
        winners = tuple(standing.player for standing in self.standings() if standing.place == 1)
        names = self.names(winners)
        victory = f" {names} {'wins' if len(winners) == 1 else 'share the victory'}." if winners else ""
        self.log(reason + victory, rule, loud=True)
        self.campaign.outcome = Outcome(ending, reason, winners, seed, was_wound_up=True)
        self.record_scores()
