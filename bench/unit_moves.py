"""Times Hex Conquest against the `diplomacy` package, in checking and resolving random legal orders."""

from random import Random
from time import perf_counter
from typing import NamedTuple

from warroom.club.moves import Move, new_campaign, perform
from warroom.engine.dice import Dice
from warroom.engine.view_builder import view_for
from warroom.kit.bots import first_accepted
from warroom.kit.open_phases import Done
from warroom.lab.bot_club import BotClub, join_moves
from warroom.rulesets.hex_conquest import RULESET
from warroom.rulesets.hex_conquest.rules.aggression_moves import Move as Advance
from warroom.rulesets.hex_conquest.rules.forces import sectors_of
from warroom.rulesets.hex_conquest.rules.reinforcement_moves import Shift

# As many as Diplomacy has.
PLAYERS = 7
TURNS = 6


def _random_orders(view, kind, random):
    """Yields orders that each move some of a stack's unmoved units to a sector next door."""
    stacks = list(sectors_of(view.game.world, view.me).items())
    for sector, units in random.sample(stacks, len(stacks)):
        around = view.game.ground.neighbours[sector]
        if around and (free := [unit.id for unit in units if unit.moved_in != view.turn]):
            yield kind(tuple(random.sample(free, random.randint(1, len(free)))), random.choice(around))


def _hex_moves(seed):
    """Plays a campaign's set-up and first turns. Returns every move, each with its turn."""
    random = Random(seed)
    campaign = new_campaign(RULESET, "Bench", RULESET.settings(), seed)
    club = BotClub(RULESET, random, cautious=True)
    arrivals = iter(join_moves(PLAYERS))
    moves = []
    while campaign.game.turn <= TURNS and campaign.status != "ended":
        if not campaign.game.turn:
            move = next(arrivals, None) or club.next_move(campaign)
        elif (task := RULESET.waiting_tasks(campaign)[0]).kind in ("aggression", "reinforcement"):
            view = view_for(RULESET, campaign, task.owners[0])
            orders = _random_orders(view, Advance if task.kind == "aggression" else Shift, random)
            move = Move(view.me, task.id, first_accepted(view, orders) or Done())
        else:
            move = club.answer(campaign, task)
        moves.append((campaign.game.turn, move))
        perform(RULESET, campaign, move, Dice(seed))
    return moves


def hex_conquest(seed):
    """Returns the units moved, the orders given, and the seconds taken."""
    campaign = new_campaign(RULESET, "Bench", RULESET.settings(), seed)
    units = 0
    orders = 0
    seconds = 0.0
    for turn, move in _hex_moves(seed):
        started = perf_counter()
        perform(RULESET, campaign, move, Dice(seed))
        if turn:
            seconds += perf_counter() - started
            if isinstance(move.action, Advance | Shift):
                units += len(move.action.units)
                orders += 1
    return units, orders, seconds


def diplomacy(seed):
    from diplomacy import Game

    game = Game()
    random = Random(seed)
    units = 0
    seconds = 0.0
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
        seconds += perf_counter() - started
        units += sum(map(len, chosen.values()))
    return units, units, seconds


class Rate(NamedTuple):
    """How many were moved or given in a second."""

    units: float
    orders: float


def rates(seed, games=4):
    """Returns our rate and that of `diplomacy`. The two take turns, so that drift affects both alike."""
    ours = []
    theirs = []
    for number in range(games + 1):
        ours.append(hex_conquest(f"{seed} {number}"))
        theirs.append(diplomacy(f"{seed} {number}"))
    # The first game only warms up.
    return _rate(ours[1:]), _rate(theirs[1:])


def _rate(games):
    units, orders, seconds = map(sum, zip(*games, strict=True))
    return Rate(units / seconds, orders / seconds)
