"""What a battle's report comes to, and giving it its effect on the map (HX-13, HX-14, HX-21)."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.results import BattleSettled, Side
from warroom.engine.state import Player
from warroom.engine.text import count
from warroom.engine.working import Term, Working
from warroom.kit.battles import Verdict
from warroom.rulesets.hex_conquest.rules.events.battles import HomeLost, SectorDecidedUnplayed, SectorResult
from warroom.rulesets.hex_conquest.rules.forces import (
    forces_in,
    holder_among,
    home_owner,
    is_friendly,
    parties_to,
    put,
)
from warroom.rulesets.hex_conquest.rules.state import (
    DRAW,
    Battle,
    BattleReport,
    Forces,
    HexConquest,
    Loss,
    Position,
    Rout,
    World,
    total_points,
)
from warroom.rulesets.hex_conquest.rules.units import Unit, ids_of, points_of


def fighter_key(player: str, unit: Unit) -> str:
    """Names a unit in a report, where several players' numbers meet."""
    return f"{player}-{unit.id}"


def fighters_in(position: Position, battle: Battle) -> dict[str, Unit]:
    forces = forces_in(position.world, battle)
    return {fighter_key(player, unit): unit for player, units in forces.items() for unit in units}


def after_losses(position: Position, battle: Battle, report: BattleReport) -> dict[str, list[Unit]]:
    """Gives each player's units as the report leaves them, even those with no models."""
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


class Survivors(NamedTuple):
    """What a report leaves of the two parties. A player with no unit left is not listed."""

    victors: Forces
    beaten: Forces


def is_won_by_attackers(battle: Battle, report: BattleReport) -> bool:
    """Gives a draw to the defenders (HX-14)."""
    return report.winner in battle.attacking


def survivors_of(position: Position, battle: Battle, report: BattleReport) -> Survivors:
    victors: Forces = {}
    beaten: Forces = {}
    for player, units in after_losses(position, battle, report).items():
        has_won = (player in battle.attacking) == is_won_by_attackers(battle, report)
        if left := tuple(unit for unit in units if unit.models):
            party = victors if has_won else beaten
            party[player] = left
    return Survivors(victors, beaten)


def routs_of(battle: Battle, beaten: Forces, report: BattleReport) -> list[Rout]:
    came_from = {assault.player: assault.came_from for assault in battle.assaults}
    return [
        Rout(player, battle.sector, units, came_from.get(player, ()), report.was_played)
        for player, units in beaten.items()
    ]


def home_at_stake(position: Position, battle: Battle) -> str:
    """Gives the defender or ally whose home the battle is for, or ""."""
    owner = home_owner(position.world, battle.sector)
    return owner if owner and position.sides.are_friends(owner, battle.defender) else ""


def verdict(
    position: Position, battle: Battle, report: BattleReport, players: Mapping[str, Player]
) -> Verdict[SectorResult]:
    """Works out who holds the sector, with a working for each player's losses."""
    attack, defence = parties_to(position.world, battle)
    attackers, defenders = (
        Side(tuple(players[player] for player in party), size=total_points(party)) for party in (attack, defence)
    )
    winners = attackers.players if is_won_by_attackers(battle, report) else defenders.players
    victors = survivors_of(position, battle, report).victors
    result = SectorResult(
        turn=position.turn,
        place=position.ground.name(battle.sector),
        sides=(attackers, defenders),
        winners=() if report.winner == DRAW else winners,
        holder=players[holder_among(position.world, battle.sector, list(victors))] if victors else None,
    )
    left = after_losses(position, battle, report)
    losses = (_points_lost(players[player], units, left[player]) for player, units in (attack | defence).items())
    return Verdict(result, tuple(losses))


def _points_lost(player: Player, before: tuple[Unit, ...], after: list[Unit]) -> Working:
    terms = []
    for unit, left in zip(before, after, strict=True):
        if left != unit:
            label = f"{unit}: {left.models} of {unit.models} left, {count(left.points, 'point')}"
            terms.append(Term(label, f"{unit.points - left.points:,}", "HX-13"))
    lost = points_of(before) - points_of(after)
    return Working(f"Points lost by {player}", lost, tuple(terms) or (Term("No losses", "0", "HX-13"),))


def take_effect(context: Context[HexConquest], battle: Battle, report: BattleReport) -> None:
    """Gives the sector to the victors' survivors, and puts the losers' to rout."""
    game = context.game
    world = game.world
    victors, beaten = survivors_of(game, battle, report)
    if report.was_played:
        result, workings = verdict(game, battle, report, context.players)
        context.emit(BattleSettled(battle.id, result), *workings)
        _note_veterans(world, battle, victors | beaten)
    else:
        attacker, defender = context.people([battle.attacker, battle.defender])
        place = game.ground.name(battle.sector)
        context.emit(SectorDecidedUnplayed(attacker, defender, place, is_taken=is_won_by_attackers(battle, report)))
    del world.stacks[battle.sector]
    del world.battles[battle.sector]
    for player, units in victors.items():
        put(world, player, battle.sector, units, game.turn)
    resident = home_at_stake(game, battle)
    if resident in game.fleets and not is_friendly(game, resident, battle.sector):
        world.lost_home_in[resident] = game.turn
        context.emit(HomeLost(context.players[resident]))
    world.set_routs(routs_of(battle, beaten, report))


def _note_veterans(world: World, battle: Battle, survivors: Forces) -> None:
    """Lets those units claim an advancement this turn, in front of whoever led their opponents (HX-22)."""
    for player in battle.players:
        opponent = battle.defender if player in battle.attacking else battle.attacker
        world.veterans.setdefault(player, {}).update(dict.fromkeys(ids_of(survivors.get(player, ())), opponent))
