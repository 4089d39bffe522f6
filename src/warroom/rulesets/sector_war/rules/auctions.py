"""Bidding wars for a unique name (AR-10, AR-11)."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign, Player
from warroom.engine.tasks import Task, Withheld
from warroom.engine.text import count, listed
from warroom.rulesets.sector_war.rules.cards import Card, is_for_hire
from warroom.rulesets.sector_war.rules.characters import Holding, cards_named
from warroom.rulesets.sector_war.rules.fleets import in_words, is_fitting_out, with_units, without, write_off
from warroom.rulesets.sector_war.rules.state import Position, SectorWar, Unit, War, World
from warroom.rulesets.sector_war.rules.view import SectorWarView

# What a buyer has bid by starting a war.
STAKE = 1
MOST_CP = 99_999


def free_cp(world: World, player: str, apart_from: str = "") -> int:
    """Less what they have bid in wars, since that will be paid."""
    return world.armadas[player].cp - sum(war.bids.get(player, 0) for id, war in world.wars.items() if id != apart_from)


def check_uncontested(world: World, card: Card) -> None:
    if any(war.name == card.unique for war in world.wars.values()):
        raise Refusal(f"There is a bidding war for {card.unique}, which must end first.", "AR-10")


def check_war(position: Position, buyer: str, card: Card, holding: Holding, holder: str) -> None:
    """Whether that card can start one. `holder` is the name of the player who has the holding."""
    world, held = position.world, f"{holder} holds {card.unique}"
    if is_fitting_out(position, buyer):
        raise Refusal(f"{held}, and there are no bidding wars in set-up.", "AR-10")
    is_same_faction = any(world.cards[unit.card].faction == card.faction for unit in holding.units)
    if is_same_faction and not is_for_hire(world.factions.get(card.faction), position.settings):
        raise Refusal(f"{held}. Only another faction's card, or a mercenary one, starts a bidding war.", "AR-10")
    if buyer in world.outbid.get(card.unique, ()):
        raise Refusal(f"You lost the bidding for {card.unique} this turn. Try again in the next.", "AR-11")
    if free_cp(world, buyer) < STAKE:
        raise Refusal(f"{held}, and you need {STAKE} CP to start a bidding war.", "AR-10")


def begin(context: Context[SectorWar], holder: str, unit: Unit) -> None:
    world, name = context.game.world, context.game.world.cards[unit.card].unique
    number = context.serials.take("war", world.wars_begun)
    world.wars_begun = max(world.wars_begun, number)
    world.wars[str(number)] = War(name, holder, context.player_id, unit.id, {context.player_id: STAKE})
    context.game.ceilings[str(number)] = {}
    context.log(f"{context.player} starts a bidding war with {context.players[holder]} for {name}.", "AR-10", loud=True)


def least_bid(war: War) -> int:
    """The holder opens with anything, and must then exceed. The buyer need only match."""
    return war.bids[war.holder] if war.awaited == war.buyer else war.bids[war.buyer] + 1 if war.rounds else 1


class Bid(Action, frozen=True, tag="bid"):
    label = "Bid"
    # That no standing bid answers it is itself news.
    undo = "never"
    cp: Annotated[int, about("Your bid, in CP", "You pay your last bid, win or lose.", ge=1, le=MOST_CP)]
    up_to: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_CP)] | None,
        about("Keep bidding up to", "Optional, and secret. Each bid is then the least that leads."),
    ] = None

    def check(self, view: SectorWarView, subject: str) -> None:
        war, most = view.game.world.wars[subject], free_cp(view.game.world, view.me or "", subject)
        if self.cp < least_bid(war):
            must = "match" if view.me == war.buyer else "exceed"
            raise Refusal(f"You must {must} the last bid, so bid at least {least_bid(war)}.", "AR-10")
        if max(self.cp, self.up_to or 0) > most:
            raise Refusal(f"You have {most} CP to bid with.", "AR-10")
        if self.up_to and self.up_to < self.cp:
            raise Refusal("The most that you will bid cannot be less than this bid.", "AR-10")

    def apply(self, context: Context[SectorWar]) -> None:
        war = context.game.world.wars[context.subject]
        war.bids[context.player_id], war.rounds = self.cp, war.rounds + 1
        context.game.ceilings[context.subject][context.player_id] = self.up_to or 0
        context.log(f"{context.player} bids {self.cp} CP for {war.name}.", "AR-10")


def _is_refunded(war: War, *, by_default: bool) -> bool:
    """Whether the awaited player has the credits for their cards back if they yield."""
    return war.awaited == war.buyer or by_default


def _if_yielded(world: World, war: War, players: Mapping[str, Player], *, by_default: bool) -> str:
    """Say what it would cost for the awaited player to yield."""
    cards = cards_named(world, war.awaited, {war.name})
    credits = count(sum(unit.paid for unit in cards), "credit")
    refund = f"gets {credits} back" if _is_refunded(war, by_default=by_default) else "gets no credits back"
    payments = listed(f"{players[player].name} pays {cp} CP" for player, cp in war.bids.items())
    return f"{players[war.awaited].name} loses {in_words(world, cards)}, and {refund}. {payments}."


class Yield(Action, frozen=True, tag="yield"):
    label = "Yield"

    @classmethod
    def warning_for(cls, view: SectorWarView, task: Task | None) -> str:
        assert task
        war = view.game.world.wars[task.subject]
        return f"Give up {war.name}? {_if_yielded(view.game.world, war, view.players, by_default=False)}"

    def apply(self, context: Context[SectorWar]) -> None:
        world, war, loser = context.game.world, _close(context.game, context.subject), context.player_id
        cards, refund = cards_named(world, loser, {war.name}), _is_refunded(war, by_default=context.by_default)
        write_off(world, loser, without(world.armadas[loser].fleets, {unit.id for unit in cards}), refund=refund)
        world.outbid.setdefault(war.name, []).append(loser)
        # Otherwise the winner could take it back, and strip the holder for no credits.
        buyer = world.armadas[war.buyer]
        buyer.fleets = with_units(
            buyer.fleets, lambda unit: replace(unit, bought_in=0) if unit.id == war.unit else unit
        )
        for player, cp in war.bids.items():
            world.armadas[player].book("Bidding wars", -cp)
        paid = " and ".join(f"{context.players[player]} pays {cp} CP" for player, cp in war.bids.items())
        if loser == war.buyer:
            outcome = f"{context.players[war.holder]} keeps {war.name}"
        else:
            back = f"{in_words(world, cards)} back in the pool{', refunded' * refund}"
            outcome = f"{context.players[war.buyer]} wins {war.name}, with {back}"
        how = "was silent, and yields" if context.by_default else "yields"
        context.log(f"{context.player} {how}: {outcome}. {paid}.", "AR-11", loud=True)


class Withdraw(Action, frozen=True, tag="withdraw"):
    """Until the holder has answered, a buyer can back out at no cost."""

    label = "Withdraw"

    def apply(self, context: Context[SectorWar]) -> None:
        war = _call_off(context.game, context.subject)
        context.game.world.outbid.setdefault(war.name, []).append(war.buyer)
        context.log(f"{context.player} withdraws from the bidding for {war.name}.", "AR-10")


def _close(game: SectorWar, id: str) -> War:
    del game.ceilings[id]
    return game.world.wars.pop(id)


def _call_off(game: SectorWar, id: str) -> War:
    """End a war with no bid paid. The buyer hands the card back, and has its credits again."""
    war = _close(game, id)
    write_off(game.world, war.buyer, without(game.world.armadas[war.buyer].fleets, {war.unit}), refund=True)
    return war


def call_off_all(context: Context[SectorWar]) -> None:
    for id in list(context.game.world.wars):
        war = _call_off(context.game, id)
        outcome = f"{context.players[war.holder]} keeps the character, and {context.players[war.buyer]} is refunded"
        context.log(f"The bidding for {war.name} lapses, and nobody pays CP. {outcome}.", "CO-5")


def advance(context: Context[SectorWar]) -> None:
    """Bids for those who have said how high they will go."""
    world = context.game.world
    for id, war in world.wars.items():
        rounds, ceilings = war.rounds, context.game.ceilings[id]
        while least_bid(war) <= min(ceilings.get(war.awaited, 0), free_cp(world, war.awaited, id)):
            war.bids[war.awaited], war.rounds = least_bid(war), war.rounds + 1
        if war.rounds > rounds:
            bids = " and ".join(f"{context.players[player]} at {cp} CP" for player, cp in war.bids.items())
            context.log(f"Standing bids for {war.name} leave {bids}.", "AR-10")


def tasks(campaign: Campaign[SectorWar]) -> Iterator[Task]:
    game = campaign.game
    for id, war in game.world.wars.items():
        can_bid = least_bid(war) <= free_cp(game.world, war.awaited, id)
        yield Task(
            id=f"war-{id}-{war.rounds}",
            title=f"Bidding for {war.name}",
            owners=(war.awaited,),
            offers=(Bid, Yield) if can_bid else (Yield,),
            withheld=() if can_bid else (Withheld(Bid, f"You do not have {least_bid(war)} CP to bid.", "AR-10"),),
            default=Yield(),
            is_patient=True,
            if_silent=f"The character is given up. {_if_yielded(game.world, war, campaign.players, by_default=True)}",
            clock=f"war-{id}-{war.rounds}",
            subject=id,
        )
        if not war.rounds:
            title = f"Bidding for {war.name}"
            yield Task(id=f"suit-{id}", title=title, owners=(war.buyer,), offers=(Withdraw,), waits=False, subject=id)
