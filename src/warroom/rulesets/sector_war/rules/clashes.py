"""Who fights whom in a system, and in what order: joint sides (AR-20) and the order auction (AR-19)."""

from collections.abc import Iterator
from itertools import combinations, groupby
from typing import Annotated, Literal

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.engine.text import listed, signed
from warroom.engine.working import Term, Working
from warroom.kit.rolls import in_dice_order
from warroom.kit.sealed import seal, sealed_tasks
from warroom.rulesets.sector_war.rules import battles, retreats
from warroom.rulesets.sector_war.rules.auctions import MOST_CP
from warroom.rulesets.sector_war.rules.fleets import fleets_at, presence
from warroom.rulesets.sector_war.rules.state import Battle, Clash, SectorWar, Side, Wager, World
from warroom.rulesets.sector_war.rules.view import SectorWarView


def _is_minor(world: World, player: str) -> bool:
    return world.factions[world.armadas[player].faction] == "minor"


def _lone_majors(world: World, clash: Clash) -> list[str]:
    """Whom a minor faction could join. There must still be an enemy afterwards."""
    lone = [side[0] for side in clash.sides if len(side) == 1 and side[0] not in clash.suitors]
    return [player for player in lone if not _is_minor(world, player)] if len(clash.sides) > 2 else []


class OfferPact(Action, frozen=True, tag="offer_pact"):
    label = "Offer to join a side"
    major: Annotated[str, one_of("majors", "Fight beside")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        majors = _lone_majors(view.game.world, view.game.world.clashes[subject])
        why_not = "Choose a major faction that is in that system, and has no partner yet."
        return {"majors": Choices({each: str(view.players[each]) for each in majors}, lambda _: why_not, "AR-20")}

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        world.clashes[context.subject].suitors[context.player_id] = self.major
        context.log(
            f"{context.player} offers to join {context.players[self.major]} at {world.chart.name(context.subject)}.",
            "AR-20",
        )


class AcceptPact(Action, frozen=True, tag="accept_pact"):
    label = "Fight as one side"

    def apply(self, context: Context[SectorWar]) -> None:
        system, minor = context.subject.split("-")
        clash, major = context.game.world.clashes[system], context.player_id
        del clash.suitors[minor]
        clash.sides = [(major, minor) if side == (major,) else side for side in clash.sides if side != (minor,)]
        context.log(
            f"{context.names((major, minor))} are one side at {context.game.world.chart.name(system)}.", "AR-20"
        )


class StandAlone(Action, frozen=True, tag="stand_alone"):
    label = "Fight alone"

    def apply(self, context: Context[SectorWar]) -> None:
        system, _, minor = context.subject.partition("-")
        del context.game.world.clashes[system].suitors[minor or context.player_id]
        context.log(f"{context.player} makes no pact at {context.game.world.chart.name(system)}.", "AR-20")


def _side_of(clash: Clash, player: str) -> Side:
    return next(side for side in clash.sides if player in side)


class BidForOrder(Action, frozen=True, tag="bid_for_order"):
    """It is paid whatever the order turns out to be."""

    label = "Seal a bid"
    is_sealed = True
    against: Annotated[str, one_of("enemies", "Your battle with")]
    place: Annotated[Literal["first", "last"], about("Its place in the order", options=("first", "last"))]
    cp: Annotated[int, about("CP", "You pay this whatever happens.", ge=1, le=MOST_CP)]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        enemies = {side[0]: view.names(side) for side in view.game.world.clashes[subject].sides if view.me not in side}
        return {"enemies": Choices(enemies, lambda _: "Bid on one of your own battles there.", "AR-19")}

    def check(self, view: SectorWarView, subject: str) -> None:
        me = view.me or ""
        elsewhere = (wagers.get(me) for system, wagers in view.game.sealed_wagers.items() if system != subject)
        if self.cp > (most := view.game.world.armadas[me].cp - sum(abs(each.cp) for each in elsewhere if each)):
            raise Refusal(f"You have {most} CP to bid with.", "AR-19")

    def apply(self, context: Context[SectorWar]) -> None:
        receipt = f"bids {self.cp} CP to fight {context.players[self.against]} {self.place}"
        _seal(context, Wager(self.against, self.cp if self.place == "first" else -self.cp), receipt)


class NoBid(Action, frozen=True, tag="no_bid"):
    label = "Bid nothing"
    is_sealed = True

    def apply(self, context: Context[SectorWar]) -> None:
        _seal(context, Wager(), "bids nothing")


def _seal(context: Context[SectorWar], wager: Wager, receipt: str) -> None:
    where = f"at {context.game.world.chart.name(context.subject)}"
    sealed = context.game.sealed_wagers[context.subject]
    seal(
        context, sealed, wager, what=f"their bid {where}", receipt=f"{context.player} {receipt} {where}.", rule="AR-19"
    )


def begin(context: Context[SectorWar]) -> None:
    world = context.game.world
    for system, players in presence(world).items():
        if len(players) > 1:
            minors = {player: "" for player in players if _is_minor(world, player)}
            world.clashes[system] = Clash(system, [(player,) for player in players], suitors=minors)
            context.log(f"{context.names(players)} meet at {world.chart.name(system)}.", "AR-15", loud=True)


def _order_battles(context: Context[SectorWar], clash: Clash) -> None:
    world, wagers = context.game.world, context.game.sealed_wagers.pop(clash.system)
    pairs = {f"{one[0]} {other[0]}": (one, other) for one, other in combinations(clash.sides, 2)}
    clash.stage, clash.queue = "battles", list(pairs.values())
    if len(pairs) == 1:
        return
    titles = {key: " v ".join(map(context.names, pair)) for key, pair in pairs.items()}
    workings = {}
    for key, (one, other) in pairs.items():
        bids = {p: w.cp for p, w in wagers.items() if {_side_of(clash, p)[0], w.against} == {one[0], other[0]}}
        terms = tuple(
            Term(f"{context.players[player]} pays {abs(cp)}", signed(cp), "AR-19") for player, cp in bids.items()
        )
        workings[key] = Working(titles[key], sum(bids.values()), terms or (Term("No bids", "0", "AR-19"),))
    for player, wager in wagers.items():
        world.armadas[player].book("Auctions", -abs(wager.cp))
    order, rolls = list[str](), []
    for _, group in groupby(sorted(pairs, key=lambda key: -workings[key].total), lambda key: workings[key].total):
        level = tuple(group)
        if len(level) > 1:
            level, rolled = in_dice_order(
                context, level, f"battles {context.game.turn} {clash.system}", "AR-19", titles
            )
            rolls.append(rolled)
        order += level
    clash.queue = [pairs[key] for key in order]
    text = f"The order of battles at {world.chart.name(clash.system)}: {'; '.join(titles[key] for key in order)}."
    context.log(text, "AR-19", *(workings[key] for key in order), *rolls)


def _advance_one(context: Context[SectorWar], clash: Clash) -> None:
    game, world = context.game, context.game.world
    if clash.stage == "pacts":
        majors = _lone_majors(world, clash)
        clash.suitors = {minor: major for minor, major in clash.suitors.items() if majors and major in ("", *majors)}
        if not clash.suitors:
            clash.stage, game.sealed_wagers[clash.system] = "auction", {}
            players = (player for side in clash.sides for player in side)
            clash.bidders = [player for player in players if len(clash.sides) > 2 and world.armadas[player].cp]
    if clash.stage == "auction" and len(game.sealed_wagers[clash.system]) == len(clash.bidders):
        _order_battles(context, clash)
    if clash.battle:
        battles.advance(context, clash, clash.battle)
    retreats.advance(context, clash)
    while clash.stage == "battles" and not clash.battle and not clash.routs:
        if not clash.queue:
            del world.clashes[clash.system]
            return
        pair = clash.queue.pop(0)
        one, other = (tuple(player for player in side if fleets_at(world, player, clash.system)) for side in pair)
        if one and other:
            clash.battle = Battle(f"{game.turn}-{clash.system}-{len(clash.queue)}", clash.system, (one, other))
        else:
            context.log(f"{listed(map(context.names, pair), 'v')} lapses, since a side has left.", "AR-19")


def advance(context: Context[SectorWar]) -> None:
    """Again after any change, since a retreat from one system can shut the ways out of another."""
    world, before = context.game.world, None
    while (now := [(id, len(each.queue), *each.routs) for id, each in world.clashes.items()]) != before:
        before = now
        for clash in list(world.clashes.values()):
            _advance_one(context, clash)


def _pact_tasks(game: SectorWar, clash: Clash) -> Iterator[Task]:
    name = game.world.chart.name(clash.system)
    for minor, major in clash.suitors.items():
        task_id = f"{'accept' if major else 'pact'}-{game.turn}-{clash.system}-{minor}"
        yield Task(
            id=task_id,
            title=f"A joint side at {name}",
            owners=(major or minor,),
            offers=(AcceptPact if major else OfferPact, StandAlone),
            default=StandAlone(),
            if_silent="There is no pact.",
            clock=task_id,
            subject=f"{clash.system}-{minor}" if major else clash.system,
        )


def tasks(campaign: Campaign[SectorWar]) -> Iterator[Task]:
    game = campaign.game
    for clash in game.world.clashes.values():
        yield from _pact_tasks(game, clash)
        if clash.stage == "auction":
            yield from sealed_tasks(
                f"auction-{game.turn}-{clash.system}",
                f"The order of battles at {game.world.chart.name(clash.system)}",
                clash.bidders,
                game.sealed_wagers[clash.system],
                offers=(BidForOrder, NoBid),
                default=NoBid(),
                if_silent="Nothing is bid.",
                subject=clash.system,
            )
        if clash.battle:
            yield from battles.tasks(campaign, clash.battle)
        yield from retreats.tasks(game, clash)
