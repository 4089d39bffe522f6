"""The loser leaves, or stays to fight again (AR-18)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.tasks import Task, TaskKey
from warroom.rulesets.sector_war.rules.events.battles import FleetsRetreated, TrappedFleetsLost, TrappedFleetsStayed
from warroom.rulesets.sector_war.rules.fleets import (
    change_fleets_at,
    counted,
    fleets_at,
    ids_of,
    is_friendly_ground,
    kept_busy,
    units_at,
)
from warroom.rulesets.sector_war.rules.losses import losses_of, losses_working, suffer
from warroom.rulesets.sector_war.rules.state import Battle, Clash, Fleet, Party, Position, SectorWar
from warroom.rulesets.sector_war.rules.view import SectorWarView, me


def refuges(position: Position, player: str, system: str, party: Party) -> list[str]:
    """Lists where the fleets came from and then the systems of the player's side or, with neither open, any that is."""
    world = position.world
    friends = {*party, *position.sides.team(player)}
    enemies = (world.armadas[other] for other in world.order if other not in friends)
    barred = {fleet.at for armada in enemies for fleet in armada.fleets} | world.clashes.keys()
    free = [neighbour for neighbour in world.chart.graph.neighbours[system] if neighbour not in barred]
    origins = [fleet.route[-2] for fleet in fleets_at(world, player, system) if fleet.route]
    came_from = [neighbour for neighbour in free if neighbour in origins]
    others = (neighbour for neighbour in free if neighbour not in origins)
    friendly = [neighbour for neighbour in others if is_friendly_ground(position, player, neighbour)]
    return came_from + friendly or free


def ways_out(position: Position, battle: Battle, player: str) -> list[str]:
    """Lists where a player could retreat to if they lost that battle now."""
    return refuges(position, player, battle.system, battle.party_of(player))


def is_trapped(position: Position, battle: Battle, player: str) -> bool:
    # Nobody retreats from a skirmish.
    return not battle.is_skirmish and not ways_out(position, battle, player)


def _refuges_from(position: Position, clash: Clash, player: str) -> list[str]:
    """Lists where a player who must leave that clash can go."""
    return refuges(position, player, clash.system, clash.routs[player].party)


class Retreat(Action, frozen=True, tag="retreat"):
    label = "Retreat"
    to: Annotated[str, one_of("refuges", "Where to")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        world = view.game.world
        systems = _refuges_from(view.game, world.clashes[subject], me(view))
        names = {system: world.chart.name(system) for system in systems}
        friendly = "a system of your side" if view.sides else "your own system"
        why_not = f"Retreat next door, where there is no enemy: to {friendly} or the way you came, if you can."
        return {"refuges": Choices(names, lambda _: why_not, "AR-18")}

    def apply(self, context: Context[SectorWar]) -> None:
        _retreat(context, context.game.world.clashes[context.subject], context.player_id, self.to)


def retreat_tasks(game: SectorWar, clash: Clash) -> Iterator[Task]:
    chart = game.world.chart
    for player in clash.routs:
        systems = _refuges_from(game, clash, player)
        # Another player's retreat by default, in this same move, may have shut every way out.
        if not systems:
            continue
        key = TaskKey("retreat", game.turn, clash.system, revision=len(clash.queue), player=player)
        yield Task(
            key=key,
            title=f"Retreat from {chart.name(clash.system)}",
            owners=(player,),
            offers=(Retreat,),
            default=Retreat(systems[0]),
            if_silent=f"The fleets go to {chart.name(systems[0])}.",
            clock=key.id,
            subject=clash.system,
        )


def make_forced_retreats(context: Context[SectorWar], clash: Clash) -> None:
    """Deals with those who have one way out or none, and so nothing to choose."""
    for player in list(clash.routs):
        systems = _refuges_from(context.game, clash, player)
        if len(systems) == 1:
            _retreat(context, clash, player, systems[0])
        elif not systems:
            _fail_to_retreat(context, clash, player)


def make_all_retreats(context: Context[SectorWar], clash: Clash) -> None:
    """Sends everyone who must leave by their first way out, without asking."""
    make_forced_retreats(context, clash)
    while clash.routs:
        player = next(iter(clash.routs))
        _retreat(context, clash, player, _refuges_from(context.game, clash, player)[0])
        make_forced_retreats(context, clash)


def _retreat(context: Context[SectorWar], clash: Clash, player: str, to: str) -> None:
    def fallen_back(fleet: Fleet) -> Fleet:
        route = fleet.route or (fleet.at,)
        return kept_busy(replace(fleet, at=to, route=(*route, to), blockades=False), context.game.turn)

    world = context.game.world
    del clash.routs[player]
    change_fleets_at(world.armadas[player], [clash.system], fallen_back)
    context.emit(FleetsRetreated(context.players[player], world.chart.name(clash.system), world.chart.name(to)))


def _fail_to_retreat(context: Context[SectorWar], clash: Clash, player: str) -> None:
    world = context.game.world
    owner = context.players[player]
    system = world.chart.name(clash.system)
    retreat = clash.routs.pop(player)
    if not retreat.forfeits:
        context.emit(TrappedFleetsStayed(owner, system))
        return
    losses = losses_of(world, player, ids_of(units_at(world, player, clash.system)), damage={})
    context.emit(TrappedFleetsLost(owner, system, counted(world, losses.units)), losses_working(world, owner, losses))
    suffer(context.game, losses)
