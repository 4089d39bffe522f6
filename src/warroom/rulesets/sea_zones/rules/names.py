"""What players call an Encounter and the things that they choose in it, in the log and on every page."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from warroom.engine.sides import Sides
from warroom.engine.state import Player
from warroom.engine.text import count
from warroom.kit import teams
from warroom.rulesets.sea_zones.rules.objectives import OBJECTIVES
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import Aim, Encounter

TERRAIN_BIDS = {"move": 'Move a piece 6"', "add": "Add a piece", "remove": "Remove a piece"}
EDGES = {
    "squadron": 'Move a squadron 6"',
    "cards": "Draw double STAR cards and keep half",
    "initiative": "An extra die for one initiative roll",
}


def zone_names(rules: HouseRules) -> list[str]:
    return [f"{zone} (Central)" if rules.is_central(zone) else zone for zone in rules.zones]


def versus(players: Sequence[Player], in_pairs: bool = False) -> str:
    if in_pairs:
        return teams.versus([players[:2], players[2:]])
    return teams.versus([player] for player in players)


def title_of(encounter: Encounter, players: Mapping[str, Player]) -> str:
    """Names its players, and anyone who may yet accept it."""
    if encounter.pairs:
        return versus([players[player] for pair in encounter.pairs for player in pair], in_pairs=True)
    named = list(encounter.parties)
    if encounter.step == "invited":
        named += encounter.awaited
    return versus([players[player] for player in named])


def name_of_side(sides: Sides, player: Player) -> str:
    """Names whoever wins or loses the campaign with that player: their side, or else the player."""
    return str(sides.of(player.id) or player)


def kind_of(encounter: Encounter) -> str:
    if encounter.is_play_off:
        return "Play-off"
    return f"{encounter.size.capitalize()} Encounter"


def when_it_ends(by: str, amount: int) -> str:
    """Gives the clause that follows "The game ends"."""
    if by == "minutes":
        return f"after {count(amount, 'minute')}"
    if by == "turns":
        return f"after {count(amount, 'turn')}"
    return "when someone concedes"


class NamedAim(Struct, frozen=True, omit_defaults=True):
    """An objective as a sentence names it."""

    objective: str
    # None if there is only one opponent.
    victim: Player | None = None

    def __str__(self) -> str:
        name = OBJECTIVES[self.objective].name
        return f"{name} against {self.victim}" if self.victim else name


def name_aim(aim: Aim, encounter: Encounter, players: Mapping[str, Player]) -> NamedAim:
    if encounter.has_several_opponents:
        return NamedAim(aim.objective, players[aim.victim])
    return NamedAim(aim.objective)


def name_aims(aims: Iterable[Aim], encounter: Encounter, players: Mapping[str, Player]) -> tuple[NamedAim, ...]:
    return tuple(name_aim(aim, encounter, players) for aim in aims)
