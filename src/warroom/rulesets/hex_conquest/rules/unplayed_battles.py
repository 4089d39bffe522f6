"""Who holds the sector if a battle is never played (CO-2), and the sentences that say so beforehand."""

from collections.abc import Mapping
from typing import NamedTuple

from warroom.engine.state import Player
from warroom.kit.filings import BattleForGround
from warroom.kit.readiness import alone_ready
from warroom.rulesets.hex_conquest.rules.state import Battle, Position


class Stakes(NamedTuple):
    """All that the sentences say of a battle. It is immutable, so that what is made from it can be remembered."""

    attacker: Player
    defender: Player
    place: str
    is_home: bool


def stakes_of(position: Position, battle: Battle, players: Mapping[str, Player]) -> Stakes:
    is_home = position.world.homes[battle.defender] == battle.sector
    return Stakes(players[battle.attacker], players[battle.defender], position.ground.name(battle.sector), is_home)


def if_called_off_now(stakes: Stakes, ready_alone: str) -> str:
    """Says what follows, given the one side that is ready, if any."""
    if ready_alone == stakes.attacker.id:
        return f"Only {stakes.attacker.name} is ready to play, so {_capture(stakes)}."
    return f"{stakes.defender.name} keeps {stakes.place}, and {stakes.attacker.name} goes back."


def if_called_off_later(stakes: Stakes, readiness: dict[str, bool]) -> str:
    """Says what follows as things stand, and whether the attacker's answer may still change that."""
    attacker = stakes.attacker
    as_it_stands = if_called_off_now(stakes, _ready_alone(readiness))
    if attacker.id not in readiness and _ready_alone(readiness | {attacker.id: True}) == attacker.id:
        return f"{as_it_stands} But if only {attacker.name} is ready by then, {_capture(stakes)}."
    return as_it_stands


def _ready_alone(readiness: dict[str, bool]) -> str:
    return alone_ready(BattleForGround(id="", readiness=readiness))


def _capture(stakes: Stakes) -> str:
    fate = "loses their home" if stakes.is_home else "retreats"
    return f"{stakes.attacker.name} takes {stakes.place} and {stakes.defender.name} {fate}"
