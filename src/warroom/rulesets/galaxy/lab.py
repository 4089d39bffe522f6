"""Galaxy in demos and in the lab."""

from warroom.engine.bots import LabHints, Preset
from warroom.engine.text import count
from warroom.kit.confirmation import Dispute
from warroom.kit.readiness import NotPlaying, Ready
from warroom.kit.star_chart import Drawing
from warroom.rulesets.galaxy.bot import Bot
from warroom.rulesets.galaxy.rules import invasion, missions, natives, unfinished
from warroom.rulesets.galaxy.rules.settings import HouseRules
from warroom.rulesets.galaxy.rules.state import Galaxy
from warroom.rulesets.galaxy.rules.view import GalaxyView


def _turns_played(game: Galaxy) -> int:
    """Counts a turn as played once only its move is left."""
    return game.turn if game.phase == "movement" else game.turn - 1


def _settings_to_outlast(turns: int) -> HouseRules:
    usual = HouseRules()
    return HouseRules(
        last_turn=min(99, max(usual.last_turn, turns + 6)),
        target_percent=min(700, max(usual.target_percent, 90 * turns)),
    )


def _describe_start(game: Galaxy, player: str, is_map_given: bool) -> str:
    home = game.fleets[player].path[0]
    if is_map_given and game.starts:
        return f"At {game.place_name(home)}"
    return f"With {count(len(game.chart.neighbours[home]), 'way')} out"


def _drawn_map(view: GalaxyView) -> Drawing | None:
    return Drawing.of(view.game.chart, view.game.starts) if view.game.is_chart_edited else None


LAB_HINTS = LabHints(
    bot=Bot,
    suits="Bluff and diplomacy. 3 to 10 players; about 18 turns, with a game each in two turns of three.",
    endings={
        "target": "with the target reached",
        "last_empire": "with one empire left",
        "last_turn": "at the last turn",
    },
    progress=_turns_played,
    settings_to_outlast=_settings_to_outlast,
    showcase=5,
    variants=(
        HouseRules(
            armies="fixed",
            games_for_skill=1,
            rebels="off",
            broadcasts="free",
            locations_each=3,
            skirmishes="on",
            public_map="planets and fleets",
            last_turn=10,
        ),
    ),
    optional_tasks=("probe",),
    shunned_actions=(
        Ready,
        NotPlaying,
        Dispute,
        missions.Propose,
        unfinished.Refer,
        unfinished.Adjourn,
        natives.NameGuest,
        natives.AskAround,
        natives.NoStandIn,
        natives.StandDown,
        invasion.DefendNothing,
    ),
    out=lambda game: [player for player, fleet in game.fleets.items() if fleet.status != "empire"],
    start=_describe_start,
    drawn_map=_drawn_map,
    presets=(
        Preset("weekend", "A weekend", {"locations_each": 3, "last_turn": 6, "board_from_turn": 2}),
        Preset("season", "A season", {"locations_each": 4, "last_turn": 13}),
        Preset(
            "club",
            "One game a meeting",
            {
                "skirmishes": "on",
                "locations_each": 4,
                "last_turn": 10,
                "falls_from_turn": 8,
                "target": 30,
                "numbers_penalty": 0,
            },
        ),
    ),
)
