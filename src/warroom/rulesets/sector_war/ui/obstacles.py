"""Why a shipyard's button would be refused, by its action's own checks, so that a page can say so in its place."""

from collections.abc import Callable, Hashable

from warroom.engine.refusal import Refusal
from warroom.rulesets.sector_war.rules.cards import Card
from warroom.rulesets.sector_war.rules.catalogue import RemoveCards
from warroom.rulesets.sector_war.rules.fleets import check_upgrades, everything_in, upgrades_of
from warroom.rulesets.sector_war.rules.purchases import Buy, Copy, check_price, check_purchase, check_return
from warroom.rulesets.sector_war.rules.state import Fleet, Unit
from warroom.rulesets.sector_war.rules.transfers import Refit
from warroom.rulesets.sector_war.rules.view import SectorWarView


def _refusal(check: Callable[[], None]) -> str:
    try:
        check()
    except Refusal as refusal:
        return refusal.sentence
    return ""


class Obstacles:
    """For one page. Each method gives a sentence, or "" if nothing is in the way.

    A page has a hundred buttons, so those that are alike share one check.
    """

    def __init__(self, view: SectorWarView) -> None:
        self._view = view
        self._world = view.game.world
        self._me = view.me or ""
        self._found: dict[Hashable, str] = {}
        armada = self._world.armadas.get(self._me)
        self._owned = {unit.card for unit in everything_in(armada.fleets if armada else ())}
        self._names = {self._world.cards[card].unique for card in self._owned} - {""}

    def _shared(self, likeness: Hashable, check: Callable[[], None]) -> str:
        if likeness not in self._found:
            self._found[likeness] = _refusal(check)
        return self._found[likeness]

    def _to_fitting(self, card: Card, ship: Unit) -> str:
        return _refusal(lambda: check_upgrades(self._world, ship, [*upgrades_of(self._world, ship), card]))

    def to_buying(self, card_id: str, to: str, ship: Unit | None = None) -> str:
        """For a card that `check_card` has passed. `ship` is the one that `to` names, if it names one."""
        card = self._world.cards[card_id]
        if ship and (reason := self._to_fitting(card, ship)):
            return reason

        def check() -> None:
            check_purchase(self._view, Buy(card_id, to).purchase(self._view.game, self._me))

        # Other cards are refused only for their kind, in words that do not name them.
        is_limited = card.limit and card_id in self._owned
        is_singled_out = is_limited or card.unique in self._names or card.kind == "commander"
        reason = self._shared(("buy", to, card_id if is_singled_out else card.kind), check)
        return reason or self._shared(("price", card.points), lambda: check_price(self._view, card.points))

    def to_copying(self, fleet: Fleet, unit: Unit | None = None) -> str:
        """One unit of a fleet, or else all of it."""
        if unit is None:
            return _refusal(lambda: Copy(fleet.id).check(self._view, ""))
        likeness = ("copy", fleet.id, unit.card, *[each.card for each in unit.upgrades])
        return self._shared(likeness, lambda: Copy(unit.id).check(self._view, ""))

    def to_returning(self, fleet: Fleet, unit: Unit) -> str:
        return _refusal(lambda: check_return(self._view.game, self._me, fleet, (unit, *unit.upgrades)))

    def to_refitting(self, upgrade: Unit, fleet: Fleet, ship: Unit) -> str:
        """To that ship, of that fleet."""
        if reason := self._to_fitting(self._world.cards[upgrade.card], ship):
            return reason
        return self._shared(("refit", upgrade.id, fleet.id), lambda: Refit(upgrade.id, ship.id).check(self._view, ""))

    def to_removing(self, card_id: str) -> str:
        return _refusal(lambda: RemoveCards((card_id,)).check(self._view, ""))
