"""The map before the start: generated or drawn (HX-1), and its objectives (HX-3)."""

from random import Random
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.kit.maps import Maps
from warroom.kit.rolls import seeded
from warroom.rulesets.hex_conquest.rules import map_checks, map_generator
from warroom.rulesets.hex_conquest.rules.events.setup import MapDrawn, ObjectivesRolled
from warroom.rulesets.hex_conquest.rules.land import Land, ground_of
from warroom.rulesets.hex_conquest.rules.state import HexConquest
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class SetMap(Action, frozen=True, tag="set_map"):
    """The map then stays as it is when players join. If it has no objectives, they are rolled at the start."""

    label = "Edit the map"
    map: Annotated[Land, about("Map")]

    def check(self, view: HexConquestView, subject: str) -> None:
        if fault := next(map_checks.faults(ground_of(self.map, view.game.settings)), None):
            raise Refusal(fault, "HX-1")

    def apply(self, context: Context[HexConquest]) -> None:
        game = context.game
        game.world.land = self.map
        game.mark_map_as_drawn()
        warnings = tuple(map_checks.warnings(game.ground, len(context.campaign.present)))
        context.emit(MapDrawn(self.map.shape, self.map.columns, self.map.rows, len(self.map.objectives), warnings))


class GridMaps(Maps[HexConquest]):
    edit_action = SetMap
    shaping_rules = (
        "shape",
        "squares_join",
        "sectors_each",
        "terrain",
        "rail_lines",
        "gates",
        "objective_die",
        "value_die",
        "objectives_apart",
        "objectives_hop",
    )

    def generate(self, context: Context[HexConquest], players: int, random: Random) -> None:
        game = context.game
        objectives = context.dice.roll(f"objectives on map {game.maps_generated}", game.settings.objective_die)
        game.world.land = map_generator.generate(players, objectives, game.settings, random)

    def is_spoilt(self, game: HexConquest) -> bool:
        # A new terrain table can bar the ground under an objective or a gate.
        return map_checks.is_faulty(game.ground)


def roll_objectives(context: Context[HexConquest]) -> None:
    """Places objectives on a drawn map that has none, leaving enough sectors for every home."""
    game = context.game
    wanted = context.dice.roll("objectives", game.settings.objective_die)
    most = min(wanted, len(game.ground.home_sites) - len(game.fleets))
    if most:
        placed = map_generator.scatter_objectives(game.ground, most, seeded(context, "their places"))
        game.world.land = replace(game.world.land, objectives=placed)
    context.emit(ObjectivesRolled(wanted, len(game.world.land.objectives)))
