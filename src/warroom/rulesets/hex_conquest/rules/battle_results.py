"""What a battle's report comes to, and giving it its effect on the map (HX-13, HX-14, HX-21)."""

from collections.abc import Mapping

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.results import BattleSettled, Side
from warroom.engine.state import Player
from warroom.engine.text import count
from warroom.engine.working import Term, Working
from warroom.kit.battles import Verdict
from warroom.rulesets.hex_conquest.rules.events.battles import HomeLost, SectorDecidedUnplayed, SectorResult
from warroom.rulesets.hex_conquest.rules.forces import forces_in, holder, put
from warroom.rulesets.hex_conquest.rules.state import (
    DRAW,
    Battle,
    BattleReport,
    HexConquest,
    Loss,
    Position,
    Rout,
    World,
)
from warroom.rulesets.hex_conquest.rules.units import Unit, ids_of, points_of


def fighter_key(player: str, unit: Unit) -> str:
    """Names a unit in a report, where both sides' numbers meet."""
    return f"{player}-{unit.id}"


def fighters_in(position: Position, battle: Battle) -> dict[str, Unit]:
    forces = forces_in(position.world, battle)
    return {fighter_key(player, unit): unit for player, units in forces.items() for unit in units}


def after_losses(position: Position, battle: Battle, report: BattleReport) -> dict[str, list[Unit]]:
    """Gives each side's units as the report leaves them, even those with no models."""
    losses = {loss.unit: loss for loss in report.losses}
    return {
        player: [_weakened(unit, losses.get(fighter_key(player, unit))) for unit in units]
        for player, units in forces_in(position.world, battle).items()
    }


def _weakened(unit: Unit, loss: Loss | None) -> Unit:
    if loss is None:
        return unit
    models = max(0, unit.models - loss.models_lost)
    if models and loss.points_left:
        return replace(unit, models=models, rate_points=loss.points_left, rate_models=models)
    return replace(unit, models=models)


def survivors_of(position: Position, battle: Battle, report: BattleReport) -> dict[str, tuple[Unit, ...]]:
    left = after_losses(position, battle, report)
    return {player: tuple(unit for unit in units if unit.models) for player, units in left.items()}


def victor_and_loser(battle: Battle, report: BattleReport) -> tuple[str, str]:
    """Gives a draw to the defender (HX-14)."""
    if report.winner == battle.attacker:
        return battle.attacker, battle.defender
    return battle.defender, battle.attacker


def rout_of(battle: Battle, loser: str, units: tuple[Unit, ...], report: BattleReport) -> Rout:
    came_from = battle.came_from if loser == battle.attacker else ()
    return Rout(loser, battle.sector, units, came_from, report.was_played)


def verdict(
    position: Position, battle: Battle, report: BattleReport, players: Mapping[str, Player]
) -> Verdict[SectorResult]:
    """Works out who holds the sector, with a working for each side's losses."""
    forces = forces_in(position.world, battle)
    left = after_losses(position, battle, report)
    victor, _ = victor_and_loser(battle, report)
    result = SectorResult(
        turn=position.turn,
        place=position.ground.name(battle.sector),
        sides=tuple(Side((players[player],), size=points_of(units)) for player, units in forces.items()),
        winners=() if report.winner == DRAW else (players[victor],),
        holder=players[victor] if any(unit.models for unit in left[victor]) else None,
    )
    return Verdict(result, tuple(_points_lost(players[player], forces[player], left[player]) for player in forces))


def _points_lost(player: Player, before: tuple[Unit, ...], after: list[Unit]) -> Working:
    terms = []
    for unit, left in zip(before, after, strict=True):
        if left != unit:
            label = f"{unit}: {left.models} of {unit.models} left, {count(left.points, 'point')}"
            terms.append(Term(label, f"{unit.points - left.points:,}", "HX-13"))
    lost = points_of(before) - points_of(after)
    return Working(f"Points lost by {player}", lost, tuple(terms) or (Term("No losses", "0", "HX-13"),))


def take_effect(context: Context[HexConquest], battle: Battle, report: BattleReport) -> None:
    """Gives the sector to the victor's survivors, and puts the loser's to rout."""
    game = context.game
    world = game.world
    survivors = survivors_of(game, battle, report)
    victor, loser = victor_and_loser(battle, report)
    if report.was_played:
        result, workings = verdict(game, battle, report, context.players)
        context.emit(BattleSettled(battle.id, result), *workings)
        _note_veterans(world, battle.attacker, survivors[battle.attacker], opponent=battle.defender)
        _note_veterans(world, battle.defender, survivors[battle.defender], opponent=battle.attacker)
    else:
        attacker, defender = context.people(battle.players)
        place = game.ground.name(battle.sector)
        context.emit(SectorDecidedUnplayed(attacker, defender, place, is_taken=victor == battle.attacker))
    del world.stacks[battle.sector]
    del world.battles[battle.sector]
    put(world, victor, battle.sector, survivors[victor], game.turn)
    if world.homes[battle.defender] == battle.sector and holder(world, battle.sector) != battle.defender:
        world.lost_home_in[battle.defender] = game.turn
        context.emit(HomeLost(context.players[battle.defender]))
    if survivors[loser]:
        world.rout = rout_of(battle, loser, survivors[loser], report)


def _note_veterans(world: World, player: str, units: tuple[Unit, ...], opponent: str) -> None:
    """Lets those units claim an advancement this turn (HX-22)."""
    world.veterans.setdefault(player, {}).update(dict.fromkeys(ids_of(units), opponent))
