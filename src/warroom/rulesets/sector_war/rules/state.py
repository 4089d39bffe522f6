"""What a Sector War keeps. All is public but sealed moves, sealed bids, and how high someone will go for a character.

Players, systems, cards, fleets and units are known by their ids, and factions and characters by their names.
Those who fight a battle together are a party. Stored names, and words for players, call that a side.
"""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, Protocol

from msgspec import Struct, field

from warroom.engine.fields import about, one_of
from warroom.engine.sides import Sides
from warroom.kit.filings import BattleForGround
from warroom.kit.ledger import Account
from warroom.kit.maps import GameWithMap
from warroom.kit.open_phases import GameWithOpenPhases
from warroom.rulesets.sector_war.rules.cards import MOST_HULL, STARTING_BONUSES, Bonus, Card, FactionStatus
from warroom.rulesets.sector_war.rules.events.battles import BattleResult
from warroom.rulesets.sector_war.rules.sample_catalogue import SAMPLE_FACTIONS, sample_cards
from warroom.rulesets.sector_war.rules.sector_map import SectorMap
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
    # The turn in whose purchase phase it can be taken back.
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
    # Its system, which is empty until its player has a home.
    at: str = ""
    ships: tuple[Unit, ...] = ()
    squadrons: tuple[Unit, ...] = ()
    # The systems that it has been in since the last reveal began, if it has moved.
    route: tuple[str, ...] = ()
    blockades: bool = False
    # How far it may go in its next move.
    lanes: int = 1

    def everything(self) -> list[Unit]:
        """Lists each ship with its upgrades after it, and then the squadrons."""
        units: list[Unit] = []
        for ship in self.ships:
            units += (ship, *ship.upgrades)
        units += self.squadrons
        return units


Fleets = tuple[Fleet, ...]


class Armada(Struct):
    """All that a player has, but for their credits and CP, which the ledger keeps."""

    faction: str
    fleets: Fleets = ()
    # Bonus cards, by name.
    hand: list[str] = []
    # The minor factions that bonus cards have opened to the player.
    allies: list[str] = []
    # The highest serial number in the ids of its fleets and units.
    made: int = 0


class Course(Struct, frozen=True, forbid_unknown_fields=True):
    fleet: Annotated[str, one_of("fleets", "Fleet")]
    path: Annotated[
        tuple[Annotated[str, about("System", max_length=9)], ...],
        about("Path", "The systems that it enters. None, to stay.", max_length=MOST_LANES),
    ] = ()
    blockade: Annotated[bool, about("Only blockade", "For a fleet that stays: it does not take the system.")] = False


class BiddingWar(Struct):
    """The buyer has paid for the card and placed it as `unit`, but does not hold the character until they win."""

    # The character's.
    name: str
    holder: str
    buyer: str
    unit: str
    # Each player's last bid.
    bids: dict[str, int]
    rounds: int = 0

    @property
    def awaited(self) -> str:
        """The player whose turn it is to bid or yield."""
        return self.buyer if self.rounds % 2 else self.holder

    @property
    def least_bid(self) -> int:
        """The least that the awaited player may bid. The buyer need only match, but the holder must exceed."""
        if self.awaited == self.buyer:
            return self.bids[self.holder]
        # The holder may open with anything.
        return self.bids[self.buyer] + 1 if self.rounds else 1

    def bid(self, cp: int) -> None:
        """Makes the awaited player's bid."""
        self.bids[self.awaited] = cp
        self.rounds += 1


class Hit(Struct, frozen=True, forbid_unknown_fields=True):
    ship: Annotated[str, one_of("ships", "Ship")]
    damage: Annotated[
        int, about("Damage", "All that it has at the end. Its hull or more destroys it.", ge=0, le=MOST_HULL)
    ]


class Tokens(Struct, frozen=True, forbid_unknown_fields=True):
    side: Annotated[str, one_of("sides", "Side")]
    points: Annotated[int, about("Points from objective tokens", ge=0, le=MOST_POINTS)]


class BattleReport(Struct, frozen=True):
    """What happened at the table. A party is known by its first player."""

    hits: tuple[Hit, ...] = ()
    squadrons_lost: tuple[str, ...] = ()
    tokens: tuple[Tokens, ...] = ()
    # The party that was second player.
    second: str | None = None
    conceded: str | None = None
    # Those who conceded with nowhere to go when it was reported. Nobody else can lose their fleets by it.
    trapped: tuple[str, ...] = ()

    @property
    def damage_by_ship(self) -> dict[str, int]:
        return {hit.ship: hit.damage for hit in self.hits}

    def tokens_of(self, party: "Party") -> int:
        return sum(tokens.points for tokens in self.tokens if tokens.side == party[0])


# One player, or allies, or a major faction's player and then a minor one's.
Party = tuple[str, ...]


class Battle(BattleForGround, kw_only=True):
    # Empty for a skirmish, which is fought for no system (AR-28).
    system: str
    parties: tuple[Party, Party] = field(name="sides")
    # By player, the units that they have picked.
    forces: dict[str, tuple[str, ...]] = {}

    @property
    def players(self) -> tuple[str, ...]:
        return (*self.parties[0], *self.parties[1])

    @property
    def is_skirmish(self) -> bool:
        return not self.system

    def party_of(self, player: str) -> Party:
        first, second = self.parties
        return second if player in second else first

    def enemy_of(self, player: str) -> Party:
        first, second = self.parties
        return second if player in first else first

    def partners_of(self, player: str) -> list[str]:
        return [partner for partner in self.party_of(player) if partner != player]


class OrderBid(Struct, frozen=True):
    """A bid on the place of one's battle with the party `against`. Positive CP are for first, and negative for last."""

    against: str = ""
    cp: int = 0


class PendingRetreat(Struct, frozen=True):
    party: Party = field(name="side")
    # Whether the fleets are lost if they have nowhere to go.
    forfeits: bool


class Clash(Struct):
    """A system in which enemies have fleets, until all of this turn's battles there are over."""

    system: str
    parties: list[Party] = field(name="sides")
    stage: Literal["pacts", "auction", "battles"] = "pacts"
    # By minor faction's player: whom they have offered to join, or "" if they have yet to say.
    suitors: dict[str, str] = {}
    # Those who may bid on the order of its battles.
    bidders: list[str] = []
    # The battles that are to follow the present one.
    queue: list[tuple[Party, Party]] = []
    battle: Battle | None = None
    # By player, the retreats that must be made before the next battle.
    routs: dict[str, PendingRetreat] = {}

    def party_of(self, player: str) -> Party:
        return next(party for party in self.parties if player in party)


class World(Struct):
    """The public position."""

    chart: SectorMap = SectorMap()
    depots: list[str] = []
    factions: dict[str, FactionStatus] = field(default_factory=lambda: dict(SAMPLE_FACTIONS))
    cards: dict[str, Card] = field(default_factory=sample_cards)
    cards_made: int = field(default_factory=lambda: len(sample_cards()))
    bonuses: tuple[Bonus, ...] = STARTING_BONUSES
    # By name, how many have left the pool.
    bonuses_out: dict[str, int] = {}
    armadas: dict[str, Armada] = {}
    # Those who have entered the war, in dice order and then as they joined. Others' armadas are only plans.
    order: list[str] = []
    # Those of them who have been defeated.
    out: list[str] = []
    # By player, the capital that they want when their turn to pick comes.
    wishes: dict[str, str] = {}
    capitals: dict[str, str] = {}
    # By system.
    owners: dict[str, str] = {}
    # Those who are done with this phase.
    done: list[str] = []
    # By system.
    clashes: dict[str, Clash] = {}
    wars: dict[str, BiddingWar] = {}
    wars_begun: int = 0
    # By character, who has lost the bidding for them this turn.
    outbid: dict[str, list[str]] = {}
    # By character, the turn in which they were destroyed.
    dead: dict[str, int] = {}
    # By home sector, the id of the side whose players may pick it.
    homes_dealt: dict[str, str] = {}
    # The rest are kept only with one game a turn. This turn's skirmishes are by id.
    skirmishes: dict[str, Battle] = {}
    # By player, how many games they have been given against each enemy.
    opponents: dict[str, dict[str, int]] = {}
    # By player, how many turns they have gone without one.
    rests: dict[str, int] = {}

    @property
    def alive(self) -> list[str]:
        """The players who are in the war."""
        return [player for player in self.order if player not in self.out]

    @property
    def battles(self) -> dict[str, Battle]:
        """The battles that are on, by id."""
        return {clash.battle.id: clash.battle for clash in self.clashes.values() if clash.battle} | self.skirmishes


class Position(Protocol):
    """A game, or a view of one. The rules judge by either."""

    @property
    def settings(self) -> HouseRules: ...
    @property
    def world(self) -> World: ...
    @property
    def accounts(self) -> Mapping[str, Account]: ...
    @property
    def turn(self) -> int: ...
    @property
    def sides(self) -> Sides: ...


class SectorWar(GameWithMap[int, BattleReport, BattleResult], GameWithOpenPhases, kw_only=True):
    """The lobby's `fleets` hold only each armada's points when it was marked ready. The armadas are in the world."""

    FORCE: ClassVar[str] = "armada"
    settings: HouseRules
    world: World = field(default_factory=World)
    accounts: dict[str, Account] = {}
    sealed_orders: dict[str, tuple[Course, ...]] = {}
    # By system, and then by player.
    sealed_wagers: dict[str, dict[str, OrderBid]] = {}
    # By bidding war, and then by player: the most that Warroom may bid for them.
    ceilings: dict[str, dict[str, int]] = {}

    @property
    def done_players(self) -> list[str]:
        return self.world.done

    def battle(self, battle_id: str) -> Battle:
        return self.world.battles[battle_id]
