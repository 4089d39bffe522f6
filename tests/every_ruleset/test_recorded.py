from pathlib import Path

from tests.every_ruleset import recordings

RECORDED = Path(__file__).parent / "recorded"


def test_recorded_campaigns_give_the_same_rolls_positions_standings_and_tasks(ruleset):
    paths = sorted(RECORDED.glob(f"{ruleset.key}-*.json.xz"))
    assert paths
    for path in paths:
        recordings.check(ruleset, recordings.read(path))
