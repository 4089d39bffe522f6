"""Taking a leaver out of the campaign (CO-4)."""

from warroom.engine.context import Context
from warroom.kit import leavers, muster
from warroom.rulesets.sea_zones.rules import reporting
from warroom.rulesets.sea_zones.rules.encounters import call_off
from warroom.rulesets.sea_zones.rules.state import SeaZones


def withdraw(context: Context[SeaZones], player: str) -> None:
    game = context.game
    _settle_what_was_played(context, player)
    for encounter in list(game.encounters.values()):
        is_only_guest = encounter.awaited == [player] and len(encounter.sides) == 1
        if encounter.step != "control" and (player in encounter.sides or is_only_guest):
            leavers.discard_report(context, encounter.id)
            call_off(context, encounter, f"{context.players[player]} has left")
        else:
            encounter.answered(player)
    muster.strike_off(context, player)
    muster.end_if_alone(context)


def _settle_what_was_played(context: Context[SeaZones], player: str) -> None:
    leavers.accept_reports_if_ending(context, player)
    reporting.settle_decided(context)
    if leavers.is_last_departure(context, player):
        reporting.settle_finished_sheets(context)
