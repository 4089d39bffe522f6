"""Who holds the sector if a battle is never played (CO-2), and the sentences that say so beforehand."""

from collections.abc import Mapping
from typing import NamedTuple

from warroom.engine.state import Player
from warroom.rulesets.hex_conquest.rules.battle_results import home_at_stake
from warroom.rulesets.hex_conquest.rules.state import Battle, Position


class Party(NamedTuple):
    """The attackers, or the defenders."""

    players: tuple[str, ...]
    # Such as "Ana", or "Ana's side".
    name: str


class Stakes(NamedTuple):
    """All that the sentences say of a battle. It is immutable, so that what is made from it can be remembered."""

    attackers: Party
    defenders: Party
    place: str
    # The name of the player who would lose their home, if any.
    resident: str


def stakes_of(position: Position, battle: Battle, players: Mapping[str, Player]) -> Stakes:
    def party(members: tuple[str, ...]) -> Party:
        leader = players[members[0]].name
        return Party(members, f"{leader}'s side" if members[1:] else leader)

    resident = home_at_stake(position, battle)
    place = position.ground.name(battle.sector)
    return Stakes(party(battle.attacking), party(battle.defending), place, players[resident].name if resident else "")


def if_called_off_now(stakes: Stakes, *, only_attackers_are_ready: bool) -> str:
    if only_attackers_are_ready:
        return f"Only {stakes.attackers.name} is ready to play, so {_capture(stakes)}."
    return f"{stakes.defenders.name} keeps {stakes.place}, and {stakes.attackers.name} goes back."


def if_called_off_later(stakes: Stakes, readiness: dict[str, bool]) -> str:
    """Says what follows as things stand, and whether an attacker's answer may still change that."""
    attackers = stakes.attackers
    can_attack = any(readiness.get(player) for player in attackers.players)
    can_defend = any(readiness.get(player) for player in stakes.defenders.players)
    as_it_stands = if_called_off_now(stakes, only_attackers_are_ready=can_attack and not can_defend)
    if not (can_attack or can_defend) and any(player not in readiness for player in attackers.players):
        return f"{as_it_stands} But if only {attackers.name} is ready by then, {_capture(stakes)}."
    return as_it_stands


def _capture(stakes: Stakes) -> str:
    fate = f"{stakes.resident} loses their home" if stakes.resident else f"{stakes.defenders.name} retreats"
    return f"{stakes.attackers.name} takes {stakes.place} and {fate}"
