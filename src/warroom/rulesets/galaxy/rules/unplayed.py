"""A game that is never played (CO-2, GX-15). The warnings and the outcome both come from `_fallout`."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.engine.text import listed
from warroom.kit.readiness import alone_ready
from warroom.kit.reports import Filing
from warroom.rulesets.galaxy.rules.knowledge import brief
from warroom.rulesets.galaxy.rules.sides import audience
from warroom.rulesets.galaxy.rules.state import MOMENTS_A_TURN, Battle, Galaxy


class _Fallout(NamedTuple):
    planet_defends_itself: bool
    backing_off: list[str]


def _fallout(game: Galaxy, battle: Battle, filing: Filing[Any] | None) -> _Fallout:
    attacker = battle.sides[0]
    ready = alone_ready(battle, filing)
    if battle.kind != "duel" and ready == attacker:
        return _Fallout(planet_defends_itself=True, backing_off=[])
    if battle.kind != "duel":
        leaving = [attacker]
    elif ready:
        leaving = [battle.other(ready)]
    else:
        leaving = [side for side in battle.sides if game.fleets[side].arrived // MOMENTS_A_TURN == battle.turn - 1]
    # After a game that was carried over, the defender may have left already.
    still_there = [side for side in leaving if game.fleets[side].location == battle.location]
    return _Fallout(planet_defends_itself=False, backing_off=still_there)


def call_off(context: Context[Galaxy], battle: Battle, filing: Filing[Any] | None = None) -> None:
    game = context.game
    conflict = game.conflicts[battle.id]
    fallout = _fallout(game, battle, filing)
    conflict.stage = "done"
    conflict.backing_off += fallout.backing_off
    if fallout.planet_defends_itself:
        conflict.fate = "undefended"
        outcome = "Only the attacker was ready, so the planet rolls to defend itself."
    elif fallout.backing_off:
        outcome = f"{context.names(fallout.backing_off)} will back off."
    else:
        outcome = "Both fleets stay."
    text = f"The game at {game.chart.by_id[battle.location]} counts as never played. {outcome}"
    brief(context, audience(game, battle), text, "CO-2")
    del game.battles[battle.id]


def outcome_now(campaign: Campaign[Galaxy], battle: Battle) -> str:
    """Says what would follow if the game were called off as things stand."""
    game = campaign.game
    fallout = _fallout(game, battle, game.filings.get(battle.id))
    place = game.chart.by_id[battle.location]
    if fallout.planet_defends_itself:
        return f"{place} is left to defend itself, and may fall to {campaign.players[battle.sides[0]]}."
    if not fallout.backing_off:
        return f"{place} stays neutral, and neither fleet backs off."
    verb = "backs" if len(fallout.backing_off) == 1 else "back"
    return f"{listed(campaign.players[side] for side in fallout.backing_off)} {verb} off from {place}."


def forecast(campaign: Campaign[Galaxy], battle: Battle, side: str, *, is_ready: bool) -> str:
    """Says what would follow for a side that is ready or not, allowing for an opponent who has yet to say."""
    other = battle.other(side)

    def outcome(*, other_is_ready: bool) -> str:
        return outcome_now(campaign, replace(battle, readiness={side: is_ready, other: other_is_ready}))

    if other in battle.readiness:
        return outcome(other_is_ready=battle.readiness[other])
    if_ready = outcome(other_is_ready=True)
    if_not = outcome(other_is_ready=False)
    if if_ready == if_not:
        return if_ready
    return f"If {campaign.players.get(other, 'the gamesmaster')} is ready to play, {if_ready} If not, {if_not}"
