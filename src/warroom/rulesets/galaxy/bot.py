"""A player or gamesmaster who sees only their own view, and explores, grabs and feuds as a club might."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from random import Random

from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.engine.tasks import Task
from warroom.kit import confirmation, lanchester
from warroom.kit.board import paths_from
from warroom.kit.readiness import NotPlaying
from warroom.kit.star_chart import Drawing
from warroom.rulesets.galaxy.rules import (
    armies,
    battles,
    broadcasts,
    challenges,
    diplomacy,
    invasion,
    missions,
    natives,
    orders,
    purchases,
    setup,
    unfinished,
)
from warroom.rulesets.galaxy.rules.empire import CP
from warroom.rulesets.galaxy.rules.ending import FEWEST_EMPIRES
from warroom.rulesets.galaxy.rules.public_map import known_planets
from warroom.rulesets.galaxy.rules.state import DRAW, HOME, NewUnit, Sighting
from warroom.rulesets.galaxy.rules.view import GalaxyView, my_account, my_fleet, my_planets

_MESSAGES = ("These stars are ours. Turn back.", "Safe passage for anyone who asks.", "Something stirs out here.")
_MISSIONS = ("Cleanse", "Rescue", "Recon in force", "Hold the line")
# Each unit's share of the army, as a percentage.
_UNITS = {"Command squad": 15, "First squad": 20, "Second squad": 20, "Heavy weapons": 18, "Armour": 27}
_SKILLS = ("Tank hunters", "Night fighters", "Stubborn")
# What an unexplored planet is guessed to be worth, in CP.
_UNEXPLORED_WORTH = 3.5
# How much a planet is worth going to, as a share of the usual, when an ally is bound for it.
_APPEAL_OF_COMPANY = 0.4
# How often a bot thinks again about a choice that it has sealed.
_SECOND_THOUGHTS = 0.2

# How readily each action is taken, beside others that answer the same task. Any other has a weight of 1.
# For a task that holds nobody up, the sum of the weights is also the chance of answering at all.
_KEENNESS: dict[type[Action], float] = {
    setup.EditTables: 0.02,
    invasion.Defend: 6,
    invasion.DefendNothing: 0.3,
    natives.Appoint: 4,
    natives.NameGuest: 0.3,
    natives.NoStandIn: 0.4,
    natives.AskAround: 3,
    natives.StandDown: 0.3,
    missions.Propose: 0.8,
    battles.Report: 0.1,
    battles.Settle: 0.1,
    NotPlaying: 0.4,
    unfinished.Refer: 0.2,
    unfinished.Adjourn: 0.04,
    confirmation.Confirm: 4,
    confirmation.Dispute: 0.2,
    confirmation.Uphold: 0.1,
    confirmation.Void: 0.02,
    broadcasts.Broadcast: 0.1,
    broadcasts.Allow: 3,
    broadcasts.Rumour: 0.05,
    broadcasts.FalseBattle: 0.05,
    broadcasts.FalseCall: 0.05,
    broadcasts.Retract: 0.4,
}
# A first report is far likelier than a correction.
_KEENNESS_TO_PLAY = _KEENNESS | {battles.Report: 8}


@dataclass
class Bot:
    random: Random
    style: BotStyle

    @cached_property
    def has_stopped_coming(self) -> bool:
        """Whether it is the one that every club has, who lets the defaults play for them."""
        return not self.style.cautious and not self.style.earnest and self._chance(0.07)

    def answer(self, view: GalaxyView, task: Task) -> Action | None:
        if task.kind in ("move", "buy", "defend") and self.has_stopped_coming:
            return task.default if task.waits else None
        strategies: dict[str, Callable[[GalaxyView, Task], Action | None]] = {
            "move": self._move,
            "buy": self._buy,
            "probe": self._probe,
            "press": self._press,
            "battle": self._play,
            "envoys": self._deal_with_others,
            "army": self._tend_army,
        }
        return strategies.get(task.kind, self._answer_by_keenness)(view, task)

    def _chance(self, likelihood: float) -> bool:
        return self.random.random() < likelihood

    def _pick(self, action: type[Action], view: GalaxyView, task: Task, choices: str) -> str:
        """Picks at random from one of an action's lists of choices."""
        return self.random.choice(list(action.choices(view, task.subject)[choices].labels))

    def _holds_back(self, view: GalaxyView) -> bool:
        """Whether it is a demo's bot, and one more planet could win it the campaign."""
        if not self.style.cautious or not view.turn or view.me not in view.game.fleets:
            return False
        richest = max(world.cp for world in view.game.settings.worlds)
        return my_account(view).balances[CP] + richest >= view.game.target

    def _answer_by_keenness(self, view: GalaxyView, task: Task) -> Action | None:
        offers = list(task.offers)
        if self._holds_back(view):
            offers = [offer for offer in offers if offer not in (challenges.Challenge, challenges.Fight)]
        if natives.Appoint in offers and not natives.Appoint.choices(view, task.subject)["free"].labels:
            offers.remove(natives.Appoint)
        if not offers or not view.game.chart.places:
            return None
        weights = [_KEENNESS.get(offer, 1.0) for offer in offers]
        if not task.waits and not self._chance(sum(weights)):
            return None
        [action] = self.random.choices(offers, weights)
        return self._fill_in(action, view, task)

    def _fill_in(self, action: type[Action], view: GalaxyView, task: Task) -> Action:
        """Gives an action with plausible values in any fields that it has."""

        def pick(choices: str) -> str:
            return self._pick(action, view, task, choices)

        rules = view.game.settings
        message = self.random.choice(_MESSAGES)
        can_spare_an_empire = len(view.players) - len(view.game.fallen) > FEWEST_EMPIRES
        makers: dict[type[Action], Callable[[], Action]] = {
            setup.EditTables: lambda: setup.EditTables(rules.worlds, rules.missions, rules.self_defence, "No flyers."),
            setup.ChooseRole: lambda: setup.ChooseRole(rebel=can_spare_an_empire and not self.style.cautious),
            setup.SetChart: lambda: setup.SetChart(Drawing.of(view.game.chart, ())),
            challenges.Challenge: lambda: challenges.Challenge(pick("rivals")),
            invasion.Defend: lambda: invasion.Defend(pick("attacked")),
            natives.Appoint: lambda: natives.Appoint(self._stand_in(view, task)),
            natives.NameGuest: lambda: natives.NameGuest("Sam"),
            missions.Propose: lambda: missions.Propose(self.random.choice(_MISSIONS)),
            battles.Report: lambda: self._report(battles.Report, view, task),
            battles.Settle: lambda: self._report(battles.Settle, view, task),
            unfinished.Refer: lambda: unfinished.Refer("We ran out of time in the fourth turn."),
            confirmation.Dispute: lambda: confirmation.Dispute("We counted the last objective differently."),
            broadcasts.Broadcast: lambda: broadcasts.Broadcast(message, pick("locations"), self._chance(0.4)),
            broadcasts.Rumour: lambda: broadcasts.Rumour(message, pick("locations")),
            broadcasts.FalseBattle: lambda: broadcasts.FalseBattle(pick("locations")),
            broadcasts.FalseCall: lambda: broadcasts.FalseCall(pick("locations"), pick("players"), pick("callers")),
        }
        return makers.get(action, action)()

    def _stand_in(self, view: GalaxyView, task: Task) -> str:
        free = natives.possible_stand_ins(view, task.subject)
        if self.style.earnest and free:
            return self.random.choice(free)
        return self._pick(natives.Appoint, view, task, "free")

    def _move(self, view: GalaxyView, task: Task) -> Action | None:
        if not task.waits and not self._chance(_SECOND_THOUGHTS):
            return None
        fleet = my_fleet(view)
        if fleet.misses_move or (not self.style.earnest and self._chance(0.08)):
            return self.random.choice((orders.Hold(), orders.Absent()))

        known = known_planets(fleet.sightings, view.game.public_map)
        allies = view.sides.allies(view.me or "")
        harmless = (*view.confidants, *view.game.leave_from)
        # Allies spread out, since two fleets at one planet take no more than one does.
        claimed = {each.path[-1] for ally, each in view.game.sealed_orders.items() if ally in allies and each.path}

        def is_barred(location: str) -> bool:
            seen = known.get(location)
            return seen is not None and seen.has_defences and seen.owner not in harmless

        paths = paths_from(view.game.chart.neighbours, fleet.location, halts=is_barred)

        def appeal(location: str) -> float:
            whim = 0.6 + self.random.random()
            if location in claimed:
                whim *= _APPEAL_OF_COMPANY
            return self._worth(view, known.get(location)) * whim / max(2, len(paths[location]))

        path = paths[max(paths, key=appeal)]
        return orders.Move(path[: view.game.settings.fleet_steps], invade=not self._holds_back(view))

    def _worth(self, view: GalaxyView, seen: Sighting | None) -> float:
        """Judges what a planet is worth attacking for, by the bot's own map."""
        if seen is None:
            return _UNEXPLORED_WORTH
        if seen.owner in view.confidants:
            return 0
        if seen.owner:
            return seen.cp * (self.style.boldness - 0.3)
        return 0 if my_fleet(view).status == "rebel" else seen.cp

    def _probe(self, view: GalaxyView, task: Task) -> Action | None:
        if orders.RecallProbes in task.offers:
            return orders.RecallProbes() if self._chance(0.6) and not self.style.earnest else None
        fleet = my_fleet(view)
        routes = [path for path in paths_from(view.game.chart.neighbours, fleet.location, 7).values() if path]
        into_the_unknown = [route for route in routes if route[-1] not in fleet.sightings]
        return orders.LaunchProbe(self.random.choice(into_the_unknown or routes))

    def _buy(self, view: GalaxyView, task: Task) -> Action | None:
        if not task.waits and not self._chance(_SECOND_THOUGHTS):
            return None
        account = my_account(view)
        rules = view.game.settings
        affordable = [
            wish for wish in self._wishes(view) if account.can_afford(CP, purchases.price(wish.basket, rules))
        ]
        return self.random.choice(affordable) if affordable and self._chance(0.2) else purchases.BuyNothing()

    def _wishes(self, view: GalaxyView) -> list[purchases.Purchase]:
        """Lists what the bot might buy. A probe is listed four times, to make it the likeliest."""
        wishes = []
        if not my_fleet(view).probes_in_store:
            wishes += [purchases.Purchase(probes=1)] * 4
        for location, planet in my_planets(view).items():
            if "garrison" not in planet.installed:
                defences = (location,) if self._chance(0.5) else ()
                wishes.append(purchases.Purchase(garrison=(location,), defences=defences))
            if "scanner" not in planet.installed and self._chance(0.5):
                wishes.append(purchases.Purchase(scanner=(location,)))
        return wishes

    def _press(self, view: GalaxyView, task: Task) -> Action:
        fleet = my_fleet(view)
        seen = fleet.sightings[fleet.location]
        spares_a_home = self.style.cautious and seen.kind == HOME and seen.owner
        if spares_a_home or self._holds_back(view):
            return invasion.Withdraw()
        is_threatened = any(threat.owner in view.confidants for threat in view.game.threats)
        return invasion.PressOn() if self._chance(0.5 if is_threatened else 0.9) else invasion.Withdraw()

    def _play(self, view: GalaxyView, task: Task) -> Action | None:
        if not task.waits:
            return None
        [action] = self.random.choices(task.offers, [_KEENNESS_TO_PLAY.get(offer, 1.0) for offer in task.offers])
        return self._fill_in(action, view, task)

    def _report(self, action: type[battles.Report], view: GalaxyView, task: Task) -> Action:
        battle = view.game.battles[task.subject]
        sizes = {party: points.total for party, points in zip(battle.parties, battle.points, strict=True)}
        fight = lanchester.fight(sizes, self.style, self.random)
        return action(DRAW if fight.is_draw else fight.stronger)

    def _deal_with_others(self, view: GalaxyView, task: Task) -> Action | None:
        if not self._chance(0.3):
            return None
        action = self.random.choice(task.offers)
        other = self._pick(action, view, task, "others")
        if action is diplomacy.Share:
            known = list(my_fleet(view).sightings)
            return diplomacy.Share(other, tuple(self.random.sample(known, min(len(known), 5))))
        if action is diplomacy.GiveLeave:
            return diplomacy.GiveLeave((other,) if self._chance(0.7) else ())
        return diplomacy.NameProxy(other)

    def _tend_army(self, view: GalaxyView, task: Task) -> Action:
        action = self.random.choice(task.offers)
        if action is armies.RaiseArmy:
            full = view.game.settings.base_points
            return armies.RaiseArmy(tuple(NewUnit(name, max(1, full * share // 100)) for name, share in _UNITS.items()))
        unit = self._pick(action, view, task, "units")
        if action is armies.RecordGame:
            return armies.RecordGame((unit,))
        return armies.LearnSkill(unit, self.random.choice(_SKILLS))
