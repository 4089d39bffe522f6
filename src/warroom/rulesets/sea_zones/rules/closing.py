"""Closing an Encounter, and calling off one that will not be played (SZ-9)."""

from warroom.engine.context import Context
from warroom.engine.state import Player
from warroom.kit.lobby import forget
from warroom.rulesets.sea_zones.rules.encounter_records import record_called_off
from warroom.rulesets.sea_zones.rules.events.challenges import XP_IS_RETURNED, CallOffReason, EncounterCalledOff
from warroom.rulesets.sea_zones.rules.events.control import RivalOutfaced
from warroom.rulesets.sea_zones.rules.events.ledger import Refund
from warroom.rulesets.sea_zones.rules.ledger import LEDGER, XP
from warroom.rulesets.sea_zones.rules.state import Encounter, SeaZones


def close(context: Context[SeaZones], encounter: Encounter) -> None:
    game = context.game
    del game.encounters[encounter.id]
    # Before it is accepted and after it is settled, its players may hold the secrets of some other Encounter.
    if encounter.is_accepted and not encounter.is_settled:
        secrets = (game.sealed_bids, game.sealed_forces, game.sealed_terrain, game.sealed_aims, game.secret_aims)
        for player in encounter.parties:
            forget(player, *secrets)


def call_off(
    context: Context[SeaZones], encounter: Encounter, reason: CallOffReason, because_of: Player | None = None
) -> None:
    """Closes an Encounter as void, and returns all the XP that was spent on it."""
    for player, party in encounter.parties.items():
        LEDGER.post(context, player, Refund(encounter.id), {XP: party.paid})
    in_pairs = [player for pair in encounter.pairs for player in pair]
    players = context.people(in_pairs or dict.fromkeys([*encounter.parties, *encounter.asked]))
    event = EncounterCalledOff(encounter.id, players, reason, because_of, encounter.xp_paid, encounter.is_in_pairs)
    context.emit(event)
    record_called_off(context, encounter, event)
    close(context, encounter)


def blame_for_shirking(context: Context[SeaZones], encounter: Encounter, player: str) -> None:
    """If that player was the rival in a play-off, they no longer count against its leader (SZ-37)."""
    leader = encounter.challenger
    if encounter.is_play_off and player != leader:
        context.game.fleets[leader].outfaced.append(player)
        context.emit(RivalOutfaced(context.players[leader], context.players[player]))


def with_refund_note(warning: str, encounter: Encounter) -> str:
    """Adds to a warning that an Encounter will be void what becomes of its fees and bids, if it has any."""
    return f"{warning} {XP_IS_RETURNED}" if encounter.xp_paid else warning
