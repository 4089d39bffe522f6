"""One player's tally for an Encounter, and what enemy models score in it (SZ-27, SZ-28, SZ-31)."""

from dataclasses import dataclass, field
from typing import NamedTuple

from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import BattleReport, Encounter, Model, percent_of


class Item(NamedTuple):
    """A line of a player's Victory Points or XP."""

    label: str
    amount: int
    rule: str


class Toll(NamedTuple):
    """XP that an objective takes from its victim."""

    objective: str
    victim: str
    xp: int


@dataclass(kw_only=True)
class Tally:
    player: str
    encounter: Encounter
    report: BattleReport
    rules: HouseRules
    # Every model as the battle left it, by id.
    ended: dict[str, Model]
    # The enemy models whose damage is this player's doing or, in a 2 v 2, their pair's.
    credited: list[Model]

    # The two tallies of a pair share these, so that each enemy model scores once for both (SZ-38).
    vp_by_model: dict[str, Item]
    bonus_vp: list[Item]

    bonus_xp: list[Item] = field(default_factory=list)
    tolls: list[Toll] = field(default_factory=list)
    achieved: set[str] = field(default_factory=set)

    @property
    def vp_items(self) -> list[Item]:
        return [*self.vp_by_model.values(), *self.bonus_vp]

    @property
    def vp(self) -> int:
        return sum(item.amount for item in self.vp_items)

    def vp_for(self, model: Model) -> int:
        item = self.vp_by_model.get(model.id)
        return item.amount if item else 0

    def score(self, model: Model, item: Item) -> None:
        """Keeps the item if it is the model's best so far, since each model scores once."""
        if item.amount > self.vp_for(model):
            self.vp_by_model[model.id] = item

    def score_percent(self, model: Model, percent: int, rule: str) -> None:
        label = f"{model.name} {model.fate}: {percent}% of {model.points:,}"
        self.score(model, Item(label, percent_of(model.points, percent), rule))


def score_enemy_models(tally: Tally) -> None:
    for model in tally.credited:
        _score_damage(tally, model)
        if model.hull_left:
            continue
        if model.kind == "transport":
            _score_transport(tally, model)
        elif model.kind == "base":
            _score_base(tally, model)


def _score_damage(tally: Tally, model: Model) -> None:
    if model.fate == "prized":
        tally.score_percent(model, tally.rules.prize_percent, "SZ-31")
    else:
        state = "crippled" if model.hull_left else "destroyed"
        tally.score(model, Item(f"{model.name} {state}", model.refit_cost(tally.rules), "SZ-31"))


def _score_transport(tally: Tally, transport: Model) -> None:
    rules = tally.rules
    vp = rules.transport_prized_vp if transport.fate == "prized" else rules.transport_destroyed_vp
    tally.score(transport, Item(f"{transport.name} {transport.fate}", vp, "SZ-27"))


def _score_base(tally: Tally, base: Model) -> None:
    """Gives the better rate only to the base's attacker, and not to a third player."""
    if tally.player not in tally.encounter.base_contestants:
        return
    rules = tally.rules
    percent = rules.base_prized_percent if base.fate == "prized" else rules.base_destroyed_percent
    tally.score_percent(base, percent, "SZ-28")
