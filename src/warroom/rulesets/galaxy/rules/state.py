"""What a Galaxy campaign keeps. Only the chart, the news and the leader board are public."""

from typing import Annotated, ClassVar, Literal

from msgspec import Struct, field

from warroom.engine.fields import about
from warroom.engine.log import Line
from warroom.engine.state import Game
from warroom.engine.working import Working
from warroom.kit.board import Graph
from warroom.kit.reports import Filing
from warroom.rulesets.galaxy.rules.settings import HouseRules

HOME = "home"
DRAW = "draw"
Installation = Literal["garrison", "defences", "scanner"]
# A moment orders what was learned when. It is the turn in hundreds, and then how far the turn had got.
MOMENTS_A_TURN = 100


class Planet(Struct, omit_defaults=True):
    # Two types with a stroke between them are a mixed world.
    kind: str
    cp: int
    resists_on: int | None = None
    calls_on: int | None = None
    owner: str = ""
    installed: tuple[Installation, ...] = ()
    times_undefended: int = 0


class Sighting(Struct, frozen=True, array_like=True, gc=False):
    """What a player last learned of a location."""

    moment: int
    kind: str
    cp: int
    owner: str
    has_defences: bool
    # The player who passed it on, if it is hearsay.
    source: str = ""

    @property
    def turn(self) -> int:
        return self.moment // MOMENTS_A_TURN


class Contact(Struct, frozen=True, array_like=True, gc=False):
    """Where a player last knew another's fleet to be."""

    moment: int
    location: str
    source: str = ""

    @property
    def turn(self) -> int:
        return self.moment // MOMENTS_A_TURN


class Probe(Struct, frozen=True):
    location: str
    # The steps that it has yet to make.
    route: tuple[str, ...]
    is_launched: bool = False


class NewUnit(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, about("Name", aliases=("unit", "squad"), min_length=1, max_length=40)]
    points: Annotated[int, about("Points", aliases=("pts", "cost"), ge=1, le=100_000)]


class Unit(Struct, frozen=True):
    name: str
    points: int
    experience: int = 0
    skills: tuple[str, ...] = ()


class Fleet(Struct, omit_defaults=True):
    """A player's own affairs. They may know all of this, and nobody else any."""

    # Older saves lack this count. It only ever allows another broadcast, so their moves replay the same.
    UNVERIFIED: ClassVar[tuple[str, ...]] = ("broadcasts_stopped",)

    # From its start to where it is, less what it has retraced in backing off.
    path: list[str]
    status: Literal["empire", "rebel", "out"] = "empire"
    arrived: int = 0
    backed_off_in: int = 0
    is_back_at_start: bool = False
    misses_move: bool = False
    sightings: dict[str, Sighting] = {}
    contacts: dict[str, Contact] = {}
    briefing: list[Line] = []
    probes: list[Probe] = []
    probes_in_store: int = 0
    probes_bought: int = 0
    rebel_wins: int = 0
    leave_for: tuple[str, ...] = ()
    # A governor: a proxy named by `name_proxy`, who plays the battles but cannot open the seat.
    proxy: str = ""
    # Those sent or asked for, and how many of them the gamesmaster stopped.
    broadcasts_this_turn: int = 0
    broadcasts_stopped: int = 0
    army: tuple[Unit, ...] = ()
    games_to_record: int = 0

    @property
    def location(self) -> str:
        return self.path[-1]


class Orders(Struct, frozen=True):
    path: tuple[str, ...] = ()
    invade: bool = False
    is_absent: bool = False


class Basket(Struct, frozen=True):
    installations: tuple[tuple[str, Installation], ...] = ()
    probes: int = 0


class Conflict(Struct, omit_defaults=True):
    """This turn's business at one location, which goes through its stages at its own pace."""

    id: str
    location: str
    owner: str
    stage: Literal["rivalry", "pressing", "defence", "stand_in", "battle", "done"]
    # Each fleet that may invade, and whether it has orders to.
    invaders: dict[str, bool] = {}
    # Those that defences have stopped.
    halted: list[str] = []
    # At a neutral planet: the fleets that may fight each other, and those of them yet to say if they challenge.
    rivals: list[str] = []
    undeclared: list[str] = []
    # Who challenges whom. The first is being answered.
    challenges: list[tuple[str, str]] = []
    accepts_challenge: bool | None = None
    pressing: dict[str, bool] = {}
    attacker: str = ""
    is_owner_told: bool = False
    calls_for_help: bool = False
    seeks_volunteer: bool = False
    # The invader has told a blind gamesmaster that no stand-in can be found.
    is_referred: bool = False
    # Whoever is to play against the attacker, and their name if the gamesmaster's seat speaks for a guest.
    opponent: str = ""
    guest: str = ""
    # How many stand-ins have withdrawn.
    stand_downs: int = 0
    # An unfinished game belongs to the turn in which it began, so it is nobody's one battle in this.
    is_carried_over: bool = False
    backing_off: list[str] = []
    fate: Literal["", "occupied", "undefended", "fought", "adjourned"] = ""

    @property
    def attempt(self) -> str:
        """Names this try at a game, so that each stand-in's has tasks and dice of its own."""
        return f"{self.id}-again{self.stand_downs}" if self.stand_downs else self.id


class Terms(Struct, frozen=True):
    mission: str
    defender: str


class Battle(Struct, omit_defaults=True):
    """A game on the table. Its sides may know all of this."""

    id: str
    turn: int
    location: str
    kind: Literal["defence", "natives", "duel"]
    # The attacker or challenger, then the seat that plays against them.
    sides: tuple[str, str]
    points: tuple[Working, Working]
    terms: Terms
    guest: str = ""
    # Whether the attacker is a rebel.
    is_raid: bool = False
    # The side that rolled a free choice of mission, until it chooses.
    chooser: str = ""
    proposer: str = ""
    proposal: Terms | None = None
    proposals: int = 0
    # By side, once it has said whether it can play.
    readiness: dict[str, bool] = {}
    is_out_of_time: bool = False
    question: str = ""
    # Each side may ask once, since the game is not timed while the gamesmaster is awaited.
    askers: list[str] = []
    is_shown_to_gamesmaster: bool = False
    # A side, or a draw.
    result: str = ""

    @property
    def fighters(self) -> tuple[str, ...]:
        """The sides that play for themselves."""
        return self.sides[:1] if self.kind == "natives" else self.sides

    @property
    def attacker(self) -> str:
        """The side that attacks on the table, which between two fleets need not be the challenger."""
        return self.other(self.terms.defender)

    def other(self, side: str) -> str:
        return self.sides[side == self.sides[0]]


class News(Struct, frozen=True, omit_defaults=True):
    """True or false: nothing here says which."""

    kind: Literal["battle", "distress", "broadcast"]
    turn: int
    location: str
    text: str


class Request(Struct, frozen=True):
    """A broadcast that awaits the gamesmaster's leave."""

    sender: str
    news: News


class Score(Struct, frozen=True):
    cp: int
    planets: int


class Galaxy(Game, kw_only=True):
    settings: HouseRules
    chart: Graph = field(default_factory=Graph)
    starts: tuple[str, ...] = ()
    charts_drawn: int = 0
    # Then it stays as it is when players join.
    is_chart_edited: bool = False
    target: int = 0
    # Before the start, a fleet's path is empty.
    fleets: dict[str, Fleet] = {}
    # Those who have asked to join late, and those who may and have yet to be placed.
    applicants: list[str] = []
    latecomers: list[str] = []
    # Those that have been visited.
    planets: dict[str, Planet] = {}
    sealed_orders: dict[str, Orders] = {}
    sealed_baskets: dict[str, Basket] = {}
    conflicts: dict[str, Conflict] = {}
    battles: dict[str, Battle] = {}
    filings: dict[str, Filing[str]] = {}
    # The players who have said that they will defend nothing, or not stand in, this turn.
    not_defending: list[str] = []
    not_standing_in: list[str] = []
    news: list[News] = []
    # The latest news of each kind at each location, which the Common Knowledge Map shows.
    marks: list[News] = []
    rumours: list[News] = []
    requests: dict[str, Request] = {}
    requests_made: int = 0
    leader_board: dict[str, Score] = {}
    leader_board_turn: int = 0
