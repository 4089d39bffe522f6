"""What a seat sees of a Hex Conquest, and the standings that follow from it."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.standings import Standing, rank
from warroom.engine.state import Campaign
from warroom.engine.text import count, signed
from warroom.engine.view import View, Viewer
from warroom.engine.working import Term, Working
from warroom.kit.reports import Filing
from warroom.kit.sealed import visible
from warroom.rulesets.hex_conquest.rules.forces import holder
from warroom.rulesets.hex_conquest.rules.land import Ground, ground_of
from warroom.rulesets.hex_conquest.rules.map_generator import first_map
from warroom.rulesets.hex_conquest.rules.settings import HouseRules
from warroom.rulesets.hex_conquest.rules.state import (
    Battle,
    HexConquest,
    Lot,
    Order,
    Pool,
    Result,
    Unit,
    World,
    points_of,
)


class VisibleGame(Struct, frozen=True, dict=True):
    settings: HouseRules
    turn: int
    world: World
    is_map_drawn: bool
    fleets: dict[str, Pool]
    applicants: dict[str, Pool]
    filings: dict[str, Filing[Result]]
    sealed_plans: dict[str, tuple[Lot, ...]]
    queued: dict[str, list[Order]]

    @cached_property
    def ground(self) -> Ground:
        return ground_of(self.world.land, self.settings)

    def battle(self, subject: str) -> Battle:
        return self.world.battles[subject.partition("-")[2]]


HexConquestView = View[VisibleGame]


def view(campaign: Campaign[HexConquest], viewer: Viewer) -> VisibleGame:
    game = campaign.game
    world = game.world
    is_map_drawn = game.generated_for is None
    if not is_map_drawn and not game.maps_generated:
        world = replace(world, land=first_map(game.settings, campaign.seed_hash))
    return VisibleGame(
        settings=game.settings,
        turn=game.turn,
        world=world,
        is_map_drawn=is_map_drawn,
        fleets=dict(game.fleets),
        applicants=dict(game.applicants),
        filings=dict(game.filings),
        sealed_plans=visible(game.sealed_plans, viewer),
        queued=visible(game.queued, viewer),
    )


def armies(world: World) -> dict[str, list[Unit]]:
    """Every unit that a player still has, wherever it is."""
    units = {player: list(world.reserves.get(player, ())) for player in world.homes | world.reserves}
    for stack in world.stacks.values():
        units[stack.owner] += stack.units
    for battle in world.battles.values():
        units[battle.attacker] += battle.attackers
    if world.rout:
        units[world.rout.player] += world.rout.units
    return units


def standings(view: HexConquestView) -> list[Standing]:
    """Objectives and homes held (HX-20), then surviving points (HX-24)."""
    game, world = view.game, view.game.world
    held: dict[str, list[tuple[str, int]]] = {}
    for objective in world.land.objectives:
        held.setdefault(holder(world, objective.sector), []).append(
            (game.ground.name(objective.sector), objective.value)
        )
    for player, home in world.homes.items():
        held.setdefault(holder(world, home), []).append(
            (f"The home of {view.players[player]}", game.settings.home_value)
        )
    figures, notes, surviving = {}, {}, armies(world)
    for player, pool in game.fleets.items():
        prizes, units = held.get(player, []), surviving.get(player, [])
        terms = tuple(Term(name, signed(value), "HX-20") for name, value in prizes) or (
            Term("Nothing held", "0", "HX-20"),
        )
        points = points_of(units) + pool.points
        left = Term(count(len(units) + len(pool.models), "unit"), f"{points:,}", "HX-24")
        figures[player] = (
            Working("Standing", sum(value for _, value in prizes), terms),
            Working("Points left", points, (left,)),
        )
        notes[player] = "" if points else "No units left"
    alive = [player for player in figures if not notes[player]]
    return rank(figures, notes, alive[0] if len(alive) == 1 else "")
