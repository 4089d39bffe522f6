"""The conditions that a double brings to the terrain roll, and their effects on play (SZ-12)."""

from typing import NamedTuple

from warroom.engine.text import count, listed

# In the order of a D8.
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


class Condition(NamedTuple):
    name: str
    effect: str


_POOR_SIGHT = "Flyers are obscured all game, and a target in range band 3 or 4 can be hit only indirectly."

# From double 1 to double 6.
CONDITIONS = {
    "weather": Condition(
        "Severe weather",
        "Every weapon fires as if one range band less favourable: further for guns and torpedoes, nearer for rockets. "
        "Primary guns take their −1 only at a true range band 1.",
    ),
    "night": Condition("Night", _POOR_SIGHT),
    "reefs": Condition("Reefs", "The sea is open but for the reefs."),
    "icebergs": Condition(
        "Icebergs",
        'Each is a small piece that drifts 2" as every turn ends. A surface or submerged model that meets one suffers '
        "2D6 attack dice.",
    ),
    "fog": Condition("Fogbound coast", _POOR_SIGHT),
    "coast": Condition("Dangerous coast", "Place the pieces first, and the reefs after them."),
}


def describe_sea(condition: str, pieces: int, reefs: int, icebergs: int) -> str:
    """Gives a phrase such as "Dangerous coast: 6 pieces and 2 reefs"."""
    features = {"piece": pieces, "reef": reefs, "iceberg": icebergs}
    terrain = listed(count(number, noun) for noun, number in features.items() if number) or "open sea"
    # The count of reefs or icebergs already names those conditions.
    if condition in ("", "reefs", "icebergs"):
        return terrain.capitalize()
    return f"{CONDITIONS[condition].name}: {terrain}"
