"""Entering a fleet (CW-1)."""

from collections.abc import Sequence
from typing import Annotated

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import Field, about
from warroom.engine.refusal import Refusal
from warroom.engine.text import count
from warroom.kit.models import MOST_MODELS, by_size
from warroom.kit.muster import enter, keep_starts_equal
from warroom.rulesets.convoy_war.rules.state import ConvoyWar, Fleet, NewModel, enlisted
from warroom.rulesets.convoy_war.rules.view import Sight


class EnterFleet(Action, frozen=True, tag="enter_fleet"):
    """Enters a whole fleet, in place of any entered before."""

    label = "Enter your fleet"
    models: Annotated[tuple[NewModel, ...], about("A fleet", rule="CW-1", max_length=MOST_MODELS)] = ()

    def check(self, view: Sight, subject: str) -> None:
        total, limit = sum(model.points for model in self.models), view.game.settings.fleet_points
        if not self.models:
            raise Refusal("A fleet needs at least one model.", "CW-1")
        if total > limit:
            raise Refusal(f"A fleet is at most {limit:,} points; yours is {total:,}, {total - limit:,} over.", "CW-1")

    def apply(self, context: Context[ConvoyWar]) -> None:
        models = enlisted(context.player_id, (), self.models, context.serials)
        fleet = Fleet(models, {size: max(model.points for model in group) for size, group in by_size(models).items()})
        enter(context, fleet, f"{count(len(models), 'model')}, {fleet.points:,} points", "CW-1")


def before_new_rules(game: ConvoyWar, changing: Sequence[Field]) -> None:
    keep_starts_equal(changing, "fleet_points", entered=game.fleets)
