"""A player, or gamesmaster, who sees only their own view."""

from random import Random

from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.engine.tasks import Task
from warroom.kit import muster, reports
from warroom.kit.models import points_of, size_band
from warroom.rulesets.convoy_war import pairings
from warroom.rulesets.convoy_war.bot_battles import fight, shipyard
from warroom.rulesets.convoy_war.rules import battles, ending, reinforcements
from warroom.rulesets.convoy_war.rules.fleets import EnterFleet
from warroom.rulesets.convoy_war.rules.orders import GiveOrders, KeepOrders, squadron_size
from warroom.rulesets.convoy_war.rules.repairs import Mend, Repair, cheapest_repairs
from warroom.rulesets.convoy_war.rules.resources import available
from warroom.rulesets.convoy_war.rules.state import Model, NewModel, Raid
from warroom.rulesets.convoy_war.rules.view import Sight, my_fleet, standings
from warroom.rulesets.convoy_war.ui.pages import damaged, successor


class Bot:
    def __init__(self, random: Random, style: BotStyle) -> None:
        self.random = random
        self.style = style
        self.cautious = style.cautious
        # The bold keep more ships for battle, and fight on when damaged.
        self.bold = style.temperament == "bold" and not style.cautious

    def answer(self, view: Sight, task: Task) -> Action | None:
        match task.kind:
            case "fleet" if task.waits or view.status == "running":
                return EnterFleet(shipyard(view.game.settings.fleet_points, self.random))
            case "orders" if task.waits or self._chance(0.3):
                return self._orders(view)
            case "battle" | "correct":
                return self._battle(view, task)
            case "confirm":
                return (
                    reports.Dispute("That is not the damage I recall.") if self._on_a_whim(0.05) else reports.Confirm()
                )
            case "dispute":
                settled = battles.Settle(fight(view, task.subject, self.random, self.style))
                return self.random.choice([reports.Uphold(), settled, reports.Void()])
            case "opponent" if self._chance(0.2):
                opponents = pairings.ChooseOpponent.choices(view, "")["opponents"].labels
                return pairings.ChooseOpponent(self.random.choice(list(opponents)))
            case "pairings" if self._chance(0.2):
                return pairings.Pair(*self.random.sample(list(pairings.Pair.choices(view, "")["players"].labels), 2))
            case "repairs":
                return self._repairs(view)
            case "reinforce":
                return reinforcements.Postpone() if self._on_a_whim(0.15) else self._reinforcements(view)
            case "consent":
                return reinforcements.Consent() if not self._on_a_whim(0.4) else reinforcements.Decline()
            case "admit":
                return muster.Admit() if self._chance(0.6) else muster.TurnAway()
            case "vote" if task.waits:
                return self._vote(view)
        return task.default

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def _on_a_whim(self, probability: float) -> bool:
        return not self.style.earnest and self._chance(probability)

    def _orders(self, view: Sight) -> Action:
        """Mends the worst hit, keeps a fighting force, and splits the rest between escorting and raiding."""
        fleet, rules = my_fleet(view), view.game.settings
        if view.turn > 1 and not self.cautious and self._on_a_whim(0.1):
            return KeepOrders()
        dearest_first = sorted(damaged(view), key=lambda model: -model.points)
        port = [model for model in dearest_first if not self.bold or model.hull_left == 1][:4]
        if self.cautious and not port:
            port = [min(fleet.afloat, key=lambda model: model.points)]
        free = [model for model in fleet.afloat if model not in port]
        self.random.shuffle(free)
        free.sort(key=lambda model: not model.submersible)
        spare = points_of(free) - rules.advised_most * self.style.boldness
        rivals = [standing.player for standing in standings(view) if standing.player != view.me]
        convoys, raids = [], []
        for band in ("small", "medium", "small", "large", "medium"):
            size = squadron_size(band, rules)
            squadron = [model for model in free if size_band(model.size) == band][:size]
            points = points_of(squadron)
            if len(squadron) == size and points <= spare and self._chance(0.75):
                spare -= points
                free = [model for model in free if model not in squadron]
                if band == "small":
                    convoys.append(_ids(squadron))
                else:
                    raids.append(Raid(_ids(squadron), self.random.choice(rivals[:3])))
        return GiveOrders(tuple(convoys), tuple(raids), _ids(port))

    def _battle(self, view: Sight, task: Task) -> Action | None:
        if not task.waits and not self._chance(0.2):
            return None
        if task.waits and not self.bold and self._on_a_whim(0.03):
            return pairings.SitOut()
        return battles.Report(fight(view, task.subject, self.random, self.style))

    def _repairs(self, view: Sight) -> Action:
        fleet, rules = my_fleet(view), view.game.settings
        regained = cheapest_repairs(fleet.repairable, rules, available(fleet.purse, rules).total)
        return Repair(tuple(Mend(model, hull) for model, hull in regained.items()))

    def _reinforcements(self, view: Sight) -> Action:
        fleet = my_fleet(view)
        models: list[NewModel] = []
        for band, number in fleet.owed.items():
            alike = [model for model in fleet.models if size_band(model.size) == band]
            if alike and not self._on_a_whim(0.3):
                models += [successor(self.random.choice(alike)) for _ in range(number)]
            else:
                points = fleet.dearest.get(band, 0) + 10
                models += [NewModel(name="Prototype", size=band, points=points, hull=3)] * number
        return reinforcements.Reinforce(tuple(models))

    def _vote(self, view: Sight) -> Action:
        """Leaders want to stop while ahead, and so do those with little left to fight with."""
        place = next(standing.place for standing in standings(view) if standing.player == view.me)
        is_spent = my_fleet(view).points < view.game.settings.advised_least
        wants_out = place == 1 or (not self.bold and (is_spent or self._chance(0.15)))
        return ending.VoteToEnd() if wants_out and not self.cautious else ending.PlayOn()


def _ids(models: list[Model]) -> tuple[str, ...]:
    return tuple(model.id for model in models)
