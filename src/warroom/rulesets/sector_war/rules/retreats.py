"""The loser leaves, or stays to fight again (AR-18)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.tasks import Task
from warroom.rulesets.sector_war.rules.fleets import everything_in, fleets_at
from warroom.rulesets.sector_war.rules.losses import losses_in_words, losses_of, suffer
from warroom.rulesets.sector_war.rules.movement import keep_busy
from warroom.rulesets.sector_war.rules.state import Clash, SectorWar, Side, World
from warroom.rulesets.sector_war.rules.view import SectorWarView


def refuges(world: World, player: str, system: str, side: Side) -> list[str]:
    """Where the fleets came from and then their own systems or, with neither open, any that is."""
    enemies = (world.armadas[each] for each in world.order if each not in side)
    barred = {fleet.at for armada in enemies for fleet in armada.fleets}
    came_from = [fleet.route[-2] for fleet in fleets_at(world, player, system) if fleet.route]
    around = world.chart.graph.neighbours[system]
    free = [at for at in around if at not in barred and at not in world.clashes]
    preferred = [at for at in free if at in came_from or world.owners.get(at) == player]
    return sorted(preferred, key=lambda at: at not in came_from) or free


class Retreat(Action, frozen=True, tag="retreat"):
    label = "Retreat"
    to: Annotated[str, one_of("refuges", "Where to")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        world, me = view.game.world, view.me or ""
        systems = refuges(world, me, subject, world.clashes[subject].routs[me].side)
        why_not = "Retreat next door, where there is no enemy: to your own system or the way you came, if you can."
        return {"refuges": Choices({each: world.chart.name(each) for each in systems}, lambda _: why_not, "AR-18")}

    def apply(self, context: Context[SectorWar]) -> None:
        _retreat(context, context.game.world.clashes[context.subject], context.player_id, self.to)


def _retreat(context: Context[SectorWar], clash: Clash, player: str, to: str) -> None:
    world, armada = context.game.world, context.game.world.armadas[player]
    del clash.routs[player]
    armada.fleets = tuple(
        keep_busy(replace(fleet, at=to, route=(*(fleet.route or (fleet.at,)), to), blockades=False), context.game.turn)
        if fleet.at == clash.system
        else fleet
        for fleet in armada.fleets
    )
    context.log(
        f"{context.players[player]} falls back from {world.chart.name(clash.system)} to {world.chart.name(to)}.",
        "AR-18",
    )


def advance(context: Context[SectorWar], clash: Clash) -> None:
    """With one way out, or none, there is nothing to ask."""
    world, where = context.game.world, context.game.world.chart.name(clash.system)
    for player, rout in list(clash.routs.items()):
        ways_out, name = refuges(world, player, clash.system, rout.side), context.players[player]
        if len(ways_out) == 1:
            _retreat(context, clash, player, ways_out[0])
        elif not ways_out:
            del clash.routs[player]
            if not rout.forfeits:
                context.log(f"{name} has nowhere to go, and stays at {where}.", "AR-18")
                continue
            trapped = {unit.id for unit in everything_in(fleets_at(world, player, clash.system))}
            losses = losses_of(world, player, trapped, {})
            text = f"{name} has nowhere to go, and loses every fleet at {where}{losses_in_words(world, [losses])}."
            context.log(text, "AR-18", losses.working(world, str(name)), loud=True)
            suffer(context, losses)


def take_defaults(context: Context[SectorWar], clash: Clash) -> None:
    """Send everyone who must leave by their first way out, without asking."""
    advance(context, clash)
    while clash.routs:
        player, rout = next(iter(clash.routs.items()))
        _retreat(context, clash, player, refuges(context.game.world, player, clash.system, rout.side)[0])
        advance(context, clash)


def tasks(game: SectorWar, clash: Clash) -> Iterator[Task]:
    world = game.world
    for player, rout in clash.routs.items():
        # Another's retreat by default, in this same step, may have shut every way out.
        for to in refuges(world, player, clash.system, rout.side)[:1]:
            task_id = f"retreat-{game.turn}-{clash.system}-{len(clash.queue)}-{player}"
            yield Task(
                id=task_id,
                title=f"Retreat from {world.chart.name(clash.system)}",
                owners=(player,),
                offers=(Retreat,),
                default=Retreat(to),
                if_silent=f"The fleets go to {world.chart.name(to)}.",
                clock=task_id,
                subject=clash.system,
            )
