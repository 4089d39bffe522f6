"""Unit moves checked and resolved a second: Hex Conquest against the `diplomacy` package, on random legal orders."""

from random import Random
from time import perf_counter

from warroom.club.moves import Move as Sent
from warroom.club.moves import new_campaign, perform
from warroom.engine.dice import Dice
from warroom.engine.view_builder import view_for
from warroom.kit.bots import first_accepted
from warroom.kit.open_phases import Done
from warroom.lab.bot_club import BotClub, join_moves
from warroom.rulesets.hex_conquest import RULESET
from warroom.rulesets.hex_conquest.rules.aggression_moves import Move
from warroom.rulesets.hex_conquest.rules.forces import sectors_of
from warroom.rulesets.hex_conquest.rules.reinforcement_moves import Shift

# As many as Diplomacy has.
PLAYERS = 7
TURNS = 6


def _random_orders(view, kind, random):
    """Some of a stack's units that have not moved, to a sector next door."""
    stacks = list(sectors_of(view.game.world, view.me).items())
    for sector, stack in random.sample(stacks, len(stacks)):
        around = view.game.ground.neighbours[sector]
        if around and (free := [unit.id for unit in stack.units if unit.moved_in != view.turn]):
            yield kind(tuple(random.sample(free, random.randint(1, len(free)))), random.choice(around))


def _hex_moves(seed):
    """A campaign ready for its first turn, and all the moves of some turns: orders, calls, reports and retreats."""
    random, campaign = Random(seed), new_campaign(RULESET, "Bench", RULESET.settings(), seed)
    club, arrivals, moves = BotClub(RULESET, random, cautious=True), iter(join_moves(PLAYERS)), []
    while campaign.game.turn <= TURNS and campaign.status != "ended":
        if not campaign.game.turn:
            move = next(arrivals, None) or club.next_move(campaign)
        elif (task := RULESET.waiting_tasks(campaign)[0]).kind in ("aggression", "reinforcement"):
            view = view_for(RULESET, campaign, task.owners[0])
            orders = _random_orders(view, Move if task.kind == "aggression" else Shift, random)
            move = Sent(view.me, task.id, first_accepted(view, orders) or Done())
        else:
            move = club.answer(campaign, task)
        moves.append((campaign.game.turn, move))
        perform(RULESET, campaign, move, Dice(seed))
    return moves


def hex_conquest(seed):
    """Units moved, orders given, and seconds."""
    campaign, units, orders, seconds = new_campaign(RULESET, "Bench", RULESET.settings(), seed), 0, 0, 0.0
    for turn, move in _hex_moves(seed):
        started = perf_counter()
        perform(RULESET, campaign, move, Dice(seed))
        if turn:
            seconds += perf_counter() - started
            if isinstance(move.action, Move | Shift):
                units, orders = units + len(move.action.units), orders + 1
    return units, orders, seconds


def diplomacy(seed):
    from diplomacy import Game

    game, random, units, seconds = Game(), Random(seed), 0, 0.0
    for _ in range(40):
        possible = game.get_all_possible_orders()
        chosen = {
            power: [random.choice(sorted(possible[at])) for at in places if possible[at]]
            for power, places in game.get_orderable_locations().items()
        }
        started = perf_counter()
        for power, orders in chosen.items():
            game.set_orders(power, orders)
        game.process()
        units, seconds = units + sum(map(len, chosen.values())), seconds + perf_counter() - started
    return units, units, seconds


def rates(seed, games=4):
    """For each side, units and orders a second. The first game warms both up."""
    runs = [(hex_conquest(f"{seed} {n}"), diplomacy(f"{seed} {n}")) for n in range(games + 1)][1:]
    totals = ([sum(column) for column in zip(*side, strict=True)] for side in zip(*runs, strict=True))
    return [(units / seconds, orders / seconds) for units, orders, seconds in totals]
