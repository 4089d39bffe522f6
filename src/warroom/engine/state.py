"""A campaign's present position, as plain typed data."""

from typing import Annotated, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from warroom.engine.fields import about
from warroom.engine.text import with_emblem

# A seat is one of these three, or a player's id.
GAMESMASTER = "gamesmaster"
CLOCK = "clock"
GUEST = "guest"

# The log is kept in streams: this pair, and one of private lines for each player.
PUBLIC = "public"
ALL_SECRETS = "secrets"

MOST_PLAYERS = 48
HOUR = 3600
DAY = 24 * HOUR

Status = Literal["setup", "running", "paused", "ended"]
CampaignName = Annotated[str, about("Campaign name", min_length=1, max_length=60)]


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The house rules of every ruleset. A ruleset adds its own in a subclass."""

    step_hours: Annotated[
        int,
        about("Hours allowed for each step", "0 means no deadlines.", rule="CO-2", group="Deadlines", ge=0, le=2000),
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

    # What players call what they bring.
    FORCE: ClassVar[str] = "fleet"
    settings: Settings
    turn: int = 0
    phase: str = "setup"


class Player(Struct, frozen=True):
    id: str
    name: str
    faction: str
    emblem: int

    def __str__(self) -> str:
        return with_emblem(self.emblem, self.name)


class Announcement(Struct, frozen=True):
    text: str
    until: int


class Outcome(Struct, frozen=True):
    ending: str
    reason: str
    winners: tuple[str, ...]
    seed: str


G = TypeVar("G", bound=Game)


class Campaign(Struct, Generic[G], kw_only=True):
    name: str
    seed_hash: str
    game: G
    status: Status = "setup"
    players: dict[str, Player] = {}
    gamesmaster_plays: str | None = None
    seal_broken: bool = False
    # By clock.
    deadlines: dict[str, int] = {}
    ends_at: int | None = None
    last_acted_at: int | None = None
    idle_deadlines: int = 0
    announcement: Announcement | None = None
    outcome: Outcome | None = None
    log_lengths: dict[str, int] = {}

    def player_of(self, seat: str) -> str | None:
        if seat == GAMESMASTER:
            return self.gamesmaster_plays
        return seat if seat in self.players else None

    def shows_all_to(self, seat: str) -> bool:
        if seat == GAMESMASTER:
            return self.gamesmaster_plays is None or self.seal_broken or self.status == "ended"
        return self.status == "ended" and seat in self.players

    def private_stream(self, seat: str) -> str:
        return ALL_SECRETS if self.shows_all_to(seat) else self.player_of(seat) or GUEST
