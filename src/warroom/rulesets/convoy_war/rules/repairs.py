"""Mending models in Port (CW-15)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.engine.text import count, signed
from warroom.engine.working import Term, Working
from warroom.kit.models import by_id
from warroom.rulesets.convoy_war.rules.resources import available, left_over
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import ConvoyWar, Model
from warroom.rulesets.convoy_war.rules.view import Sight, my_fleet, name_of_model


class Mend(Struct, frozen=True, forbid_unknown_fields=True):
    model: Annotated[str, one_of("repairable", "Model")]
    hull: Annotated[int, about("Hull regained", ge=0)]


def cheapest_repairs(models: Sequence[Model], rules: HouseRules, funds: int) -> dict[str, int]:
    """The hull that each regains, by id. Every first hull point comes before any second, dearest model first."""
    regained: dict[str, int] = {}
    for hull, (before, cost) in enumerate(pairwise((0, *rules.repair_costs))):
        for model in sorted(models, key=lambda model: -model.points):
            if regained.get(model.id, 0) == hull < model.hull - model.hull_left and cost - before <= funds:
                regained[model.id], funds = hull + 1, funds - (cost - before)
    return regained


class Repair(Action, frozen=True, tag="repair"):
    """Spends this turn's Resource Points. What is left is saved, up to the limit."""

    label = "Make repairs"
    repairs: Annotated[tuple[Mend, ...], about("Repairs")] = ()

    @classmethod
    def choices(cls, view: Sight, subject: str) -> dict[str, Choices]:
        labels = {model.id: model.name for model in my_fleet(view).repairable}
        only = "Only your damaged models in Port can be repaired"
        return {
            "repairable": Choices(
                labels, lambda model: f"{only}, and {name_of_model(view, model)} is not one.", "CW-15"
            )
        }

    def check(self, view: Sight, subject: str) -> None:
        fleet, rules = my_fleet(view), view.game.settings
        models, most = by_id(fleet.models), len(rules.repair_costs)
        if len({mend.model for mend in self.repairs}) < len(self.repairs):
            raise Refusal("A model is repaired once a turn; one is listed twice.", "CW-15")
        for mend in self.repairs:
            model = models[mend.model]
            if mend.hull > most:
                raise Refusal(
                    f"A model regains at most {most} hull a turn; you gave {model.name} {mend.hull:,}.", "CW-15"
                )
            if mend.hull > (missing := model.hull - model.hull_left):
                raise Refusal(f"{model.name} is only {missing} hull short, so it cannot regain {mend.hull}.", "CW-15")
        if (cost := self._cost(rules)) > (funds := available(fleet.purse, rules).total):
            raise Refusal(f"Those repairs cost {cost} RP, and you have {funds}.", "CW-14")

    def _cost(self, rules: HouseRules) -> int:
        return sum(rules.repair_costs[mend.hull - 1] for mend in self.repairs if mend.hull)

    def apply(self, context: Context[ConvoyWar]) -> None:
        fleet, rules = context.game.fleets[context.player_id], context.game.settings
        regained = {mend.model: mend.hull for mend in self.repairs if mend.hull}
        models = tuple(replace(model, hull_left=model.hull_left + regained.get(model.id, 0)) for model in fleet.models)
        purse = replace(fleet.purse, spent=self._cost(rules))
        context.game.fleets[context.player_id] = replace(fleet, models=models, purse=purse)

        funds, saved = available(purse, rules), left_over(purse, rules)
        terms = [Term("Available", str(funds.total), "CW-14")]
        for model in models:
            if hull := regained.get(model.id):
                label = f"{model.name}: +{hull} hull, now {model.hull_left} of {model.hull}"
                terms.append(Term(label, signed(-rules.repair_costs[hull - 1]), "CW-15"))
        if wasted := funds.total - self._cost(rules) - saved:
            terms.append(Term(f"Only {rules.saved_rp} can be saved", signed(-wasted), "CW-16"))
        done = f"{sum(regained.values())} hull on {count(len(regained), 'model')} for {purse.spent} RP"
        text = f"Repairs for {context.player}: {done if regained else 'none'}, with {saved} RP saved."
        context.log(text, "CW-15", funds, Working("RP saved", saved, tuple(terms)))


def tasks(campaign: Campaign[ConvoyWar]) -> Iterator[Task]:
    game = campaign.game
    for player in awaited(game):
        yield Task(
            id=f"repairs-{game.turn}-{player}",
            title=f"Repairs for turn {game.turn}",
            owners=(player,),
            offers=(Repair,),
            default=Repair(),
            if_silent=f"No repairs; up to {game.settings.saved_rp} RP are saved.",
            clock=game.clock,
        )


def awaited(game: ConvoyWar) -> list[str]:
    return [player for player, fleet in game.fleets.items() if fleet.purse.spent is None and fleet.repairable]
