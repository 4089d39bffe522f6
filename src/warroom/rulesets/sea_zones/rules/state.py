"""The present position. Fleets and Encounters are wholly public, and the secrets are kept beside them."""

from fractions import Fraction
from math import ceil
from typing import Annotated, ClassVar, Literal, Protocol

from msgspec import Struct, field

from warroom.engine.fields import about, one_of
from warroom.engine.state import Game
from warroom.kit.damage import Damage
from warroom.kit.models import Design, Vessel, points_of
from warroom.kit.reports import Filing
from warroom.rulesets.sea_zones.rules.settings import HouseRules


def percent_of(amount: int, percent: int) -> int:
    return ceil(Fraction(amount * percent, 100))


class NewModel(Design, frozen=True, kw_only=True):
    kind: Annotated[
        Literal["frigate", "airship", "other"] | None, about("Kind", "If empty, it is read from the class and name.")
    ] = None
    foreign: Annotated[bool, about("Other faction", aliases=("allied", "other faction"))] = False


class Model(Vessel, frozen=True, gc=False):
    kind: Literal["frigate", "airship", "other", "transport", "base"] = "other"
    foreign: bool = False
    # Lines in its service record.
    services: int = 0

    @property
    def is_fit(self) -> bool:
        return self.hull_left == self.hull

    def refit_cost(self, rules: HouseRules) -> int:
        """What the damage it has now costs to put right (SZ-3)."""
        if not self.hull_left:
            return self.points
        return percent_of(self.points, rules.crippled_percent) if self.is_crippled(rules) else 0

    def is_crippled(self, rules: HouseRules) -> bool:
        return self.hull_left * 100 < self.hull * rules.fit_percent


class Fleet(Struct, kw_only=True):
    zone: str
    models: list[Model] = []
    # Captured, and not yet kept or sold.
    prizes: list[Model] = []
    models_made: int = 0
    # Each total by where it came from or went.
    xp_by_rule: dict[str, int] = {}
    rp_by_rule: dict[str, int] = {}
    ledger_lines: int = 0
    control: dict[str, int] = {}
    results: dict[str, int] = {}
    # Rivals who shirked this player's play-off.
    outfaced: list[str] = []

    @property
    def xp(self) -> int:
        return sum(self.xp_by_rule.values())

    @property
    def xp_to_spend(self) -> int:
        """A correction can leave a debt, which must not bar what is free."""
        return max(0, self.xp)

    @property
    def rp(self) -> int:
        return sum(self.rp_by_rule.values())

    @property
    def control_points(self) -> int:
        return sum(self.control.values())

    @property
    def fit(self) -> list[Model]:
        return [model for model in self.models if model.hull_left == model.hull]

    @property
    def points(self) -> int:
        return points_of(self.fit)

    @property
    def played(self) -> int:
        return sum(self.results.values())


class Aim(Struct, frozen=True):
    """An objective that a player holds."""

    objective: str
    victim: str


class Force(Struct, frozen=True):
    models: tuple[Model, ...] = ()
    commodore: str = ""
    squadrons: tuple[tuple[str, ...], ...] = ()

    @property
    def points(self) -> int:
        return points_of(self.models)

    def squadron_names(self, model: Model) -> list[str]:
        return [f"squadron {number}" for number, members in enumerate(self.squadrons, 1) if model.id in members]


class Side(Struct):
    UNVERIFIED: ClassVar[tuple[str, ...]] = ("was_silent",)

    force: Force = Force()
    is_smaller: bool = False
    # XP to be returned if the Encounter is void.
    paid: int = 0
    terrain_bid: str = ""
    declared: tuple[Aim, ...] = ()
    # Empty until the game is over.
    secret: tuple[Aim, ...] = ()
    edge: str = ""
    is_ready: bool = False
    says_played: bool | None = None
    # Whether `says_played` came from the default, so that no page quotes the player as saying it.
    was_silent: bool = False

    def aim(self, objective: str) -> Aim | None:
        return next((aim for aim in (*self.declared, *self.secret) if aim.objective == objective), None)


class Location(Struct):
    condition: str = ""
    pieces: int = 0
    reefs: int = 0
    icebergs: int = 0
    # Rolls made, and whether another is wanted.
    attempts: int = 0
    to_roll: bool = False
    # Game turns whose drift has been asked for and rolled, and the last directions.
    drifts_wanted: int = 0
    drifts_rolled: int = 0
    drift: tuple[int, ...] = ()

    @property
    def features(self) -> int:
        return self.pieces + self.reefs + self.icebergs

    @property
    def is_drift_owed(self) -> bool:
        return self.drifts_rolled < self.drifts_wanted


class Encounter(Struct, kw_only=True):
    id: str
    size: str
    zone: str
    # The challenger first, then each who has accepted.
    sides: dict[str, Side]
    is_play_off: bool = False
    all_will_bid: bool = False
    limit: int
    step: str = "invited"
    # Who has a say in this step, and who has yet to have it.
    asked: list[str] = []
    awaited: list[str] = []
    location: Location = field(default_factory=Location)
    base_holder: str = ""
    ends_by: str = ""
    sheet: dict[str, Damage] = {}

    @property
    def challenger(self) -> str:
        return next(iter(self.sides))

    @property
    def marks(self) -> tuple[tuple[str, Damage], ...]:
        return tuple(self.sheet.items())

    @property
    def has_damage(self) -> bool:
        return any(mark.damage or mark.prized for mark in self.sheet.values())

    def who_says(self, *, played: bool) -> list[str]:
        """The sides that have answered so in the present step, themselves or by the default."""
        return [player for player, side in self.sides.items() if side.says_played is played]

    def who_spoke(self, *, played: bool) -> list[str]:
        """The sides that gave that answer themselves."""
        return [player for player in self.who_says(played=played) if not self.sides[player].was_silent]

    def others(self, player: str) -> list[str]:
        return [side for side in self.sides if side != player]

    def ask(self, step: str, players: list[str]) -> None:
        """A step that asks nobody passes at once."""
        self.step, self.asked, self.awaited = step, list(players), list(players)

    def answered(self, player: str) -> None:
        self.awaited = [other for other in self.awaited if other != player]

    def fielded(self) -> dict[str, Model]:
        return {model.id: model for side in self.sides.values() for model in side.force.models}


class Loss(Damage, frozen=True):
    by: Annotated[str | None, one_of("sides", "Credited to", "Needed only with three or more players.")] = None


class Flyers(Struct, frozen=True, forbid_unknown_fields=True):
    player: Annotated[str, one_of("flyers", "Player")]
    left: Annotated[int, about("Tiny Flyers left", ge=0, le=99)]


class Account(Struct, frozen=True):
    """What happened on the table."""

    losses: tuple[Loss, ...] = ()
    exited: tuple[str, ...] = ()
    achieved: tuple[str, ...] = ()
    flyers: tuple[Flyers, ...] = ()
    painted: tuple[str, ...] = ()
    conceded: tuple[str, ...] = ()


class SealedBid(Struct, frozen=True):
    is_up: bool
    xp: int


class SealedAims(Struct, frozen=True):
    chosen: tuple[Aim, ...]
    extra: bool


class SeaZones(Game, kw_only=True):
    settings: HouseRules
    fleets: dict[str, Fleet] = {}
    applicants: dict[str, Fleet] = {}
    requests: dict[str, int] = {}
    encounters: dict[str, Encounter] = {}
    encounters_made: int = 0
    filings: dict[str, Filing[Account]] = {}
    champion: str = ""
    # By player, since each is in one Encounter at a time.
    sealed_bids: dict[str, SealedBid] = {}
    sealed_forces: dict[str, Force] = {}
    sealed_terrain: dict[str, str] = {}
    sealed_aims: dict[str, SealedAims] = {}
    secret_aims: dict[str, tuple[Aim, ...]] = {}


class Public(Protocol):
    """What the state and a view of it have in common."""

    @property
    def settings(self) -> HouseRules: ...
    @property
    def fleets(self) -> dict[str, Fleet]: ...
    @property
    def encounters(self) -> dict[str, Encounter]: ...
    @property
    def filings(self) -> dict[str, Filing[Account]]: ...


def engagements(game: Public) -> dict[str, Encounter]:
    """The Encounter that each player is in. A challenge binds once someone accepts it, and a play-off at once."""
    engaged = {}
    for encounter in game.encounters.values():
        if len(encounter.sides) > 1 or encounter.is_play_off:
            for player in encounter.asked if encounter.step == "control" else encounter.sides:
                engaged[player] = encounter
    return engaged


def waiting_challenges(game: Public, player: str) -> list[Encounter]:
    return [each for each in game.encounters.values() if list(each.sides) == [player]]


def xp_within_reach(game: Public, player: str) -> int:
    """With the fees that withdrawing would bring back, so that XP cannot be hidden in a challenge."""
    return game.fleets[player].xp + sum(each.sides[player].paid for each in waiting_challenges(game, player))


def fees_needed(game: Public, player: str, cost: int) -> list[Encounter]:
    """The waiting challenges, newest first, that must be withdrawn before the player can pay `cost`."""
    xp = game.fleets[player].xp
    needed = []
    for challenge in reversed(waiting_challenges(game, player)):
        fee = challenge.sides[player].paid
        if xp < cost and fee:
            needed.append(challenge)
            xp += fee
    return needed
