"""Bidding wars for a character that another player holds (AR-10, AR-11)."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.parts import Part
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign, Player
from warroom.engine.tasks import Caution, Task, TaskKey
from warroom.engine.text import count, listed, plain
from warroom.rulesets.sector_war.rules.cards import Card, is_for_hire
from warroom.rulesets.sector_war.rules.characters import Holding, units_of_characters
from warroom.rulesets.sector_war.rules.choices import withholding
from warroom.rulesets.sector_war.rules.events.auctions import (
    BiddingCalledOff,
    BiddingLapsed,
    BiddingStarted,
    BidMade,
    BuyerWithdrew,
    BuyerYielded,
    HolderYielded,
    LastBid,
    StandingBidsMade,
    who_pays,
)
from warroom.rulesets.sector_war.rules.events.payments import LastBidPaid
from warroom.rulesets.sector_war.rules.fleets import (
    cards_of,
    counted,
    everything_in,
    ids_of,
    is_fitting_out,
    paid_for,
    with_units,
    without,
)
from warroom.rulesets.sector_war.rules.funds import CP, LEDGER, MOST_CP, can_spend_cp, free_cp, hand_back
from warroom.rulesets.sector_war.rules.state import BiddingWar, SectorWar, Unit, World
from warroom.rulesets.sector_war.rules.view import SectorWarView, me

# What a buyer has bid by starting a war.
OPENING_STAKE = 1


def check_uncontested(world: World, card: Card) -> None:
    if any(war.name == card.unique for war in world.wars.values()):
        raise Refusal(f"There is a bidding war for {card.unique}, which must end first.", "AR-10")


def check_can_contest(view: SectorWarView, card: Card, holding: Holding) -> None:
    """Refuses unless the viewer may start a bidding war by buying that card."""
    world = view.game.world
    buyer = me(view)
    held = f"{view.players[holding.player]} holds {card.unique}"
    if view.sides.are_friends(buyer, holding.player):
        raise Refusal(f"{held}, and allies never bid against each other.", "AR-27")
    if is_fitting_out(view.game, buyer):
        raise Refusal(f"{held}, and there are no bidding wars in set-up.", "AR-10")
    is_same_faction = any(other.faction == card.faction for other in cards_of(world, holding.units))
    if is_same_faction and not is_for_hire(world.factions.get(card.faction), view.game.settings):
        raise Refusal(f"{held}. Only another faction's card, or a mercenary one, starts a bidding war.", "AR-10")
    if buyer in world.outbid.get(card.unique, ()):
        raise Refusal(f"You lost the bidding for {card.unique} this turn. Try again in the next.", "AR-11")
    if not can_spend_cp(view.game, buyer, OPENING_STAKE):
        raise Refusal(f"{held}, and you need {OPENING_STAKE} CP to start a bidding war.", "AR-10")


def start_bidding(context: Context[SectorWar], holder: str, unit: Unit) -> None:
    """Starts a war over the unit that the acting player has just bought."""
    world = context.game.world
    buyer = context.player_id
    character = world.cards[unit.card].unique
    number = context.serials.take("war", world.wars_begun)
    world.wars_begun = max(world.wars_begun, number)
    world.wars[str(number)] = BiddingWar(character, holder, buyer, unit.id, {buyer: OPENING_STAKE})
    context.game.ceilings[str(number)] = {}
    context.emit(BiddingStarted(context.player, context.players[holder], character))


class Bid(Action, frozen=True, tag="bid"):
    label = "Bid"
    # Whether a secret standing bid answers it is news to the bidder, either way.
    undo = "never"
    cp: Annotated[int, about("Your bid, in CP", "You pay your last bid, win or lose.", ge=1, le=MOST_CP)]
    up_to: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_CP)] | None,
        about("Keep bidding up to", "Optional, and secret. Each bid is then the least that leads."),
    ] = None

    def check(self, view: SectorWarView, subject: str) -> None:
        war = view.game.world.wars[subject]
        if self.cp < war.least_bid:
            must = "match" if view.me == war.buyer else "exceed"
            raise Refusal(f"You must {must} the last bid, so bid at least {war.least_bid}.", "AR-10")
        if not can_spend_cp(view.game, me(view), max(self.cp, self.up_to or 0), apart_from=subject):
            raise Refusal(f"You have {free_cp(view.game, me(view), apart_from=subject)} CP to bid with.", "AR-10")
        if self.up_to and self.up_to < self.cp:
            raise Refusal("The most that you will bid cannot be less than this bid.", "AR-10")

    def apply(self, context: Context[SectorWar]) -> None:
        war = context.game.world.wars[context.subject]
        war.bid(self.cp)
        context.game.ceilings[context.subject][context.player_id] = self.up_to or 0
        context.emit(BidMade(context.player, war.name, self.cp))


class Yield(Action, frozen=True, tag="yield"):
    label = "Yield"

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        war = _close(context.game, context.subject)
        loser = war.awaited
        units = _units_at_stake(world, war)
        is_refunded = _is_refunded(war, by_default=context.by_default)
        if is_refunded:
            hand_back(context, loser, units)
        else:
            world.armadas[loser].fleets = without(world.armadas[loser].fleets, ids_of(units))
        world.outbid.setdefault(war.name, []).append(loser)
        _make_purchase_final(world, war)
        for player, cp in war.bids.items():
            LEDGER.post(context, player, LastBidPaid(war.name), {CP: -cp})

        holder, buyer = context.people((war.holder, war.buyer))
        bids = _last_bids(war, context.players)
        if loser == war.buyer:
            context.emit(BuyerYielded(war.name, buyer, holder, bids, context.by_default))
        else:
            cards = counted(world, units)
            context.emit(HolderYielded(war.name, holder, buyer, bids, context.by_default, cards, is_refunded))


class Withdraw(Action, frozen=True, tag="withdraw"):
    """Until the holder has answered, a buyer can back out at no cost."""

    label = "Withdraw"

    def apply(self, context: Context[SectorWar]) -> None:
        war = _cancel(context, context.subject)
        context.game.world.outbid.setdefault(war.name, []).append(war.buyer)
        context.emit(BuyerWithdrew(context.player, war.name))


class BiddingWars(Part[SectorWar]):
    """Asks the two bidders in turn, and bids for those who have said how high they will go."""

    actions = (Bid, Yield, Withdraw)

    def tasks(self, campaign: Campaign[SectorWar]) -> Iterator[Task]:
        for war_id, war in campaign.game.world.wars.items():
            yield _bidding_task(campaign, war_id, war)
            if not war.rounds:
                yield Task(
                    key=TaskKey("suit", subject=war_id),
                    title=f"Bidding for {war.name}",
                    owners=(war.buyer,),
                    offers=(Withdraw,),
                    waits=False,
                    subject=war_id,
                )

    def why_over(self, view: SectorWarView, key: TaskKey) -> str:
        return "the bidding has moved on" if key.kind in ("war", "suit") else ""

    def advance(self, context: Context[SectorWar]) -> None:
        game = context.game
        for war_id, war in game.world.wars.items():
            rounds_before = war.rounds
            ceilings = game.ceilings[war_id]
            # Every second bid is higher than the last, so one of the two ceilings is soon reached.
            while war.least_bid <= min(ceilings.get(war.awaited, 0), free_cp(game, war.awaited, apart_from=war_id)):
                war.bid(war.least_bid)
            if war.rounds > rounds_before:
                context.emit(StandingBidsMade(war.name, _last_bids(war, context.players)))

    def withdraw(self, context: Context[SectorWar], player: str) -> None:
        for war_id, war in list(context.game.world.wars.items()):
            if player in (war.holder, war.buyer):
                _close(context.game, war_id)
                context.emit(BiddingCalledOff(war.name))

    def wind_up(self, context: Context[SectorWar]) -> None:
        for war_id in list(context.game.world.wars):
            war = _cancel(context, war_id)
            context.emit(BiddingLapsed(war.name, context.players[war.holder], context.players[war.buyer]))


def _bidding_task(campaign: Campaign[SectorWar], war_id: str, war: BiddingWar) -> Task:
    key = TaskKey("war", subject=war_id, revision=war.rounds)
    task = Task(
        key=key,
        title=f"Bidding for {war.name}",
        owners=(war.awaited,),
        offers=(Bid, Yield),
        default=Yield(),
        is_patient=True,
        if_silent=f"The character is given up. {_cost_of_yielding(campaign, war, by_default=True)}",
        warnings=(Caution(Yield, f"Give up {war.name}? {_cost_of_yielding(campaign, war, by_default=False)}"),),
        clock=key.id,
        subject=war_id,
    )
    if can_spend_cp(campaign.game, war.awaited, war.least_bid, apart_from=war_id):
        return task
    return withholding(task, Bid, f"You do not have {war.least_bid} CP to bid.", "AR-10")


def _cost_of_yielding(campaign: Campaign[SectorWar], war: BiddingWar, *, by_default: bool) -> str:
    world = campaign.game.world
    units = _units_at_stake(world, war)
    refund = count(paid_for(units), "credit") if _is_refunded(war, by_default=by_default) else "no credits"
    loss = f"{campaign.players[war.awaited]} loses {listed(counted(world, units))}, and gets {refund} back"
    return plain(f"{loss}. {who_pays(_last_bids(war, campaign.players))}.")


def _units_at_stake(world: World, war: BiddingWar) -> list[Unit]:
    """Lists what the awaited player loses by yielding."""
    return units_of_characters(world, world.armadas[war.awaited].fleets, {war.name})


def _is_refunded(war: BiddingWar, *, by_default: bool) -> bool:
    """Says whether the awaited player gets the credits for their cards back if they yield."""
    return war.awaited == war.buyer or by_default


def _last_bids(war: BiddingWar, players: Mapping[str, Player]) -> tuple[LastBid, ...]:
    return tuple(LastBid(players[player], cp) for player, cp in war.bids.items())


def _make_purchase_final(world: World, war: BiddingWar) -> None:
    """Stops a winning buyer from taking the purchase back, which would strip the holder for no credits."""
    armada = world.armadas[war.buyer]
    armada.fleets = with_units(armada.fleets, lambda unit: replace(unit, bought_in=0) if unit.id == war.unit else unit)


def _close(game: SectorWar, war_id: str) -> BiddingWar:
    del game.ceilings[war_id]
    return game.world.wars.pop(war_id)


def _cancel(context: Context[SectorWar], war_id: str) -> BiddingWar:
    """Ends a war with no bid paid. The buyer hands the card back, and has its credits again."""
    war = _close(context.game, war_id)
    owned = everything_in(context.game.world.armadas[war.buyer].fleets)
    hand_back(context, war.buyer, [unit for unit in owned if unit.id == war.unit])
    return war
