"""What a seat sees of a Hex Conquest."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.sides import Sides
from warroom.engine.state import Campaign
from warroom.engine.view import View, Viewer
from warroom.kit.filings import Filing
from warroom.kit.sealed_choices import visible
from warroom.rulesets.hex_conquest.rules.events.battles import SectorResult
from warroom.rulesets.hex_conquest.rules.land import Ground, ground_of
from warroom.rulesets.hex_conquest.rules.map_generator import first_map
from warroom.rulesets.hex_conquest.rules.settings import HouseRules
from warroom.rulesets.hex_conquest.rules.state import BattleReport, HexConquest, Lot, Order, World
from warroom.rulesets.hex_conquest.rules.units import Pool


class VisibleGame(Struct, frozen=True, dict=True):
    settings: HouseRules
    sides: Sides
    turn: int
    world: World
    is_map_drawn: bool
    fleets: dict[str, Pool]
    applicants: dict[str, Pool]
    filings: dict[str, Filing[BattleReport, SectorResult]]
    # These two hold only what the viewer may know.
    sealed_plans: dict[str, tuple[Lot, ...]]
    queued: dict[str, list[Order]]

    @cached_property
    def ground(self) -> Ground:
        return ground_of(self.world.land, self.settings)


HexConquestView = View[VisibleGame]


def visible_game(campaign: Campaign[HexConquest], viewer: Viewer) -> VisibleGame:
    game = campaign.game
    world = game.world
    if not game.is_map_drawn and not game.maps_generated:
        world = replace(world, land=first_map(game.settings, campaign.seed_hash))
    return VisibleGame(
        settings=game.settings,
        sides=game.sides,
        turn=game.turn,
        world=world,
        is_map_drawn=game.is_map_drawn,
        fleets=dict(game.fleets),
        applicants=dict(game.applicants),
        filings=dict(game.filings),
        sealed_plans=visible(game.sealed_plans, viewer),
        queued=visible(game.queued, viewer),
    )


def own_queue(view: HexConquestView) -> list[Order]:
    """Lists the viewer's moves that are given but not yet made."""
    return view.game.queued.get(view.me or "", [])


def queued_units(view: HexConquestView) -> set[str]:
    return {unit for order in own_queue(view) for unit in order.units}


def planned_by_allies(view: HexConquestView) -> set[str]:
    """Finds the sectors in the deployment plans that the viewer's allies have sealed."""
    plans = view.game.sealed_plans
    return {lot.sector for ally in view.sides.allies(view.me or "") for lot in plans.get(ally, ())}
