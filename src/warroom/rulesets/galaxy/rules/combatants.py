"""A battle's parties and its result, as events name them."""

from collections.abc import Mapping

from warroom.engine.results import Side
from warroom.engine.state import GUEST, THE_GAMESMASTER, Player
from warroom.rulesets.galaxy.rules.events.battles import BattleResult, Combatant
from warroom.rulesets.galaxy.rules.state import DRAW, Battle


def stand_in_of(seat: str, guest: str, players: Mapping[str, Player]) -> Player:
    """Gives whoever plays the natives: the guest whom that seat speaks for, or else the seat's holder."""
    return Player(GUEST, guest) if guest else players.get(seat, THE_GAMESMASTER)


def combatant(battle: Battle, party: str, players: Mapping[str, Player]) -> Combatant:
    if party in battle.fighters:
        return Combatant(players[party], allies=tuple(players[ally] for ally in battle.allies.get(party, ())))
    return Combatant(stand_in_of(party, battle.guest, players), plays_natives=True)


def combatants(battle: Battle, players: Mapping[str, Player]) -> tuple[Combatant, Combatant]:
    first, second = battle.parties
    return combatant(battle, first, players), combatant(battle, second, players)


def result_of(battle: Battle, winner: str, place: str, players: Mapping[str, Player]) -> BattleResult:
    """Gives what it comes to if that party wins, or with `DRAW` if neither does."""
    by_party = {party: combatant(battle, party, players).players for party in battle.parties}
    sizes = [points.total for points in battle.points]
    return BattleResult(
        turn=battle.turn,
        place=place,
        sides=tuple(Side(members, size) for members, size in zip(by_party.values(), sizes, strict=True)),
        winners=() if winner == DRAW else by_party[winner],
        kind=battle.kind,
        is_raid=battle.is_raid,
    )
