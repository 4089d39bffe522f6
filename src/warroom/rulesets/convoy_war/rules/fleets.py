"""Entering a fleet (CW-1)."""

from typing import Annotated

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.kit.lobby import Force, Lobby
from warroom.kit.models import MOST_MODELS, by_size
from warroom.kit.rosters import AddToRoster, Rosters, check_starting_fleet
from warroom.rulesets.convoy_war.rules.state import ConvoyWar, Fleet, Model, NewModel
from warroom.rulesets.convoy_war.rules.view import ConvoyView


class EnterFleet(Action, frozen=True, tag="enter_fleet"):
    """Enters a whole fleet, in place of any entered before."""

    label = "Enter your fleet"
    models: Annotated[tuple[NewModel, ...], about("A fleet", rule="CW-1", max_length=MOST_MODELS)] = ()

    def check(self, view: ConvoyView, subject: str) -> None:
        points = sum(model.points for model in self.models)
        check_starting_fleet(len(self.models), points, view.game.settings.fleet_points, "CW-1")

    def apply(self, context: Context[ConvoyWar]) -> None:
        models = ROSTERS.enlist(context.player_id, (), self.models, context.serials)
        fleet = Fleet(models, {size: max(model.points for model in group) for size, group in by_size(models).items()})
        LOBBY.enter(context, fleet, Force(units=len(models), points=fleet.points))


class AddModel(AddToRoster, frozen=True, tag="add_model"):
    model: Annotated[NewModel, about("The ship")]


LOBBY = Lobby[ConvoyWar, Fleet](EnterFleet, "CW-1", starting_rules=("fleet_points",))
ROSTERS = Rosters[ConvoyWar, Model](Model, note=lambda model: "submersible" if model.submersible else "")
