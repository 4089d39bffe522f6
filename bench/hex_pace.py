"""Measures how much waiting HX-7 saves in aggression. Run: .venv/bin/python -m bench.hex_pace

In a round, each player who is asked something looks at their phone once, and answers all that was open when the round
began. A club that looks once a day needs as many days as there are rounds.
"""

import secrets
from collections import Counter
from random import Random

from msgspec.structs import replace

from warroom.club.moves import new_campaign, perform
from warroom.engine.dice import Dice
from warroom.lab.bot_club import BotClub, join_moves
from warroom.rulesets.hex_conquest import RULESET
from warroom.rulesets.hex_conquest.rules.aggression_moves import Move

CAMPAIGNS_BY_PLAYERS = {4: 30, 8: 20, 20: 5}


def strict(campaign, asked):
    """Asks one player at a time, and then those whom they attacked."""
    calls = [task for task in asked if task.kind == "call"]
    return calls or sorted(asked, key=lambda task: campaign.game.world.initiative.index(task.owners[0]))[:1]


def patient(campaign, asked):
    """Asks nobody until they have seen every earlier move that could affect them."""
    return [task for task in asked if task.waits]


def eager(campaign, asked):
    """Asks everyone at once, and lets the app queue what it must."""
    return asked


def play(manner, players, seed):
    club = BotClub(RULESET, Random(seed))
    campaign = new_campaign(RULESET, "Pace", RULESET.settings(), seed)
    game = campaign.game
    counts = Counter()
    turns = set()
    for move in join_moves(players):
        perform(RULESET, campaign, move, Dice(seed))
    while campaign.status != "ended":
        if game.phase != "aggression":
            perform(RULESET, campaign, club.next_move(campaign), Dice(seed))
            continue
        turns.add(game.turn)
        counts["rounds"] += 1
        asked = [task for task in RULESET.open_tasks(campaign) if task.kind in ("aggression", "call")]
        for task in manner(campaign, asked):
            player = task.owners[0]
            while any(each.id == task.id for each in RULESET.open_tasks(campaign, task.owners)):
                move = club.answer(campaign, _awaited(task))
                queued_before = len(game.queued.get(player, ()))
                perform(RULESET, campaign, move, Dice(seed))
                if isinstance(move.action, Move):
                    counts["moves"] += 1
                if len(game.queued.get(player, ())) > queued_before:
                    counts["queued"] += 1
    return counts + Counter(turns=len(turns))


def _awaited(task):
    """Marks a task as awaited, since only then does a bot say that it is done."""
    return replace(task, waits=True)


def main():
    seed = secrets.token_hex(4)
    print(f"Rounds in an aggression phase. Seed {seed}.\n")
    print("| Players | Campaigns | Strict order | Patient | Eager | Eager moves that are queued |\n" + "|---" * 6 + "|")
    for players, campaigns in CAMPAIGNS_BY_PLAYERS.items():
        totals = [
            sum((play(manner, players, f"{seed}/{number}") for number in range(campaigns)), Counter())
            for manner in (strict, patient, eager)
        ]
        rounds = " | ".join(f"{total['rounds'] / total['turns']:.1f}" for total in totals)
        print(f"| {players} | {campaigns} | {rounds} | {totals[-1]['queued'] / totals[-1]['moves']:.0%} |", flush=True)


if __name__ == "__main__":
    main()
