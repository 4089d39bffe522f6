"""What a report would do beyond its headline, in sentences for whoever is to confirm it (CO-1)."""

from collections.abc import Iterator

from warroom.engine.text import count
from warroom.rulesets.hex_conquest.rules.battle_results import after_losses, rout_of, survivors_of, victor_and_loser
from warroom.rulesets.hex_conquest.rules.retreats import refuges
from warroom.rulesets.hex_conquest.rules.standings import prizes
from warroom.rulesets.hex_conquest.rules.state import DRAW, Battle, BattleReport
from warroom.rulesets.hex_conquest.rules.units import Troops, Unit
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


def of_report(view: HexConquestView, battle: Battle, report: BattleReport) -> Iterator[str]:
    victor, loser = victor_and_loser(battle, report)
    survivors = survivors_of(view.game, battle, report)
    if not survivors[victor] and report.winner != DRAW:
        yield f"{view.players[victor]} won, but has no survivors."
    if victor == battle.attacker or not survivors[victor]:
        yield from _of_losing_the_sector(view, battle, is_taken=bool(survivors[victor]))
    beaten = survivors[loser]
    if not beaten:
        return
    if refuges(view.game, rout_of(battle, loser, beaten, report)):
        yield f"{view.players[loser]} retreats with {Troops.of(beaten)}."
    else:
        yield f"As things stand {view.players[loser]} has nowhere to retreat to, and so also loses {Troops.of(beaten)}."


def _of_losing_the_sector(view: HexConquestView, battle: Battle, *, is_taken: bool) -> Iterator[str]:
    defender = view.players[battle.defender]
    if view.game.world.homes[battle.defender] == battle.sector:
        yield f"{defender} loses their home, and sits out the next aggression phase."
    worth = sum(prize.value for prize in prizes(view) if prize.sector == battle.sector)
    if worth and is_taken:
        yield f"{view.players[battle.attacker]} scores {worth} more, and {defender} {worth} less."
    elif worth:
        yield f"{defender} scores {worth} less."


def of_correction(view: HexConquestView, battle: Battle, earlier: BattleReport, report: BattleReport) -> Iterator[str]:
    """Names each unit that the two reports leave differently."""
    before = after_losses(view.game, battle, earlier)
    for player, units in after_losses(view.game, battle, report).items():
        for was, unit in zip(before[player], units, strict=True):
            if (was.models, was.points) != (unit.models, unit.points):
                yield f"{view.players[player]}, {unit}: now {_what_is_left(unit)}. Before: {_what_is_left(was)}."


def _what_is_left(unit: Unit) -> str:
    if not unit.models:
        return "wiped out"
    return f"{count(unit.models, 'model')} left, worth {unit.points:,}"
