"""What demos, the lab and the shared tests need to know of Hex Conquest."""

from msgspec.structs import replace

from warroom.engine.bots import LabHints, Preset
from warroom.kit.confirmation import Dispute
from warroom.kit.readiness import NotPlaying, Ready
from warroom.rulesets.hex_conquest.bot.player import Bot
from warroom.rulesets.hex_conquest.rules.forces import players_with_units
from warroom.rulesets.hex_conquest.rules.land import Land
from warroom.rulesets.hex_conquest.rules.settings import HouseRules
from warroom.rulesets.hex_conquest.rules.state import HexConquest
from warroom.rulesets.hex_conquest.rules.view import HexConquestView

_EVERY_OPTION = HouseRules(terrain="matters", transports="on", rail_lines=2, gates=3)
_VARIANTS = (
    replace(_EVERY_OPTION, shape="square", squares_join="corners", pool_points=3000, sectors_each=20, last_turn=20),
    HouseRules(shape="square", arrivals="game", target=18),
    replace(_EVERY_OPTION, last_turn=6, battles_each="one"),
    HouseRules(pool_points=600, last_turn=40, objective_die=1),
)
_PRESETS = (
    Preset(
        "weekend",
        "A weekend",
        {"sectors_each": 15, "objective_die": 4, "objectives_apart": 3, "pool_points": 4000, "last_turn": 4},
    ),
    Preset("season", "A season", {"sectors_each": 30, "pool_points": 4000, "last_turn": 12}),
    Preset(
        "club",
        "One game a meeting",
        {"battles_each": "one", "sectors_each": 20, "objectives_apart": 3, "pool_points": 6000, "last_turn": 8},
    ),
)


def _settings_to_outlast(turns: int) -> HouseRules:
    return HouseRules(last_turn=min(99, max(HouseRules().last_turn, turns + 6)))


def _knocked_out(game: HexConquest) -> list[str]:
    in_the_field = players_with_units(game.world)
    return [player for player in game.world.homes if player not in in_the_field]


def _describe_start(game: HexConquest, player: str, is_map_given: bool) -> str:
    """Tells homes apart by how far they are from an objective, since they are rolled."""
    home = game.world.homes[player]
    distances = [game.ground.grid.distance(home, objective) for objective in game.ground.objectives]
    if any(steps <= 2 for steps in distances):
        return "1 to 2 from an objective"
    if any(steps <= 5 for steps in distances):
        return "3 to 5 from an objective"
    return "6+ from an objective"


def _drawn_map(view: HexConquestView) -> Land | None:
    return view.game.world.land if view.game.is_map_drawn else None


LAB_HINTS = LabHints(
    bot=Bot,
    suits="The most games. 2 to 10 players; 10 turns, with two or three small games each a turn.",
    endings={"last_turn": "at the last turn", "target": "with the target reached", "last_army": "with one army left"},
    settings_to_outlast=_settings_to_outlast,
    showcase=4,
    variants=_VARIANTS,
    shunned_actions=(Ready, NotPlaying, Dispute),
    out=_knocked_out,
    start=_describe_start,
    drawn_map=_drawn_map,
    presets=_PRESETS,
)
