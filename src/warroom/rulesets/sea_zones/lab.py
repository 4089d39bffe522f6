"""Sea Zones in demos and in the lab."""

from warroom.engine.bots import LabHints, Preset
from warroom.rulesets.sea_zones.bot import Bot
from warroom.rulesets.sea_zones.rules.events.control import WonByPlayOff, WonByWalkover, WonUnrivalled
from warroom.rulesets.sea_zones.rules.events.rounds import LastRoundPlayed
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import SeaZones


def _fewest_games_played(game: SeaZones) -> int:
    return min(fleet.played for fleet in game.fleets.values())


def _describe_start(game: SeaZones, player: str, is_map_given: bool) -> str:
    return "In a Central zone" if game.settings.is_central(game.fleets[player].zone) else "In another zone"


LAB_HINTS = LabHints(
    bot=Bot,
    suits="For clubs that meet irregularly. 2 to 10 players; about 7 games each.",
    endings={
        WonUnrivalled.key: "with a leader who has no rival",
        WonByPlayOff.key: "by a play-off",
        WonByWalkover.key: "by a walkover",
        LastRoundPlayed.key: "after the last round",
    },
    progress=_fewest_games_played,
    settings_to_outlast=lambda turns: HouseRules(),
    showcase=7,
    variants=(HouseRules(rounds=5),),
    round=lambda game: game.round.number,
    optional_tasks=("dockyard", "challenge"),
    game_starting_tasks=("challenge",),
    start=_describe_start,
    presets=(
        Preset("weekend", "A weekend", {"starting_points": 1000, "starting_xp": 4, "control_xp": 3}),
        Preset("season", "A season", {"leader_points": 4, "rival_points": 3}),
        Preset("club", "One game a meeting", {"rounds": 8}),
    ),
)
