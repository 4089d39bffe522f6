"""What a report would do beyond its headline, in sentences for whoever is to confirm it (CO-1)."""

from collections.abc import Iterator

from warroom.engine.text import count
from warroom.rulesets.hex_conquest.rules import battles, retreats
from warroom.rulesets.hex_conquest.rules.state import DRAW, Battle, Result, Unit, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


def of_result(view: HexConquestView, battle: Battle, result: Result) -> Iterator[str]:
    game = view.game
    victor, loser = battles.victor_and_loser(battle, result)
    survivors = battles.survivors_of(game, battle, result)
    if not survivors[victor] and result.winner != DRAW:
        yield f"{view.players[victor]} won, but has no survivors."
    if victor == battle.attacker or not survivors[victor]:
        yield from _of_losing_the_sector(view, battle, is_taken=bool(survivors[victor]))
    if beaten := survivors[loser]:
        force = f"{count(len(beaten), 'unit')} ({count(points_of(beaten), 'point')})"
        if retreats.refuges(game, battles.rout_of(battle, loser, beaten, result)):
            yield f"{view.players[loser]} retreats with {force}."
        else:
            yield f"As things stand {view.players[loser]} has nowhere to retreat to, and so also loses {force}."


def _of_losing_the_sector(view: HexConquestView, battle: Battle, *, is_taken: bool) -> Iterator[str]:
    game = view.game
    defender = view.players[battle.defender]
    if game.world.homes[battle.defender] == battle.sector:
        yield f"{defender} loses their home, and sits out the next aggression phase."
    worth = 0
    if objective := game.ground.objectives.get(battle.sector):
        worth += objective.value
    if battle.sector in game.world.homes.values():
        worth += game.settings.home_value
    if worth and is_taken:
        yield f"{view.players[battle.attacker]} scores {worth} more, and {defender} {worth} less."
    elif worth:
        yield f"{defender} scores {worth} less."


def of_correction(view: HexConquestView, battle: Battle, earlier: Result, result: Result) -> Iterator[str]:
    """Names each unit that the two reports leave differently."""
    before = battles.after(view.game, battle, earlier)
    for side, units in battles.after(view.game, battle, result).items():
        for was, unit in zip(before[side], units, strict=True):
            if (was.models, was.points) != (unit.models, unit.points):
                yield f"{view.players[side]}, {unit}: now {_what_is_left(unit)}. Before: {_what_is_left(was)}."


def _what_is_left(unit: Unit) -> str:
    if not unit.models:
        return "wiped out"
    return f"{count(unit.models, 'model')} left, worth {unit.points:,}"
