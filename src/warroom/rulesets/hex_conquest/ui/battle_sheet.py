"""A battle's two forces, as its card and its sector's page show them."""

from typing import NamedTuple

from warroom.engine.sides import Side
from warroom.engine.state import Player
from warroom.rulesets.hex_conquest.rules.calls_for_help import NOT_ARRIVED, help_key
from warroom.rulesets.hex_conquest.rules.forces import parties_to
from warroom.rulesets.hex_conquest.rules.state import Battle, Forces, total_points
from warroom.rulesets.hex_conquest.rules.units import Unit
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class Party(NamedTuple):
    """The attackers, or the defenders."""

    side: Side | None
    players: list[Player]
    points: int
    # Such as "Attacks · ready".
    status: str


class Fighter(NamedTuple):
    unit: Unit
    # For a unit that was called as help: whether it has arrived, and its latest die.
    arrival: str = ""
    die: int = 0


def parties(view: HexConquestView, battle: Battle) -> list[Party]:
    attack, defence = parties_to(view.game.world, battle)
    return [_party(view, battle, attack, "Attack"), _party(view, battle, defence, "Defend")]


def _party(view: HexConquestView, battle: Battle, forces: Forces, verb: str) -> Party:
    players = [view.players[player] for player in forces]
    status = verb if players[1:] else f"{verb}s"
    answers = [battle.readiness.get(player) for player in forces]
    if any(answers):
        status += " · ready"
    elif None not in answers:
        status += " · cannot play"
    return Party(view.sides.of(players[0].id), players, total_points(forces), status)


def fighters(view: HexConquestView, battle: Battle) -> dict[Player, list[Fighter]]:
    attack, defence = parties_to(view.game.world, battle)
    sheet = {view.players[player]: [Fighter(unit) for unit in units] for player, units in attack.items()}
    for player, units in defence.items():
        sheet[view.players[player]] = [_defending(battle, unit, help_key(view.game, player, unit)) for unit in units]
    return sheet


def _defending(battle: Battle, unit: Unit, key: str) -> Fighter:
    if key not in battle.called:
        return Fighter(unit)
    game_turn = battle.called[key]
    arrival = "called, not yet arrived" if game_turn == NOT_ARRIVED else f"arrived in game turn {game_turn}"
    return Fighter(unit, arrival, battle.faces.get(key, 0))


def arrivals_label(view: HexConquestView, battle: Battle) -> str:
    return f"Roll for arrivals on {view.game.settings.arrives_on}+: game turn {battle.game_turn + 1}"


def labels(view: HexConquestView, battle: Battle) -> dict[str, str]:
    """Rewords the answers to a call for help for an ally, who is not in the battle."""
    return {} if view.me in battle.players else {"call_help": "Send help", "no_help": "Send none"}
