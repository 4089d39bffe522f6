"""Beaten survivors retreat or are captured (HX-15), and what does not fit a sector spills out of it (HX-16)."""

from collections.abc import Collection, Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed
from warroom.kit.board import walk
from warroom.rulesets.hex_conquest.rules.forces import having_moved, holder, in_words, put, room_in, take, unit_choices
from warroom.rulesets.hex_conquest.rules.state import (
    MOST_UNITS,
    RESERVE,
    HexConquest,
    Position,
    Rout,
    Unit,
    UnitId,
    points_of,
)
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


def is_open_to(position: Position, player: str, sector: str) -> bool:
    return holder(position.world, sector) in ("", player) and sector not in position.world.battles


def _sector_choices(position: Position, sectors: list[str], why_not: str, rule: str) -> Choices:
    world = position.world
    hints = {
        each: f"{'Yours' if each in world.stacks else 'Open'}, room for {max(0, room_in(position, each)):,}"
        for each in sectors
    }
    return Choices({each: position.ground.name(each) for each in sectors}, lambda _: why_not, rule, hints)


def refuges(position: Position, rout: Rout) -> list[str]:
    """Best first: where the force came from, then its owner's ground (CO-2).

    After a game that was never played it can go back by the way that it came, even by air, or else past any enemy.
    """
    near = (*position.ground.neighbours[rout.sector], *(() if rout.was_played else rout.came_from))
    open_to_it = [sector for sector in dict.fromkeys(near) if is_open_to(position, rout.player, sector)]
    if not open_to_it and not rout.was_played:
        anywhere = (each for each in position.ground.capacity if is_open_to(position, rout.player, each))
        steps = {each: position.ground.grid.distance(rout.sector, each) for each in anywhere}
        fewest = min(steps.values(), default=0)
        open_to_it = [each for each in steps if steps[each] == fewest]
    return sorted(open_to_it, key=lambda each: (each not in rout.came_from, each not in position.world.stacks, each))


def roomiest_refuge(position: Position, rout: Rout) -> str:
    """The best that holds them all, if any does."""
    return min(refuges(position, rout), key=lambda each: room_in(position, each) < points_of(rout.units))


class Retreat(Action, frozen=True, tag="retreat"):
    """With no units named, all go. If some stay, you are asked again."""

    label = "Retreat"
    to: Annotated[str, one_of("refuges", "Where to")]
    units: Annotated[tuple[UnitId, ...], about("Units", max_length=MOST_UNITS)] = ()

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        rout = view.game.world.rout
        assert rout
        why_not = "Retreat to an adjacent sector that is yours or open, and has no unsettled battle."
        return {
            "refuges": _sector_choices(view.game, refuges(view.game, rout), why_not, "HX-15"),
            "units": unit_choices(rout.units, "is not retreating", "HX-15"),
        }

    def apply(self, context: Context[HexConquest]) -> None:
        _retreat(context, self.to, self.units)


def _retreat(context: Context[HexConquest], to: str, ids: tuple[str, ...] = ()) -> None:
    game, world, rout = context.game, context.game.world, context.game.world.rout
    assert rout
    going = [unit for unit in rout.units if unit.id in ids or not ids]
    staying = tuple(unit for unit in rout.units if unit not in going)
    world.rout = replace(rout, units=staying) if staying else None
    put(world, rout.player, to, having_moved(going, game.turn), game.turn)
    note_crowding(game, to)
    spill = f" That is {-room_in(game, to):,} points too many, so some will spill out." if to in world.crowded else ""
    context.log(f"{context.players[rout.player]} retreats {in_words(going)} to {game.ground.name(to)}.{spill}", "HX-15")


def note_crowding(game: HexConquest, sector: str) -> None:
    if room_in(game, sector) < 0 and sector not in game.world.crowded:
        game.world.crowded.append(sector)


def advance(context: Context[HexConquest]) -> None:
    """A rout with one way out, or none, needs no answer."""
    game, world, rout = context.game, context.game.world, context.game.world.rout
    world.crowded = [sector for sector in world.crowded if room_in(game, sector) < 0]
    if rout is None or len(ways_out := refuges(game, rout)) > 1:
        return
    if ways_out:
        _retreat(context, ways_out[0])
        return
    world.rout, name = None, context.players[rout.player]
    if rout.was_played:
        context.log(f"{name} has nowhere to retreat to, and {in_words(rout.units)} are captured.", "HX-15", loud=True)
    else:
        put(world, rout.player, RESERVE, rout.units, game.turn)
        context.log(f"{name} has nowhere to go back to, so {in_words(rout.units)} wait off the map.", "CO-2")


def nearest_with_room(position: Position, sector: str, points: int) -> list[str]:
    """All that are equally near, the owner's own first."""
    player, found, steps = holder(position.world, sector), list[str](), 0
    for each, path in walk(
        position.ground.neighbours, sector, None, lambda each: not is_open_to(position, player, each)
    ):
        if found and len(path) > steps:
            break
        if path and is_open_to(position, player, each) and room_in(position, each) >= points:
            found, steps = [*found, each], len(path)
    return sorted(found, key=lambda each: (each not in position.world.stacks, each))


def fewest_to_spill(position: Position, sector: str) -> list[Unit]:
    """Those that came last go first, and none goes that could stay."""
    units, excess = position.world.stacks[sector].units, -room_in(position, sector)
    going: list[Unit] = []
    for unit in sorted(units, key=lambda unit: (-unit.moved_in, unit.points)):
        if points_of(going) < excess:
            going.append(unit)
    for unit in list(going):
        if points_of(going) - unit.points >= excess:
            going.remove(unit)
    return going


class Spill(Action, frozen=True, tag="spill"):
    """Each unit goes to the nearest sector with room for it. `to` is preferred among equally near ones."""

    label = "Spill them out"
    units: Annotated[tuple[UnitId, ...], about("Units that leave", min_length=1, max_length=MOST_UNITS)]
    to: Annotated[str | None, one_of("nearby", "Where, if there is a tie")] = None

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        units = view.game.world.stacks[subject].units
        sizes = {unit.points for unit in units}
        nearby = sorted({each for points in sizes for each in nearest_with_room(view.game, subject, points)})
        return {
            "units": unit_choices(units, "is not in that sector", "HX-16"),
            "nearby": _sector_choices(view.game, nearby, "Units spill only to the nearest sector with room.", "HX-16"),
        }

    def check(self, view: HexConquestView, subject: str) -> None:
        going = [unit for unit in view.game.world.stacks[subject].units if unit.id in self.units]
        spare = points_of(going) + room_in(view.game, subject)
        if spare < 0:
            raise Refusal(f"That leaves the sector {count(-spare, 'point')} over its capacity.", "HX-16")
        if stays := [unit for unit in going if unit.points <= spare]:
            raise Refusal(
                f"Only what does not fit spills out, and there would be room for {listed(stays, 'or')}.", "HX-16"
            )

    def apply(self, context: Context[HexConquest]) -> None:
        _spill(context, context.subject, self.units, self.to)


def _spill(context: Context[HexConquest], sector: str, ids: Collection[str], preferred: str | None = None) -> None:
    game, world = context.game, context.game.world
    player, spilt = holder(world, sector), []
    for unit in [unit for unit in world.stacks[sector].units if unit.id in ids]:
        nearest = nearest_with_room(game, sector, unit.points) or [RESERVE]
        to = preferred if preferred in nearest else nearest[0]
        put(world, player, to, having_moved(take(world, player, sector, [unit.id]), game.turn), game.turn)
        spilt.append(f"{unit} off the map" if to == RESERVE else f"{unit} to {game.ground.name(to)}")
    context.log(f"{context.players[player]} spills out of {sector}: {listed(spilt)}.", "HX-16")


def give_defaults(context: Context[HexConquest]) -> None:
    """Finishes the retreat and every spill without asking anyone."""
    _retreat_by_default(context)
    _spill_by_default(context, context.game.world.crowded)


def retreat_out_of_turn(context: Context[HexConquest]) -> None:
    """Finishes the retreat and its own spill without asking anyone, while earlier battles may still be unsettled."""
    game = context.game
    world = game.world
    if world.rout is None:
        return
    is_blocked_for_now = any(each in world.battles for each in game.ground.neighbours[world.rout.sector])
    if is_blocked_for_now and not refuges(game, world.rout):
        # That battle might have been settled first and left a way out, so nothing is captured.
        world.rout = replace(world.rout, was_played=False)
    already_crowded = list(world.crowded)
    _retreat_by_default(context)
    _spill_by_default(context, [sector for sector in world.crowded if sector not in already_crowded])


def _retreat_by_default(context: Context[HexConquest]) -> None:
    advance(context)
    if rout := context.game.world.rout:
        _retreat(context, refuges(context.game, rout)[0])


def _spill_by_default(context: Context[HexConquest], sectors: list[str]) -> None:
    game = context.game
    for sector in sectors:
        if room_in(game, sector) < 0:
            _spill(context, sector, [unit.id for unit in fewest_to_spill(game, sector)])
    game.world.crowded = [sector for sector in game.world.crowded if sector not in sectors]


def all_to(position: Position, rout: Rout, sector: str) -> str:
    """Says where a whole force would retreat to, and whether it would fit."""
    name = position.ground.name(sector)
    if room_in(position, sector) < points_of(rout.units):
        return f"to {name}, and some spill out"
    return f"to {name}"


def tasks(game: HexConquest) -> Iterator[Task]:
    world = game.world
    if rout := world.rout:
        task_id = f"retreat-{game.turn}-{rout.sector}-{len(rout.units)}"
        refuge = refuges(game, rout)[0]
        yield Task(
            id=task_id,
            title=f"Retreat from {game.ground.name(rout.sector)}",
            owners=(rout.player,),
            offers=(Retreat,),
            default=Retreat(refuge),
            if_silent=f"All go {all_to(game, rout, refuge)}.",
            clock=f"retreat-{game.turn}-{rout.sector}",
            subject=rout.sector,
        )
        return
    # A default earlier in this same step may have thinned one out.
    for sector in (each for each in world.crowded if room_in(game, each) < 0):
        task_id = f"spill-{game.turn}-{sector}-{points_of(world.stacks[sector].units)}"
        going = fewest_to_spill(game, sector)
        yield Task(
            id=task_id,
            title=f"Too many in {game.ground.name(sector)}",
            owners=(holder(world, sector),),
            offers=(Spill,),
            default=Spill(tuple(unit.id for unit in going)),
            if_silent=f"{listed(going)} {'spills' if len(going) == 1 else 'spill'} out.",
            clock=task_id,
            subject=sector,
        )
