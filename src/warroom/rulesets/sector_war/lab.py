"""Sector War in demos and in the lab."""

from warroom.engine.bots import LabHints, Preset
from warroom.engine.text import ordinal
from warroom.kit.confirmation import Dispute
from warroom.rulesets.sector_war.bot import Bot
from warroom.rulesets.sector_war.rules.auctions import Withdraw
from warroom.rulesets.sector_war.rules.battles import Concede
from warroom.rulesets.sector_war.rules.map_editing import drawing_of
from warroom.rulesets.sector_war.rules.settings import HouseRules
from warroom.rulesets.sector_war.rules.state import SectorWar
from warroom.rulesets.sector_war.rules.unplayed import NotPlaying, Ready

_EVERY_GAME_COUNTS: dict[str, object] = {"games_a_turn": "one", "winners_take": "on"}


def _how_they_started(game: SectorWar, player: str, is_map_given: bool) -> str:
    """Names a player's home. A generated map's homes are all alike, so there it gives their place in the picking."""
    world = game.world
    if is_map_given:
        return f"In {world.chart.sector_of[world.capitals[player]]}"
    return f"Picked {ordinal(world.order.index(player) + 1)}"


LAB_HINTS = LabHints(
    bot=Bot,
    suits="The longest and most detailed. 2 to 10 players; 20 turns, with one or two games each a turn.",
    endings={"last_turn": "at the last turn", "conquest": "by conquest"},
    settings_to_outlast=lambda turns: HouseRules(last_turn=min(99, max(HouseRules().last_turn, turns + 6))),
    showcase=5,
    variants=(
        HouseRules(
            credits=700, minor_factions="cards", scoring="early", depot_credits=20, depot_repairs=1, starting_cp=12
        ),
        HouseRules(
            credits=500,
            defeat="capital",
            minor_factions="mercenaries",
            other_eras="on",
            last_turn=10,
            games_a_turn="one",
            winners_take="on",
            safe_turns=2,
        ),
        HouseRules(credits=300, battle_points=150, squadron_points=50, starting_cp=5, last_turn=12),
    ),
    shunned_actions=(Ready, NotPlaying, Dispute, Concede, Withdraw),
    out=lambda game: game.world.out,
    start=_how_they_started,
    drawn_map=lambda view: drawing_of(view.game.world) if view.game.is_map_drawn else None,
    presets=(
        Preset("weekend", "A weekend", {"credits": 1200, "last_turn": 5}),
        Preset("season", "A season", {"last_turn": 12}),
        Preset("club", "One game a meeting", _EVERY_GAME_COUNTS | {"credits": 2000, "last_turn": 8, "safe_turns": 6}),
        Preset("team", "Teams, in six turns", _EVERY_GAME_COUNTS | {"credits": 1600, "last_turn": 6, "safe_turns": 4}),
    ),
)
