"""A campaign's present position, as plain typed data."""

from datetime import date
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct, field
from msgspec.structs import force_setattr

from warroom.engine.contests import Contest
from warroom.engine.dice import Die
from warroom.engine.events import read_event
from warroom.engine.fields import about
from warroom.engine.sides import Sides
from warroom.engine.text import with_emblem

# A seat is one of these, or a player's id. A guest holds the join link, and the deputy does not play.
GAMESMASTER = "gamesmaster"
DEPUTY = "deputy"
CLOCK = "clock"
GUEST = "guest"
HOST = "host"
SPECTATOR = "spectator"

# The log is kept in streams: this pair, and one of private lines for each player.
PUBLIC = "public"
ALL_SECRETS = "secrets"

MOST_PLAYERS = 48
# The end date's key among the clocks.
END_DATE = "end date"
HOUR = 3600
DAY = 24 * HOUR

Status = Literal["setup", "running", "paused", "ended"]
CampaignName = Annotated[str, about("Campaign name", min_length=1, max_length=60)]


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The house rules of every ruleset. A ruleset adds its own in a subclass."""

    # The house rules that cannot change once play has begun, since what is past would be scored or priced anew.
    FIXED: ClassVar[tuple[str, ...]] = ()

    step_hours: Annotated[
        int,
        about(
            "Hours allowed for each step",
            "0 means none. Saying when the club meets replaces this.",
            rule="CO-2",
            group="Deadlines",
            ge=0,
            le=2000,
        ),
    ] = 0
    confirm_hours: Annotated[
        int, about("Hours before a deadline may accept a report", rule="CO-2", group="Deadlines", ge=0, le=2000)
    ] = 48
    idle_deadlines: Annotated[
        int, about("Ignored deadlines before a pause", rule="CO-5", group="Deadlines", ge=1, le=99)
    ] = 3

    def check(self) -> None:
        """Refuses values that are each in range but do not fit together."""


class Game(Struct, kw_only=True):
    """What a ruleset keeps. It adds its own fields in a subclass."""

    # The players' word for the force that each brings.
    FORCE: ClassVar[str] = "fleet"
    settings: Settings
    turn: int = 0
    phase: str = "setup"
    sides: Sides = Sides()
    # By player, what the gamesmaster has added to a score that follows from the position; and how many times in all.
    awarded: dict[str, int] = {}
    awards_made: int = 0

    @property
    def phase_clock(self) -> str:
        """Names the deadline that the tasks of this phase of this turn share."""
        return f"{self.phase}-{self.turn}"


class Player(Struct, frozen=True):
    id: str
    name: str
    faction: str = ""
    # Less than 0 for a gamesmaster who does not play.
    emblem: int = -1

    @property
    def plain_name(self) -> str:
        return "the gamesmaster" if self.id == GAMESMASTER else self.name

    def __str__(self) -> str:
        return self.plain_name if self.emblem < 0 else with_emblem(self.emblem, self.name)


THE_GAMESMASTER = Player(GAMESMASTER, "")


class Announcement(Struct, frozen=True):
    text: str
    until: int


class Note(Struct, frozen=True):
    """What a player has written for their allies (CO-7)."""

    id: str
    author: str
    text: str
    at: int


class Outcome(Struct, frozen=True):
    UNVERIFIED: ClassVar[tuple[str, ...]] = ("was_wound_up", "cause")
    WORDING: ClassVar[tuple[str, ...]] = ("reason",)

    ending: str
    reason: str
    winners: tuple[str, ...]
    seed: str
    # False if an earlier Warroom ended it, and left its open games as they stood.
    was_wound_up: bool = False
    # The `Ending` that `reason` is worded from, whenever it is read from storage. Stored format 1 has none.
    cause: Any = None

    def __post_init__(self) -> None:
        cause = read_event(self.cause) if isinstance(self.cause, dict) else None
        if cause is not None:
            force_setattr(self, "cause", cause)
            force_setattr(self, "reason", cause.words())


class Deputy(Struct, frozen=True):
    """The second gamesmaster."""

    seat: str
    name: str


class People(Struct, omit_defaults=True):
    """Who may join, who is away, and who stands in for whom. All of it is public."""

    # The join link is open at first, and closed from the start of play, unless these say otherwise.
    is_lobby_closed: bool = False
    takes_latecomers: bool = False
    # About how many players the gamesmaster hopes for, or 0.
    expected: int = 0
    deputy: Deputy | None = None
    # By player, their last turn away, or 0 until they say that they are back.
    away: dict[str, int] = {}
    proxies: dict[str, str] = {}
    # By player, the defaults given since they last answered, and in all. Secret tasks count for neither.
    missed: dict[str, int] = {}
    ever_missed: dict[str, int] = {}

    def is_unattended(self, player: str) -> bool:
        """Whether a player is away, with no proxy here to open their seat."""
        proxy = self.proxies.get(player)
        return player in self.away and (proxy is None or proxy in self.away)


class Schedule(Struct, frozen=True):
    # Monday is 0.
    days: tuple[int, ...]
    minute: int
    least_hours: int
    # The steps of a turn that close at those times, if not all do, and the hours allowed for the rest.
    steps: tuple[str, ...]
    other_hours: int


class Meetings(Struct, frozen=True, kw_only=True):
    """When the club meets: on `dates` if there are any, or else on some `days` of every so many weeks, or monthly."""

    first: date
    # Monday is 0.
    days: tuple[int, ...]
    every_weeks: int
    # 1 is the month's first such day, and -1 its last.
    weeks_of_month: tuple[int, ...]
    dates: tuple[date, ...]
    # The minutes of the day at which games start, and at which steps close.
    starts: int
    closes: int
    # The days before a meeting that orders close, and after it that reports do. None leaves it to Warroom.
    order_days: int | None
    report_days: int | None
    quick_days: int


class TurnDates(Struct, frozen=True):
    """The meeting at which a turn's games are to be played, and the closings that lead up to their reports."""

    turn: int
    meeting: date
    # The step that play had reached when these were last found to fit.
    step: str
    # By step, in order. Those that follow the games of the turn before come first.
    closings: dict[str, int]


class Night(Struct):
    day: date
    coming: dict[str, bool] = {}
    # It follows from the club's meetings, and was not called by hand.
    is_regular: bool = False


class Calendar(Struct, omit_defaults=True):
    """The club's schedule, holidays and next meeting. All of it is public."""

    zone: str = "UTC"
    schedule: Schedule | None = None
    # The first and last day of each holiday.
    holidays: list[tuple[date, date]] = []
    night: Night | None = None
    # A club has these or a schedule, never both.
    meetings: Meetings | None = None
    turn_dates: TurnDates | None = None
    # With meetings, the nights after the next that have been called by hand or answered already.
    later_nights: list[Night] = []


class PendingDice(Struct):
    """The real dice that play is waiting for, and those typed in so far."""

    wanted: tuple[Die, ...] = ()
    faces: dict[str, int] = {}
    # The subjects whose dice have just been left to Warroom.
    waived: list[str] = []


G = TypeVar("G", bound=Game)


class Campaign(Struct, Generic[G], kw_only=True):
    UNVERIFIED: ClassVar[tuple[str, ...]] = ("id_suffix", "withdrawn_tasks", "undoable", "log_lengths")

    name: str
    seed_hash: str
    # How often it has been reopened after its end. Each time takes a new seed, since the last was published.
    reseeded: int = 0
    # Corrections change these, which `PLAY` names, and leave the rest.
    game: G
    status: Status = "setup"
    outcome: Outcome | None = None
    # The players who have left.
    gone: list[str] = []
    pending_dice: PendingDice | None = field(name="cup", default=None)
    # The turn or, where there are none, one more than the results so far.
    chapter: int = 0
    games_played: dict[str, int] = {}

    players: dict[str, Player] = {}
    gamesmaster_plays: str | None = None
    seal_broken: bool = False
    is_archived: bool = False
    people: People = field(default_factory=People)
    calendar: Calendar = field(default_factory=Calendar)
    uses_real_dice: bool = False
    # By clock, when it falls due and when it was started.
    deadlines: dict[str, int] = {}
    wound_at: dict[str, int] = {}
    # By clock, the original deadline, if it was put back because the server was off.
    postponed: dict[str, int] = {}
    paused_at: int = 0
    # The turn and step for which the schedule last set a closing time, and that time.
    closing: tuple[str, int] = ("", 0)
    ends_at: int | None = None
    last_acted_at: int | None = None
    # How many deadlines in a row have passed with no player acting.
    idle_deadlines: int = 0
    # The seats that the ignored deadlines passed over.
    idlers: list[str] = []
    announcement: Announcement | None = None
    # By seat, the tag of the action that it may take back.
    undoable: dict[str, str] = {}
    # The journal's entry for the last undo, amendment or rewind.
    last_correction: int = 0
    # Suffixes keep a task's id from being used twice. All ids have had this one since the last amendment or rewind,
    # except those that were withdrawn, which have their own.
    id_suffix: int = 0
    withdrawn_tasks: dict[str, int] = {}
    # By the number of each story that is up, its teller's seat.
    stories: dict[int, str] = {}
    stories_told: int = 0
    # By id, which is never used twice.
    contests: dict[str, Contest] = {}
    contests_started: int = 0
    # By the number of each friendly game that is up, who recorded it or played in it.
    friendlies: dict[int, tuple[str, ...]] = {}
    friendlies_recorded: int = 0
    # Every side's, oldest first.
    notes: list[Note] = []
    # By stream.
    log_lengths: dict[str, int] = {}

    @property
    def present(self) -> list[str]:
        return [player for player in self.players if player not in self.gone]

    def player_of(self, seat: str) -> str | None:
        player = self.gamesmaster_plays if seat == GAMESMASTER else seat
        return player if player in self.players and player not in self.gone else None

    def confidants(self, player: str) -> tuple[str, ...]:
        """Lists who may know a player's secrets: they and, once sides are fixed by the start, their allies."""
        if not self.game.sides or self.status == "setup":
            return (player,)
        return tuple(member for member in self.game.sides.team(player) if member not in self.gone or member == player)

    def is_gamesmaster(self, seat: str) -> bool:
        return seat == GAMESMASTER or (self.people.deputy is not None and self.people.deputy.seat == seat)

    def shows_all_to(self, seat: str) -> bool:
        if seat == GAMESMASTER:
            return self.player_of(seat) is None or self.seal_broken or self.status == "ended"
        return self.is_gamesmaster(seat) if seat == DEPUTY else self.status == "ended" and seat in self.players

    def lets_act_for(self, seat: str, player: str) -> bool:
        """Whether that seat may sit in another player's: as their proxy, or to enter what they hand in on paper."""
        if self.status == "ended" or self.player_of(player) != player or self.player_of(seat) == player:
            return False
        return self.shows_all_to(seat) or self.people.proxies.get(player, "") in (seat, self.player_of(seat))

    def is_absent(self, player: str) -> bool:
        """Whether a player has left, or is away with nobody to answer for them."""
        return player in self.gone or self.people.is_unattended(player)

    def time_owed(self, not_before: int, moment: int) -> int:
        """Gives the time until which a report may be answered, or 0 if a wrong clock put it too far ahead."""
        return not_before if not_before <= moment + self.game.settings.confirm_hours * HOUR else 0

    def id_of_task(self, bare_id: str) -> str:
        suffix = self.withdrawn_tasks.get(bare_id, self.id_suffix)
        return f"{bare_id}~{suffix}" if suffix else bare_id

    def retire_task(self, bare_id: str) -> None:
        """Makes an answer from an old page stale, should a task with this id be asked again."""
        self.withdrawn_tasks[bare_id] = self.withdrawn_tasks.get(bare_id, self.id_suffix) + 1

    def private_stream(self, seat: str) -> str:
        return ALL_SECRETS if self.shows_all_to(seat) else self.player_of(seat) or GUEST


PLAY = ("game", "status", "outcome", "gone", "pending_dice", "chapter", "games_played")
