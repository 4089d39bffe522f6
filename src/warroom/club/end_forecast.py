"""What ending the campaign now would come to (CO-5), found by ending a copy of it."""

from typing import Any

from msgspec import Struct

from warroom.club.gamesmaster_actions import End
from warroom.engine import saves
from warroom.engine.dice import Dice
from warroom.engine.endings import CampaignEnded
from warroom.engine.log import Line
from warroom.engine.move_context import MoveContext
from warroom.engine.ruleset import Ruleset
from warroom.engine.standings import Standing
from warroom.engine.state import ALL_SECRETS, Campaign


class Forecast(Struct, frozen=True):
    standings: list[Standing]
    # What would be settled first. It is left empty if it might be secret, or depends on dice.
    lines: list[Line]
    # The real ending will roll its own, so the standings may differ.
    rolls_dice: bool


def forecast_end(ruleset: Ruleset, campaign: Campaign[Any], seat: str) -> Forecast | None:
    """Ends a copy of the campaign. Gives None to a blind seat if the standings would give a secret away."""
    sees_all = campaign.shows_all_to(seat)
    if not sees_all and ruleset.secrecy.ending_is_secret(campaign):
        return None
    # These are not the campaign's dice, so nobody learns what those would show.
    context = MoveContext(saves.copy(ruleset, campaign), seat, 0, Dice("forecast"), ruleset=ruleset)
    End().apply(context)
    rolls_dice = bool(context.dice.rolls)
    lines = []
    if sees_all and not rolls_dice:
        # The standings show the winner already.
        lines = [line for line in context.lines_in(ALL_SECRETS) if not isinstance(line.event, CampaignEnded)]
    return Forecast(context.standings(), lines, rolls_dice)
