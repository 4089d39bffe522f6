"""The present position. Fleets and Encounters are wholly public, and the secrets are kept beside them."""

from fractions import Fraction
from math import ceil
from typing import Annotated, ClassVar, Literal, Protocol

from msgspec import Struct, field

from warroom.engine.fields import about, one_of
from warroom.engine.sides import Sides
from warroom.kit.damage import Damage
from warroom.kit.filings import Battle, Filing
from warroom.kit.ledger import Account
from warroom.kit.lobby import GameWithLobby
from warroom.kit.models import Design, Vessel, points_of
from warroom.rulesets.sea_zones.rules.result import EncounterResult
from warroom.rulesets.sea_zones.rules.settings import HouseRules

# Two of the objectives ask for these.
Kind = Literal["frigate", "airship", "other"]


def percent_of(amount: int, percent: int) -> int:
    """Rounds up, as every percentage in these rules does."""
    return ceil(Fraction(amount * percent, 100))


class NewModel(Design, frozen=True, kw_only=True):
    """A model as a player enters it."""

    kind: Annotated[Kind | None, about("Kind", "If empty, it is read from the class and name.")] = None
    foreign: Annotated[bool, about("Other faction", aliases=("allied", "other faction"))] = False


class Model(Vessel, frozen=True, gc=False):
    kind: Literal["frigate", "airship", "other", "transport", "base"] = "other"
    # Whether it is another faction's.
    foreign: bool = False
    # Lines in its service record.
    services: int = 0

    @property
    def is_fit(self) -> bool:
        return self.hull_left == self.hull

    @property
    def is_temporary(self) -> bool:
        """Whether an objective added it, for one Encounter only."""
        return self.kind in ("transport", "base")

    def is_crippled(self, rules: HouseRules) -> bool:
        """Whether it has too little hull left for a free refit, or none (SZ-3)."""
        return self.hull_left * 100 < self.hull * rules.fit_percent

    def refit_cost(self, rules: HouseRules) -> int:
        if not self.hull_left:
            return self.points
        if self.is_crippled(rules):
            return percent_of(self.points, rules.crippled_percent)
        return 0


class Fleet(Struct, kw_only=True):
    HIDDEN = ("awarded_control",)

    zone: str
    models: list[Model] = []
    # Captured, and not yet kept or sold.
    prizes: list[Model] = []
    models_made: int = 0
    # Control Points, by zone.
    control: dict[str, int] = {}
    awarded_control: int = 0
    # How many Encounters ended in each grade.
    results: dict[str, int] = {}
    # Rivals who shirked this player's play-off.
    outfaced: list[str] = []

    @property
    def control_points(self) -> int:
        return sum(self.control.values()) + self.awarded_control

    @property
    def fit(self) -> list[Model]:
        return [model for model in self.models if model.is_fit]

    @property
    def unfit(self) -> list[Model]:
        return [model for model in self.models if not model.is_fit]

    @property
    def points(self) -> int:
        return points_of(self.fit)

    @property
    def played(self) -> int:
        return sum(self.results.values())

    def update(self, model: Model) -> None:
        """Puts a model in the place of the one that has its id."""
        self.models = [model if old.id == model.id else old for old in self.models]

    def add_control_point(self, zone: str) -> None:
        self.control[zone] = self.control.get(zone, 0) + 1


class Aim(Struct, frozen=True):
    """An objective that a player holds, and the opponent whom it is against."""

    objective: str
    victim: str


class Force(Struct, frozen=True):
    models: tuple[Model, ...] = ()
    # The ids of the commodore's ship, and of the frigates in each squadron.
    commodore: str = ""
    squadrons: tuple[tuple[str, ...], ...] = ()

    @property
    def points(self) -> int:
        return points_of(self.models)

    def has(self, model_id: str) -> bool:
        return any(model.id == model_id for model in self.models)


class Party(Struct):
    """One player's part in an Encounter."""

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
    # Asked only in a play-off.
    is_ready: bool = False
    # None until they have said whether the game was played.
    says_played: bool | None = None
    # Whether `says_played` came from the default, so that no page quotes the player as saying it.
    was_silent: bool = False

    @property
    def aims(self) -> tuple[Aim, ...]:
        return (*self.declared, *self.secret)

    def aim(self, objective: str) -> Aim | None:
        """Finds that objective among those that the player holds."""
        return next((aim for aim in self.aims if aim.objective == objective), None)


class Location(Struct):
    """The terrain and the conditions of an Encounter (SZ-12)."""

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
        """How many things of any sort stand on the table."""
        return self.pieces + self.reefs + self.icebergs

    @property
    def is_drift_owed(self) -> bool:
        return self.drifts_rolled < self.drifts_wanted


def round_clock(number: int) -> str:
    """Names the deadline that a round's tasks share."""
    return f"round-{number}"


class Round(Struct, omit_defaults=True):
    """The present round, in a campaign that gives each player one Encounter a round (SZ-40)."""

    # 0 in a campaign without rounds.
    number: int = 0
    # Those whose Encounter has its result, and those who have said that they will sit this round out.
    played: list[str] = []
    resting: list[str] = []
    is_out_of_time: bool = False


class Encounter(Battle, kw_only=True):
    """A game, from its challenge to its report."""

    size: str
    zone: str
    # The challenger first, then each who has accepted.
    parties: dict[str, Party] = field(name="sides")
    # In a 2 v 2, the challenger and their ally, and then the two opponents (SZ-38).
    pairs: tuple[tuple[str, ...], ...] = ()
    # The present round, if this is its players' Encounter for it (SZ-40).
    round: int = 0
    is_play_off: bool = False
    all_will_bid: bool = False
    limit: int
    # A key of `steps.STEPS`.
    step: str = "invited"
    # Who has a say in this step, and who has yet to have it.
    asked: list[str] = []
    awaited: list[str] = []
    location: Location = field(default_factory=Location)
    base_holder: str = ""
    # "concession", "minutes" or "turns" once it is agreed, and how many of those (SZ-15).
    ends_by: str = ""
    ends_after: int = 0
    # The damage that has been marked on the battle sheet, by model.
    sheet: dict[str, Damage] = {}

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.parties)

    @property
    def teams(self) -> tuple[tuple[str, ...], ...]:
        """Those who win or lose together: the pairs of a 2 v 2, and otherwise each player alone."""
        return self.pairs or tuple((player,) for player in self.parties)

    @property
    def is_in_pairs(self) -> bool:
        return bool(self.pairs)

    @property
    def challenger(self) -> str:
        return next(iter(self.parties))

    @property
    def rival(self) -> str:
        """The one opponent in a play-off that has been accepted."""
        return self.others(self.challenger)[0]

    @property
    def is_accepted(self) -> bool:
        return len(self.parties) > 1

    @property
    def is_binding(self) -> bool:
        """Whether its players are tied to it. A challenge binds once it is accepted, and a play-off at once."""
        return self.is_accepted or self.is_play_off

    @property
    def has_several_opponents(self) -> bool:
        """Whether each objective must name its victim (SZ-36, SZ-38)."""
        return len(self.parties) > 2

    @property
    def is_free_for_all(self) -> bool:
        """Whether three or more fight alone, so that each loss must be credited to an opponent (SZ-36)."""
        return self.has_several_opponents and not self.pairs

    @property
    def has_been_played(self) -> bool:
        return self.step in ("report", "control")

    @property
    def shared_clock(self) -> str:
        """Names its round's deadline, or gives "" if each step has its own.

        A play-off and the offer of a Control Point get their full time, since silence there can decide the winner.
        """
        if self.round and not self.is_play_off and not self.is_settled:
            return round_clock(self.round)
        return ""

    @property
    def is_settled(self) -> bool:
        """Whether its result stands, and only the offer of a Control Point keeps it open."""
        return self.step == "control"

    @property
    def base_contestants(self) -> tuple[str, ...]:
        """The victim of a Base Assault and the challenger, one of whom holds the base. Empty if there is none."""
        aim = self.parties[self.challenger].aim("base_assault")
        return (aim.victim, self.challenger) if aim else ()

    @property
    def awaits_drift(self) -> bool:
        """Whether a drift is to be rolled. With real dice, the game can end before the last one is typed in."""
        return self.location.is_drift_owed and self.step == "battle" and bool(self.awaited)

    @property
    def xp_paid(self) -> int:
        return sum(party.paid for party in self.parties.values())

    @property
    def has_damage(self) -> bool:
        return any(mark.damage or mark.prized for mark in self.sheet.values())

    def who_says(self, *, played: bool) -> list[str]:
        """Lists the players who gave that answer in the present step, themselves or by the default."""
        return [player for player, party in self.parties.items() if party.says_played is played]

    def who_spoke(self, *, played: bool) -> list[str]:
        """Lists the players who gave that answer themselves."""
        return [player for player in self.who_says(played=played) if not self.parties[player].was_silent]

    def others(self, player: str) -> list[str]:
        return [other for other in self.parties if other != player]

    def team(self, player: str) -> tuple[str, ...]:
        return next((pair for pair in self.pairs if player in pair), (player,))

    def opponents(self, player: str) -> list[str]:
        team = self.team(player)
        return [other for other in self.parties if other not in team]

    def points_fielded(self, team: tuple[str, ...]) -> int:
        return sum(self.parties[player].force.points for player in team)

    def begin_step(self, step: str, players: list[str]) -> None:
        self.step = step
        self.asked = list(players)
        self.awaited = list(players)

    def stop_waiting_for(self, player: str) -> None:
        self.awaited = [other for other in self.awaited if other != player]

    def fielded(self) -> dict[str, Model]:
        """Gives every player's models, by id."""
        return {model.id: model for party in self.parties.values() for model in party.force.models}


class Loss(Damage, frozen=True):
    by: Annotated[str | None, one_of("players", "Credited to", "Needed only when three or more fight alone.")] = None


class Flyers(Struct, frozen=True, forbid_unknown_fields=True):
    player: Annotated[str, one_of("flyers", "Player")]
    left: Annotated[int, about("Tiny Flyers left", ge=0, le=99)]


class BattleReport(Struct, frozen=True):
    """What happened on the table."""

    losses: tuple[Loss, ...] = ()
    # The models that left by the enemy's edge.
    exited: tuple[str, ...] = ()
    # Each is a `claim`.
    achieved: tuple[str, ...] = ()
    flyers: tuple[Flyers, ...] = ()
    painted: tuple[str, ...] = ()
    conceded: tuple[str, ...] = ()

    def flyers_left(self, player: str) -> int:
        return next((flyers.left for flyers in self.flyers if flyers.player == player), 0)


def claim(player: str, objective: str) -> str:
    """Gives the key by which a report says that a player achieved an objective."""
    return f"{player}:{objective}"


class SealedBid(Struct, frozen=True):
    is_up: bool
    xp: int

    @property
    def direction(self) -> str:
        return "up" if self.is_up else "down"


class SealedAims(Struct, frozen=True):
    chosen: tuple[Aim, ...]
    # Whether the challenger buys one more.
    extra: bool


class SeaZones(GameWithLobby[Fleet, BattleReport, EncounterResult], kw_only=True):
    settings: HouseRules
    # XP and RP, by player.
    accounts: dict[str, Account] = {}
    encounters: dict[str, Encounter] = {}
    encounters_made: int = 0
    champion: str = ""
    round: Round = field(default_factory=Round)
    # By side, what it has built up towards its next free Control Point (SZ-39).
    handicaps: dict[str, int] = {}
    # By player, since each is in one Encounter at a time.
    sealed_bids: dict[str, SealedBid] = {}
    sealed_forces: dict[str, Force] = {}
    sealed_terrain: dict[str, str] = {}
    sealed_aims: dict[str, SealedAims] = {}
    secret_aims: dict[str, tuple[Aim, ...]] = {}


class PublicGame(Protocol):
    """What the state and every view of it have in common, so that one function can serve both."""

    @property
    def settings(self) -> HouseRules: ...
    @property
    def sides(self) -> Sides: ...
    @property
    def round(self) -> Round: ...
    @property
    def handicaps(self) -> dict[str, int]: ...
    @property
    def fleets(self) -> dict[str, Fleet]: ...
    @property
    def accounts(self) -> dict[str, Account]: ...
    @property
    def encounters(self) -> dict[str, Encounter]: ...
    @property
    def filings(self) -> dict[str, Filing[BattleReport, EncounterResult]]: ...
