"""Home sectors and capitals (AR-2), and placing fleets in them (AR-3)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, TaskKey
from warroom.kit.lobby import forget
from warroom.kit.phases import Phase
from warroom.kit.rolls import in_dice_order
from warroom.rulesets.sector_war.rules.allied_homes import deal_homes
from warroom.rulesets.sector_war.rules.characters import enter_the_war
from warroom.rulesets.sector_war.rules.choices import own_fleets
from warroom.rulesets.sector_war.rules.events.setup import FleetsPlaced, HomeSettled, PickingOrderRolled
from warroom.rulesets.sector_war.rules.fleets import located, players_by_system
from warroom.rulesets.sector_war.rules.funds import make_up_smaller_sides
from warroom.rulesets.sector_war.rules.state import MOST_FLEETS, Position, SectorWar, World
from warroom.rulesets.sector_war.rules.view import SectorWarView, me


def free_capitals(position: Position, player: str) -> list[str]:
    """Lists every system of the home sectors that nobody has taken, and that were not dealt to another side."""
    world = position.world
    side = position.sides.of(player)
    sectors = (sector for sector in world.chart.home_sectors if not side or world.homes_dealt[sector] == side.id)
    homes = (world.chart.systems_in[sector] for sector in sectors)
    return [system for systems in homes if systems[0] not in world.owners for system in systems]


class PickHome(Action, frozen=True, tag="pick_home"):
    """Names a capital, whose sector is then your home. Sent before your turn, it stands if the sector is still free."""

    label = "Pick your capital"
    capital: Annotated[str, one_of("capitals", "Capital")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        chart = view.game.world.chart
        names = {system: chart.name(system) for system in free_capitals(view.game, me(view))}
        sectors = {system: chart.sector_of[system] for system in names}
        whose = " of your side" if view.sides else ""
        why_not = f"Pick a system in a home sector{whose} that nobody has taken."
        return {"capitals": Choices(names, lambda _: why_not, "AR-2", hints=sectors)}

    def apply(self, context: Context[SectorWar]) -> None:
        context.game.world.wishes[context.player_id] = self.capital


class HomesPhase(Phase[SectorWar]):
    """Players pick in dice order, and may say ahead of their turn what they want."""

    name = "homes"
    actions = (PickHome,)
    reasons_over = {"home": "that home has been picked"}

    def begin(self, context: Context[SectorWar]) -> None:
        order, working = in_dice_order(context, context.game.fleets, "order", "AR-2", title="Order of picking")
        context.emit(PickingOrderRolled(context.people(order)), working)
        for player in order:
            enter_the_war(context, player)
        if context.game.sides:
            deal_homes(context)
            make_up_smaller_sides(context)

    def tasks(self, campaign: Campaign[SectorWar]) -> Iterator[Task]:
        world = campaign.game.world
        for place, player in enumerate(_yet_to_pick(world)):
            key = TaskKey("home", player=player)
            task = Task(key=key, title="A home and a capital", owners=(player,), offers=self.actions, clock=key.id)
            yield _with_default_home(campaign.game, task, player) if place == 0 else replace(task, waits=False)

    def advance(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        for player in _yet_to_pick(world):
            if player not in world.wishes:
                return
            capital = world.wishes[player]
            _settle(context, player, capital, world.chart.systems_in[world.chart.sector_of[capital]])
            world.wishes = {other: wish for other, wish in world.wishes.items() if wish not in world.owners}

    def is_over(self, game: SectorWar) -> bool:
        return not _yet_to_pick(game.world)

    def withdraw(self, context: Context[SectorWar], player: str) -> None:
        forget(player, context.game.world.wishes, context.game.world.capitals)


def _yet_to_pick(world: World) -> list[str]:
    return [player for player in world.order if player not in world.capitals]


def _with_default_home(game: SectorWar, task: Task, player: str) -> Task:
    world = game.world
    capital = free_capitals(game, player)[0]
    if_silent = f"The home is {world.chart.sector_of[capital]}, with {world.chart.name(capital)} as capital."
    return replace(task, default=PickHome(capital), if_silent=if_silent)


def _settle(context: Context[SectorWar], player: str, capital: str, systems: list[str]) -> None:
    world = context.game.world
    world.capitals[player] = capital
    world.owners |= dict.fromkeys(systems, player)
    if capital not in world.depots:
        world.depots.append(capital)
    armada = world.armadas[player]
    armada.fleets = tuple(replace(fleet, at=capital) for fleet in armada.fleets)
    context.emit(HomeSettled(context.players[player], world.chart.sector_of[capital], world.chart.name(capital)))


def site_for_latecomer(world: World) -> list[str]:
    """Finds a home sector that is all neutral and empty, or else the most such systems that any one sector has."""
    chart = world.chart
    occupied = {*world.owners, *players_by_system(world)}
    for sector in chart.home_sectors:
        if occupied.isdisjoint(chart.systems_in[sector]):
            return list(chart.systems_in[sector])
    sites = []
    for sector, systems in chart.systems_in.items():
        free = [system for system in systems if system not in occupied]
        # The systems that are in no sector do not belong together, so one of them is a site by itself.
        sites.append(free if sector else free[:1])
    return max(sites, key=len)


def settle_latecomers(context: Context[SectorWar]) -> None:
    """Gives a home to each who has been let in. One for whom there is no room waits for the next turn."""
    world = context.game.world
    for player in context.game.fleets:
        if player not in world.order and (systems := site_for_latecomer(world)):
            enter_the_war(context, player)
            _settle(context, player, systems[0], systems)


class Placement(Struct, frozen=True, forbid_unknown_fields=True):
    fleet: Annotated[str, one_of("fleets", "Fleet")]
    system: Annotated[str, one_of("systems", "System")]


class PlaceFleets(Action, frozen=True, tag="station"):
    """Fleets begin at the capital, and those not named stay where they are."""

    label = "Place your fleets"
    postings: Annotated[tuple[Placement, ...], about("Postings", min_length=1, max_length=MOST_FLEETS)]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        world = view.game.world
        home = {system: world.chart.name(system) for system, owner in world.owners.items() if owner == view.me}
        return {
            "fleets": own_fleets(view),
            "systems": Choices(home, lambda _: "Fleets begin in your home sector.", "AR-3"),
        }

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        armada = world.armadas[context.player_id]
        systems = {placement.fleet: placement.system for placement in self.postings}
        armada.fleets = tuple(replace(fleet, at=systems.get(fleet.id, fleet.at)) for fleet in armada.fleets)
        context.emit(FleetsPlaced(context.player, tuple(located(world, fleet) for fleet in armada.fleets)))
