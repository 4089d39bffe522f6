"""Why a move cannot be made. A refusal says so at once, and an event says so of a move that was queued."""

from typing import Literal

from msgspec import Struct

from warroom.engine.refusal import Refusal
from warroom.engine.text import count, quoted

ObstacleKind = Literal[
    "no_such_sector",
    "impassable",
    "not_adjacent",
    "line_blocked",
    "transport_used",
    "too_heavy_to_fly",
    "battle",
    "units_moved",
    "already_held",
    "no_room",
    "home_emptied",
    "units_spilt",
    "enters_at_home",
    "not_friendly",
    "over_capacity",
    "second_battle",
    "foe_is_fighting",
]

# Allies read these too, so none of them says "you".
_RULES_AND_SENTENCES: dict[ObstacleKind, tuple[str, str]] = {
    "no_such_sector": ("", "There is no sector {typed}. A sector is its column and then its row, such as 0304."),
    "impassable": ("HX-25", "{place} is impassable."),
    "not_adjacent": ("HX-8", "{place} is not next to {origin}."),
    "line_blocked": ("HX-27", "An enemy is on the line between {origin} and {place}."),
    "transport_used": ("HX-26", "The transport has been used this turn."),
    "too_heavy_to_fly": ("HX-26", "Only a transport goes that far, and it carries {limit}, not {points:,}."),
    "battle": ("HX-10", "There is a battle at {place}, so nothing enters or leaves it."),
    "units_moved": ("HX-8", "Some of those units have moved, or been called to a battle."),
    "already_held": ("HX-8", "{place} is friendly ground, so that move waits for the reinforcement phase."),
    "no_room": ("HX-8", "{place} has room for {limit}, and those units are {points:,}."),
    "home_emptied": ("HX-9", "A home needs a unit, so leave at least one there."),
    "units_spilt": ("HX-16", "Some of those units have spilt out."),
    "enters_at_home": ("HX-5", "Units that are off the map enter at their home, while it is friendly ground."),
    "not_friendly": ("HX-17", "{place} is not friendly ground, and this phase is for friendly moves."),
    "over_capacity": ("HX-17", "{place} holds {limit}, and those units are {points:,}."),
    "second_battle": ("HX-29", "A player fights one battle a turn, and an attack on {place} would be a second."),
    "foe_is_fighting": ("HX-29", "A player fights one battle a turn, and someone in {place} has theirs already."),
}


class Obstacle(Struct, frozen=True, omit_defaults=True):
    kind: ObstacleKind
    place: str = ""
    origin: str = ""
    # The points that would move, and the most that may.
    points: int = 0
    limit: int = 0

    @property
    def rule(self) -> str:
        rule, _ = _RULES_AND_SENTENCES[self.kind]
        return rule

    def __str__(self) -> str:
        _, sentence = _RULES_AND_SENTENCES[self.kind]
        return sentence.format(
            place=self.place,
            typed=quoted(self.place),
            origin=self.origin,
            points=self.points,
            limit=count(self.limit, "point"),
        )


class IllegalMove(Refusal):
    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(str(obstacle), obstacle.rule)
        self.obstacle = obstacle
