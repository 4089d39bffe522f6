"""Sealed bids to move an Encounter's force limit (SZ-10, SZ-36)."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.engine.text import signed
from warroom.engine.working import Term, Working
from warroom.rulesets.sea_zones.rules.asking import step_task, take_sealed_answer
from warroom.rulesets.sea_zones.rules.events.ledger import LimitBid
from warroom.rulesets.sea_zones.rules.events.preparation import LimitBidSealed, LimitBidsRevealed
from warroom.rulesets.sea_zones.rules.ledger import has_xp, spend_on_encounter
from warroom.rulesets.sea_zones.rules.state import Encounter, SealedBid, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_id


class Bid(Action, frozen=True, tag="bid"):
    """Seals a bid to move the force limit. It is paid whatever the outcome."""

    label = "Seal your bid"
    is_sealed = True
    direction: Annotated[Literal["up", "down"], about("Direction")] = "up"
    xp: Annotated[int, about("XP behind it", rule="SZ-10", ge=0)] = 0

    def check(self, view: SeaZonesView, subject: str) -> None:
        game = view.game
        most = game.settings.most_bid
        if self.xp > most or not has_xp(game, my_id(view), self.xp):
            raise Refusal(f"A bid is at most {most} XP, and you have {game.my_xp}; you bid {self.xp:,}.", "SZ-10")

    def apply(self, context: Context[SeaZones]) -> None:
        bid = SealedBid(is_up=self.direction == "up", xp=self.xp)
        receipt = LimitBidSealed(context.player, bid.is_up, bid.xp)
        take_sealed_answer(context, context.game.sealed_bids, bid, "bid", receipt)


def bidders(game: SeaZones, encounter: Encounter) -> list[str]:
    """The first of each pair bids for both, so that allies never bid against each other (SZ-38)."""
    return [team[0] for team in encounter.teams] if encounter.all_will_bid else []


def bid_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    for player in encounter.asked:
        yield step_task(encounter, player, "Bid on the limit", default=Bid(), if_silent="The bid is up, with no XP.")


def reveal_bids(context: Context[SeaZones], encounter: Encounter) -> None:
    bids = {player: context.game.sealed_bids.pop(player) for player in encounter.asked}
    if not bids:
        return
    terms = [Term(f"{encounter.size.capitalize()} force", f"{encounter.limit:,}", "SZ-7")]
    for player, bid in bids.items():
        spend_on_encounter(context, encounter, player, LimitBid(encounter.id), bid.xp)
        terms.append(Term(f"{context.players[player]} bid {bid.direction}", f"{bid.xp} XP", "SZ-10"))
    change, label = _change_in_limit(bids.values(), context.game.settings.bid_points)
    encounter.limit += change
    terms.append(Term(label, signed(change), "SZ-10"))
    working = Working("The limit", encounter.limit, tuple(terms))
    context.emit(LimitBidsRevealed(context.people(bids), encounter.limit), working)


def _change_in_limit(bids: Collection[SealedBid], points: int) -> tuple[int, str]:
    """Gives how far the bids move the limit, and the label of that line in its working."""
    if all(bid.is_up for bid in bids):
        return 2 * points, "All bid the same way"
    if not any(bid.is_up for bid in bids):
        return -2 * points, "All bid the same way"
    xp_up = sum(bid.xp for bid in bids if bid.is_up)
    xp_down = sum(bid.xp for bid in bids if not bid.is_up)
    if xp_up == xp_down:
        return 0, "Equal XP cancels"
    change = points if xp_up > xp_down else -points
    return change, "The larger XP decides"
