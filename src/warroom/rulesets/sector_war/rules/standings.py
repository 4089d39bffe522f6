"""Who is ahead: by depots, then systems, then CP (AR-26)."""

from warroom.engine.standings import Standing, rank
from warroom.engine.text import count
from warroom.engine.working import Term, Working
from warroom.rulesets.sector_war.rules.funds import CP, LEDGER
from warroom.rulesets.sector_war.rules.view import SectorWarView


def standings(view: SectorWarView) -> list[Standing]:
    world = view.game.world
    systems_of: dict[str, list[str]] = {player: [] for player in world.order}
    for system, owner in world.owners.items():
        systems_of.setdefault(owner, []).append(system)
    figures = {player: _figures(view, player, systems_of[player]) for player in world.order}
    notes = {player: "Out of the war" if player in world.out else "" for player in world.order}
    return rank(figures, notes, out=world.out)


def _figures(view: SectorWarView, player: str, systems: list[str]) -> tuple[Working, ...]:
    world = view.game.world
    depots = tuple(Term(world.chart.name(system), "+1", "AR-26") for system in systems if system in world.depots)
    return (
        Working("Depots", len(depots), depots or (Term("None held", "0", "AR-26"),)),
        Working("Systems", len(systems), (Term(f"{count(len(systems), 'system')} controlled", "", "AR-26"),)),
        LEDGER.working(view.game.accounts[player], CP, "CP"),
    )
