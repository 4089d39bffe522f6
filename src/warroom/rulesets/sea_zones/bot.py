"""A player, or gamesmaster, who sees only their own view."""

from random import Random

from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.engine.tasks import Task
from warroom.kit import lanchester, muster, reports
from warroom.kit.bot_table import SHIP_NAMES, force_of, strength, under_fire
from warroom.kit.damage import after
from warroom.kit.models import Size
from warroom.rulesets.sea_zones.rules import (
    battle,
    challenges,
    choosing_objectives,
    control_points,
    dockyard,
    forces,
    reporting,
    terrain,
    transports_and_bases,
)
from warroom.rulesets.sea_zones.rules.state import Flyers, Loss, NewModel, engagements
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_fleet

# Class, size, points and hull.
_CLASSES: tuple[tuple[str, Size, int, int], ...] = (
    ("Battleship", "large", 180, 8),
    ("Airship", "medium", 90, 5),
    ("Cruiser", "medium", 65, 4),
    ("Cruiser", "medium", 60, 4),
    ("Destroyer", "small", 35, 3),
    ("Frigate", "small", 25, 2),
    ("Frigate", "small", 25, 2),
)
_WANTED_POINTS = 1000


class Bot:
    def __init__(self, random: Random, style: BotStyle) -> None:
        self.random = random
        self.style = style
        self.cautious = style.cautious

    def answer(self, view: SeaZonesView, task: Task) -> Action | None:
        handler = getattr(self, f"_{task.kind}", None)
        is_second_thought = not task.waits and task.kind in ("bid", "force", "ground", "secret", "battle", "report")
        if handler is None or (is_second_thought and not self._chance(0.2)):
            return task.default
        answer: Action | None = handler(view, task)
        return answer

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def _rarely(self, probability: float) -> bool:
        """For whatever throws a game away, which a demo should not show."""
        return not self.cautious and not self.style.earnest and self._chance(probability)

    def _options(self, action: type[Action], name: str, view: SeaZonesView, task: Task) -> list[str]:
        return list(action.choices(view, task.subject)[name].labels)

    def _some(self, options: list[str], probability: float) -> tuple[str, ...]:
        return tuple(option for option in options if self._chance(probability))

    def _designs(self, funds: int) -> tuple[NewModel, ...]:
        designs: list[NewModel] = []
        while len(designs) < 12 and (affordable := [entry for entry in _CLASSES if entry[2] <= funds]):
            model_class, size, points, hull = self.random.choice(affordable if designs else affordable[-4:])
            name = self.random.choice(SHIP_NAMES)
            designs.append(NewModel(name=name, model_class=model_class, size=size, points=points, hull=hull))
            funds -= points
        return tuple(designs)

    # One method a kind of task.

    def _fleet(self, view: SeaZonesView, task: Task) -> Action | None:
        rules = view.game.settings
        models = self._designs(rules.starting_points) or (NewModel(name="Skiff", size="small", points=1, hull=2),)
        return (
            dockyard.EnterFleet(self.random.choice(rules.zones), models)
            if task.waits or view.status == "running"
            else None
        )

    def _admit(self, view: SeaZonesView, task: Task) -> Action:
        return muster.Admit() if self._chance(0.6) else muster.TurnAway()

    def _dockyard(self, view: SeaZonesView, task: Task) -> Action | None:
        """Mends first, builds up to a fair fleet, and saves XP for Control Points after that."""
        if not task.offers:
            return None
        fleet, offers = my_fleet(view), task.offers
        if dockyard.KeepPrize in offers and self._chance(0.5):
            return dockyard.KeepPrize(self._options(dockyard.KeepPrize, "prizes", view, task)[0])
        if dockyard.SellPrize in offers:
            return dockyard.SellPrize(fleet.prizes[0].id)
        if dockyard.WriteOff in offers and self._chance(0.05):
            return dockyard.WriteOff(self._options(dockyard.WriteOff, "wrecks", view, task)[0])
        if dockyard.Refit in offers:
            return dockyard.Refit(self.random.choice(self._options(dockyard.Refit, "refits", view, task)))
        if fleet.points < _WANTED_POINTS and len(fleet.models) < 40:
            has_nothing_to_mend = len(fleet.fit) == len(fleet.models) or not fleet.xp_to_spend
            if has_nothing_to_mend and (designs := self._designs(fleet.rp)):
                return dockyard.Buy(designs)
            if dockyard.Convert in offers and (fleet.xp > 2 or fleet.points < 300):
                return dockyard.Convert(1)
        if dockyard.Give in offers and not self.style.earnest and self._chance(0.01):
            return dockyard.Give(
                self.random.choice(self._options(dockyard.Give, "players", view, task)), "For old times"
            )
        return None

    def _challenge(self, view: SeaZonesView, task: Task) -> Action | None:
        game, fleet = view.game, my_fleet(view)
        docks = next(each for each in view.tasks if each.kind == "dockyard")
        if any(view.me in (each.challenger, *each.asked) for each in game.encounters.values()) and not self._rarely(
            0.03
        ):
            return None
        if not task.offers or self._dockyard(view, docks):
            return None
        if challenges.CallPlayOff in task.offers and not self.cautious and fleet.xp >= 9:
            return challenges.CallPlayOff(
                self.random.choice(self._options(challenges.CallPlayOff, "rivals", view, task))
            )
        engaged = engagements(game)
        free = [player for player in game.fleets if player != view.me and player not in engaged]
        if challenges.Challenge not in task.offers or not free:
            return None
        if self.cautious and fleet.played > min(other.played for other in game.fleets.values()):
            return None
        self.random.shuffle(free)
        opponents = sorted(free, key=lambda player: game.fleets[player].played)[: 1 + self._rarely(0.1)]
        poorest = min(game.fleets[player].xp_to_spend for player in opponents)
        sizes = {key: game.settings.size(key) for key in self._options(challenges.Challenge, "sizes", view, task)}
        playable = [
            key
            for key, size in sizes.items()
            if size.defender_fee <= poorest and not (self.cautious and size.smaller_points)
        ]
        sensible = [
            key for key in playable if sizes[key].force <= fleet.points * (0.5 + self.style.boldness)
        ] or playable[:1]
        return challenges.Challenge(sensible[-1], tuple(opponents), bid=self._chance(0.3)) if sensible else None

    def _invited(self, view: SeaZonesView, task: Task) -> Action | None:
        is_play_off = view.game.encounters[task.subject].is_play_off
        return (
            task.default
            if self._rarely(0.3 if is_play_off else 0.05)
            else self.random.choice(task.offers[:-1] or task.offers)()
        )

    def _sent(self, view: SeaZonesView, task: Task) -> Action | None:
        return task.offers[0]() if self._rarely(0.3) else None

    def _bid(self, view: SeaZonesView, task: Task) -> Action:
        most = min(my_fleet(view).xp_to_spend, view.game.settings.most_bid, 1)
        return forces.Bid("up" if self._chance(0.5) else "down", self.random.randint(0, most))

    def _force(self, view: SeaZonesView, task: Task) -> Action:
        encounter = view.game.encounters[task.subject]
        fit = challenges.fieldable(my_fleet(view), view.game.settings.size(encounter.size), encounter.limit)
        if not fit or self._rarely(0.01):
            return forces.NoForce()
        return forces.PickForce(tuple(model.id for model in force_of(fit, encounter.limit, self.random)))

    def _terrain(self, view: SeaZonesView, task: Task) -> Action:
        return terrain.RollTerrain() if self._chance(0.9) else terrain.OwnTerrain(self.random.randint(2, 6))

    def _icebergs(self, view: SeaZonesView, task: Task) -> Action:
        return self.random.choice(task.offers)()

    def _ground(self, view: SeaZonesView, task: Task) -> Action:
        changes = self._options(terrain.BidOnTerrain, "changes", view, task)
        return terrain.BidOnTerrain(self.random.choice(changes) if self._chance(0.15) else "none")

    def _picks(self, action: type[Action], most: int, view: SeaZonesView, task: Task) -> tuple[str, ...]:
        options = self._options(action, "aims", view, task)
        self.random.shuffle(options)
        return tuple({pick.partition(":")[0]: pick for pick in options}.values())[: self.random.randint(0, most)]

    def _declare(self, view: SeaZonesView, task: Task) -> Action:
        size = view.game.settings.size(view.game.encounters[task.subject].size)
        return choosing_objectives.Declare(self._picks(choosing_objectives.Declare, size.declared, view, task))

    _counter = _declare

    def _base(self, view: SeaZonesView, task: Task) -> Action:
        return transports_and_bases.PlaceBase(
            self.random.choice(self._options(transports_and_bases.PlaceBase, "holders", view, task))
        )

    def _secret(self, view: SeaZonesView, task: Task) -> Action:
        encounter, rules = view.game.encounters[task.subject], view.game.settings
        extra = view.me == encounter.challenger and my_fleet(view).xp >= rules.extra_secret_xp and self._chance(0.1)
        return choosing_objectives.ChooseSecrets(
            self._picks(choosing_objectives.ChooseSecrets, rules.size(encounter.size).secret, view, task), extra
        )

    def _ends(self, view: SeaZonesView, task: Task) -> Action:
        return self.random.choice([battle.EndsBy(), battle.EndsBy("turns", 5), battle.EndsBy("minutes", 120)])

    def _deploy(self, view: SeaZonesView, task: Task) -> Action:
        return battle.Deploy(self.random.choice(list(battle.EDGES)) if self._chance(0.15) else "none")

    def _sheet(self, view: SeaZonesView, task: Task) -> Action:
        return battle.Mark(self.random.choice(self._options(battle.Mark, "fielded", view, task)), 1)

    def _drift(self, view: SeaZonesView, task: Task) -> Action:
        return terrain.Drift()

    def _battle(self, view: SeaZonesView, task: Task) -> Action:
        if battle.Ready in task.offers and self._chance(0.5):
            return battle.Ready()
        return battle.NotPlayed() if self._rarely(0.08) else battle.GameOver()

    def _umpire(self, view: SeaZonesView, task: Task) -> Action | None:
        return battle.CallTime() if self._rarely(0.1) else None

    def _report(self, view: SeaZonesView, task: Task, kind: type[reporting.Report] = reporting.Report) -> Action:
        encounter, losses = view.game.encounters[task.subject], []
        points = {player: strength(side.force.models) for player, side in encounter.sides.items()}
        shares = lanchester.fight(points, self.style, self.random).losses
        for player, side in encounter.sides.items():
            enemy = self.random.choice(encounter.others(player))
            entries = under_fire(side.force.models, shares[player], self.random)
            losses += [Loss(entry.model, entry.damage, entry.prized, enemy) for entry in entries]
        afloat = {loss.model for loss in losses if after(encounter.fielded()[loss.model], loss).hull_left}
        options = {name: list(choices.labels) for name, choices in kind.choices(view, task.subject).items()}
        return kind(
            tuple(losses),
            exited=self._some([model for model in options["exits"] if model in afloat], 0.1),
            achieved=self._some(options["claims"], 0.4)[:1],
            flyers=tuple(Flyers(player, 3) for player in self._some(options["flyers"], 0.4)[:1]),
            painted=self._some(options["sides"], 0.6),
            conceded=self._some(options["sides"], 0.04)[:1],
        )

    def _correct(self, view: SeaZonesView, task: Task) -> Action | None:
        return self._report(view, task) if self._chance(0.2) else None

    def _confirm(self, view: SeaZonesView, task: Task) -> Action:
        return reports.Dispute("That is not the damage I recall.") if self._rarely(0.04) else reports.Confirm()

    def _dispute(self, view: SeaZonesView, task: Task) -> Action:
        return self.random.choice([reports.Uphold(), self._report(view, task, reporting.Settle), reports.Void()])

    def _control(self, view: SeaZonesView, task: Task) -> Action:
        would_lead = my_fleet(view).control_points + 1 >= view.game.settings.leader_points
        return (
            control_points.ForgoControl()
            if (self.cautious and would_lead) or self._rarely(0.05)
            else control_points.BuyControl()
        )
