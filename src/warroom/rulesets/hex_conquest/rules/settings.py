"""Every number and table in the rules, as a house rule."""

from typing import Annotated, Literal

from msgspec import Struct

from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import Settings
from warroom.kit.house_rules import number, option

# A map spells each sector's terrain with one of these letters.
TERRAIN = {"p": "Plain", "f": "Forest", "h": "Hills", "s": "Swamp", "r": "Ruins", "m": "Mountains", "w": "Water"}
PLAIN = "p"
# No ground at all, whatever the house rules, for a map that is not a rectangle.
VOID = "x"
# All that the editor can paint.
GROUND = TERRAIN | {VOID: "Off the map"}
MOST_POINTS = 100_000


class Effect(Struct, frozen=True, forbid_unknown_fields=True):
    """What a type of terrain does, if terrain matters (HX-25)."""

    capacity_percent: Annotated[int, about("Holds %", ge=0, le=999)]
    note: Annotated[str, about("Note on the battle sheet", max_length=120)] = ""


EFFECTS = (
    Effect(100),
    Effect(100, "Cover at least a third of the table with woods."),
    Effect(100, "The defender deploys on a hill."),
    Effect(50, "Cover at least a third of the table with difficult ground."),
    Effect(100, "Fight among buildings."),
    Effect(0),
    Effect(0),
)


class HouseRules(Settings, frozen=True, kw_only=True):
    FIXED = ("shape", "squares_join", "terrain", "effects", "capacity")

    shape: Annotated[Literal["hex", "square"], option("The map", "Sectors", "HX-1", "hex", "square")] = "hex"
    squares_join: Annotated[
        Literal["edges", "corners"], option("The map", "Squares are adjacent by", "HX-1", "edges", "corners")
    ] = "edges"
    sectors_each: Annotated[int, number("The map", "Sectors for each player", "HX-1", 15, 70)] = 50
    capacity: Annotated[int, number("The map", "Points that a sector holds", "HX-1", 1, MOST_POINTS)] = 1000
    objective_die: Annotated[int, number("The map", "Die for the number of objectives", "HX-3", 1, 20)] = 10
    value_die: Annotated[int, number("The map", "Die for an objective's value", "HX-3", 1, 100)] = 10
    objectives_apart: Annotated[int, number("The map", "Fewest sectors between objectives", "HX-3", 1, 8)] = 5
    objectives_hop: Annotated[int, number("The map", "Longest hop that links objectives", "HX-3", 1, 99)] = 10

    pool_points: Annotated[int, number("Armies", "Points in a player's pool", "HX-2", 1, MOST_POINTS)] = 10_000
    lot_points: Annotated[int, number("Armies", "Points in a lot, in deploying", "HX-5", 1, MOST_POINTS)] = 1000
    arrivals: Annotated[
        Literal["rolled", "game"],
        option("Armies", "Help arrives: rolled here, or by the game", "HX-12", "rolled", "game"),
    ] = "rolled"
    arrives_on: Annotated[int, number("Armies", "Help arrives on a D10 of", "HX-12", 1, 10)] = 6

    home_value: Annotated[int, number("The end", "What a home sector is worth", "HX-20", 0, 99)] = 5
    last_turn: Annotated[int, number("The end", "Last turn", "HX-24", 1, 99)] = 10
    target: Annotated[int, number("The end", "Standing that wins", "HX-24", 0, 9999, "0 means none.")] = 0

    terrain: Annotated[Literal["scenery", "matters"], option("Options", "Terrain", "HX-25", "scenery", "matters")] = (
        "scenery"
    )
    effects: Annotated[
        tuple[Effect, ...],
        about(
            "Terrain table",
            "Used if terrain matters. A type holds that share of the usual capacity, and 0 makes it impassable.",
            rule="HX-25",
            group="Options",
            rows=("Type", *TERRAIN.values()),
        ),
    ] = EFFECTS
    battles_each: Annotated[
        Literal["any", "one"],
        option(
            "Options",
            "Battles for each player in a turn",
            "HX-29",
            "any",
            "one",
            help="With one, players who are left without a battle are paired for a forced march.",
        ),
    ] = "any"
    transports: Annotated[Literal["off", "on"], option("Options", "Transports", "HX-26", "off", "on")] = "off"
    transport_points: Annotated[int, number("Options", "Points that a transport carries", "HX-26", 1, MOST_POINTS)] = (
        500
    )
    transport_range: Annotated[int, number("Options", "Sectors that a transport goes", "HX-26", 2, 9)] = 3
    rail_lines: Annotated[int, number("Options", "Rail lines on a generated map", "HX-27", 0, 9)] = 0
    gates: Annotated[int, number("Options", "Gates on a generated map", "HX-28", 0, 9)] = 0

    @property
    def most_lots(self) -> int:
        """How many sectors a player deploys in, unless capacities force more (HX-5)."""
        return -(-self.pool_points // self.lot_points)

    @property
    def terrain_table(self) -> dict[str, Effect]:
        """The effects by the name of their terrain."""
        return dict(zip(TERRAIN.values(), self.effects, strict=True))

    def effect_of(self, letter: str) -> Effect:
        if letter == VOID:
            return Effect(0)
        if self.terrain == "scenery":
            return Effect(100)
        return self.terrain_table[TERRAIN[letter]]

    def check(self) -> None:
        if self.objectives_hop < self.objectives_apart:
            raise Refusal(
                "The longest hop between objectives cannot be less than the fewest sectors between them.", "HX-3"
            )
        if not self.effect_of(PLAIN).capacity_percent:
            raise Refusal("Plains cannot be impassable, since most of a map is plain.", "HX-25")
