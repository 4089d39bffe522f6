"""Winding up every Encounter as the campaign ends (CO-5)."""

from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.kit import reports
from warroom.rulesets.sea_zones.rules import control_points, reporting
from warroom.rulesets.sea_zones.rules.encounters import call_off
from warroom.rulesets.sea_zones.rules.state import SeaZones


def wind_up(context: Context[SeaZones]) -> None:
    reports.close_all(context)
    reporting.settle_decided(context)
    reporting.settle_finished_sheets(context)
    for encounter in list(context.game.encounters.values()):
        if encounter.step == "control":
            control_points.lapse(context, encounter)
        else:
            call_off(context, encounter, "the campaign has ended")


def scores_secret_objectives(campaign: Campaign[SeaZones]) -> bool:
    """Whether winding up would count the sheet of a game whose secret objectives have not been shown."""
    return any(each.step == "battle" and reporting.sheet_stands(each) for each in campaign.game.encounters.values())
