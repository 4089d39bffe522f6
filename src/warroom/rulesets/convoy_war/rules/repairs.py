"""Mending models in Port (CW-15)."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Player
from warroom.engine.text import count, signed
from warroom.engine.working import Term, Working
from warroom.kit.models import by_id
from warroom.kit.phases import AskingPhase
from warroom.kit.rosters import model_choices
from warroom.rulesets.convoy_war.rules.resources import LEDGER, RP
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import ConvoyWar, Model
from warroom.rulesets.convoy_war.rules.view import ConvoyView, my_account, my_fleet


class Mend(Struct, frozen=True, forbid_unknown_fields=True):
    model: Annotated[str, one_of("repairable", "Model")]
    hull: Annotated[int, about("Hull regained", ge=0)]


class RepairsMade(Event, frozen=True, tag="convoy.repairs_made"):
    rule = "CW-15"
    player: Player
    models: int
    hull: int
    cost: int
    saved: int

    def words(self) -> str:
        done = f"{self.hull} hull on {count(self.models, 'model')} for {self.cost} RP" if self.models else "none"
        return f"Repairs for {self.player}: {done}, with {self.saved} RP saved."


class Repair(Action, frozen=True, tag="repair"):
    """Spends this turn's Resource Points. What is left is saved, up to the limit."""

    label = "Make repairs"
    repairs: Annotated[tuple[Mend, ...], about("Repairs")] = ()

    @classmethod
    def choices(cls, view: ConvoyView, subject: str) -> dict[str, Choices]:
        only = "Only your damaged models in Port can be repaired"
        return {"repairable": model_choices(view, my_fleet(view).repairable, only, "CW-15")}

    def check(self, view: ConvoyView, subject: str) -> None:
        models = by_id(my_fleet(view).models)
        most = len(view.game.settings.repair_costs)
        if len({mend.model for mend in self.repairs}) < len(self.repairs):
            raise Refusal("A model is repaired once a turn; one is listed twice.", "CW-15")
        for mend in self.repairs:
            model = models[mend.model]
            if mend.hull > most:
                why = f"A model regains at most {most} hull a turn; you gave {model.name} {mend.hull:,}."
                raise Refusal(why, "CW-15")
            if mend.hull > (missing := model.hull - model.hull_left):
                raise Refusal(f"{model.name} is only {missing} hull short, so it cannot regain {mend.hull}.", "CW-15")
        LEDGER.check_funds(my_account(view), RP, self._cost(view.game.settings), "CW-14")

    def _cost(self, rules: HouseRules) -> int:
        return sum(rules.repair_costs[mend.hull - 1] for mend in self.repairs if mend.hull)

    def apply(self, context: Context[ConvoyWar]) -> None:
        rules = context.game.settings
        fleet = context.game.fleets[context.player_id]
        funds = LEDGER.working(LEDGER.current_accounts(context.game)[context.player_id], RP, "RP available")
        cost = self._cost(rules)
        regained = {mend.model: mend.hull for mend in self.repairs if mend.hull}
        models = tuple(replace(model, hull_left=model.hull_left + regained.get(model.id, 0)) for model in fleet.models)
        context.game.fleets[context.player_id] = replace(fleet, models=models, purse=replace(fleet.purse, spent=cost))

        terms = [Term("Available", str(funds.total), "CW-14")]
        for model in models:
            if hull := regained.get(model.id):
                label = f"{model.name}: +{hull} hull, now {model.hull_left} of {model.hull}"
                terms.append(Term(label, signed(-rules.repair_costs[hull - 1]), "CW-15"))
        saved = min(funds.total - cost, rules.saved_rp)
        if wasted := funds.total - cost - saved:
            terms.append(Term(f"Only {rules.saved_rp} can be saved", signed(-wasted), "CW-16"))
        made = RepairsMade(context.player, len(regained), sum(regained.values()), cost, saved)
        context.emit(made, funds, Working("RP saved", saved, tuple(terms)))


class RepairPhase(AskingPhase[ConvoyWar]):
    name = kind = "repairs"
    step = "Repairs"
    actions = (Repair,)
    default = Repair()
    reasons_over = {"repairs": "your repairs for this turn are done"}

    def asked(self, game: ConvoyWar) -> list[str]:
        return [player for player, fleet in game.fleets.items() if fleet.purse.spent is None and fleet.repairable]

    def if_silent(self, game: ConvoyWar, player: str) -> str:
        return f"No repairs; up to {game.settings.saved_rp} RP are saved."


def cheapest_repairs(models: Sequence[Model], rules: HouseRules, funds: int) -> dict[str, int]:
    """Gives the hull that each regains, by id. Every first hull point comes before any second, dearest model first."""
    regained: dict[str, int] = {}
    for so_far, (cost_so_far, cost) in enumerate(pairwise((0, *rules.repair_costs))):
        for model in sorted(models, key=lambda model: -model.points):
            wants_more = regained.get(model.id, 0) == so_far and model.hull_left + so_far < model.hull
            if wants_more and cost - cost_so_far <= funds:
                regained[model.id] = so_far + 1
                funds -= cost - cost_so_far
    return regained
