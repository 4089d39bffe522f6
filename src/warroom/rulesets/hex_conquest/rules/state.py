"""What a Hex Conquest campaign keeps. All is public but sealed deployments and queued moves."""

from typing import Annotated, ClassVar, Literal, Protocol

from msgspec import Meta, Struct, field

from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.sides import Sides
from warroom.kit.filings import BattleForGround
from warroom.kit.maps import GameWithMap
from warroom.kit.open_phases import GameWithOpenPhases
from warroom.rulesets.hex_conquest.rules.events.battles import SectorResult
from warroom.rulesets.hex_conquest.rules.land import Ground, Land, ground_of
from warroom.rulesets.hex_conquest.rules.settings import MOST_POINTS, HouseRules
from warroom.rulesets.hex_conquest.rules.units import MOST_MODELS, MOST_UNITS, Pool, Unit, UnitId, points_of

DRAW = "draw"
SectorId = Annotated[str, about("Sector", max_length=20)]


# By player, their units in one place.
Forces = dict[str, tuple[Unit, ...]]


class Guest(Struct, frozen=True):
    """A player's units in a sector that their ally holds (HX-30)."""

    player: str
    units: tuple[Unit, ...]

    def overridden(self) -> "Guest":
        """Checks an ally's units that the gamesmaster has changed by hand."""
        if not self.units:
            raise Refusal("An ally in a sector needs a unit there. To take them all away, remove the ally's entry.")
        return self


class Stack(Struct, frozen=True, array_like=True, gc=False):
    """Who holds a sector, and with what. Its owner always has a unit in it."""

    owner: str
    # The owner's own.
    units: tuple[Unit, ...]
    # The turn since which its owner, or their side, has held the sector.
    claimed_in: int = 0
    # In the order in which they came.
    guests: tuple[Guest, ...] = ()

    @property
    def forces(self) -> Forces:
        """Everyone's units, the owner's first."""
        forces = {self.owner: self.units}
        for guest in self.guests:
            forces[guest.player] = guest.units
        return forces

    @property
    def points(self) -> int:
        return total_points(self.forces) if self.guests else points_of(self.units)

    def overridden(self) -> "Stack":
        """Checks a stack that the gamesmaster has changed by hand."""
        if not self.units:
            raise Refusal("A held sector needs a unit. To empty it, remove the sector's entry.")
        return self


def total_points(forces: Forces) -> int:
    return sum(points_of(units) for units in forces.values())


class Order(Struct, frozen=True):
    """A move that a player has asked for."""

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
    models_lost: Annotated[int, about("Models lost", ge=0, le=MOST_MODELS)]
    points_left: Annotated[Annotated[int, Meta(ge=1, le=MOST_POINTS)] | None, about("Exact points left")] = None


class BattleReport(Struct, frozen=True):
    # A player of the party that won, or `DRAW`.
    winner: str
    losses: tuple[Loss, ...] = ()
    was_played: bool = True


class Assault(Struct, frozen=True):
    """One player's share of an attack."""

    player: str
    units: tuple[Unit, ...] = ()
    came_from: tuple[str, ...] = ()


class Battle(BattleForGround, kw_only=True):
    """An attack on a sector. The defenders stay in the sector's stack, with any help that they call."""

    UNVERIFIED: ClassVar[tuple[str, ...]] = ("called_from", "to_ask")

    sector: str
    # The players who lead the two parties. Any others are their allies.
    attacker: str
    defender: str
    # Battles take effect in this order: the attacker's place in the initiative, then the number of their order.
    rank: tuple[int, int]
    attackers: tuple[Unit, ...] = ()
    came_from: tuple[str, ...] = ()
    allied_assaults: tuple[Assault, ...] = ()
    allied_defenders: tuple[str, ...] = ()
    # The defender's call for help, which opens once nothing can change what help there is.
    call: Literal["later", "open", "over"] = "later"
    # While it is open, those who have yet to say what help they send. Older saves lack it.
    to_ask: tuple[str, ...] = ()
    # By called unit, as `help_key` names it, the game turn in which it arrived, or 0.
    called: dict[str, int] = {}
    # By called unit, the sector that it left. Only the end of the campaign uses it, and older saves lack it.
    called_from: dict[str, str] = {}
    # The last game turn for which arrivals were rolled, each called unit's latest die, and whether a roll is due.
    game_turn: int = 0
    faces: dict[str, int] = {}
    wants_roll: bool = False
    # The final report, while it waits for earlier battles to take effect.
    result: BattleReport | None = None

    @property
    def assaults(self) -> tuple[Assault, ...]:
        return Assault(self.attacker, self.attackers, self.came_from), *self.allied_assaults

    def set_assaults(self, leading: Assault, *allied: Assault) -> None:
        self.attacker = leading.player
        self.attackers = leading.units
        self.came_from = leading.came_from
        self.allied_assaults = allied

    @property
    def attack(self) -> Forces:
        return {assault.player: assault.units for assault in self.assaults}

    @property
    def attacking(self) -> tuple[str, ...]:
        return self.attacker, *(assault.player for assault in self.allied_assaults)

    @property
    def defending(self) -> tuple[str, ...]:
        return self.defender, *self.allied_defenders

    @property
    def players(self) -> tuple[str, ...]:
        return self.attacking + self.defending

    @property
    def caller(self) -> str:
        """Who is being asked for help, while the call is open."""
        return self.to_ask[0] if self.to_ask else self.defender

    @property
    def has_final_forces(self) -> bool:
        return self.call == "over"

    @property
    def is_to_be_played(self) -> bool:
        return self.has_final_forces and self.result is None


class Rout(Struct, frozen=True):
    """Beaten units that have yet to retreat."""

    player: str
    sector: str
    units: tuple[Unit, ...]
    came_from: tuple[str, ...]
    # After a game that was never played, nothing is captured.
    was_played: bool


class Advancement(Struct, frozen=True):
    """A claim that awaits the opponent's word."""

    player: str
    unit: str
    note: str
    points: int
    opponent: str


class World(Struct):
    """The public position."""

    land: Land
    # By sector.
    stacks: dict[str, Stack] = {}
    # By player, the units that are off the map.
    reserves: dict[str, tuple[Unit, ...]] = {}
    # By player, their home sector, whoever holds it.
    homes: dict[str, str] = {}
    # By gate, the player who alone may deploy there.
    first_controllers: dict[str, str] = {}
    # By player, the home that they rolled but lost the roll-off for.
    bumped: dict[str, str] = {}
    initiative: tuple[str, ...] = ()
    # Who has said that they are done in this phase.
    done: list[str] = []
    # Those of them whose aggression moves have all been made.
    finished: list[str] = []
    # For each player who is not awaited yet, the earlier ones who could affect them.
    behind: dict[str, list[str]] = {}
    # How many players had finished and how many calls were over, when `behind` was last worked out.
    progress: tuple[int, int] = (0, 0)
    # Who has used their transport this turn.
    has_flown: list[str] = []
    # By player, the last turn in which they lost their home.
    lost_home_in: dict[str, int] = {}
    # By sector.
    battles: dict[str, Battle] = {}
    # By player who may make a forced march, their opponent. The earlier of a pair here is asked first (HX-29).
    marches: dict[str, str] = {}
    # The retreat that is awaited, and those of the same battle's allies, which follow it.
    rout: Rout | None = None
    next_routs: list[Rout] = []
    # Sectors that hold more than they may.
    crowded: list[str] = []
    # By sector, who held it when the reinforcement phase began.
    held: dict[str, str] = {}
    # Who has moved their home in this reinforcement phase.
    moved_home: list[str] = []
    # By player and unit, whom it fought this turn.
    veterans: dict[str, dict[str, str]] = {}
    # By the subject of the task that confirms it.
    advancements: dict[str, Advancement] = {}

    def battle(self, battle_id: str) -> Battle:
        return next(battle for battle in self.battles.values() if battle.id == battle_id)

    @property
    def routs(self) -> list[Rout]:
        return [self.rout, *self.next_routs] if self.rout else []

    def set_routs(self, routs: list[Rout]) -> None:
        self.rout = routs[0] if routs else None
        self.next_routs = routs[1:]

    def battles_in_order(self) -> list[Battle]:
        """Lists the battles in the order in which they take effect (HX-10)."""
        return sorted(self.battles.values(), key=lambda battle: battle.rank)


class Position(Protocol):
    """A game, or a view of one. The rules judge a move by either."""

    @property
    def settings(self) -> HouseRules: ...
    @property
    def world(self) -> World: ...
    @property
    def sides(self) -> Sides: ...
    @property
    def turn(self) -> int: ...
    @property
    def ground(self) -> Ground: ...


class HexConquest(GameWithMap[Pool, BattleReport, SectorResult], GameWithOpenPhases, kw_only=True, dict=True):
    FORCE: ClassVar[str] = "army"
    settings: HouseRules
    world: World = field(default_factory=lambda: World(Land("hex", 2, 2)))
    # There is a second round for those whose plans were blocked in the first.
    deployment_round: int = 1
    deploying: list[str] = []
    sealed_plans: dict[str, tuple[Lot, ...]] = {}
    # By player, the moves that are given but not yet made, and how many were given this turn.
    queued: dict[str, list[Order]] = {}
    orders_given: dict[str, int] = {}

    @property
    def ground(self) -> Ground:
        # `ground_of` compares whole maps, which is too slow for every step of a move, so its answer is kept here.
        kept: tuple[Land, HouseRules, Ground] | None = self.__dict__.get("ground")
        if kept is not None:
            land, rules, ground = kept
            if land is self.world.land and rules is self.settings:
                return ground
        ground = ground_of(self.world.land, self.settings)
        self.__dict__["ground"] = (self.world.land, self.settings, ground)
        return ground

    @property
    def done_players(self) -> list[str]:
        return self.world.done

    def battle(self, battle_id: str) -> Battle:
        return self.world.battle(battle_id)
