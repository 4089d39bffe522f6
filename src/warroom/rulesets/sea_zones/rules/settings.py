"""Every number and table in the rules, as a house rule."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import Settings
from warroom.engine.text import quoted
from warroom.kit.house_rules import number

SIZES = ("recon", "tactical", "decisive", "strategic", "control", "epic")
PLAY_OFF_SIZE = "epic"

Grade = Literal["defeat", "draw", "marginal", "resounding", "crushing"]
VICTORIES: tuple[Grade, ...] = ("marginal", "resounding", "crushing")

Zone = Annotated[str, Meta(min_length=1, max_length=30)]
# Columns of the table of sizes, by what they may hold.
Column = tuple[Annotated[int, Meta(ge=0, le=99)], ...]
Limits = tuple[Annotated[int, Meta(ge=1, le=10_000)], ...]
UpToThree = tuple[Annotated[int, Meta(ge=0, le=3)], ...]
UpToSeven = tuple[Annotated[int, Meta(ge=0, le=7)], ...]
Flags = tuple[Annotated[int, Meta(ge=0, le=1)], ...]


def grade_name(grade: Grade) -> str:
    if grade in VICTORIES:
        return f"{grade.capitalize()} Victory"
    return grade.capitalize()


def _column(title: str, rule: str = "SZ-7") -> Meta:
    return about(title, rule=rule, group="Sizes, from Recon to Epic", min_length=len(SIZES), max_length=len(SIZES))


# Each of these declares a number in one group of the house rules form.


def _dockyard(title: str, rule: str, least: int = 0, most: int = 10_000) -> Meta:
    return number("Fleets and refits", title, rule, least, most)


def _preparation(title: str, rule: str, least: int = 0, most: int = 99) -> Meta:
    return number("Before the battle", title, rule, least, most)


def _objective(title: str, rule: str, least: int = 0, most: int = 1000) -> Meta:
    return number("Objectives", title, rule, least, most)


def _scoring(title: str, rule: str, least: int = 0, most: int = 1000) -> Meta:
    return number("Scoring and the end", title, rule, least, most)


class EncounterSize(Struct, frozen=True):
    """One row of the table of sizes (SZ-7)."""

    name: str
    force: int
    fee: int
    defender_fee: int
    # How many objectives of each sort a player has.
    declared: int
    secret: int
    # XP, by how the game went.
    awards: dict[Grade, int]
    # The XP and the Control Points for a smaller force that is not beaten.
    smaller_xp: int
    smaller_points: int
    # The XP that a Port Blockade takes.
    blockade: int
    allows_large: bool
    allows_control: bool


class HouseRules(Settings, frozen=True, kw_only=True):
    FIXED = ("zones", "central_zones")

    step_hours: Annotated[
        int,
        about("Hours allowed for each step", "0 means no deadlines.", rule="SZ-9", group="Deadlines", ge=0, le=2000),
    ] = 14 * 24
    rounds: Annotated[
        int,
        about(
            "Rounds, with one Encounter each",
            "For a club that plays one game each a meeting. With 0, players challenge as often as they like.",
            rule="SZ-40",
            group="Deadlines",
            ge=0,
            le=50,
        ),
    ] = 0

    zones: Annotated[
        tuple[Zone, ...],
        about("Sea Zones", "Parted by commas.", rule="SZ-1", group="Zones", min_length=1, max_length=12),
    ] = ("Northern Reach", "Western Approaches", "Middle Sea", "Eastern Straits", "Southern Ocean")
    central_zones: Annotated[
        tuple[Zone, ...], about("Which of them are Central", rule="SZ-1", group="Zones", max_length=12)
    ] = ("Middle Sea",)

    starting_points: Annotated[int, _dockyard("Points for a starting fleet", "SZ-1", 1)] = 500
    starting_xp: Annotated[int, _dockyard("Starting XP", "SZ-1", most=99)] = 0
    rp_per_xp: Annotated[int, _dockyard("Refit Points (RP) for 1 XP", "SZ-2", 1)] = 200
    foreign_times: Annotated[int, _dockyard("Another faction's model costs this many times", "SZ-2", 1, 9)] = 2
    fit_percent: Annotated[int, _dockyard("Hull left for a free refit (%)", "SZ-3", 1, 100)] = 50
    crippled_percent: Annotated[int, _dockyard("Refit below that, as % of points", "SZ-3", 0, 100)] = 50
    least_worth: Annotated[int, _dockyard("Least that a player is left worth", "SZ-3")] = 200
    star_cards: Annotated[int, _dockyard("STAR cards in a hand, before Control Points", "SZ-6", 1, 99)] = 5

    force: Annotated[Limits, _column("Force")] = (400, 600, 800, 1000, 1200, 1500)
    fee: Annotated[Column, _column("Challenger's fee")] = (0, 1, 2, 3, 5, 6)
    defender_fee: Annotated[Column, _column("Defender's fee")] = (0, 0, 0, 0, 0, 3)
    declared: Annotated[UpToThree, _column("Declared objectives")] = (0, 1, 1, 1, 2, 2)
    secret: Annotated[UpToSeven, _column("Secret objectives")] = (1, 1, 2, 3, 3, 4)
    defeat_xp: Annotated[Column, _column("XP for a defeat")] = (1, 2, 3, 4, 5, 6)
    draw_xp: Annotated[Column, _column("XP for a draw")] = (2, 3, 4, 5, 6, 7)
    marginal_xp: Annotated[Column, _column("XP for a Marginal Victory")] = (3, 4, 5, 6, 7, 9)
    resounding_xp: Annotated[Column, _column("XP for a Resounding Victory")] = (3, 5, 6, 7, 9, 12)
    crushing_xp: Annotated[Column, _column("XP for a Crushing Victory")] = (4, 6, 8, 10, 12, 15)
    smaller_xp: Annotated[Column, _column("XP for a smaller force")] = (2, 3, 4, 5, 6, 0)
    smaller_points: Annotated[Flags, _column("A Control Point for a smaller force (1 is yes)")] = (0, 0, 0, 0, 0, 1)
    blockade: Annotated[Column, _column("XP lost to a blockade")] = (0, 2, 3, 4, 5, 6)
    allows_large: Annotated[Flags, _column("Large models allowed (1 is yes)", "SZ-8")] = (0, 1, 1, 1, 1, 1)
    allows_control: Annotated[
        Flags,
        _column("The victor may buy a Control Point (1 is yes)", "SZ-34"),
    ] = (0, 0, 0, 0, 1, 1)

    bid_points: Annotated[int, _preparation("A bid moves the limit by", "SZ-10", 0, 1000)] = 50
    most_bid: Annotated[int, _preparation("Most XP in a bid", "SZ-10", 0, 6)] = 3
    smaller_percent: Annotated[int, _preparation("A smaller force is at most this % of the other", "SZ-11", 1)] = 90
    smaller_least_percent: Annotated[int, _preparation("and at least this % of the limit", "SZ-11")] = 50
    fog_pieces: Annotated[int, _preparation("Pieces of terrain on a fogbound coast", "SZ-12")] = 5
    coast_pieces: Annotated[int, _preparation("Pieces on a dangerous coast", "SZ-12")] = 6
    move_piece_xp: Annotated[int, _preparation("XP to move a piece", "SZ-13")] = 1
    add_piece_xp: Annotated[int, _preparation("XP to add a piece", "SZ-13")] = 2
    remove_piece_xp: Annotated[int, _preparation("XP to remove a piece", "SZ-13")] = 3
    extra_secret_xp: Annotated[int, _preparation("XP for another secret objective", "SZ-14")] = 1
    deployment_xp: Annotated[int, _preparation("XP for an edge in deployment", "SZ-30")] = 1

    photo_xp: Annotated[int, _objective("Photographic Recon: XP", "SZ-16")] = 1
    commodore_percent: Annotated[int, _objective("Kill Commodore: VP, as % of the limit", "SZ-17")] = 10
    commodore_xp: Annotated[int, _objective("Kill Commodore: XP taken", "SZ-17")] = 1
    frigates_percent: Annotated[int, _objective("Eliminate Frigates: they score (%)", "SZ-18")] = 150
    airships_percent: Annotated[int, _objective("Destroy Airships: they score (%)", "SZ-19")] = 150
    flyer_vp: Annotated[int, _objective("Air Superiority: VP a Tiny Flyer", "SZ-20")] = 10
    flyers_xp: Annotated[int, _objective("Air Superiority: XP taken", "SZ-20")] = 1
    run_small_xp: Annotated[int, _objective("Hit and Run: XP taken by a small model", "SZ-21")] = 1
    run_medium_xp: Annotated[int, _objective("Hit and Run: XP taken by a medium model", "SZ-21")] = 2
    code_book_percent: Annotated[int, _objective("Capture Code Book: the prize scores (%)", "SZ-22")] = 300
    code_book_xp: Annotated[int, _objective("Capture Code Book: XP", "SZ-22")] = 1
    center_percent: Annotated[int, _objective("Control Center: VP, as % of enemy losses", "SZ-23")] = 10
    center_xp: Annotated[int, _objective("Control Center: XP", "SZ-23")] = 1
    victory_percent: Annotated[int, _objective("Victory at Sea: VP, as % of enemies destroyed", "SZ-24")] = 20
    terrain_percent: Annotated[int, _objective("Capture Terrain: VP, as % of the limit", "SZ-25")] = 20
    terrain_xp: Annotated[int, _objective("Capture Terrain: XP", "SZ-25")] = 1
    breakthrough_percent: Annotated[int, _objective("Breakthrough: VP a model, as % of the limit", "SZ-26")] = 10
    most_transports: Annotated[int, _objective("Supply Convoy: most transports", "SZ-27", 1, 9)] = 3
    transport_points: Annotated[int, _objective("Supply Convoy: a transport's points", "SZ-27", 1)] = 10
    transport_hull: Annotated[int, _objective("Supply Convoy: a transport's hull", "SZ-27", 1, 30)] = 4
    transport_xp: Annotated[int, _objective("Supply Convoy: XP for each that gets out", "SZ-27")] = 1
    transport_destroyed_vp: Annotated[int, _objective("Supply Convoy: VP for destroying one", "SZ-27")] = 50
    transport_prized_vp: Annotated[int, _objective("Supply Convoy: VP for capturing one", "SZ-27")] = 100
    base_destroyed_percent: Annotated[int, _objective("Base Assault: destroyed, it scores (%)", "SZ-28")] = 200
    base_prized_percent: Annotated[int, _objective("Base Assault: captured, it scores (%)", "SZ-28")] = 300
    base_points: Annotated[int, _objective("Base Assault: points of a base nobody picked", "SZ-28", 1)] = 50
    base_hull: Annotated[int, _objective("Base Assault: its hull", "SZ-28", 1, 30)] = 6

    prize_percent: Annotated[int, _scoring("A prize scores (%)", "SZ-31")] = 200
    margins: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=1000)], ...],
        about(
            "Leads to beat for each victory (%)", rule="SZ-32", group="Scoring and the end", min_length=3, max_length=3
        ),
    ] = (10, 20, 30)
    lead_against: Annotated[
        Literal["loser", "limit"], about("A lead is measured against the", rule="SZ-32", group="Scoring and the end")
    ] = "loser"
    painted_xp: Annotated[int, _scoring("XP for a fully painted force", "SZ-33")] = 1
    control_xp: Annotated[int, _scoring("XP for a Control Point", "SZ-34")] = 10
    leader_points: Annotated[int, _scoring("Control Points to win", "SZ-37", 1, 9)] = 3
    rival_points: Annotated[int, _scoring("Control Points that force a play-off", "SZ-37", 1, 9)] = 2

    def check(self) -> None:
        self._check_zones()
        self._check_sizes()
        if list(self.margins) != sorted(self.margins):
            raise Refusal("The leads for Marginal, Resounding and Crushing Victories must rise in that order.", "SZ-32")
        if self.rival_points > self.leader_points:
            raise Refusal("It cannot take more Control Points to force a play-off than to win.", "SZ-37")

    def _check_zones(self) -> None:
        names = {zone.casefold() for zone in self.zones}
        if len(names) < len(self.zones):
            raise Refusal("Two Sea Zones have the same name.", "SZ-1")
        for central in self.central_zones:
            if central.casefold() not in names:
                raise Refusal(f"{quoted(central)} is marked Central, but is not one of the Sea Zones.", "SZ-1")

    def _check_sizes(self) -> None:
        lowest_limit = min(self.force) - 2 * self.bid_points
        if lowest_limit < self.most_transports * self.transport_points + self.base_points:
            raise Refusal("The smallest force, bid down, must still have room for the transports and a base.", "SZ-7")
        cheapest = min(self.sizes.values(), key=lambda size: size.fee)
        if cheapest.fee or cheapest.defender_fee or not self.size(PLAY_OFF_SIZE).allows_control:
            raise Refusal("One size must be free to play, and an Epic victor must be able to buy a point.", "SZ-7")

    def is_central(self, zone: str) -> bool:
        return any(zone.casefold() == central.casefold() for central in self.central_zones)

    @property
    def sizes(self) -> dict[str, EncounterSize]:
        """Every size by its key, smallest first."""
        return {key: self.size(key) for key in SIZES}

    def size(self, key: str) -> EncounterSize:
        row = SIZES.index(key)
        return EncounterSize(
            name=key.capitalize(),
            force=self.force[row],
            fee=self.fee[row],
            defender_fee=self.defender_fee[row],
            declared=self.declared[row],
            secret=self.secret[row],
            awards={
                "defeat": self.defeat_xp[row],
                "draw": self.draw_xp[row],
                "marginal": self.marginal_xp[row],
                "resounding": self.resounding_xp[row],
                "crushing": self.crushing_xp[row],
            },
            smaller_xp=self.smaller_xp[row],
            smaller_points=self.smaller_points[row],
            blockade=self.blockade[row],
            allows_large=bool(self.allows_large[row]),
            allows_control=bool(self.allows_control[row]),
        )
