"""An Encounter is prepared: its limit, forces, terrain, objectives and deployment."""

from msgspec import Struct

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import count, listed
from warroom.rulesets.sea_zones.rules.conditions import describe_sea
from warroom.rulesets.sea_zones.rules.names import EDGES, TERRAIN_BIDS, NamedAim, versus, when_it_ends


class LimitBidSealed(Event, frozen=True, tag="sea_zones.limit_bid_sealed"):
    rule = "SZ-10"
    player: Player
    is_up: bool
    xp: int

    def words(self) -> str:
        direction = "up" if self.is_up else "down"
        return f"{self.player}: a bid of {self.xp} XP to move the limit {direction}."


class LimitBidsRevealed(Event, frozen=True, tag="sea_zones.limit_bids_revealed"):
    rule = "SZ-10"
    bidders: tuple[Player, ...]
    limit: int

    def words(self) -> str:
        return f"{listed(self.bidders)} bid, and their limit is {self.limit:,} points."


class ForceSealed(Event, frozen=True, tag="sea_zones.force_sealed"):
    rule = "SZ-11"
    player: Player
    models: int
    points: int

    def words(self) -> str:
        return f"{self.player}: a force of {count(self.models, 'model')}, {count(self.points, 'point')}."


class RevealedForce(Struct, frozen=True):
    player: Player
    points: int
    is_smaller: bool

    def __str__(self) -> str:
        text = f"{self.player} {self.points:,}"
        return f"{text} (a smaller force)" if self.is_smaller else text


class ForcesRevealed(Event, frozen=True, tag="sea_zones.forces_revealed"):
    rule = "SZ-11"
    forces: tuple[RevealedForce, ...]

    def words(self) -> str:
        return f"Forces revealed: {listed(self.forces)}."


class TerrainSetOut(Event, frozen=True, tag="sea_zones.terrain_set_out"):
    rule = "SZ-12"
    player: Player
    pieces: int

    def words(self) -> str:
        return f"{self.player} set out {count(self.pieces, 'piece')} of terrain by the game's own method."


class TerrainRolled(Event, frozen=True, tag="sea_zones.terrain_rolled"):
    rule = "SZ-12"
    players: tuple[Player, ...]
    condition: str
    pieces: int
    reefs: int
    icebergs: int
    in_pairs: bool = False

    def words(self) -> str:
        sea = describe_sea(self.condition, self.pieces, self.reefs, self.icebergs)
        return f"The sea for {versus(self.players, self.in_pairs)}. {sea}."


class TerrainBidSealed(Event, frozen=True, tag="sea_zones.terrain_bid_sealed"):
    rule = "SZ-13"
    player: Player
    change: str

    def words(self) -> str:
        change = TERRAIN_BIDS.get(self.change, "No change to the terrain")
        return f"{self.player}: {change.lower()}."


class TerrainChanged(Event, frozen=True, tag="sea_zones.terrain_changed"):
    rule = "SZ-13"
    player: Player
    change: str
    xp: int

    def words(self) -> str:
        return f"{self.player} paid {self.xp} XP to {TERRAIN_BIDS[self.change].lower()}."


class SecretObjectivesSealed(Event, frozen=True, tag="sea_zones.secret_objectives_sealed"):
    rule = "SZ-14"
    player: Player
    chosen: tuple[NamedAim, ...]
    to_roll: int

    def words(self) -> str:
        names = [str(aim) for aim in self.chosen]
        if self.to_roll:
            names.append(f"{self.to_roll} to be rolled")
        return f"{self.player}: secret objectives, {listed(names) or 'none'}."


class ExtraObjectiveBought(Event, frozen=True, tag="sea_zones.extra_objective_bought"):
    rule = "SZ-14"
    player: Player

    def words(self) -> str:
        return f"{self.player} bought another secret objective."


class ObjectivesTaken(Event, frozen=True, tag="sea_zones.objectives_taken"):
    """A player's objectives of one sort are complete, whether chosen or rolled."""

    rule = "SZ-14"
    player: Player
    objectives: tuple[NamedAim, ...]
    are_secret: bool

    def words(self) -> str:
        sort = "Secret" if self.are_secret else "Declared"
        return f"{sort} objectives for {self.player}: {listed(self.objectives) or 'none'}."


class BasePlaced(Event, frozen=True, tag="sea_zones.base_placed"):
    rule = "SZ-28"
    holder: Player

    def words(self) -> str:
        return f"{self.holder} is to hold a base."


class AddedModel(Struct, frozen=True):
    name: str
    points: int
    hull: int

    def __str__(self) -> str:
        return f"{self.name} ({count(self.points, 'point')}, {self.hull} hull)"


class ForceTrimmed(Event, frozen=True, tag="sea_zones.force_trimmed"):
    player: Player
    added: tuple[AddedModel, ...]
    dropped: tuple[str, ...]
    has_base: bool

    @property
    def rule(self) -> str:
        return "SZ-28" if self.has_base else "SZ-27"

    def words(self) -> str:
        text = f"{self.player} added {listed(self.added)}"
        if self.dropped:
            text += f", and dropped {listed(self.dropped)}"
        return f"{text}."


class SmallerForceLost(Event, frozen=True, tag="sea_zones.smaller_force_lost"):
    rule = "SZ-11"
    player: Player

    def words(self) -> str:
        return f"{self.player} no longer has a smaller force."


class GameLengthAgreed(Event, frozen=True, tag="sea_zones.game_length_agreed"):
    rule = "SZ-15"
    players: tuple[Player, ...]
    by: str
    amount: int
    in_pairs: bool = False

    def words(self) -> str:
        return f"{versus(self.players, self.in_pairs)} ends {when_it_ends(self.by, self.amount)}."


class EdgeBought(Event, frozen=True, tag="sea_zones.edge_bought"):
    rule = "SZ-30"
    player: Player
    edge: str

    def words(self) -> str:
        return f"{self.player} bought an edge. {EDGES[self.edge]}."


class EncounterPrepared(Event, frozen=True, tag="sea_zones.encounter_prepared"):
    rule = "SZ-30"
    # The challenger is first.
    players: tuple[Player, ...]
    in_pairs: bool = False

    def words(self) -> str:
        title = versus(self.players, self.in_pairs)
        return f"{title} is ready for the table. {self.players[0]} deploys and moves first."
