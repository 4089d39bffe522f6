"""How much waiting HX-7 removes from the aggression phase. Run: .venv/bin/python -m bench.hex_pace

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

GAMES = {4: 30, 8: 20, 20: 5}


def strict(campaign, asked):
    """One player at a time, and then those whom they attacked."""
    calls = [task for task in asked if task.kind == "call"]
    return calls or sorted(asked, key=lambda task: campaign.game.world.initiative.index(task.owners[0]))[:1]


def patient(campaign, asked):
    """Nobody moves until they have seen every earlier move that could affect them."""
    return [task for task in asked if task.waits]


def eager(campaign, asked):
    """Everyone moves at once, and lets the app queue what it must."""
    return asked


def play(manner, players, seed):
    club, campaign = BotClub(RULESET, Random(seed)), new_campaign(RULESET, "Pace", RULESET.settings(), seed)
    game, counts, turns = campaign.game, Counter(), set()
    for move in join_moves(players):
        perform(RULESET, campaign, move, Dice(seed))
    while campaign.status != "ended":
        if game.phase != "aggression":
            perform(RULESET, campaign, club.next_move(campaign), Dice(seed))
            continue
        turns.add(game.turn)
        counts["rounds"] += 1
        for task in manner(campaign, [t for t in RULESET.open_tasks(campaign) if t.kind in ("aggression", "call")]):
            while any(each.id == task.id for each in RULESET.open_tasks(campaign, task.owners)):
                move, queued = club.answer(campaign, _awaited(task)), len(game.queued.get(task.owners[0], ()))
                perform(RULESET, campaign, move, Dice(seed))
                counts["moves"] += isinstance(move.action, Move)
                counts["queued"] += len(game.queued.get(task.owners[0], ())) > queued
    return counts + Counter(turns=len(turns))


def _awaited(task):
    """A bot says that it is done only when it is awaited."""
    return replace(task, waits=True)


def main():
    seed = secrets.token_hex(4)
    print(f"Rounds in an aggression phase. Seed {seed}.\n")
    print("| Players | Campaigns | Strict order | Patient | Eager | Eager moves that are queued |\n" + "|---" * 6 + "|")
    for players, games in GAMES.items():
        totals = [
            sum((play(manner, players, f"{seed}/{game}") for game in range(games)), Counter())
            for manner in (strict, patient, eager)
        ]
        rounds = " | ".join(f"{total['rounds'] / total['turns']:.1f}" for total in totals)
        print(f"| {players} | {games} | {rounds} | {totals[-1]['queued'] / totals[-1]['moves']:.0%} |", flush=True)


if __name__ == "__main__":
    main()
