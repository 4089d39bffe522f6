"""Every number and table in the rules, as a house rule."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Meta, Struct

from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import Settings
from warroom.kit.house_rules import number, option

Installation = Literal["garrison", "defences", "scanner"]
PublicMap = Literal["nothing", "planets", "planets and fleets"]
MOST_BROADCASTS = 3

# The least that a D6 must show, or None for never.
_Face = Annotated[int, Meta(ge=1, le=6)] | None


class World(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, about("Type", min_length=1, max_length=20)]
    cp: Annotated[int, about("CP", ge=0, le=20)]
    resists_on: Annotated[_Face, about("Resists on")] = None
    calls_on: Annotated[_Face, about("Calls on")] = None


class Mission(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, about("Mission", min_length=1, max_length=40)]
    kind: Annotated[Literal["even", "lopsided", "choice"], about("Kind", options=("even", "lopsided", "choice"))]


class Defence(Struct, frozen=True, forbid_unknown_fields=True):
    holds_on: Annotated[_Face, about("Holds on")] = None


Worlds = Annotated[
    tuple[World, ...],
    about(
        "Planet table",
        "A 2 or a 12 mixes two of these. Natives resist or call for help on that D6 or more; leave it empty for never.",
        rule="GX-3",
        group="Tables",
        rows=("2D6", *map(str, range(3, 12))),
    ),
]
Missions = Annotated[
    tuple[Mission, ...],
    about(
        "Mission table",
        "Lopsided ones are rolled again between two fleets. On a choice, the roller picks the mission.",
        rule="GX-13",
        group="Tables",
        rows=("2D6", *map(str, range(2, 13))),
    ),
]
Defences = Annotated[
    tuple[Defence, ...],
    about(
        "Self-defence table",
        "The D6 that an undefended planet needs. Leave it empty if the planet falls. The last row applies ever after.",
        rule="GX-18",
        group="Tables",
        rows=("Attack", "1st", "2nd", "3rd", "4th", "5th", "6th"),
    ),
]
MissionLimits = Annotated[
    str, about("Limits on missions that players agree", "Optional.", rule="GX-13", group="Tables", max_length=200)
]

WORLDS = (
    World("research station", 4, 3, 2),
    World("forge", 5, 2, 3),
    World("agri", 3, 4, 5),
    World("feral", 2, 5),
    World("dead", 1),
    World("death", 2, 5),
    World("feudal", 3, 4, 6),
    World("hive", 5, 2, 3),
    World("civilised", 6, 2, 2),
)
MISSIONS = (
    Mission("Last stand", "lopsided"),
    Mission("Breakout", "even"),
    Mission("Night assault", "even"),
    Mission("Seize ground", "even"),
    Mission("Patrol clash", "even"),
    Mission("Pitched battle", "even"),
    Mission("Take and hold", "even"),
    Mission("Supply raid", "even"),
    Mission("Bunker assault", "even"),
    Mission("Ambush", "lopsided"),
    Mission("Roller's choice", "choice"),
)
DEFENCES = (Defence(3), Defence(4), Defence(5), Defence(6), Defence(), Defence())


_PUBLIC_MAP = option(
    "The chart",
    "The public map shows",
    "GX-36",
    "nothing",
    "planets",
    "planets and fleets",
    help="Who holds each planet, for everyone and the big screen. Orders and purchases stay secret.",
)
_SKIRMISHES = option(
    "Battles",
    "Skirmishes",
    "GX-32",
    "off",
    "on",
    help="Players with no battle against another are paired, so that everyone has a game each turn.",
)

# Each declares a number in one group of the form.
_chart = partial(number, "The chart")
_battles = partial(number, "Battles")
_purchases = partial(number, "Purchases")
_ending = partial(number, "News, rebels and the end")


class HouseRules(Settings, frozen=True, kw_only=True):
    FIXED = ("garrison_cost", "defences_cost", "scanner_cost", "probe_cost", "rebel_cp", "target", "target_percent")

    locations_each: Annotated[int, _chart("Locations for each player", "GX-1", 3, 8)] = 5
    home_cp: Annotated[int, _chart("Campaign points (CP) for a home planet", "GX-1", 0, 20)] = 3
    fleet_steps: Annotated[int, _chart("Steps in a fleet's move", "GX-5", 1, 9)] = 3
    probe_steps: Annotated[int, _chart("Steps in a probe's move", "GX-29", 1, 9)] = 3
    public_map: Annotated[PublicMap, _PUBLIC_MAP] = "nothing"

    base_points: Annotated[int, _battles("Points in a full army", "GX-12", 1, 100_000)] = 1500
    penalty_percent: Annotated[int, _battles("Penalty for each CP of planets (%)", "GX-12", 0, 20)] = 2
    penalty_cap: Annotated[int, _battles("Largest difference in penalties (%)", "GX-12", 0, 90)] = 50
    numbers_penalty: Annotated[
        int, _battles("Penalty for a side twice its foe's size (%)", "GX-35", 0, 50, "Only with uneven sides.")
    ] = 10
    armies: Annotated[Literal["rewritten", "fixed"], option("Battles", "Armies", "GX-16", "rewritten", "fixed")] = (
        "rewritten"
    )
    games_for_skill: Annotated[int, _battles("Experience for each skill, in fixed armies", "GX-16", 1, 20)] = 3
    skirmishes: Annotated[Literal["off", "on"], _SKIRMISHES] = "off"
    skirmish_cp: Annotated[int, _battles("CP for winning a skirmish", "GX-32", 0, 20)] = 1

    garrison_cost: Annotated[int, _purchases("CP for a garrison", "GX-27", 1, 20)] = 1
    garrison_relief: Annotated[int, _purchases("Penalty that a garrison takes off", "GX-27", 0, 100)] = 10
    defences_cost: Annotated[int, _purchases("CP for defences", "GX-27", 1, 20)] = 1
    scanner_cost: Annotated[int, _purchases("CP for a scanner", "GX-28", 1, 20)] = 1
    probe_cost: Annotated[int, _purchases("CP for a probe", "GX-29", 1, 20)] = 1

    board_from_turn: Annotated[int, _ending("First turn with a leader board", "GX-26", 1, 99)] = 3
    broadcasts: Annotated[
        Literal["vetted", "free"], option("News, rebels and the end", "Players' broadcasts", "GX-25", "vetted", "free")
    ] = "vetted"
    rebels: Annotated[Literal["on", "off"], option("News, rebels and the end", "Rebels", "GX-22", "on", "off")] = "on"
    falls_from_turn: Annotated[int, _ending("First turn in which an empire can fall", "GX-22", 1, 99)] = 1
    rebel_cp: Annotated[int, _ending("CP for a rebel's win", "GX-30", 0, 20)] = 1
    target: Annotated[int, _ending("CP to win", "GX-31", 0, 9999, "0 works it out from the chart.")] = 0
    target_percent: Annotated[
        int, _ending("Usual target (%)", "GX-31", 100, 9999, "450 is 4.5 times the locations for each player.")
    ] = 450
    last_turn: Annotated[int, _ending("Last turn", "GX-31", 2, 99)] = 20

    worlds: Worlds = WORLDS
    missions: Missions = MISSIONS
    self_defence: Defences = DEFENCES
    mission_limits: MissionLimits = ""

    def check(self) -> None:
        if all(mission.kind == "lopsided" for mission in self.missions):
            raise Refusal("The mission table needs a mission that is not lopsided, for two fleets to fight.", "GX-14")
        target = self.target or self.locations_each * self.target_percent / 100
        if target <= self.home_cp:
            raise Refusal(f"The CP to win must be more than the {self.home_cp} that a home planet is worth.", "GX-31")

    def cost_of(self, installation: Installation) -> int:
        costs = {"garrison": self.garrison_cost, "defences": self.defences_cost, "scanner": self.scanner_cost}
        return costs[installation]
