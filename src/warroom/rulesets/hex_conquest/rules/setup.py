"""Before the start: pools of units (HX-2), and the map with its objectives (HX-1, HX-3)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import Field, about
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Caution, Task, Withheld
from warroom.engine.text import count, quoted
from warroom.kit import muster
from warroom.kit.drawing import Regenerate, chance_for_a_new_map
from warroom.kit.muster import keep_starts_equal
from warroom.kit.rolls import seeded
from warroom.rulesets.hex_conquest.rules import map_generator
from warroom.rulesets.hex_conquest.rules.homes import vacant_sites
from warroom.rulesets.hex_conquest.rules.land import Land, faults, warnings
from warroom.rulesets.hex_conquest.rules.state import MOST_UNITS, HexConquest, NewUnit, Pool, Position, Unit, in_order
from warroom.rulesets.hex_conquest.rules.view import HexConquestView

NO_ROOM = "No sector is free for another home, so nobody can be let in until one is."
_LOSES_THE_DRAWING = "Throw away the map that you drew, and roll another? The editor can save it to a file first."


class EnterArmy(Action, frozen=True, tag="enter_army"):
    label = "Enter your army"
    models: Annotated[tuple[NewUnit, ...], about("Units", rule="HX-2", min_length=1, max_length=MOST_UNITS)]

    def check(self, view: HexConquestView, subject: str) -> None:
        rules, points = view.game.settings, Pool(self.models).points
        for index, unit in enumerate(self.models):
            if unit.points > rules.capacity:
                text = f"A unit is at most {rules.capacity:,} points; {quoted(unit.name)} is {unit.points:,}."
                raise Refusal(text, "HX-2", f"{index} points")
        if points > rules.pool_points:
            raise Refusal(f"A pool is at most {rules.pool_points:,} points; this one is {points:,}.", "HX-2")

    def apply(self, context: Context[HexConquest]) -> None:
        pool = Pool(self.models)
        muster.enter(context, pool, f"{count(len(self.models), 'unit')}, {pool.points:,} points", "HX-2")


def take_the_field(context: Context[HexConquest], player: str) -> None:
    """Numbers a pool's units, and puts them in reserve."""
    game, units = context.game, []
    for unit in game.fleets[player].models:
        number, kind = context.serials.take(f"unit of {player}", 0, unit.name), unit.kind or unit.name
        units.append(Unit(str(number), unit.name, kind, unit.models, unit.models, unit.points, unit.models))
    game.world.reserves[player] = in_order(units)
    game.fleets[player] = Pool()


class SetMap(Action, frozen=True, tag="set_map"):
    """The map then stays as it is when players join. If it has no objectives, they are rolled at the start."""

    label = "Edit the map"
    map: Annotated[Land, about("Map")]

    def check(self, view: HexConquestView, subject: str) -> None:
        if fault := next(faults(self.map, view.game.settings), None):
            raise Refusal(fault, "HX-1")

    def apply(self, context: Context[HexConquest]) -> None:
        context.game.world.land, context.game.generated_for = self.map, None
        size = f"{self.map.columns} by {self.map.rows} {'hexes' if self.map.shape == 'hex' else 'squares'}"
        notes = "".join(
            f" {warning}" for warning in warnings(self.map, context.game.settings, len(context.campaign.present))
        )
        prizes = count(len(self.map.objectives), "objective") if self.map.objectives else "objectives yet to be rolled"
        context.log(f"The map is {size}, with {prizes}.{notes}", "HX-1")


def prepare(context: Context[HexConquest]) -> None:
    """Keeps a map ready for those who have joined, unless the gamesmaster has drawn one."""
    game = context.game
    # A new terrain table can bar the ground under an objective or a gate.
    if game.generated_for and any(faults(game.world.land, game.settings)):
        game.generated_for = 0
    if random := chance_for_a_new_map(context):
        objectives = context.dice.roll(f"objectives on map {game.maps_generated}", game.settings.objective_die)
        game.world.land = map_generator.generate(game.generated_for or 0, objectives, game.settings, random)


def roll_objectives(context: Context[HexConquest]) -> None:
    """For a drawn map that has none. Enough sectors are left for every home."""
    game = context.game
    if not game.world.land.objectives:
        wanted = context.dice.roll("objectives", game.settings.objective_die)
        most = min(wanted, len(game.ground.home_sites) - len(game.fleets))
        placed = (
            map_generator.scatter_objectives(game.ground, most, game.settings, seeded(context, "their places"))
            if most
            else ()
        )
        game.world.land = replace(game.world.land, objectives=placed)
        short = f", but the map has room for only {len(placed)}" if len(placed) < wanted else ""
        context.log(f"The dice call for {count(wanted, 'objective')}{short}.", "HX-3")


def tasks(campaign: Campaign[HexConquest]) -> Iterator[Task]:
    game = campaign.game
    for task in muster.tasks(campaign, EnterArmy):
        if task.kind == "start" and not _can_start(game):
            continue
        if task.kind == "admit" and not has_room_for_a_latecomer(game, game.fleets):
            yield replace(task, offers=(muster.TurnAway,), withheld=(Withheld(muster.Admit, NO_ROOM, "HX-4"),))
        else:
            yield task
    if campaign.status == "setup":
        is_drawn = game.generated_for is None
        yield Task(
            id="map",
            title="The map",
            owners=(GAMESMASTER,),
            offers=(SetMap, Regenerate),
            waits=False,
            warnings=(Caution(Regenerate, _LOSES_THE_DRAWING),) if is_drawn else (),
        )


def _can_start(game: HexConquest) -> bool:
    """New house rules can spoil a map that was sound when it was drawn."""
    return len(game.ground.home_sites) >= len(game.fleets) and not any(faults(game.world.land, game.settings))


def has_room_for_a_latecomer(position: Position, admitted: Iterable[str]) -> bool:
    homeless = [player for player in admitted if player not in position.world.homes]
    return len(vacant_sites(position)) > len(homeless)


def before_new_rules(game: HexConquest, changing: Sequence[Field]) -> None:
    keep_starts_equal(changing, "pool_points", "lot_points", "capacity", entered=game.fleets)
    shaping = ["shape", "squares_join", "sectors_each", "terrain", "rail_lines", "gates"]
    shaping += ("objective_die", "value_die", "objectives_apart", "objectives_hop")
    if game.generated_for is not None and any(field.attribute in shaping for field in changing):
        game.generated_for = 0
