"""What a report would do beyond its headline, in sentences for whoever is to confirm it (CO-1)."""

from collections.abc import Iterator

from warroom.engine.text import count
from warroom.rulesets.hex_conquest.rules.battle_results import (
    after_losses,
    home_at_stake,
    is_won_by_attackers,
    routs_of,
    survivors_of,
)
from warroom.rulesets.hex_conquest.rules.forces import holder, holder_among
from warroom.rulesets.hex_conquest.rules.retreats import refuges
from warroom.rulesets.hex_conquest.rules.standings import prizes, worth_to
from warroom.rulesets.hex_conquest.rules.state import DRAW, Battle, BattleReport
from warroom.rulesets.hex_conquest.rules.units import Troops, Unit
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


def of_report(view: HexConquestView, battle: Battle, report: BattleReport) -> Iterator[str]:
    victors, beaten = survivors_of(view.game, battle, report)
    attackers_won = is_won_by_attackers(battle, report)
    if not victors and report.winner != DRAW:
        winners = battle.attacking if attackers_won else battle.defending
        yield f"{view.names(winners)} won, but {'have' if winners[1:] else 'has'} no survivors."
    if attackers_won or not victors:
        yield from _of_losing_the_sector(view, battle, list(victors))
    for rout in routs_of(battle, beaten, report):
        loser = view.players[rout.player]
        if refuges(view.game, rout):
            yield f"{loser} retreats with {Troops.of(rout.units)}."
        else:
            yield f"As things stand {loser} has nowhere to retreat to, and so also loses {Troops.of(rout.units)}."


def _of_losing_the_sector(view: HexConquestView, battle: Battle, captors: list[str]) -> Iterator[str]:
    world = view.game.world
    if resident := home_at_stake(view.game, battle):
        yield f"{view.players[resident]} loses their home, and sits out the next aggression phase."
    at_stake = [prize for prize in prizes(view) if prize.sector == battle.sector]
    defender = holder(world, battle.sector)
    loss = sum(worth_to(view, defender, prize) for prize in at_stake)
    if loss and captors:
        captor = holder_among(world, battle.sector, captors)
        gain = sum(worth_to(view, captor, prize) for prize in at_stake)
        yield f"{view.players[captor]} scores {gain} more, and {view.players[defender]} {loss} less."
    elif loss:
        yield f"{view.players[defender]} scores {loss} less."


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
