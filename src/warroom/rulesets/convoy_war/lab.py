"""Convoy War in demos and in the lab."""

from warroom.engine.bots import LabHints, Preset
from warroom.rulesets.convoy_war.bot import Bot
from warroom.rulesets.convoy_war.rules.settings import HouseRules

_WEEKEND = {"fleet_points": 1500, "reinforce_below": 750, "vote_from_turn": 4, "last_turn": 4}
_SEASON = {"vote_from_turn": 10, "last_turn": 12}
_CLUB = Preset("club", "One game a meeting", {"vote_from_turn": 8, "last_turn": 8})

LAB_HINTS = LabHints(
    bot=Bot,
    suits="The simplest. 2 to 10 players; about 12 turns, with a game each a turn.",
    endings={"vote": "by a vote", "last_turn": "at the last turn", "elimination": "with a fleet wiped out"},
    settings_to_outlast=lambda turns: HouseRules(last_turn=min(99, max(HouseRules().last_turn, turns + 6))),
    out=lambda game: [player for player, fleet in game.fleets.items() if fleet.is_wiped_out],
    presets=(Preset("weekend", "A weekend", _WEEKEND), Preset("season", "A season", _SEASON), _CLUB),
)
