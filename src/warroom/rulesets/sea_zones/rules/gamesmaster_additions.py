"""The gamesmaster's form for giving a player a model (CO-6)."""

from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.kit.models import MOST_MODELS
from warroom.kit.rosters import roster_owners
from warroom.rulesets.sea_zones.rules.fleets import build, launch
from warroom.rulesets.sea_zones.rules.service_records import AddedByGamesmaster
from warroom.rulesets.sea_zones.rules.state import NewModel, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView


class AddModel(Action, frozen=True, tag="add_model"):
    label = "Add a ship"
    player: Annotated[str, one_of("players", "Whose fleet")]
    model: Annotated[NewModel, about("The ship")]

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        return {"players": roster_owners(view)}

    def check(self, view: SeaZonesView, subject: str) -> None:
        if len(view.game.fleets[self.player].models) >= MOST_MODELS:
            raise Refusal(f"A fleet has at most {MOST_MODELS} models.", "CO-6")

    def apply(self, context: Context[SeaZones]) -> None:
        launch(context, self.player, context.game.fleets[self.player], build(self.model), AddedByGamesmaster())
