"""The option under which a player fights at most one battle a turn (HX-29)."""

from collections.abc import Iterable

from warroom.rulesets.hex_conquest.rules.forces import sectors_of
from warroom.rulesets.hex_conquest.rules.obstacles import IllegalMove, Obstacle
from warroom.rulesets.hex_conquest.rules.state import Position, World


def has_battle(world: World, player: str, apart_from: str = "") -> bool:
    """Whether a player is in a battle. One in the sector `apart_from` does not count."""
    return any(player in battle.players for sector, battle in world.battles.items() if sector != apart_from)


def is_busy(position: Position, player: str, apart_from: str = "") -> bool:
    """Whether a player may have only one battle, and has it already."""
    return position.settings.battles_each == "one" and has_battle(position.world, player, apart_from)


def check_both_are_free(position: Position, player: str, sector: str) -> None:
    """Refuses an attack that would give anyone a second battle."""
    if is_busy(position, player, sector):
        raise IllegalMove(Obstacle("second_battle", position.ground.name(sector)))
    if any(is_busy(position, foe, sector) for foe in position.world.stacks[sector].forces):
        raise IllegalMove(Obstacle("foe_is_fighting", position.ground.name(sector)))


def where_to_engage(position: Position, players: Iterable[str]) -> set[str]:
    """Finds the sectors through which any of those players could yet be drawn into their one battle."""
    if position.settings.battles_each == "any":
        return set()
    free = (player for player in players if not is_busy(position, player))
    return {sector for player in free for sector in sectors_of(position.world, player)}
