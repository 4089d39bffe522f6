"""A player, or gamesmaster, who sees only their own view."""

from random import Random

from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.engine.side_standings import leaders
from warroom.engine.tasks import Task
from warroom.kit.bot_table import balanced_fleet
from warroom.kit.consent import Consent, Decline
from warroom.kit.end_vote import PlayOn, VoteToEnd
from warroom.kit.models import points_of, size_band
from warroom.kit.rosters import like_for_like
from warroom.rulesets.convoy_war.rules import reinforcements
from warroom.rulesets.convoy_war.rules.battles import BATTLES
from warroom.rulesets.convoy_war.rules.fleets import LOBBY, EnterFleet
from warroom.rulesets.convoy_war.rules.orders import GiveOrders, KeepOrders
from warroom.rulesets.convoy_war.rules.repairs import Mend, Repair, cheapest_repairs
from warroom.rulesets.convoy_war.rules.resources import RP
from warroom.rulesets.convoy_war.rules.state import Model, NewModel, Raid
from warroom.rulesets.convoy_war.rules.view import ConvoyView, my_account, my_fleet, standings


class Bot:
    def __init__(self, random: Random, style: BotStyle) -> None:
        self.random = random
        self.style = style
        # The bold keep more ships for battle, and fight on when damaged.
        self.bold = style.temperament == "bold" and not style.cautious

    def answer(self, view: ConvoyView, task: Task) -> Action | None:
        match task.kind:
            case "fleet" if task.waits or view.status == "running":
                models = balanced_fleet(view.game.settings.fleet_points, NewModel, self.random)
                marked = (replace(model, submersible=model.model_class == "Submarine") for model in models)
                return EnterFleet(tuple(marked))
            case "orders" if task.waits or self._chance(0.3):
                return self._orders(view)
            case "repairs":
                return self._repairs(view)
            case "reinforce":
                return reinforcements.Postpone() if self._on_a_whim(0.15) else self._reinforcements(view)
            case "consent":
                return Decline() if self._on_a_whim(0.4) else Consent()
            case "vote" if task.waits:
                return self._vote(view)
        arguments = (view, task, self.random, self.style)
        return LOBBY.bot_answer(*arguments) or BATTLES.bot_answer(*arguments) or task.default

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def _on_a_whim(self, probability: float) -> bool:
        return not self.style.earnest and self._chance(probability)

    def _orders(self, view: ConvoyView) -> Action:
        """Mends the worst hit, keeps a fighting force, and splits the rest between escorting and raiding."""
        fleet = my_fleet(view)
        rules = view.game.settings
        if view.turn > 1 and not self.style.cautious and self._on_a_whim(0.1):
            return KeepOrders()
        dearest_first = sorted(fleet.damaged, key=lambda model: -model.points)
        port = [model for model in dearest_first if not self.bold or model.hull_left == 1][:4]
        if self.style.cautious and not port:
            port = [min(fleet.afloat, key=lambda model: model.points)]
        free = [model for model in fleet.afloat if model not in port]
        self.random.shuffle(free)
        free.sort(key=lambda model: not model.submersible)
        spare = points_of(free) - rules.advised_most * self.style.boldness
        rivals = [row.player for row in standings(view) if view.sides.are_foes(row.player, view.me or "")]
        convoys, raids = [], []
        for band in ("small", "medium", "small", "large", "medium"):
            size = rules.squadron_size(band)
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

    def _repairs(self, view: ConvoyView) -> Action:
        regained = cheapest_repairs(my_fleet(view).repairable, view.game.settings, my_account(view).balances[RP])
        return Repair(tuple(Mend(model, hull) for model, hull in regained.items()))

    def _reinforcements(self, view: ConvoyView) -> Action:
        fleet = my_fleet(view)
        models: list[NewModel] = []
        for band, number in fleet.owed.items():
            alike = [model for model in fleet.models if size_band(model.size) == band]
            if alike and not self._on_a_whim(0.3):
                models += [like_for_like(self.random.choice(alike), NewModel) for _ in range(number)]
            else:
                points = fleet.dearest.get(band, 0) + 10
                models += [NewModel(name="Prototype", size=band, points=points, hull=3)] * number
        return reinforcements.Reinforce(tuple(models))

    def _vote(self, view: ConvoyView) -> Action:
        """Leaders want to stop while ahead, and so do those with little left to fight with."""
        is_spent = my_fleet(view).points < view.game.settings.advised_least
        wants_out = view.me in leaders(view, standings(view)) or (not self.bold and (is_spent or self._chance(0.15)))
        return VoteToEnd() if wants_out and not self.style.cautious else PlayOn()


def _ids(models: list[Model]) -> tuple[str, ...]:
    return tuple(model.id for model in models)
