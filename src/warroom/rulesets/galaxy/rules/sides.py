"""Who plays each side of a battle, and so who may know of it."""

from collections.abc import Mapping

from warroom.engine.state import GAMESMASTER, Player
from warroom.rulesets.galaxy.rules.state import DRAW, Battle, Galaxy


def with_proxy(game: Galaxy, player: str, opponents: list[str]) -> tuple[str, ...]:
    """The seats that answer for a player. Nobody is a proxy against themselves (GX-19)."""
    proxy = game.fleets[player].proxy
    return (player, proxy) if proxy and proxy not in opponents else (player,)


def teams(game: Galaxy, battle: Battle) -> dict[str, tuple[str, ...]]:
    """By side. A proxy whom both sides have named plays for the defender, and a stand-in has none."""
    attacker, opponent = battle.sides
    defenders = (opponent,) if battle.kind == "natives" else with_proxy(game, opponent, [attacker])
    return {attacker: with_proxy(game, attacker, list(defenders)), opponent: defenders}


def audience(game: Galaxy, battle: Battle) -> tuple[str, ...]:
    seats = tuple(seat for team in teams(game, battle).values() for seat in team)
    return (*seats, GAMESMASTER) if battle.is_shown_to_gamesmaster else seats


def side_name(battle: Battle, side: str, players: Mapping[str, Player]) -> str:
    if battle.kind == "natives" and side == battle.sides[1]:
        return f"the natives ({battle.guest or players.get(side, 'the gamesmaster')})"
    return str(players[side])


def consequence(battle: Battle, result: str, place: object, players: Mapping[str, Player]) -> str:
    """What a result does, as a clause."""
    attacker = players[battle.sides[0]]
    if result == DRAW:
        ending = "stays neutral" if battle.kind == "duel" else f"holds, and {attacker} may move on past it"
        return f"a draw, so {place} {ending}"
    if battle.kind == "duel":
        return f"{players[result]} wins and takes {place}, and {players[battle.other(result)]} backs off"
    if result != battle.sides[0]:
        return f"{place} holds, and {attacker} backs off"
    return f"{attacker} wins and {'frees' if battle.is_raid else 'takes'} {place}"
