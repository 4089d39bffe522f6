"""A player or gamesmaster who sees only their own view, and explores, grabs and feuds as a club might."""

from collections.abc import Callable
from random import Random

from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.engine.tasks import Task
from warroom.kit import lanchester, reports
from warroom.kit.board import paths_from
from warroom.kit.star_chart import Drawing
from warroom.rulesets.galaxy.rules import (
    armies,
    battle_setup,
    challenges,
    diplomacy,
    invasion,
    natives,
    news,
    orders,
    purchases,
    reporting,
    setup,
)
from warroom.rulesets.galaxy.rules.empire import campaign_points, planets_of
from warroom.rulesets.galaxy.rules.state import DRAW, HOME, NewUnit
from warroom.rulesets.galaxy.rules.view import GalaxyView, my_fleet

_MESSAGES = ("These stars are ours. Turn back.", "Safe passage for anyone who asks.", "Something stirs out here.")
_MISSIONS = ("Cleanse", "Rescue", "Recon in force", "Hold the line")
_UNITS = (("Command squad", 15), ("First squad", 20), ("Second squad", 20), ("Heavy weapons", 18), ("Armour", 27))
_SKILLS = ("Tank hunters", "Night fighters", "Stubborn")


class Bot:
    def __init__(self, random: Random, style: BotStyle) -> None:
        self.random = random
        self.style = style
        self.cautious = style.cautious
        self.appetite_for_war = style.boldness - 0.3
        # Every club has someone who stops turning up.
        self.is_away = not style.cautious and not style.earnest and random.random() < 0.07

    def answer(self, view: GalaxyView, task: Task) -> Action | None:
        if self.is_away and task.kind in ("move", "buy", "defend"):
            return task.default if task.waits else None
        thinkers: dict[str, Callable[[GalaxyView, Task], Action | None]] = {
            "move": self._move,
            "buy": self._buy,
            "probe": self._probe,
            "press": self._press,
            "battle": self._battle,
            "envoys": self._envoys,
            "army": self._army,
        }
        if task.kind in thinkers:
            return thinkers[task.kind](view, task)
        weights = {offer: _KEENNESS.get(offer, 1.0) for offer in task.offers}
        if self.cautious and not self._may_grow(view):
            weights = {
                offer: weight
                for offer, weight in weights.items()
                if offer not in (challenges.Challenge, challenges.Fight)
            }
        if not view.game.chart.places:
            return None
        if not weights or not (task.waits or self._chance(sum(weights.values()))):
            return None
        return self._fill(self.random.choices(list(weights), list(weights.values()))[0], view, task)

    def _chance(self, likelihood: float) -> bool:
        return self.random.random() < likelihood

    def _pick(self, action: type[Action], view: GalaxyView, task: Task, choices: str) -> str:
        return self.random.choice(list(action.choices(view, task.subject)[choices].labels))

    def _fill(self, action: type[Action], view: GalaxyView, task: Task) -> Action:
        def pick(choices: str) -> str:
            return self._pick(action, view, task, choices)

        rules, message = view.game.settings, self.random.choice(_MESSAGES)
        makers: dict[type[Action], Callable[[], Action]] = {
            setup.EditTables: lambda: setup.EditTables(rules.worlds, rules.missions, rules.self_defence, "No flyers."),
            setup.ChooseRole: lambda: setup.ChooseRole(
                not self.cautious and len(view.players) - len(view.game.fallen) > 2
            ),
            setup.SetChart: lambda: setup.SetChart(Drawing.of(view.game.chart, ())),
            challenges.Challenge: lambda: challenges.Challenge(pick("rivals")),
            invasion.Defend: lambda: invasion.Defend(pick("attacked")),
            natives.Appoint: lambda: natives.Appoint(
                self.random.choice(view.game.free) if self.style.earnest and view.game.free else pick("free")
            ),
            natives.NameGuest: lambda: natives.NameGuest("Sam"),
            battle_setup.Propose: lambda: battle_setup.Propose(self.random.choice(_MISSIONS)),
            reporting.Report: lambda: reporting.Report(self._winner(view, task)),
            reporting.Settle: lambda: reporting.Settle(self._winner(view, task)),
            reporting.Refer: lambda: reporting.Refer("We ran out of time in the fourth turn."),
            reports.Dispute: lambda: reports.Dispute("We counted the last objective differently."),
            news.Broadcast: lambda: news.Broadcast(message, pick("locations"), self._chance(0.4)),
            news.Rumour: lambda: news.Rumour(message, pick("locations")),
            news.FalseBattle: lambda: news.FalseBattle(pick("locations")),
            news.FalseCall: lambda: news.FalseCall(pick("locations"), pick("players"), pick("callers")),
        }
        return makers.get(action, action)()

    def _cp(self, view: GalaxyView) -> int:
        return campaign_points(my_fleet(view), planets_of(view.game.planets, view.me or ""), view.game.settings).total

    def _may_grow(self, view: GalaxyView) -> bool:
        richest = max(world.cp for world in view.game.settings.worlds)
        return not view.turn or view.me not in view.game.fleets or self._cp(view) + richest < view.game.target

    def _move(self, view: GalaxyView, task: Task) -> Action | None:
        fleet, rules = my_fleet(view), view.game.settings
        if not task.waits and not self._chance(0.2):
            return None
        if fleet.misses_move or (not self.style.earnest and self._chance(0.08)):
            return self.random.choice((orders.Hold(), orders.Absent()))

        def is_barred(location: str) -> bool:
            seen = fleet.sightings.get(location)
            return bool(seen and seen.has_defences and seen.owner not in (view.me, *view.game.leave_from))

        def appeal(location: str) -> float:
            seen = fleet.sightings.get(location)
            if seen is None:
                return 3.5
            if seen.owner == view.me or (fleet.status == "rebel" and not seen.owner):
                return 0
            return seen.cp * (self.appetite_for_war if seen.owner else 1)

        paths = paths_from(view.game.chart.neighbours, fleet.location, halts=is_barred)
        worth = {at: appeal(at) * (0.6 + self.random.random()) / max(2, len(path)) for at, path in paths.items()}
        path = paths[max(worth, key=worth.__getitem__)][: rules.fleet_steps]
        return orders.Move(path, invade=self._may_grow(view) or not self.cautious)

    def _probe(self, view: GalaxyView, task: Task) -> Action | None:
        if orders.RecallProbes in task.offers:
            return orders.RecallProbes() if self._chance(0.6) and not self.style.earnest else None
        fleet = my_fleet(view)
        paths = paths_from(view.game.chart.neighbours, fleet.location, 7)
        unknown = [path for location, path in paths.items() if path and location not in fleet.sightings]
        return orders.LaunchProbe(self.random.choice(unknown or [path for path in paths.values() if path]))

    def _buy(self, view: GalaxyView, task: Task) -> Action | None:
        if not task.waits and not self._chance(0.2):
            return None
        owned, rules = planets_of(view.game.planets, view.me or ""), view.game.settings
        wishes = [] if my_fleet(view).probes_in_store else [purchases.Purchase(probes=1)] * 4
        for location, planet in owned.items():
            if "garrison" not in planet.installed:
                wishes.append(purchases.Purchase(garrison=(location,), defences=(location,) * self._chance(0.5)))
            if "scanner" not in planet.installed and self._chance(0.5):
                wishes.append(purchases.Purchase(scanner=(location,)))
        affordable = [wish for wish in wishes if purchases.price(wish.basket, rules) <= self._cp(view)]
        return self.random.choice(affordable) if affordable and self._chance(0.2) else purchases.BuyNothing()

    def _press(self, view: GalaxyView, task: Task) -> Action:
        seen = my_fleet(view).sightings[my_fleet(view).location]
        if self.cautious and ((seen.kind == HOME and seen.owner) or not self._may_grow(view)):
            return invasion.Withdraw()
        is_threatened = any(threat.owner == view.me for threat in view.game.threats)
        return invasion.PressOn() if self._chance(0.5 if is_threatened else 0.9) else invasion.Withdraw()

    def _battle(self, view: GalaxyView, task: Task) -> Action | None:
        if not task.waits:
            return None
        weights = [8 if offer is reporting.Report else _KEENNESS.get(offer, 1.0) for offer in task.offers]
        return self._fill(self.random.choices(task.offers, weights)[0], view, task)

    def _winner(self, view: GalaxyView, task: Task) -> str:
        fought = view.game.battles[task.subject]
        points = {side: each.total for side, each in zip(fought.sides, fought.points, strict=True)}
        fight = lanchester.fight(points, self.style, self.random)
        return DRAW if fight.is_draw else fight.stronger

    def _envoys(self, view: GalaxyView, task: Task) -> Action | None:
        if not self._chance(0.3):
            return None
        action = self.random.choice(task.offers)
        other = self._pick(action, view, task, "others")
        if action is diplomacy.Share:
            known = list(my_fleet(view).sightings)
            return diplomacy.Share(other, tuple(self.random.sample(known, min(len(known), 5))))
        return (
            diplomacy.GiveLeave((other,) * self._chance(0.7))
            if action is diplomacy.GiveLeave
            else diplomacy.NameProxy(other)
        )

    def _army(self, view: GalaxyView, task: Task) -> Action:
        action, full = self.random.choice(task.offers), view.game.settings.base_points
        if action is armies.RaiseArmy:
            return armies.RaiseArmy(tuple(NewUnit(name, max(1, full * share // 100)) for name, share in _UNITS))
        unit = self._pick(action, view, task, "units")
        return (
            armies.RecordGame((unit,))
            if action is armies.RecordGame
            else armies.LearnSkill(unit, self.random.choice(_SKILLS))
        )


# How readily each action is taken, beside others that answer the same task. For a task that holds nobody up, the
# sum is also the chance of answering at all.
_KEENNESS: dict[type[Action], float] = {
    setup.EditTables: 0.02,
    invasion.Defend: 6,
    invasion.DefendNothing: 0.3,
    natives.Appoint: 4,
    natives.NameGuest: 0.3,
    natives.NoStandIn: 0.4,
    natives.AskAround: 3,
    natives.StandDown: 0.3,
    battle_setup.Propose: 0.8,
    reporting.Report: 0.1,
    reporting.Settle: 0.1,
    reporting.Refer: 0.2,
    reporting.NotPlaying: 0.4,
    reporting.Adjourn: 0.04,
    reports.Confirm: 4,
    reports.Dispute: 0.2,
    reports.Uphold: 0.1,
    reports.Void: 0.02,
    news.Broadcast: 0.1,
    news.Allow: 3,
    news.Rumour: 0.05,
    news.FalseBattle: 0.05,
    news.FalseCall: 0.05,
    news.Retract: 0.4,
}
