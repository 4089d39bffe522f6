"""What does not fit a sector spills out of it (HX-16)."""

from collections.abc import Collection, Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import count, listed
from warroom.kit.board import walk
from warroom.rulesets.hex_conquest.rules.events.retreats import SpiltUnit, UnitsSpilt
from warroom.rulesets.hex_conquest.rules.forces import (
    excess_in,
    having_moved,
    is_open_to,
    put,
    room_in,
    sector_choices,
    strangeness,
    take,
    unit_choices,
)
from warroom.rulesets.hex_conquest.rules.state import HexConquest, Position
from warroom.rulesets.hex_conquest.rules.units import MOST_UNITS, RESERVE, Unit, UnitId, ids_of, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class Spill(Action, frozen=True, tag="spill"):
    """Each unit goes to the nearest sector with room for it. `to` is preferred among equally near ones."""

    label = "Spill them out"
    units: Annotated[tuple[UnitId, ...], about("Units that leave", min_length=1, max_length=MOST_UNITS)]
    to: Annotated[str | None, one_of("nearby", "Where, if there is a tie")] = None

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        _, units = giving_way(view.game, subject)
        sizes = {unit.points for unit in units}
        nearby = sorted({sector for points in sizes for sector in _nearest_with_room(view.game, subject, points)})
        return {
            "units": unit_choices(units, "is not yours, or not in that sector", "HX-16"),
            "nearby": sector_choices(view, nearby, "Units spill only to the nearest sector with room.", "HX-16"),
        }

    def check(self, view: HexConquestView, subject: str) -> None:
        _, units = giving_way(view.game, subject)
        going = [unit for unit in units if unit.id in self.units]
        room_left = room_in(view.game, subject) + points_of(going)
        if room_left < 0 and len(going) < len(units):
            raise Refusal(f"That leaves the sector {count(-room_left, 'point')} over its capacity.", "HX-16")
        if could_stay := listed((unit for unit in going if unit.points <= room_left), "or"):
            raise Refusal(f"Only what does not fit spills out, and there would be room for {could_stay}.", "HX-16")

    def apply(self, context: Context[HexConquest]) -> None:
        _spill(context, context.subject, self.units, self.to)


def giving_way(position: Position, sector: str) -> tuple[str, tuple[Unit, ...]]:
    """Gives whose units spill first, and those units: the last ally's to have come, or else the holder's (HX-30)."""
    return position.world.stacks[sector].forces.popitem()


def note_crowding(game: HexConquest, sector: str) -> None:
    """Has someone in a sector asked what spills out, if it holds too much."""
    if excess_in(game, sector) and sector not in game.world.crowded:
        game.world.crowded.append(sector)


def spill_by_default(context: Context[HexConquest], sectors: list[str]) -> None:
    game = context.game
    for sector in sectors:
        # Each time round, the sector comes within its capacity or has one player fewer.
        while excess_in(game, sector):
            _spill(context, sector, ids_of(_fewest_to_spill(game, sector)))
    game.world.crowded = [sector for sector in game.world.crowded if sector not in sectors]


def tasks(game: HexConquest) -> Iterator[Task]:
    for sector in game.world.crowded:
        # A default that was given earlier in the same move may have thinned it out.
        if not excess_in(game, sector):
            continue
        player, _ = giving_way(game, sector)
        key = TaskKey("spill", game.turn, sector, revision=game.world.stacks[sector].points)
        going = _fewest_to_spill(game, sector)
        yield Task(
            key=key,
            title=f"Too many in {game.ground.name(sector)}",
            owners=(player,),
            offers=(Spill,),
            default=Spill(ids_of(going)),
            if_silent=f"{listed(going)} {'spills' if len(going) == 1 else 'spill'} out.",
            clock=key.id,
            subject=sector,
        )


def _nearest_with_room(position: Position, crowded: str, points: int) -> list[str]:
    """Lists the equally near sectors that can be reached without crossing an enemy's, the owner's own first."""
    player, _ = giving_way(position, crowded)
    found: list[str] = []
    steps = 0
    for sector, path in walk(
        position.ground.neighbours, crowded, None, lambda at: not is_open_to(position, player, at)
    ):
        if found and len(path) > steps:
            break
        if path and is_open_to(position, player, sector) and room_in(position, sector) >= points:
            found.append(sector)
            steps = len(path)
    return sorted(found, key=lambda sector: strangeness(position.world, player, sector))


def _fewest_to_spill(position: Position, sector: str) -> list[Unit]:
    """Picks those that came last, and then keeps back any that could stay."""
    excess = excess_in(position, sector)
    going: list[Unit] = []
    _, units = giving_way(position, sector)
    for unit in sorted(units, key=lambda unit: (-unit.moved_in, unit.points)):
        if points_of(going) < excess:
            going.append(unit)
    for unit in list(going):
        if points_of(going) - unit.points >= excess:
            going.remove(unit)
    return going


def _spill(context: Context[HexConquest], sector: str, ids: Collection[str], preferred: str | None = None) -> None:
    game = context.game
    player, units = giving_way(game, sector)
    spilt = []
    for unit in units:
        if unit.id not in ids:
            continue
        nearest = _nearest_with_room(game, sector, unit.points) or [RESERVE]
        to = preferred if preferred in nearest else nearest[0]
        take(game.world, player, sector, [unit.id])
        put(game.world, player, to, having_moved([unit], game.turn), game.turn)
        spilt.append(SpiltUnit(unit.full_name, None if to == RESERVE else game.ground.name(to)))
    context.emit(UnitsSpilt(context.players[player], sector, tuple(spilt)))
