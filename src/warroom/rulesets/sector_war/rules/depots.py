"""What depots yield in logistics (AR-21)."""

from warroom.engine.context import Context
from warroom.engine.text import signed
from warroom.engine.working import Term, Working
from warroom.rulesets.sector_war.rules.events.payments import DepotIncomePaid
from warroom.rulesets.sector_war.rules.events.territory import DepotsYielded
from warroom.rulesets.sector_war.rules.fleets import (
    change_fleets_at,
    depots_of,
    players_by_system,
    repaired,
    safe_depots,
)
from warroom.rulesets.sector_war.rules.funds import CP, CREDITS, LEDGER
from warroom.rulesets.sector_war.rules.state import SectorWar


def supply(context: Context[SectorWar], player: str) -> None:
    """Gives a player the CP, credits and repairs of their depots."""
    world = context.game.world
    rules = context.game.settings
    present = players_by_system(world)
    team = set(context.game.sides.team(player))
    yielding = 0
    terms = []
    for system in depots_of(world, player):
        name = world.chart.name(system)
        if system in present and team.isdisjoint(present[system]):
            terms.append(Term(f"{name}, blockaded", signed(0), "AR-21"))
        else:
            yielding += 1
            terms.append(Term(name, signed(rules.depot_cp), "AR-21"))
    cp = yielding * rules.depot_cp
    credits = yielding * rules.depot_credits
    LEDGER.post(context, player, DepotIncomePaid(yielding), {CP: cp, CREDITS: credits})
    made_repairs = _repair_at_depots(context.game, player, rules.depot_repairs)
    context.emit(DepotsYielded(context.players[player], cp, credits, made_repairs), Working("CP", cp, tuple(terms)))


def _repair_at_depots(game: SectorWar, player: str, damage: int) -> bool:
    """Repairs the player's ships at safe depots, and says whether any needed it."""
    if not damage:
        return False
    armada = game.world.armadas[player]
    before = armada.fleets
    change_fleets_at(armada, safe_depots(game, player), lambda fleet: repaired(fleet, damage))
    return armada.fleets != before
