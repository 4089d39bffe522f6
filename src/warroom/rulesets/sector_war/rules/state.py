"""What a Sector War keeps. All is public but sealed moves, sealed bids, and how high someone will go in a war."""

from typing import Annotated, ClassVar, Literal, Protocol

from msgspec import Struct, field

from warroom.engine.fields import about, one_of
from warroom.engine.state import Game
from warroom.kit.reports import Filing
from warroom.rulesets.sector_war.rules import sample_catalogue
from warroom.rulesets.sector_war.rules.cards import BONUSES, MOST_HULL, Bonus, Card, Standing
from warroom.rulesets.sector_war.rules.sector_map import Chart
from warroom.rulesets.sector_war.rules.settings import MOST_POINTS, HouseRules

MOST_FLEETS = 40
MOST_OWNED = 600
MOST_LANES = 4
# Where a ship goes that is to begin a fleet.
NEW_FLEET = "new"


class Unit(Struct, frozen=True, array_like=True, gc=False):
    """A ship, a squadron or an upgrade that someone owns."""

    id: str
    card: str
    paid: int
    bought_in: int
    # The rest are a ship's. Its number tells it from others of its card.
    number: int = 0
    damage: int = 0
    # The last turn in which it moved, fought or blockaded.
    busy_in: int = 0
    upgrades: "tuple[Unit, ...]" = ()


class Fleet(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    # Empty until its player has a home.
    at: str = ""
    ships: tuple[Unit, ...] = ()
    squadrons: tuple[Unit, ...] = ()
    # The systems that it has been in since the last reveal began, if it has moved.
    route: tuple[str, ...] = ()
    blockades: bool = False
    lanes: int = 1

    def everything(self) -> list[Unit]:
        units: list[Unit] = []
        for ship in self.ships:
            units += (ship, *ship.upgrades)
        units += self.squadrons
        return units


Fleets = tuple[Fleet, ...]


class Armada(Struct):
    faction: str
    credits: int
    fleets: Fleets = ()
    # CP gained and spent, by what for.
    cp_book: dict[str, int] = {}
    # Credits gained since the start, and credits paid for what has been lost.
    income: int = 0
    written_off: int = 0
    hand: list[str] = []
    allies: list[str] = []
    # Counts what it has made, for ids.
    made: int = 0

    @property
    def cp(self) -> int:
        return sum(self.cp_book.values())

    def book(self, heading: str, cp: int) -> None:
        if cp:
            self.cp_book[heading] = self.cp_book.get(heading, 0) + cp


class Course(Struct, frozen=True, forbid_unknown_fields=True):
    fleet: Annotated[str, one_of("fleets", "Fleet")]
    path: Annotated[
        tuple[Annotated[str, about("System", max_length=9)], ...],
        about("Path", "The systems that it enters. None, to stay.", max_length=MOST_LANES),
    ] = ()
    blockade: Annotated[bool, about("Only blockade", "For a fleet that stays: it does not take the system.")] = False


class War(Struct):
    """The buyer has paid for the card and placed it, but does not hold the name until they win."""

    name: str
    holder: str
    buyer: str
    unit: str
    bids: dict[str, int]
    rounds: int = 0

    @property
    def awaited(self) -> str:
        return self.buyer if self.rounds % 2 else self.holder


class Hit(Struct, frozen=True, forbid_unknown_fields=True):
    ship: Annotated[str, one_of("ships", "Ship")]
    damage: Annotated[
        int, about("Damage", "All that it has at the end. Its hull or more destroys it.", ge=0, le=MOST_HULL)
    ]


class Tokens(Struct, frozen=True, forbid_unknown_fields=True):
    side: Annotated[str, one_of("sides", "Side")]
    points: Annotated[int, about("Points from objective tokens", ge=0, le=MOST_POINTS)]


class Result(Struct, frozen=True):
    """A side is known by its first player."""

    hits: tuple[Hit, ...] = ()
    squadrons_lost: tuple[str, ...] = ()
    tokens: tuple[Tokens, ...] = ()
    second: str | None = None
    conceded: str | None = None
    # Those who conceded with nowhere to go when it was reported. Nobody else can lose their fleets by it.
    trapped: tuple[str, ...] = ()


# One player, or a major faction's and then a minor one's.
Side = tuple[str, ...]


class Battle(Struct):
    id: str
    system: str
    sides: tuple[Side, Side]
    # By player, once picked.
    forces: dict[str, tuple[str, ...]] = {}
    readiness: dict[str, bool] = {}
    is_out_of_time: bool = False

    @property
    def players(self) -> Side:
        return (*self.sides[0], *self.sides[1])

    def side_of(self, player: str) -> Side:
        return self.sides[player in self.sides[1]]

    def enemy_of(self, player: str) -> Side:
        return self.sides[player in self.sides[0]]


class Wager(Struct, frozen=True):
    """CP for a battle to go first, or less than none for it to go last."""

    against: str = ""
    cp: int = 0


class Rout(Struct, frozen=True):
    side: Side
    # Whether the fleets are lost if they have nowhere to go.
    forfeits: bool


class Clash(Struct):
    """A system in which several players have fleets, until all of this turn's battles there are over."""

    system: str
    sides: list[Side]
    stage: Literal["pacts", "auction", "battles"] = "pacts"
    # By minor faction's player: whom they have offered to join, or nobody yet.
    suitors: dict[str, str] = {}
    bidders: list[str] = []
    queue: list[tuple[Side, Side]] = []
    battle: Battle | None = None
    routs: dict[str, Rout] = {}


class World(Struct):
    """The public position."""

    chart: Chart = Chart()
    depots: list[str] = []
    factions: dict[str, Standing] = field(default_factory=lambda: dict(sample_catalogue.FACTIONS))
    cards: dict[str, Card] = field(default_factory=sample_catalogue.catalogue)
    cards_made: int = field(default_factory=lambda: len(sample_catalogue.catalogue()))
    bonuses: tuple[Bonus, ...] = BONUSES
    # By name, how many have left the pool.
    bonuses_out: dict[str, int] = {}
    armadas: dict[str, Armada] = {}
    # Those in the war, in dice order and then as they joined. Others' armadas are only plans.
    order: list[str] = []
    out: list[str] = []
    wishes: dict[str, str] = {}
    capitals: dict[str, str] = {}
    owners: dict[str, str] = {}
    done: list[str] = []
    clashes: dict[str, Clash] = {}
    wars: dict[str, War] = {}
    wars_begun: int = 0
    # By name, who has lost a war for it this turn.
    outbid: dict[str, list[str]] = {}
    # By name, the turn in which it was destroyed.
    dead: dict[str, int] = {}

    @property
    def alive(self) -> list[str]:
        return [player for player in self.order if player not in self.out]


class Position(Protocol):
    """A game, or a view of one. The rules judge by either."""

    @property
    def settings(self) -> HouseRules: ...
    @property
    def world(self) -> World: ...
    @property
    def turn(self) -> int: ...


class SectorWar(Game, kw_only=True):
    FORCE: ClassVar[str] = "armada"
    settings: HouseRules
    world: World = field(default_factory=World)
    # For `kit.drawing`.
    generated_for: int | None = 0
    maps_generated: int = 0
    # For the muster: who has said that their armada is ready, and its points then.
    fleets: dict[str, int] = {}
    applicants: dict[str, int] = {}
    requests: dict[str, int] = {}
    sealed_orders: dict[str, tuple[Course, ...]] = {}
    # By system, and then by player.
    sealed_wagers: dict[str, dict[str, Wager]] = {}
    # By war, and then by player.
    ceilings: dict[str, dict[str, int]] = {}
    filings: dict[str, Filing[Result]] = {}

    @property
    def battles(self) -> dict[str, Battle]:
        """By task subject."""
        return {clash.battle.id: clash.battle for clash in self.world.clashes.values() if clash.battle}
