"""Has bots play each preset, and writes the figures that the creation form and the join page quote.

python -m warroom.lab.measure [RULESET ...]
"""

import sys
from importlib.resources import files
from pathlib import Path
from statistics import fmean

import msgspec

from warroom.engine.bots import Preset
from warroom.engine.inputs import read
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.lab.figures import FILE_NAME, Figures, Measured, as_stored
from warroom.lab.simulation import Simulation
from warroom.lab.stats import CampaignStats
from warroom.lab.study import presets_of
from warroom.rulesets import installed, ruleset_called

CLUB_SIZES = (2, 4, 6, 10)
# Each figure takes campaigns until they have had this many actions, which keeps the whole run short and repeatable.
_ACTIONS = 3000
_FEWEST_CAMPAIGNS = 2
_MOST_CAMPAIGNS = 30


def measure(ruleset: Ruleset, preset: Preset, players: int) -> Figures | None:
    """Gives None if that many cannot play it, or if its campaigns do not end or have no games."""
    settings = read(ruleset.settings, dict(preset.settings))
    played: list[CampaignStats] = []
    for number in range(_MOST_CAMPAIGNS):
        simulation = Simulation.create(ruleset, settings, players, f"figures/{number}")
        try:
            simulation.set_up(None)
        except Refusal:
            return None
        played.append(simulation.play())
        if len(played) >= _FEWEST_CAMPAIGNS and sum(each.actions for each in played) >= _ACTIONS:
            break
    meetings = fmean(sum(map(bool, each.games_by_round)) for each in played)
    if not meetings or not all(each.ending for each in played):
        return None
    games_each = fmean(player.games for each in played for player in each.players)
    return Figures(players, len(played), round(meetings, 1), round(games_each, 1))


def write_figures(ruleset: Ruleset) -> Path:
    entries = {}
    for preset in presets_of(ruleset.key):
        figures = (measure(ruleset, preset, players) for players in CLUB_SIZES)
        entries[preset.name] = Measured(as_stored(preset), [each for each in figures if each])
    path = Path(str(files(ruleset.package) / FILE_NAME))
    path.write_bytes(msgspec.json.format(msgspec.json.encode(entries), indent=1) + b"\n")
    return path


def main(keys: list[str]) -> None:
    """With no keys, measures the rulesets that come with Warroom."""
    own = [key for key, ruleset in installed().items() if ruleset.package.startswith("warroom.")]
    try:
        for ruleset in [ruleset_called(key) for key in keys or own]:
            print(write_figures(ruleset), flush=True)
    except Refusal as refusal:
        sys.exit(refusal.sentence)


if __name__ == "__main__":
    main(sys.argv[1:])
