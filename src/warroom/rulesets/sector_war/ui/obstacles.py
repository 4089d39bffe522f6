"""Why a shipyard's button would be refused, by its action's own checks, so that a page can say so in its place."""

import dataclasses
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property

from warroom.engine.refusal import Refusal
from warroom.rulesets.sector_war.rules.cards import Card
from warroom.rulesets.sector_war.rules.fleets import cards_of, everything_in
from warroom.rulesets.sector_war.rules.limits import check_upgrades
from warroom.rulesets.sector_war.rules.purchase_plans import (
    ShoppingList,
    WantedUnit,
    check_price,
    check_purchase,
    plan_purchase,
)
from warroom.rulesets.sector_war.rules.purchases import Copy, check_return
from warroom.rulesets.sector_war.rules.state import Fleet, Unit
from warroom.rulesets.sector_war.rules.transfers import Refit
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada


def refusal_of(check: Callable[[], None]) -> str:
    """Runs a check, and gives its refusal's sentence, or "" if it passes."""
    try:
        check()
    except Refusal as refusal:
        return refusal.sentence
    return ""


@dataclass
class Obstacles:
    """Each method gives a sentence, or "" if nothing is in the way.

    A page has a hundred buttons, so those that are alike share one check. Each page therefore needs one of these.
    """

    view: SectorWarView
    _found: dict[Hashable, str] = dataclasses.field(default_factory=dict)

    def to_buying(self, card_id: str, to: str, ship: Unit | None = None) -> str:
        """Judges a card that is on sale. `ship` is the one that `to` names, if it names one."""
        view = self.view
        card = view.game.world.cards[card_id]
        if ship and (obstacle := self._to_fitting(card, ship)):
            return obstacle

        def check() -> None:
            check_purchase(view, plan_purchase(view.game, me(view), ShoppingList([WantedUnit(card_id)], to)))

        # Most cards can be refused only for their kind, in words that do not name them.
        is_limited = card.limit and card in self._owned_cards
        is_singled_out = is_limited or card.unique in self._owned_characters or card.kind == "commander"
        obstacle = self._shared(("buy", to, card_id if is_singled_out else card.kind), check)
        return obstacle or self._shared(("price", card.points), lambda: check_price(view, card.points))

    def to_copying(self, fleet: Fleet, unit: Unit) -> str:
        likeness = ("copy", fleet.id, unit.card, *[upgrade.card for upgrade in unit.upgrades])
        return self._shared(likeness, lambda: Copy(unit.id).check(self.view, ""))

    def to_copying_fleet(self, fleet: Fleet) -> str:
        return refusal_of(lambda: Copy(fleet.id).check(self.view, ""))

    def to_returning(self, fleet: Fleet, unit: Unit) -> str:
        return refusal_of(lambda: check_return(self.view.game, me(self.view), fleet, (unit, *unit.upgrades)))

    def to_refitting(self, upgrade: Unit, fleet: Fleet, ship: Unit) -> str:
        """Judges moving an upgrade to that ship of that fleet."""
        if obstacle := self._to_fitting(self.view.game.world.cards[upgrade.card], ship):
            return obstacle
        return self._shared(("refit", upgrade.id, fleet.id), lambda: Refit(upgrade.id, ship.id).check(self.view, ""))

    @cached_property
    def _owned_cards(self) -> set[Card]:
        return set(cards_of(self.view.game.world, everything_in(my_armada(self.view).fleets)))

    @cached_property
    def _owned_characters(self) -> set[str]:
        return {card.unique for card in self._owned_cards if card.unique}

    def _to_fitting(self, card: Card, ship: Unit) -> str:
        world = self.view.game.world
        return refusal_of(lambda: check_upgrades(world, ship, [*cards_of(world, ship.upgrades), card]))

    def _shared(self, likeness: Hashable, check: Callable[[], None]) -> str:
        if likeness not in self._found:
            self._found[likeness] = refusal_of(check)
        return self._found[likeness]
