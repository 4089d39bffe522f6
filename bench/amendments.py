"""Strikes out early entries of bot campaigns, and counts how much of what followed is proposed for striking out too.

python -m bench.amendments [KEY ...]
"""

import argparse
import time
from collections import Counter
from random import Random

from tests.every_ruleset.troubled import Troubled
from warroom.club.corrections import Change
from warroom.history.replay import play_amended
from warroom.history.reports import is_report
from warroom.rulesets import installed, ruleset_called

PLAYERS = (4, 5, 6)
STRIKES_A_CAMPAIGN = 8
COLUMNS = ("Later entries", "Struck out", "Later reports", "Played battles lost")


def early_entries(played):
    """Lists the answers in the first quarter of play."""
    answers = [entry for entry in played.entries[1:] if entry.move.task and played.position(entry.number - 1).chapter]
    return answers[: len(answers) // 4]


def strike_out(played, entry):
    started = time.process_time()
    conflicts = play_amended(played.ruleset, played, played.seed, [Change(entry.number, "drop")]).conflicts
    seconds = time.process_time() - started
    later = played.entries[entry.number + 1 :]
    struck = sum(conflict.remedy == "strike" for conflict in conflicts)
    struck += sum(played.last + 1 - conflict.proposed.entry for conflict in conflicts if conflict.remedy == "stop")
    reports = sum(is_report(played.ruleset, type(each.move.action)) for each in later)
    lost = sum(conflict.battles_lost for conflict in conflicts)
    return Counter(dict(zip(COLUMNS, (len(later), struck, reports, lost), strict=True)), seconds=seconds, strikes=1)


def measure(ruleset):
    totals = Counter()
    for players in PLAYERS:
        played = Troubled(ruleset, f"amendments {players}", most_mishaps=0).play_out(players)
        early = early_entries(played)
        for entry in Random(players).sample(early, min(STRIKES_A_CAMPAIGN, len(early))):
            totals.update(strike_out(played, entry))
    return totals


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("keys", nargs="*")
    print(f"| Ruleset | {' | '.join(COLUMNS)} | Seconds each |")
    print("|---" * (len(COLUMNS) + 2) + "|")
    for key in parser.parse_args().keys or installed():
        ruleset = ruleset_called(key)
        totals = measure(ruleset)
        counts = " | ".join(f"{totals[column]:,}" for column in COLUMNS)
        print(f"| {ruleset.title} | {counts} | {totals['seconds'] / totals['strikes']:.2f} |", flush=True)


if __name__ == "__main__":
    main()
