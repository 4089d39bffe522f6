"""Sealed bids for the order of the battles, where three or more parties meet (AR-19)."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Annotated, Literal, NamedTuple

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import signed
from warroom.engine.working import Term, Working
from warroom.kit.rolls import in_dice_order
from warroom.kit.sealed_choices import once_sealed, seal
from warroom.rulesets.sector_war.rules.events.clashes import BattlesOrdered, Matchup, NoOrderBidSealed, OrderBidSealed
from warroom.rulesets.sector_war.rules.events.payments import OrderBidPaid
from warroom.rulesets.sector_war.rules.funds import CP, LEDGER, MOST_CP, can_spend_cp, cp_of
from warroom.rulesets.sector_war.rules.state import Clash, OrderBid, Party, SectorWar
from warroom.rulesets.sector_war.rules.view import SectorWarView, me


class BidForOrder(Action, frozen=True, tag="bid_for_order"):
    """It is paid whatever the order turns out to be."""

    label = "Seal a bid"
    is_sealed = True
    against: Annotated[str, one_of("enemies", "Your battle with")]
    place: Annotated[Literal["first", "last"], about("Its place in the order", options=("first", "last"))]
    cp: Annotated[int, about("CP", "You pay this whatever happens.", ge=1, le=MOST_CP)]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        enemies = {
            party[0]: view.names(party) for party in view.game.world.clashes[subject].parties if view.me not in party
        }
        return {"enemies": Choices(enemies, lambda _: "Bid on one of your own battles there.", "AR-19")}

    def check(self, view: SectorWarView, subject: str) -> None:
        player = me(view)
        elsewhere = (bids for system, bids in view.game.sealed_wagers.items() if system != subject)
        pledged = sum(abs(bids[player].cp) for bids in elsewhere if player in bids)
        if not can_spend_cp(view.game, player, self.cp + pledged):
            raise Refusal(f"You have {cp_of(view.game, player) - pledged} CP to bid with.", "AR-19")
        for ally in view.sides.allies(player):
            bid = view.game.sealed_wagers[subject].get(ally, OrderBid())
            place = "first" if bid.cp > 0 else "last"
            if bid.cp and (bid.against, place) != (self.against, self.place):
                theirs = f"{view.players[ally]} has bid to fight {view.players[bid.against]} {place}"
                raise Refusal(f"{theirs}. Allies never outbid each other, so add to that or bid nothing.", "AR-27")

    def apply(self, context: Context[SectorWar]) -> None:
        system = context.game.world.chart.name(context.subject)
        bid = OrderBid(self.against, self.cp if self.place == "first" else -self.cp)
        receipt = OrderBidSealed(context.player, system, context.players[self.against], self.place, self.cp)
        seal(context, context.game.sealed_wagers[context.subject], bid, "bid", receipt)


class NoBid(Action, frozen=True, tag="no_bid"):
    label = "Bid nothing"
    is_sealed = True

    def apply(self, context: Context[SectorWar]) -> None:
        receipt = NoOrderBidSealed(context.player, context.game.world.chart.name(context.subject))
        seal(context, context.game.sealed_wagers[context.subject], OrderBid(), "bid", receipt)


def open_order_bidding(game: SectorWar, clash: Clash) -> None:
    """Asks everyone there who has CP, unless there is only one battle."""
    clash.stage = "auction"
    game.sealed_wagers[clash.system] = {}
    if len(clash.parties) > 2:
        clash.bidders = [player for party in clash.parties for player in party if cp_of(game, player)]


def order_bid_tasks(game: SectorWar, clash: Clash) -> Iterator[Task]:
    for player in clash.bidders:
        task = Task(
            key=TaskKey("auction", game.turn, clash.system, player=player),
            title=f"The order of battles at {game.world.chart.name(clash.system)}",
            owners=(player,),
            offers=(BidForOrder, NoBid),
            default=NoBid(),
            if_silent="Nothing is bid.",
            clock=TaskKey("auction", game.turn, clash.system).id,
            subject=clash.system,
        )
        yield once_sealed(task) if player in game.sealed_wagers[clash.system] else task


class _Candidate(NamedTuple):
    """A battle that is to be given its place."""

    parties: tuple[Party, Party]
    matchup: Matchup
    # Its total is the CP for first, less the CP for last.
    bids: Working

    @property
    def key(self) -> str:
        """Its name in the purpose of a roll."""
        return " ".join(party[0] for party in self.parties)


def order_battles(context: Context[SectorWar], clash: Clash) -> None:
    """Reveals the bids, takes their CP, and queues the battles."""
    bids = context.game.sealed_wagers.pop(clash.system)
    clash.stage = "battles"
    clash.queue = list(combinations(clash.parties, 2))
    if len(clash.queue) == 1:
        return
    system = context.game.world.chart.name(clash.system)
    for player, bid in bids.items():
        LEDGER.post(context, player, OrderBidPaid(system), {CP: -abs(bid.cp)})
    candidates = [_candidate(context, parties, bids) for parties in clash.queue]
    order, roll_offs = _ranked(context, clash, candidates)
    clash.queue = [candidate.parties for candidate in order]
    matchups = tuple(candidate.matchup for candidate in order)
    context.emit(BattlesOrdered(system, matchups), *(candidate.bids for candidate in order), *roll_offs)


def matchup_of(context: Context[SectorWar], parties: tuple[Party, Party]) -> Matchup:
    return Matchup(context.people(parties[0]), context.people(parties[1]))


def _candidate(context: Context[SectorWar], parties: tuple[Party, Party], bids: Mapping[str, OrderBid]) -> _Candidate:
    first, second = parties
    amounts = {
        player: bid.cp
        for player, bid in bids.items()
        if (player in first and bid.against == second[0]) or (player in second and bid.against == first[0])
    }
    terms = [Term(f"{context.players[player]} pays {abs(cp)}", signed(cp), "AR-19") for player, cp in amounts.items()]
    matchup = matchup_of(context, parties)
    working = Working(str(matchup), sum(amounts.values()), tuple(terms or [Term("No bids", "0", "AR-19")]))
    return _Candidate(parties, matchup, working)


def _ranked(
    context: Context[SectorWar], clash: Clash, candidates: list[_Candidate]
) -> tuple[list[_Candidate], list[Working]]:
    """Puts the highest bid first. Dice break ties, and their workings are given too."""
    purpose = f"battles {context.game.turn} {clash.system}"
    order: list[_Candidate] = []
    roll_offs = []
    for total in sorted({candidate.bids.total for candidate in candidates}, reverse=True):
        level = {candidate.key: candidate for candidate in candidates if candidate.bids.total == total}
        keys = tuple(level)
        if len(level) > 1:
            labels = {key: str(candidate.matchup) for key, candidate in level.items()}
            keys, roll_off = in_dice_order(context, keys, purpose, "AR-19", labels)
            roll_offs.append(roll_off)
        order += [level[key] for key in keys]
    return order, roll_offs
