"""The course of a bidding war for a character."""

from collections.abc import Iterable

from msgspec import Struct

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.rulesets.sector_war.rules.cards import CardCount


class LastBid(Struct, frozen=True):
    player: Player
    cp: int


def who_pays(bids: Iterable[LastBid]) -> str:
    return listed(f"{bid.player} pays {bid.cp} CP" for bid in bids)


class BiddingStarted(Event, frozen=True, tag="sector.bidding_started"):
    rule = "AR-10"
    is_loud = True
    buyer: Player
    holder: Player
    character: str

    def words(self) -> str:
        return f"{self.buyer} starts a bidding war with {self.holder} for {self.character}."


class BidMade(Event, frozen=True, tag="sector.bid_made"):
    rule = "AR-10"
    player: Player
    character: str
    cp: int

    def words(self) -> str:
        return f"{self.player} bids {self.cp} CP for {self.character}."


class StandingBidsMade(Event, frozen=True, tag="sector.standing_bids_made"):
    rule = "AR-10"
    character: str
    bids: tuple[LastBid, ...]

    def words(self) -> str:
        bids = listed(f"{bid.player} at {bid.cp} CP" for bid in self.bids)
        return f"Standing bids for {self.character} leave {bids}."


class _Yielded(Event, frozen=True):
    rule = "AR-11"
    is_loud = True
    character: str
    loser: Player
    winner: Player
    bids: tuple[LastBid, ...]
    by_default: bool

    def _with_outcome(self, outcome: str) -> str:
        yields = "was silent, and yields" if self.by_default else "yields"
        return f"{self.loser} {yields}: {outcome}. {who_pays(self.bids)}."


class BuyerYielded(_Yielded, frozen=True, tag="sector.buyer_yielded"):
    def words(self) -> str:
        return self._with_outcome(f"{self.winner} keeps {self.character}")


class HolderYielded(_Yielded, frozen=True, tag="sector.holder_yielded"):
    cards: tuple[CardCount, ...]
    is_refunded: bool

    def words(self) -> str:
        outcome = f"{self.winner} wins {self.character}, with {listed(self.cards)} back in the pool"
        if self.is_refunded:
            outcome += ", refunded"
        return self._with_outcome(outcome)


class BuyerWithdrew(Event, frozen=True, tag="sector.buyer_withdrew"):
    rule = "AR-10"
    buyer: Player
    character: str

    def words(self) -> str:
        return f"{self.buyer} withdraws from the bidding for {self.character}."


class BiddingLapsed(Event, frozen=True, tag="sector.bidding_lapsed"):
    """The campaign ended in the middle of it."""

    rule = "CO-5"
    character: str
    holder: Player
    buyer: Player

    def words(self) -> str:
        outcome = f"{self.holder} keeps the character, and {self.buyer} is refunded"
        return f"The bidding for {self.character} lapses, and nobody pays CP. {outcome}."


class BiddingCalledOff(Event, frozen=True, tag="sector.bidding_called_off"):
    """One of the two bidders left the campaign."""

    rule = "CO-4"
    character: str

    def words(self) -> str:
        return f"The bidding for {self.character} is off, and nobody pays."
