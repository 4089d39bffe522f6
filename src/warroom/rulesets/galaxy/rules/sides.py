"""A battle's sides and its result, as events name them."""

from collections.abc import Mapping

from warroom.engine.results import Side
from warroom.engine.state import GUEST, THE_GAMESMASTER, Player
from warroom.rulesets.galaxy.rules.events.battles import BattleResult, Combatant
from warroom.rulesets.galaxy.rules.state import DRAW, Battle


def stand_in_of(seat: str, guest: str, players: Mapping[str, Player]) -> Player:
    """Gives whoever plays the natives: the guest whom that seat speaks for, or else the seat's holder."""
    return Player(GUEST, guest) if guest else players.get(seat, THE_GAMESMASTER)


def combatant(battle: Battle, side: str, players: Mapping[str, Player]) -> Combatant:
    if side in battle.fighters:
        return Combatant(players[side])
    return Combatant(stand_in_of(side, battle.guest, players), plays_natives=True)


def combatants(battle: Battle, players: Mapping[str, Player]) -> tuple[Combatant, Combatant]:
    first, second = battle.sides
    return combatant(battle, first, players), combatant(battle, second, players)


def result_of(battle: Battle, winner: str, place: str, players: Mapping[str, Player]) -> BattleResult:
    """Gives what it comes to if that side wins, or with `DRAW` if neither does."""
    by_side = {side: combatant(battle, side, players).player for side in battle.sides}
    sizes = [points.total for points in battle.points]
    return BattleResult(
        turn=battle.turn,
        place=place,
        sides=tuple(Side((player,), size) for player, size in zip(by_side.values(), sizes, strict=True)),
        winners=() if winner == DRAW else (by_side[winner],),
        kind=battle.kind,
        is_raid=battle.is_raid,
    )
