"""Why credits or CP came in or went out. Each is the label of a line in a player's ledger."""

from warroom.engine.text import count, listed
from warroom.kit.ledger import Reason
from warroom.rulesets.sector_war.rules.cards import CardCount
from warroom.rulesets.sector_war.rules.events.battles import battle_at


class StartingFundsGiven(Reason, frozen=True, tag="sector.starting_funds_given"):
    heading = "start"

    def words(self) -> str:
        return "At the start"


class SmallerSideMadeUp(Reason, frozen=True, tag="sector.smaller_side_made_up"):
    heading = "smaller_side"

    def words(self) -> str:
        return "For being on a smaller side"


class CardsPaidFor(Reason, frozen=True, tag="sector.cards_paid_for"):
    heading = "purchases"
    cards: tuple[CardCount, ...]

    def words(self) -> str:
        return f"Bought {listed(self.cards)}"


class CardsRefunded(Reason, frozen=True, tag="sector.cards_refunded"):
    heading = "purchases"
    cards: tuple[CardCount, ...]

    def words(self) -> str:
        return f"Refund for {listed(self.cards)}"


class DepotIncomePaid(Reason, frozen=True, tag="sector.depot_income_paid"):
    heading = "depots"
    depots: int

    def words(self) -> str:
        return f"Yield of {count(self.depots, 'depot')}"


class BattleRewarded(Reason, frozen=True, tag="sector.battle_rewarded"):
    heading = "battles"
    system: str
    has_won: bool

    def words(self) -> str:
        return f"{'Won' if self.has_won else 'Lost'} {battle_at(self.system)}"


class LastBidPaid(Reason, frozen=True, tag="sector.last_bid_paid"):
    heading = "bidding_wars"
    character: str

    def words(self) -> str:
        return f"Bid for {self.character}"


class OrderBidPaid(Reason, frozen=True, tag="sector.order_bid_paid"):
    heading = "order_bids"
    system: str

    def words(self) -> str:
        return f"Bid for the order of battles at {self.system}"


class BonusPaidFor(Reason, frozen=True, tag="sector.bonus_paid_for"):
    heading = "bonus_cards"
    bonus: str

    def words(self) -> str:
        return f"Bought {self.bonus}"


class BonusCashed(Reason, frozen=True, tag="sector.bonus_cashed"):
    heading = "bonus_cards"
    bonus: str

    def words(self) -> str:
        return f"Played {self.bonus}"
