"""Home sectors and capitals (AR-2), and placing fleets in them (AR-3)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.tasks import Task
from warroom.engine.text import listed
from warroom.kit.rolls import in_dice_order
from warroom.rulesets.sector_war.rules.characters import enter_the_war
from warroom.rulesets.sector_war.rules.fleets import presence
from warroom.rulesets.sector_war.rules.state import MOST_FLEETS, SectorWar, World
from warroom.rulesets.sector_war.rules.transfers import own_fleets
from warroom.rulesets.sector_war.rules.view import SectorWarView


def free_capitals(world: World) -> list[str]:
    sectors = (world.chart.systems_in[sector] for sector in world.chart.home_sectors)
    return [system for systems in sectors if systems[0] not in world.owners for system in systems]


class PickHome(Action, frozen=True, tag="pick_home"):
    """Names a capital, whose sector is then your home. Sent before your turn, it stands if the sector is still free."""

    label = "Pick your capital"
    capital: Annotated[str, one_of("capitals", "Capital")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        chart, free = view.game.world.chart, free_capitals(view.game.world)
        why_not = "Pick a system in a home sector that nobody has taken."
        labels, hints = {each: chart.name(each) for each in free}, {each: chart.sector_of[each] for each in free}
        return {"capitals": Choices(labels, lambda _: why_not, "AR-2", hints)}

    def apply(self, context: Context[SectorWar]) -> None:
        context.game.world.wishes[context.player_id] = self.capital


def begin(context: Context[SectorWar]) -> None:
    order, working = in_dice_order(context, context.game.fleets, "order", "AR-2", title="Order of picking")
    context.log(f"Homes and wanted characters go in this order: {context.names(order)}.", "AR-2", working)
    for player in order:
        enter_the_war(context, player)


def next_to_pick(world: World) -> str:
    return next((player for player in world.order if player not in world.capitals), "")


def advance(context: Context[SectorWar]) -> None:
    world = context.game.world
    while (player := next_to_pick(world)) in world.wishes:
        capital = world.wishes[player]
        _settle(context, player, capital, world.chart.systems_in[world.chart.sector_of[capital]])
        world.wishes = {who: wish for who, wish in world.wishes.items() if wish not in world.owners}


def _settle(context: Context[SectorWar], player: str, capital: str, systems: list[str]) -> None:
    world, armada = context.game.world, context.game.world.armadas[player]
    world.capitals[player] = capital
    world.owners |= dict.fromkeys(systems, player)
    world.depots += [capital] * (capital not in world.depots)
    armada.fleets = tuple(replace(fleet, at=capital) for fleet in armada.fleets)
    home = world.chart.sector_of[capital] or "open space"
    context.log(f"{context.players[player]} settles in {home}, with {world.chart.name(capital)} as capital.", "AR-2")


def site_for_latecomer(world: World) -> list[str]:
    """The neutral, empty systems of the sector that has most, a home sector if any is whole."""
    present, chart = presence(world), world.chart
    free = {
        sector: [system for system in systems if system not in world.owners and system not in present]
        for sector, systems in chart.systems_in.items()
    }
    whole = [free[sector] for sector in chart.home_sectors if free[sector] == chart.systems_in[sector]]
    return whole[0] if whole else max((each if sector else each[:1] for sector, each in free.items()), key=len)


def let_latecomers_in(context: Context[SectorWar]) -> None:
    """One for whom there is no room waits for the next turn."""
    for player in context.game.fleets:
        if player not in context.game.world.order and (systems := site_for_latecomer(context.game.world)):
            enter_the_war(context, player)
            _settle(context, player, systems[0], systems)


class Posting(Struct, frozen=True, forbid_unknown_fields=True):
    fleet: Annotated[str, one_of("fleets", "Fleet")]
    system: Annotated[str, one_of("systems", "System")]


class Station(Action, frozen=True, tag="station"):
    """Fleets begin at the capital, and those not named stay where they are."""

    label = "Place your fleets"
    postings: Annotated[tuple[Posting, ...], about("Postings", min_length=1, max_length=MOST_FLEETS)]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        world = view.game.world
        home = {system: world.chart.name(system) for system, owner in world.owners.items() if owner == view.me}
        return {
            "fleets": own_fleets(view),
            "systems": Choices(home, lambda _: "Fleets begin in your home sector.", "AR-3"),
        }

    def apply(self, context: Context[SectorWar]) -> None:
        world, posted = context.game.world, {each.fleet: each.system for each in self.postings}
        armada = world.armadas[context.player_id]
        armada.fleets = tuple(replace(fleet, at=posted.get(fleet.id, fleet.at)) for fleet in armada.fleets)
        places = listed(f"{fleet.name} at {world.chart.name(fleet.at)}" for fleet in armada.fleets)
        context.log(f"{context.player} places {places}.", "AR-3")


def tasks(game: SectorWar) -> Iterator[Task]:
    world, first = game.world, next_to_pick(game.world)
    for player in world.order:
        if player in world.capitals:
            continue
        task = Task(
            id=f"home-{player}",
            title="A home and a capital",
            owners=(player,),
            offers=(PickHome,),
            waits=False,
            clock=f"home-{player}",
        )
        if player == first:
            capital = free_capitals(world)[0]
            if_silent = f"The home is {world.chart.sector_of[capital]}, with {world.chart.name(capital)} as capital."
            task = replace(task, waits=True, default=PickHome(capital), if_silent=if_silent)
        yield task
