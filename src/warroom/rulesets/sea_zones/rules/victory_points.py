"""One player's Victory Points, and what their objectives come to (SZ-16 to SZ-31)."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from warroom.engine.text import count, signed
from warroom.engine.working import Term, Working
from warroom.kit.models import points_of, size_band
from warroom.rulesets.sea_zones.rules.objectives import OBJECTIVES
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import Account, Aim, Encounter, Model, percent_of

# A label, an amount and a rule.
Item = tuple[str, int, str]


def totalled(title: str, items: list[Item], if_empty: Term) -> Working:
    terms = tuple(Term(label, signed(amount), rule) for label, amount, rule in items)
    return Working(title, sum(amount for _, amount, _ in items), terms or (if_empty,))


@dataclass
class Tally:
    encounter: Encounter
    account: Account
    rules: HouseRules
    player: str
    # Every model as the battle left it, and the enemy models whose damage is this player's doing.
    ended: Mapping[str, Model]
    credited: list[Model]
    # Each model scores once, at its best rate.
    rates: dict[str, Item] = field(default_factory=dict)
    bonuses: list[Item] = field(default_factory=list)
    xp: list[Item] = field(default_factory=list)
    # XP taken from each victim.
    inflicted: list[tuple[str, Item]] = field(default_factory=list)
    achieved: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        for model in self.credited:
            self._score_plainly(model)
        side = self.encounter.sides[self.player]
        for aim in (*side.declared, *side.secret):
            if aim.objective not in ("base_assault", "port_blockade") and getattr(self, f"_{aim.objective}")(aim):
                self.achieved.add(aim.objective)

    @property
    def items(self) -> list[Item]:
        return [*self.rates.values(), *self.bonuses]

    @property
    def total(self) -> int:
        return sum(amount for _, amount, _ in self.items)

    def _rate(self, model: Model, points: int, why: str, rule: str) -> None:
        if points > self.rates.get(model.id, ("", 0, ""))[1]:
            self.rates[model.id] = (f"{model.name} {why}", points, rule)

    def _at_percent(self, model: Model, percent: int, rule: str) -> None:
        self._rate(model, percent_of(model.points, percent), f"{model.fate}: {percent}% of {model.points:,}", rule)

    def _score_plainly(self, model: Model) -> None:
        rules, is_prize = self.rules, model.fate == "prized"
        if is_prize:
            self._at_percent(model, rules.prize_percent, "SZ-31")
        else:
            self._rate(model, model.refit_cost(rules), "crippled" if model.hull_left else "destroyed", "SZ-31")
        if model.hull_left:
            return
        if model.kind == "transport":
            self._rate(
                model, rules.transport_prized_vp if is_prize else rules.transport_destroyed_vp, model.fate, "SZ-27"
            )
        elif model.kind == "base" and self._attacks_the_base():
            self._at_percent(model, rules.base_prized_percent if is_prize else rules.base_destroyed_percent, "SZ-28")

    def _attacks_the_base(self) -> bool:
        aim = self.encounter.sides[self.encounter.challenger].aim("base_assault")
        return aim is not None and self.player in (self.encounter.challenger, aim.victim)

    def _gone(self, aim: Aim, *fates: str) -> list[Model]:
        """The victim's models that this player brought to one of those ends."""
        theirs = {model.id for model in self.encounter.sides[aim.victim].force.models}
        return [model for model in self.credited if model.id in theirs and model.fate in fates]

    def _exited(self) -> list[Model]:
        return [model for model in self.encounter.sides[self.player].force.models if model.id in self.account.exited]

    def _is_claimed(self, aim: Aim) -> bool:
        return f"{self.player}:{aim.objective}" in self.account.achieved

    def _earn(self, aim: Aim, *, vp: int = 0, of: str = "", xp: int = 0, takes: int = 0) -> bool:
        name, rule = OBJECTIVES[aim.objective].name, OBJECTIVES[aim.objective].rule
        if vp:
            self.bonuses.append((f"{name}: {of}", vp, rule))
        if xp:
            self.xp.append((name, xp, rule))
        if takes:
            self.inflicted.append((aim.victim, (name, -takes, rule)))
        return True

    def _earn_percent(self, aim: Aim, percent: int, points: int, *, xp: int = 0, takes: int = 0) -> bool:
        return self._earn(aim, vp=percent_of(points, percent), of=f"{percent}% of {points:,}", xp=xp, takes=takes)

    # One method an objective, named after its key. Each says whether it was achieved.

    def _photographic_recon(self, aim: Aim) -> bool:
        return self._is_claimed(aim) and self._earn(aim, xp=self.rules.photo_xp)

    def _kill_commodore(self, aim: Aim) -> bool:
        flagship, rules = self.ended[self.encounter.sides[aim.victim].force.commodore], self.rules
        is_gone = flagship in self._gone(aim, "destroyed", "prized")
        return is_gone and self._earn_percent(
            aim, rules.commodore_percent, self.encounter.limit, takes=rules.commodore_xp
        )

    def _eliminate_frigates(self, aim: Aim) -> bool:
        squadrons = self.encounter.sides[aim.victim].force.squadrons
        wiped = [squadron for squadron in squadrons if not any(self.ended[model].hull_left for model in squadron)]
        sunk = [[model for model in self._gone(aim, "destroyed") if model.id in squadron] for squadron in wiped]
        for model in max(sunk, key=points_of, default=[]):
            self._at_percent(model, self.rules.frigates_percent, "SZ-18")
        return bool(wiped)

    def _destroy_airships(self, aim: Aim) -> bool:
        airships = [
            model for model in self._gone(aim, "destroyed") if model.kind == "airship" and model.size != "small"
        ]
        for model in airships:
            self._at_percent(model, self.rules.airships_percent, "SZ-19")
        return bool(airships)

    def _air_superiority(self, aim: Aim) -> bool:
        left = next((flyers.left for flyers in self.account.flyers if flyers.player == self.player), 0)
        vp, of = left * self.rules.flyer_vp, count(left, "Tiny Flyer")
        return bool(left) and self._earn(aim, vp=vp, of=of, takes=self.rules.flyers_xp)

    def _hit_and_run(self, aim: Aim) -> bool:
        tolls = {"small": self.rules.run_small_xp, "medium": self.rules.run_medium_xp}
        runners = [model for model in self._exited() if model.size in tolls and model.kind != "transport"]
        return bool(runners) and self._earn(aim, takes=sum(tolls[model.size] for model in runners))

    def _capture_code_book(self, aim: Aim) -> bool:
        percent, prizes = self.rules.code_book_percent, [m for m in self._gone(aim, "prized") if m.size != "small"]
        if prizes:
            best = max(prizes, key=lambda m: percent_of(m.points, percent) - self.rates.get(m.id, ("", 0, ""))[1])
            self._at_percent(best, percent, "SZ-22")
        return bool(prizes) and self._earn(aim, xp=self.rules.code_book_xp)

    def _control_center(self, aim: Aim) -> bool:
        losses, rules = points_of(self._gone(aim, "destroyed", "prized")), self.rules
        return self._is_claimed(aim) and self._earn_percent(aim, rules.center_percent, losses, xp=rules.center_xp)

    def _victory_at_sea(self, aim: Aim) -> bool:
        sunk = points_of(self._gone(aim, "destroyed"))
        return bool(sunk) and self._earn_percent(aim, self.rules.victory_percent, sunk)

    def _capture_terrain(self, aim: Aim) -> bool:
        rules = self.rules
        return self._is_claimed(aim) and self._earn_percent(
            aim, rules.terrain_percent, self.encounter.limit, xp=rules.terrain_xp
        )

    def _breakthrough(self, aim: Aim) -> bool:
        through = sum(size_band(model.size) == "large" for model in self._exited())
        return bool(through) and self._earn_percent(
            aim, self.rules.breakthrough_percent * through, self.encounter.limit
        )

    def _supply_convoy(self, aim: Aim) -> bool:
        delivered = sum(model.kind == "transport" for model in self._exited())
        return bool(delivered) and self._earn(aim, xp=delivered * self.rules.transport_xp)
