"""A game that is never played (CO-2, GX-15). The warnings and the outcome both come from `_fallout`."""

from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.state import THE_GAMESMASTER, Campaign
from warroom.engine.text import listed
from warroom.kit.filings import Filing
from warroom.kit.readiness import alone_ready
from warroom.rulesets.galaxy.rules import skirmishes
from warroom.rulesets.galaxy.rules.combatants import combatants
from warroom.rulesets.galaxy.rules.events.battles import (
    UNPLAYED_STAKES,
    BattleNeverPlayed,
    BattleResult,
    SkirmishNeverPlayed,
)
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.state import MOMENTS_A_TURN, Battle, Galaxy


class _Fallout(NamedTuple):
    planet_defends_itself: bool
    backing_off: list[str]


def _fallout(game: Galaxy, battle: Battle, filing: Filing[str, BattleResult] | None) -> _Fallout:
    invader = battle.parties[0]
    ready_player = alone_ready(battle, filing, sides=game.sides)
    ready = battle.party_of(ready_player) if ready_player else ""
    if battle.kind != "duel" and ready == invader:
        return _Fallout(planet_defends_itself=True, backing_off=[])
    if battle.kind != "duel":
        leaving = battle.members(invader)
    elif ready:
        leaving = battle.members(battle.opponent(ready))
    else:
        leaving = tuple(player for player in battle.players if _moved_in(game, battle, player))
    # After a game that was carried over, the defender may have left already.
    still_there = [player for player in leaving if game.fleets[player].location == battle.location]
    return _Fallout(planet_defends_itself=False, backing_off=still_there)


def _moved_in(game: Galaxy, battle: Battle, player: str) -> bool:
    """Whether that player's fleet arrived in the turn before the battle's, and had not been holding there."""
    return game.fleets[player].arrived // MOMENTS_A_TURN == battle.turn - 1


def call_off(context: Context[Galaxy], battle: Battle, filing: Filing[str, BattleResult] | None) -> None:
    """Closes a battle as never played. `filing` is any report that was thrown out."""
    game = context.game
    conflict = game.conflicts[battle.id]
    conflict.stage = "done"
    del game.battles[battle.id]
    if battle.kind == "skirmish":
        skirmishes.forfeit_stakes(game, battle)
        brief(context, game.audience(battle), SkirmishNeverPlayed(combatants(battle, context.players)))
        return
    fallout = _fallout(game, battle, filing)
    conflict.backing_off += fallout.backing_off
    if fallout.planet_defends_itself:
        conflict.fate = "undefended"
    place = game.place_name(battle.location)
    never_played = BattleNeverPlayed(place, fallout.planet_defends_itself, context.people(fallout.backing_off))
    brief(context, game.audience(battle), never_played)


def outcome_now(campaign: Campaign[Galaxy], battle: Battle) -> str:
    """Says what would follow if the game were called off as things stand."""
    if battle.kind == "skirmish":
        # The words are the same whatever is at stake, since each player's stake is a secret from the other.
        return f"Nobody earns CP. {UNPLAYED_STAKES}"
    game = campaign.game
    fallout = _fallout(game, battle, game.filings.get(battle.id))
    place = game.place_name(battle.location)
    if fallout.planet_defends_itself:
        return f"{place} is left to defend itself, and may fall to {campaign.players[battle.parties[0]]}."
    if not fallout.backing_off:
        return f"{place} stays neutral, and neither fleet backs off."
    verb = "backs" if len(fallout.backing_off) == 1 else "back"
    return f"{listed(campaign.players[player] for player in fallout.backing_off)} {verb} off from {place}."


def forecast(campaign: Campaign[Galaxy], battle: Battle, player: str, *, is_ready: bool) -> str:
    """Says what would follow for a player who is ready or not, allowing for an opponent who has yet to say."""
    other = battle.opponent(battle.party_of(player))
    answers = [battle.readiness.get(foe) for foe in battle.members(other)]

    def outcome(*, other_is_ready: bool) -> str:
        readiness = battle.readiness | {player: is_ready, other: other_is_ready}
        return outcome_now(campaign, replace(battle, readiness=readiness))

    if any(answers) or None not in answers:
        return outcome(other_is_ready=any(answers))
    if_ready = outcome(other_is_ready=True)
    if_not = outcome(other_is_ready=False)
    if if_ready == if_not:
        return if_ready
    return f"If {campaign.players.get(other, THE_GAMESMASTER)} is ready to play, {if_ready} If not, {if_not}"
