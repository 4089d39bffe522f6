"""What a seat sees of a Sector War, and the standings that follow from it."""

from msgspec import Struct

from warroom.engine.standings import Standing, rank
from warroom.engine.state import Campaign
from warroom.engine.text import count, signed
from warroom.engine.view import View, Viewer
from warroom.engine.working import Term, Working
from warroom.kit.reports import Filing
from warroom.kit.sealed import visible
from warroom.rulesets.sector_war.rules.settings import HouseRules
from warroom.rulesets.sector_war.rules.state import Battle, Course, Result, SectorWar, Wager, World

_CP_RULES = {
    "Depots": "AR-21",
    "Battles": "AR-16",
    "Bidding wars": "AR-10",
    "Auctions": "AR-19",
    "Bonus cards": "AR-23",
}


class Seen(Struct, frozen=True):
    settings: HouseRules
    turn: int
    world: World
    is_map_drawn: bool
    fleets: dict[str, int]
    applicants: dict[str, int]
    filings: dict[str, Filing[Result]]
    sealed_orders: dict[str, tuple[Course, ...]]
    sealed_wagers: dict[str, dict[str, Wager]]
    ceilings: dict[str, dict[str, int]]

    def battle(self, subject: str) -> Battle:
        battle = self.world.clashes[subject.split("-")[1]].battle
        assert battle
        return battle


SectorWarView = View[Seen]


def view(campaign: Campaign[SectorWar], viewer: Viewer) -> Seen:
    game = campaign.game
    return Seen(
        settings=game.settings,
        turn=game.turn,
        world=game.world,
        is_map_drawn=game.generated_for is None,
        fleets=dict(game.fleets),
        applicants=dict(game.applicants),
        filings=dict(game.filings),
        sealed_orders=visible(game.sealed_orders, viewer),
        sealed_wagers={system: visible(wagers, viewer) for system, wagers in game.sealed_wagers.items()},
        ceilings={war: visible(ceilings, viewer) for war, ceilings in game.ceilings.items()},
    )


def standings(view: SectorWarView) -> list[Standing]:
    """Depots, then systems, then CP (AR-26)."""
    world, held, figures = view.game.world, dict[str, list[str]](), {}
    for system, owner in world.owners.items():
        held.setdefault(owner, []).append(system)
    for player in world.order:
        armada, systems = world.armadas[player], held.get(player, [])
        depots = tuple(Term(world.chart.name(each), "+1", "AR-26") for each in systems if each in world.depots)
        cp = tuple(Term(heading, signed(cp), _CP_RULES.get(heading, "AR-2")) for heading, cp in armada.cp_book.items())
        figures[player] = (
            Working("Depots", len(depots), depots or (Term("None held", "0", "AR-26"),)),
            Working("Systems", len(systems), (Term(f"{count(len(systems), 'system')} controlled", "", "AR-26"),)),
            Working("CP", armada.cp, cp or (Term("None yet", "0", "AR-2"),)),
        )
    return rank(figures, {player: "Out of the war" * (player in world.out) for player in figures}, out=world.out)


def credits_working(view: SectorWarView, player: str) -> Working:
    armada = view.game.world.armadas[player]
    owned = sum(unit.paid for fleet in armada.fleets for unit in fleet.everything())
    amounts = (
        ("At the start", view.game.settings.credits, "AR-2"),
        ("Gained since", armada.income, "AR-21"),
        ("Paid for your armada", -owned, "AR-3"),
        ("Paid for what was lost", -armada.written_off, "AR-17"),
    )
    return Working("Credits", armada.credits, tuple(Term(label, signed(n), rule) for label, n, rule in amounts if n))
