"""The part for beaten survivors, who retreat or are captured (HX-15), and for the spills that may follow (HX-16)."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.parts import Part
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, TaskKey
from warroom.rulesets.hex_conquest.rules import spills
from warroom.rulesets.hex_conquest.rules.events.retreats import UnitsCaptured, UnitsRetreated, UnitsStranded
from warroom.rulesets.hex_conquest.rules.forces import (
    excess_in,
    having_moved,
    is_open_to,
    put,
    room_in,
    sector_choices,
    strangeness,
    unit_choices,
)
from warroom.rulesets.hex_conquest.rules.state import HexConquest, Position, Rout
from warroom.rulesets.hex_conquest.rules.units import MOST_UNITS, RESERVE, Troops, UnitId, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class Retreat(Action, frozen=True, tag="retreat"):
    """With no units named, all go. If some stay, you are asked again."""

    label = "Retreat"
    to: Annotated[str, one_of("refuges", "Where to")]
    units: Annotated[tuple[UnitId, ...], about("Units", max_length=MOST_UNITS)] = ()

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        rout = view.game.world.rout
        assert rout
        why_not = "Retreat to an adjacent sector that is friendly or open, and has no unsettled battle."
        return {
            "refuges": sector_choices(view, refuges(view.game, rout), why_not, "HX-15"),
            "units": unit_choices(rout.units, "is not retreating", "HX-15"),
        }

    def apply(self, context: Context[HexConquest]) -> None:
        rout = context.game.world.rout
        assert rout
        _retreat(context, rout, self.to, self.units)


class Retreats(Part[HexConquest]):
    """The phases that wait for these tasks call `advance`, below."""

    actions = (Retreat, spills.Spill)

    def tasks(self, campaign: Campaign[HexConquest]) -> Iterable[Task]:
        game = campaign.game
        if game.world.rout:
            return [_retreating_task(game, game.world.rout)]
        return spills.tasks(game)

    def withdraw(self, context: Context[HexConquest], player: str) -> None:
        world = context.game.world
        world.set_routs([rout for rout in world.routs if rout.player != player])
        world.crowded = [sector for sector in world.crowded if sector in world.stacks]


def refuges(position: Position, rout: Rout) -> list[str]:
    """Lists where a force may retreat to, best first: where it came from, its owner's ground, an ally's (CO-2).

    After a game that was never played it can go back by the way that it came, even by air, or else past any enemy.
    """
    world = position.world
    near = list(position.ground.neighbours[rout.sector])
    if not rout.was_played:
        near += rout.came_from
    found = {sector for sector in near if is_open_to(position, rout.player, sector)}
    if not found and not rout.was_played:
        found = _nearest_open_sectors(position, rout)
    return sorted(found, key=lambda sector: (sector not in rout.came_from, strangeness(world, rout.player, sector)))


def _nearest_open_sectors(position: Position, rout: Rout) -> set[str]:
    ground = position.ground
    anywhere = (sector for sector in ground.capacity if is_open_to(position, rout.player, sector))
    steps = {sector: ground.grid.distance(rout.sector, sector) for sector in anywhere}
    fewest = min(steps.values(), default=0)
    return {sector for sector in steps if steps[sector] == fewest}


def holds_them_all(position: Position, rout: Rout, sector: str) -> bool:
    return room_in(position, sector) >= points_of(rout.units)


def where_all_go(position: Position, rout: Rout, sector: str) -> str:
    """Says where a whole force would retreat to, and whether it would fit."""
    place = position.ground.name(sector)
    return f"to {place}" if holds_them_all(position, rout, sector) else f"to {place}, and some spill out"


def advance(context: Context[HexConquest]) -> None:
    """Forgets the sectors that are no longer crowded, and ends each rout in turn that has one way out or none."""
    game = context.game
    game.world.crowded = [sector for sector in game.world.crowded if excess_in(game, sector)]
    for rout in game.world.routs:
        if len(refuges(game, rout)) > 1:
            return
        _retreat_by_default(context, rout)


def give_defaults(context: Context[HexConquest]) -> None:
    """Finishes every retreat and spill without asking anyone."""
    advance(context)
    for rout in context.game.world.routs:
        _retreat_by_default(context, rout)
    spills.spill_by_default(context, context.game.world.crowded)


def retreat_out_of_turn(context: Context[HexConquest]) -> None:
    """Finishes the retreats and their spills without asking anyone, while earlier battles may still be unsettled."""
    game = context.game
    world = game.world
    already_crowded = list(world.crowded)
    for rout in world.routs:
        is_blocked_for_now = any(sector in world.battles for sector in game.ground.neighbours[rout.sector])
        # That battle might have been settled first and left a way out, so nothing is captured.
        is_spared = is_blocked_for_now and not refuges(game, rout)
        _retreat_by_default(context, replace(rout, was_played=False) if is_spared else rout)
    spills.spill_by_default(context, [sector for sector in world.crowded if sector not in already_crowded])


def _retreat_by_default(context: Context[HexConquest], rout: Rout) -> None:
    if ways_out := refuges(context.game, rout):
        _retreat(context, rout, ways_out[0])
    else:
        _cut_off(context, rout)


def _retreat(context: Context[HexConquest], rout: Rout, to: str, ids: tuple[str, ...] = ()) -> None:
    """Moves those units of the first rout, or with no `ids` all of them."""
    game = context.game
    going = [unit for unit in rout.units if unit.id in ids or not ids]
    staying = tuple(unit for unit in rout.units if unit not in going)
    if staying:
        game.world.rout = replace(rout, units=staying)
    else:
        game.world.set_routs(game.world.next_routs)
    put(game.world, rout.player, to, having_moved(going, game.turn), game.turn)
    spills.note_crowding(game, to)
    player = context.players[rout.player]
    context.emit(UnitsRetreated(player, Troops.of(going), game.ground.name(to), excess_in(game, to)))


def _cut_off(context: Context[HexConquest], rout: Rout) -> None:
    game = context.game
    game.world.set_routs(game.world.next_routs)
    if rout.was_played:
        context.emit(UnitsCaptured(context.players[rout.player], Troops.of(rout.units)))
    else:
        put(game.world, rout.player, RESERVE, rout.units, game.turn)
        context.emit(UnitsStranded(context.players[rout.player], Troops.of(rout.units)))


def _retreating_task(game: HexConquest, rout: Rout) -> Task:
    # A force that splits up is asked again, under the same deadline.
    whole_retreat = TaskKey("retreat", game.turn, rout.sector, player=rout.player if game.sides else "")
    refuge = refuges(game, rout)[0]
    return Task(
        key=replace(whole_retreat, revision=len(rout.units)),
        title=f"Retreat from {game.ground.name(rout.sector)}",
        owners=(rout.player,),
        offers=(Retreat,),
        default=Retreat(refuge),
        if_silent=f"All go {where_all_go(game, rout, refuge)}.",
        clock=whole_retreat.id,
        subject=rout.sector,
    )
