"""What a Hex Conquest campaign keeps. All is public but sealed deployments and queued moves."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, Protocol

from msgspec import Meta, Struct, field

from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Game
from warroom.kit.reports import Filing
from warroom.rulesets.hex_conquest.rules.land import Ground, Land, ground_of
from warroom.rulesets.hex_conquest.rules.settings import MOST_POINTS, HouseRules

MOST_UNITS = 200
DRAW = "draw"
# Where units wait that are off the map.
RESERVE = "reserve"
UnitId = Annotated[str, one_of("units", "Unit")]
SectorId = Annotated[str, about("Sector", max_length=20)]


class NewUnit(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    name: Annotated[str, about("Name", aliases=("unit", "squad"), min_length=1, max_length=40)]
    kind: Annotated[
        str, about("Type", "Units of one type can merge. If empty, it is the name.", aliases=("class",), max_length=40)
    ] = field(name="type", default="")
    models: Annotated[int, about("Models", aliases=("size", "figures"), ge=1, le=999)]
    points: Annotated[int, about("Points", aliases=("pts", "cost"), ge=1, le=MOST_POINTS)]


class Pool(Struct, frozen=True):
    """An army as it was entered. It is emptied when its units take the field."""

    models: tuple[NewUnit, ...] = ()

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.models)


class Unit(Struct, frozen=True, array_like=True, gc=False):
    # Its number in its player's army.
    id: str
    name: str
    kind: str
    full_strength: int
    models: int
    # It is worth `rate_points` for each `rate_models` (HX-13).
    rate_points: int
    rate_models: int
    moved_in: int = 0
    advancements: tuple[str, ...] = ()

    @property
    def points(self) -> int:
        return -(-self.rate_points * self.models // self.rate_models)

    def overridden(self) -> "Unit":
        if not (0 < self.models < 1000 and 0 < self.rate_models < 1000 and self.rate_points > 0):
            raise Refusal("A unit has 1 to 999 models, and at least 1 point. To destroy it, remove it.")
        return self

    def __str__(self) -> str:
        return f"#{self.id} {self.name}"


def points_of(units: Iterable[Unit]) -> int:
    return sum(unit.points for unit in units)


def in_order(units: Iterable[Unit]) -> tuple[Unit, ...]:
    return tuple(sorted(units, key=lambda unit: int(unit.id)))


class Stack(Struct, frozen=True, array_like=True, gc=False):
    """Who holds a sector, and with what. It is never empty."""

    owner: str
    units: tuple[Unit, ...]
    claimed_in: int = 0

    def overridden(self) -> "Stack":
        if not self.units:
            raise Refusal("A held sector needs a unit. To empty it, remove the sector's entry.")
        return self


class Order(Struct, frozen=True):
    origin: str
    to: str
    units: tuple[str, ...]
    # Counts a player's orders in a turn.
    number: int = 0


class Lot(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry in a deployment plan."""

    sector: SectorId
    units: Annotated[tuple[UnitId, ...], about("Units", min_length=1, max_length=MOST_UNITS)]


class Loss(Struct, frozen=True, forbid_unknown_fields=True):
    unit: Annotated[str, one_of("fighters", "Unit", "Its player's id, a hyphen, and its number.")]
    models_lost: Annotated[int, about("Models lost", ge=0, le=999)]
    points_left: Annotated[Annotated[int, Meta(ge=1, le=MOST_POINTS)] | None, about("Exact points left")] = None


class Result(Struct, frozen=True):
    # A side, or a draw.
    winner: str
    losses: tuple[Loss, ...] = ()
    was_played: bool = True


class Battle(Struct, omit_defaults=True):
    """The defenders stay in the sector's stack, with any help that they call."""

    UNVERIFIED: ClassVar[tuple[str, ...]] = ("called_from",)

    id: str
    sector: str
    attacker: str
    defender: str
    # The attacker's place in the initiative, and the number of the order that began it.
    rank: tuple[int, int]
    attackers: tuple[Unit, ...] = ()
    came_from: tuple[str, ...] = ()
    call: Literal["later", "open", "over"] = "later"
    # The game turn in which each called unit arrived, or 0.
    called: dict[str, int] = {}
    game_turn: int = 0
    # Each called unit's latest arrival die.
    faces: dict[str, int] = {}
    wants_roll: bool = False
    readiness: dict[str, bool] = {}
    is_out_of_time: bool = False
    result: Result | None = None
    # The sector that each called unit left. A battle that an older Warroom stored has none.
    called_from: dict[str, str] = {}

    @property
    def sides(self) -> tuple[str, str]:
        return self.attacker, self.defender


class Rout(Struct, frozen=True):
    """Beaten units that have yet to retreat."""

    player: str
    sector: str
    units: tuple[Unit, ...]
    came_from: tuple[str, ...]
    # After a game that was never played, nothing is captured.
    was_played: bool


class Advancement(Struct, frozen=True):
    player: str
    unit: str
    note: str
    points: int
    opponent: str


class World(Struct):
    """The public position."""

    land: Land
    stacks: dict[str, Stack] = {}
    reserves: dict[str, tuple[Unit, ...]] = {}
    homes: dict[str, str] = {}
    # By gate, while armies deploy.
    first_controllers: dict[str, str] = {}
    # The home that each has rolled and lost the roll-off for.
    bumped: dict[str, str] = {}
    initiative: tuple[str, ...] = ()
    # In this phase: who has said that they are done, and whose moves are all made.
    done: list[str] = []
    finished: list[str] = []
    # For each player who is not awaited yet, the earlier ones who could affect them.
    behind: dict[str, list[str]] = {}
    # Players finished and calls answered, when `behind` was last worked out.
    progress: tuple[int, int] = (0, 0)
    has_flown: list[str] = []
    lost_home_in: dict[str, int] = {}
    # By sector.
    battles: dict[str, Battle] = {}
    rout: Rout | None = None
    # Sectors that hold more than they may.
    crowded: list[str] = []
    # Who held each sector when the reinforcement phase began.
    held: dict[str, str] = {}
    moved_home: list[str] = []
    # By player and unit: whom it fought this turn.
    veterans: dict[str, dict[str, str]] = {}
    advancements: dict[str, Advancement] = {}


class Position(Protocol):
    """A game, or a view of one. The rules judge a move by either."""

    @property
    def settings(self) -> HouseRules: ...
    @property
    def world(self) -> World: ...
    @property
    def turn(self) -> int: ...
    @property
    def ground(self) -> Ground: ...


class HexConquest(Game, kw_only=True, dict=True):
    FORCE: ClassVar[str] = "army"
    settings: HouseRules
    world: World = field(default_factory=lambda: World(Land("hex", 2, 2)))
    # For `kit.drawing`.
    generated_for: int | None = 0
    maps_generated: int = 0
    fleets: dict[str, Pool] = {}
    applicants: dict[str, Pool] = {}
    requests: dict[str, int] = {}
    deployment_round: int = 1
    deploying: list[str] = []
    sealed_plans: dict[str, tuple[Lot, ...]] = {}
    queued: dict[str, list[Order]] = {}
    orders_given: dict[str, int] = {}
    filings: dict[str, Filing[Result]] = {}

    @property
    def ground(self) -> Ground:
        """Looking it up compares whole maps, so the answer is kept for as long as the map is the same."""
        kept: Ground | None = self.__dict__.get("ground")
        if self.__dict__.get("land") is not self.world.land or kept is None:
            kept = ground_of(self.world.land, self.settings)
            self.__dict__.update(ground=kept, land=self.world.land)
        return kept

    @property
    def battles(self) -> dict[str, Battle]:
        """By task subject."""
        return {battle.id: battle for battle in self.world.battles.values()}
