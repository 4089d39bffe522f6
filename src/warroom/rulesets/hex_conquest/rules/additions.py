"""The form by which a gamesmaster gives a player a unit, to put a mistake right (CO-6)."""

from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.text import count, quoted
from warroom.rulesets.hex_conquest.rules.forces import number_unit, put, room_in, sectors_of, surviving_units
from warroom.rulesets.hex_conquest.rules.state import HexConquest
from warroom.rulesets.hex_conquest.rules.units import MOST_UNITS, RESERVE, NewUnit, Pool
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class AddUnit(Action, frozen=True, tag="add_unit"):
    label = "Add a unit"
    player: Annotated[str, one_of("players", "Whose")]
    unit: Annotated[NewUnit, about("The unit")]
    sector: Annotated[str, about("Sector", "One that they hold. If empty, it waits off the map.", max_length=20)] = ""

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        labels = {player: str(view.players[player]) for player in view.contenders}
        return {"players": Choices(labels, lambda _: "That player has no army to add to.", "HX-2")}

    def check(self, view: HexConquestView, subject: str) -> None:
        game = view.game
        units = len(game.fleets[self.player].models) + len(surviving_units(game.world).get(self.player, ()))
        if units >= MOST_UNITS:
            raise Refusal(f"An army has at most {MOST_UNITS} units.", "HX-2")
        if self.unit.points > game.settings.capacity:
            raise Refusal(f"A unit is at most {count(game.settings.capacity, 'point')}.", "HX-2")
        if not self.sector:
            return
        if self.sector not in sectors_of(game.world, self.player):
            raise Refusal(f"{view.players[self.player]} does not hold {quoted(self.sector)}.")
        room = max(0, room_in(game, self.sector))
        if self.unit.points > room:
            raise Refusal(f"{game.ground.name(self.sector)} has room for only {count(room, 'point')}.", "HX-1")

    def apply(self, context: Context[HexConquest]) -> None:
        game = context.game
        pool = game.fleets[self.player]
        if pool.models:
            game.fleets[self.player] = Pool((*pool.models, self.unit))
            return
        highest = max(int(unit.id) for unit in surviving_units(game.world)[self.player])
        unit = number_unit(context, self.player, self.unit, after=highest)
        put(game.world, self.player, self.sector or RESERVE, [unit], game.turn)
