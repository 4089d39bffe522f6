"""A battle's two forces, as its card and its sector's page show them."""

from typing import NamedTuple

from warroom.engine.state import Player
from warroom.rulesets.hex_conquest.rules.calls_for_help import NOT_ARRIVED
from warroom.rulesets.hex_conquest.rules.forces import forces_in
from warroom.rulesets.hex_conquest.rules.state import Battle
from warroom.rulesets.hex_conquest.rules.units import Unit, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class Side(NamedTuple):
    player: Player
    points: int
    # Such as "Attacks · ready".
    status: str


class Fighter(NamedTuple):
    unit: Unit
    # For a unit that was called as help: whether it has arrived, and its latest die.
    arrival: str = ""
    die: int = 0


def sides(view: HexConquestView, battle: Battle) -> list[Side]:
    forces = forces_in(view.game.world, battle)
    return [Side(view.players[player], points_of(units), _status(battle, player)) for player, units in forces.items()]


def _status(battle: Battle, player: str) -> str:
    role = "Attacks" if player == battle.attacker else "Defends"
    if player not in battle.readiness:
        return role
    return f"{role} · ready" if battle.readiness[player] else f"{role} · cannot play"


def fighters(view: HexConquestView, battle: Battle) -> dict[Player, list[Fighter]]:
    forces = forces_in(view.game.world, battle)
    return {
        view.players[battle.attacker]: [Fighter(unit) for unit in forces[battle.attacker]],
        view.players[battle.defender]: [_defending(battle, unit) for unit in forces[battle.defender]],
    }


def _defending(battle: Battle, unit: Unit) -> Fighter:
    if unit.id not in battle.called:
        return Fighter(unit)
    game_turn = battle.called[unit.id]
    arrival = "called, not yet arrived" if game_turn == NOT_ARRIVED else f"arrived in game turn {game_turn}"
    return Fighter(unit, arrival, battle.faces.get(unit.id, 0))


def arrivals_label(view: HexConquestView, battle: Battle) -> str:
    return f"Roll for arrivals on {view.game.settings.arrives_on}+: game turn {battle.game_turn + 1}"
