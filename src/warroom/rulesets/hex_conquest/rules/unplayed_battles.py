"""Who holds the sector if a battle is never played (CO-2), and the sentences that say so beforehand."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from warroom.engine.state import Player
from warroom.kit.readiness import ready_sides
from warroom.kit.reports import Filing
from warroom.rulesets.hex_conquest.rules.state import Battle, Position, Result


class Stakes(NamedTuple):
    """All that the sentences say of a battle. It is immutable, so that what is made from it can be remembered."""

    attacker: Player
    defender: Player
    place: str
    is_home: bool


def stakes_of(position: Position, battle: Battle, players: Mapping[str, Player]) -> Stakes:
    is_home = position.world.homes[battle.defender] == battle.sector
    return Stakes(players[battle.attacker], players[battle.defender], position.ground.name(battle.sector), is_home)


def _takes_it(attacker: str, ready: Set[str]) -> bool:
    return ready == {attacker}


def result(battle: Battle, filing: Filing[Result] | None = None) -> Result:
    is_taken = _takes_it(battle.attacker, ready_sides(battle, filing))
    return Result(battle.attacker if is_taken else battle.defender, was_played=False)


def outcome(stakes: Stakes, ready: Set[str]) -> str:
    """Says what follows if the battle is called off now."""
    if _takes_it(stakes.attacker.id, ready):
        return f"Only {stakes.attacker.name} is ready to play, so {_capture(stakes)}."
    return f"{stakes.defender.name} keeps {stakes.place}, and {stakes.attacker.name} goes back."


def outlook(stakes: Stakes, answers: Mapping[str, bool]) -> str:
    """Says what follows if the battle is called off later, which the attacker's answer may still change."""
    attacker = stakes.attacker
    ready = {side for side, is_ready in answers.items() if is_ready}
    as_it_stands = outcome(stakes, ready)
    if attacker.id not in answers and _takes_it(attacker.id, ready | {attacker.id}):
        return f"{as_it_stands} But if only {attacker.name} is ready by then, {_capture(stakes)}."
    return as_it_stands


def _capture(stakes: Stakes) -> str:
    fate = "loses their home" if stakes.is_home else "retreats"
    return f"{stakes.attacker.name} takes {stakes.place} and {stakes.defender.name} {fate}"
