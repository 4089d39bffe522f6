"""Convoy War in the lab."""

from warroom.engine.bots import LabHints

LAB_HINTS = LabHints(
    out=lambda game: (player for player, fleet in game.fleets.items() if not fleet.afloat and not fleet.owed),
    presets={
        "A weekend": {"fleet_points": 1500, "reinforce_below": 750, "vote_from_turn": 4, "last_turn": 4},
        "A season": {"vote_from_turn": 10, "last_turn": 12},
    },
)
