"""What is timed in Hex Conquest."""

from dataclasses import replace
from math import ceil

from bench.visitors import ACTION, MAP, PAGE, Seat
from warroom.club.moves import perform
from warroom.engine.dice import Dice
from warroom.engine.state import GAMESMASTER
from warroom.rulesets.hex_conquest import RULESET
from warroom.rulesets.hex_conquest.rules.orders import MoveUnits
from warroom.rulesets.hex_conquest.rules.settings import HouseRules
from warroom.rulesets.hex_conquest.ui import move_form

LARGE_MAP = 2500


def sized(players):
    """Gives the ruleset with a map to suit: about 400 sectors for 8 players, and 2,500 for 40."""
    rules = HouseRules(last_turn=99, sectors_each=ceil(LARGE_MAP / 40) if players == 40 else 50)
    return replace(RULESET, lab=replace(RULESET.lab, settings_to_outlast=lambda turns: rules))


def _script(stored):
    """Yields the bots' next moves. It works in batches, so that they do not think between timed requests."""
    campaign = stored.state()
    while campaign.status == "running":
        moves = []
        while len(moves) < 500 and campaign.status == "running":
            moves.append(stored.club.next_move(campaign))
            perform(stored.ruleset, campaign, moves[-1], Dice(stored.seed))
        yield from moves


def _inputs(move):
    return {f"units.{unit}": "on" for unit in move.units} | {"to": move.to}


def _move_by_form(seat, move):
    return seat.form(move.task, move.action.tag(), _inputs(move.action), "?stay")


def cases(client, new_clone):
    """Gives the cases, the campaign that they change, and the address of the heaviest page for seat p2."""
    moving = new_clone()
    fighting = new_clone()
    changing = new_clone()
    fighting.play_until(lambda game: game.phase == "battles")
    battle = next(task for task in fighting.tasks() if task.kind == "battle")
    player = Seat(client, moving, "p2")
    fighter = Seat(client, fighting, battle.owners[0])
    ahead = next(move for move in _script(moving) if isinstance(move.action, MoveUnits))
    mover = Seat(client, moving, ahead.seat)
    origin = ahead.action.order(moving.view(ahead.seat).game, ahead.seat).origin
    assert move_form.movable(moving.view(ahead.seat), origin)
    # If the campaign ends before enough moves are timed, a copy plays on from the same position.
    script = ((copy, move) for copy in iter(new_clone, None) for move in _script(copy))

    def next_move(send):
        """Makes a case that sends the campaign's next move each time, since a unit moves only once."""

        def case():
            while True:
                copy, move = next(script)
                if isinstance(move.action, MoveUnits):
                    return send(Seat(client, copy, move.seat), move)
                Seat(client, copy, move.seat).post(move.task, move.action)

        return case

    def after_a_move(address):
        def move_and_look(seat, move):
            seat.post(move.task, move.action)
            return seat.page(address)()

        return next_move(move_and_look)

    timed = {
        "Now, in the aggression phase": (PAGE, player.page()),
        "Now, with a battle": (PAGE, fighter.page()),
        "Now, first look after a move": (PAGE, after_a_move("")),
        "Map": (MAP, player.page("map")),
        "Map, with battles": (MAP, fighter.page("map")),
        "Map, first look after a move": (MAP, after_a_move("map")),
        "A stack, with its moves": (PAGE, mover.page(f"sector?at={origin}")),
        "Battle sheet": (PAGE, fighter.page(f"sector?at={fighting.state().game.battle(battle.subject).sector}")),
        "Report form": (PAGE, fighter.page(f"do?task={battle.id}&type=report")),
        "Armies": (PAGE, player.page("army")),
        "Desk, in the battles phase": (MAP, Seat(client, fighting, GAMESMASTER).page()),
        "Preview a move": (
            ACTION,
            lambda: mover.form(ahead.task, ahead.action.tag(), _inputs(ahead.action), "?preview"),
        ),
        "Move": (ACTION, next_move(_move_by_form)),
        "API: move": (ACTION, next_move(lambda seat, move: seat.post(move.task, move.action))),
    }
    return timed, changing, "map"
