"""What a Galaxy campaign keeps. Only the chart, the news and the leader board are public."""

from collections.abc import Container
from typing import Annotated, ClassVar, Literal

from msgspec import Struct, field

from warroom.engine.fields import about
from warroom.engine.state import GAMESMASTER
from warroom.kit.board import Graph
from warroom.kit.filings import BattleForGround, GameWithBattles
from warroom.kit.ledger import Account
from warroom.rulesets.galaxy.rules.events.battles import BattleKind, BattleResult, Points
from warroom.rulesets.galaxy.rules.events.briefing import BriefingItem
from warroom.rulesets.galaxy.rules.events.news import NewsEvent
from warroom.rulesets.galaxy.rules.settings import HouseRules, Installation

# The type of a starting planet.
HOME = "home"
# What is reported in place of the winner's seat.
DRAW = "draw"
# The location of a skirmish, which is nowhere on the chart (GX-32).
FRONTIER = ""
# A moment orders what was learned when. Its hundreds are the turn, and the rest is how far the turn had got.
MOMENTS_A_TURN = 100


def place_name(chart: Graph, location: str) -> str:
    return "the Frontier" if location == FRONTIER else str(chart.by_id[location])


class Planet(Struct, omit_defaults=True):
    # Two types with a stroke between them are a mixed world.
    kind: str
    cp: int
    resists_on: int | None = None
    calls_on: int | None = None
    owner: str = ""
    installed: tuple[Installation, ...] = ()
    times_undefended: int = 0

    def hand_to(self, owner: str) -> None:
        """Gives it a new owner, or with "" makes it neutral. What was built on it is lost (GX-27)."""
        self.owner = owner
        self.installed = ()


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
    """A player's own affairs. They and their allies may know all of this, and nobody else any."""

    # Stored format 1 kept the briefing in words, and may lack the count, which only ever allows another broadcast.
    UNVERIFIED: ClassVar[tuple[str, ...]] = ("briefing", "broadcasts_stopped")

    # From its start to where it is, less what it has retraced in backing off.
    path: list[str]
    status: Literal["empire", "rebel", "out"] = "empire"
    # The moment at which it came to where it is, and the turn in which it last backed off.
    arrived: int = 0
    backed_off_in: int = 0
    is_back_at_start: bool = False
    misses_move: bool = False
    # By location.
    sightings: dict[str, Sighting] = {}
    # By player.
    contacts: dict[str, Contact] = {}
    briefing: list[BriefingItem] = []
    probes: list[Probe] = []
    probes_in_store: int = 0
    probes_bought: int = 0
    rebel_wins: int = 0
    # The players whose fleets may pass this player's defences.
    leave_for: tuple[str, ...] = ()
    # A governor: a proxy named by `name_proxy`, who plays the battles but cannot open the seat.
    proxy: str = ""
    # The broadcasts that were sent or asked for, and how many of them the gamesmaster stopped.
    broadcasts_this_turn: int = 0
    broadcasts_stopped: int = 0
    army: tuple[Unit, ...] = ()
    # Games for which the army has yet to be given its experience.
    games_to_record: int = 0
    # By opponent, how many skirmishes the player has been given.
    skirmishes: dict[str, int] = {}

    @property
    def location(self) -> str:
        return self.path[-1]


class Orders(Struct, frozen=True):
    path: tuple[str, ...] = ()
    invade: bool = False
    is_absent: bool = False


class Basket(Struct, frozen=True):
    """One player's sealed purchases."""

    # Each with the location that is to get it.
    installations: tuple[tuple[str, Installation], ...] = ()
    probes: int = 0


class Conflict(Struct, omit_defaults=True):
    """This turn's business at one location, which goes through its stages at its own pace."""

    id: str
    location: str
    owner: str
    stage: Literal["rivalry", "pressing", "defence", "pairing", "stand_in", "battle", "done"]
    # Each fleet that may invade, and whether it has orders to.
    invaders: dict[str, bool] = {}
    # The invaders that defences have stopped.
    halted: list[str] = []
    # At a neutral planet: the fleets that may fight each other, and those of them yet to say if they challenge.
    rivals: list[str] = []
    undeclared: list[str] = []
    # Who challenges whom. The first is being answered.
    challenges: list[tuple[str, str]] = []
    accepts_challenge: bool | None = None
    # By invader, once they have said whether they attack.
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
    # Those who fight beside the attacker or beside the opponent (GX-34).
    allies: list[str] = []
    # The attacker's skirmish takes the place of a battle with the natives (GX-32).
    is_staked: bool = False
    # How many stand-ins or allied defenders have dropped out.
    stand_downs: int = 0
    # An unfinished game belongs to the turn in which it began, so it is nobody's one battle in this.
    is_carried_over: bool = False
    backing_off: list[str] = []
    fate: Literal["", "occupied", "undefended", "fought", "adjourned"] = ""

    @property
    def players(self) -> tuple[str, ...]:
        """Those who attack here, or play against them."""
        return tuple(filter(None, (self.attacker, self.opponent, *self.allies)))

    @property
    def attempt(self) -> str:
        """Names this try at a game, so that each stand-in's has tasks and dice of its own."""
        return f"{self.id}-again{self.stand_downs}" if self.stand_downs else self.id


class Terms(Struct, frozen=True):
    """How a battle is to be played."""

    mission: str
    defender: str


class Battle(BattleForGround, kw_only=True):
    """A game on the table between two parties, who may know all of this. The first is the invader or challenger.

    A party is one army, and goes by the seat of the player who leads it.
    """

    turn: int
    location: str
    kind: BattleKind
    parties: tuple[str, str] = field(name="sides")
    points: tuple[Points, Points]
    terms: Terms
    guest: str = ""
    # By party, the allies who share its army (GX-34).
    allies: dict[str, tuple[str, ...]] = {}
    # Whether the attacker is a rebel.
    is_raid: bool = False
    # The party that rolled a free choice of mission, until it chooses.
    chooser: str = ""
    # Other terms that one party has put to the other, and how many proposals there have been.
    proposer: str = ""
    proposal: Terms | None = None
    proposals: int = 0
    # What a party has asked the gamesmaster, until it is answered.
    question: str = ""
    # Each party may ask once, since the game is not timed while the gamesmaster is awaited.
    askers: list[str] = []
    is_shown_to_gamesmaster: bool = False
    # The winning party or `DRAW`, once the report is final.
    result: str = ""

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player for party in self.parties for player in self.members(party))

    @property
    def is_between_fleets(self) -> bool:
        """Whether neither party defends a planet."""
        return self.kind in ("duel", "skirmish")

    @property
    def fighters(self) -> tuple[str, ...]:
        """The players who play for themselves, as a stand-in does not."""
        return self.members(self.parties[0]) if self.kind == "natives" else self.players

    @property
    def claimants(self) -> tuple[str, ...]:
        """The parties that would take the planet by winning."""
        if self.kind == "skirmish":
            return ()
        return self.parties if self.kind == "duel" else self.parties[:1]

    @property
    def attacker(self) -> str:
        """The party that attacks on the table, which between two fleets need not be the challenger."""
        return self.opponent(self.terms.defender)

    def members(self, party: str) -> tuple[str, ...]:
        return (party, *self.allies.get(party, ()))

    def has_given_up(self, player: str) -> bool:
        """Whether the player has said that they cannot play."""
        return self.readiness.get(player) is False

    def party_of(self, player: str) -> str:
        first, second = self.parties
        return first if player in self.members(first) else second

    def opponent(self, party: str) -> str:
        first, second = self.parties
        return second if party == first else first


class News(Struct, frozen=True):
    """An item of common knowledge. Nothing in it says whether it is true."""

    turn: int
    # Empty for a broadcast that marks no place.
    location: str
    event: NewsEvent

    @property
    def kind(self) -> str:
        return self.event.kind

    @property
    def topic(self) -> tuple[str, str]:
        """Its kind and location. The map has one mark for each topic."""
        return self.kind, self.location

    @property
    def text(self) -> str:
        return self.event.words()


class BroadcastRequest(Struct, frozen=True):
    """A broadcast that awaits the gamesmaster's leave."""

    sender: str
    news: News


class Score(Struct, frozen=True):
    cp: int
    planets: int


class Galaxy(GameWithBattles[str, BattleResult], kw_only=True):
    """A battle's report is the winning party, or `DRAW`."""

    # Stored format 1 had neither. The ledger opens the accounts from the position.
    UNVERIFIED: ClassVar[tuple[str, ...]] = ("accounts", "false_marks")

    settings: HouseRules
    chart: Graph = field(default_factory=Graph)
    starts: tuple[str, ...] = ()
    charts_drawn: int = 0
    # An edited chart stays as it is when players join.
    is_chart_edited: bool = False
    # The CP that win.
    target: int = 0
    # Before the start, a fleet's path is empty.
    fleets: dict[str, Fleet] = {}
    # Those who have asked to join late, and those who may and have yet to be placed.
    applicants: list[str] = []
    latecomers: list[str] = []
    # By location, the planets that have been visited.
    planets: dict[str, Planet] = {}
    # By player, their CP and how they came by them.
    accounts: dict[str, Account] = {}
    sealed_orders: dict[str, Orders] = {}
    sealed_baskets: dict[str, Basket] = {}
    conflicts: dict[str, Conflict] = {}
    battles: dict[str, Battle] = {}
    # The players who have said that they will defend nothing, or not stand in, this turn.
    not_defending: list[str] = []
    not_standing_in: list[str] = []
    news: list[News] = []
    # The latest news of each kind at each location, which the Common Knowledge Map shows.
    marks: list[News] = []
    # Those of the news and the marks that the gamesmaster made up, which is a secret.
    false_marks: list[News] = []
    # The gamesmaster's false battles and calls that have yet to go out.
    rumours: list[News] = []
    # By number.
    requests: dict[str, BroadcastRequest] = {}
    requests_made: int = 0
    leader_board: dict[str, Score] = {}
    leader_board_turn: int = 0

    def battle(self, battle_id: str) -> Battle:
        return self.battles[battle_id]

    def place_name(self, location: str) -> str:
        return place_name(self.chart, location)

    def friends_of(self, player: str) -> list[str]:
        """Lists those of a player and their allies who have a fleet. With nobody for a player, it is empty."""
        return [friend for friend in self.sides.team(player) if friend in self.fleets]

    def governor_of(self, player: str, opponents: Container[str]) -> str:
        """Gives the player's governor, unless they have none or it is one of their opponents (GX-19)."""
        governor = self.fleets[player].proxy
        return "" if governor in opponents else governor

    def seats_by_player(self, battle: Battle) -> dict[str, tuple[str, ...]]:
        """Lists the seats that answer for each player. A governor whom both parties have named is the defender's."""
        seats: dict[str, tuple[str, ...]] = {player: (player,) for player in battle.players}
        taken = set(battle.players)
        for player in reversed(battle.fighters):
            if governor := self.governor_of(player, taken):
                seats[player] = (player, governor)
                taken.add(governor)
        return seats

    def audience(self, battle: Battle) -> tuple[str, ...]:
        """Lists the seats that may know of a battle (GX-23)."""
        seats = tuple(seat for answering in self.seats_by_player(battle).values() for seat in answering)
        return (*seats, GAMESMASTER) if battle.is_shown_to_gamesmaster else seats

    def audience_of(self, battle_id: str) -> tuple[str, ...]:
        return self.audience(self.battles[battle_id])
