"""The battle phase. Each clash goes through its pacts, the bids for its order, and then its battles one by one."""

from collections.abc import Iterator

from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.kit.lobby import forget
from warroom.kit.phases import Phase
from warroom.rulesets.sector_war.rules.battle_order import (
    BidForOrder,
    NoBid,
    matchup_of,
    open_order_bidding,
    order_battles,
    order_bid_tasks,
)
from warroom.rulesets.sector_war.rules.battles import BATTLES, close_clash
from warroom.rulesets.sector_war.rules.events.clashes import BattleLapsed, FleetsMet
from warroom.rulesets.sector_war.rules.fleets import fleets_at, meetings
from warroom.rulesets.sector_war.rules.one_game import arrange_one_game_each
from warroom.rulesets.sector_war.rules.pacts import (
    AcceptPact,
    OfferPact,
    StandAlone,
    drop_hopeless_suits,
    is_minor,
    pact_tasks,
)
from warroom.rulesets.sector_war.rules.retreats import Retreat, make_forced_retreats, retreat_tasks
from warroom.rulesets.sector_war.rules.state import Battle, Clash, Party, SectorWar, World


class BattlePhase(Phase[SectorWar]):
    name = "battle"
    step = "Battle"
    is_scheduled = True
    decisions_before_games = 2
    actions = (OfferPact, AcceptPact, StandAlone, BidForOrder, NoBid, Retreat)
    reasons_over = {
        "pact": "the sides there are settled",
        "accept": "the sides there are settled",
        "auction": "the bids have been revealed",
        "retreat": "that retreat has been made",
    }

    def begin(self, context: Context[SectorWar]) -> None:
        game = context.game
        world = game.world
        if game.settings.games_a_turn == "one":
            arrange_one_game_each(context)
            return
        for system, parties in meetings(game).items():
            players = [player for party in parties for player in party]
            # In a campaign with sides, nobody fights beside an enemy.
            suitors = {} if game.sides else {player: "" for player in players if is_minor(world, player)}
            world.clashes[system] = Clash(system, parties, suitors=suitors)
            context.emit(FleetsMet(context.people(players), world.chart.name(system)))

    def tasks(self, campaign: Campaign[SectorWar]) -> Iterator[Task]:
        game = campaign.game
        for clash in game.world.clashes.values():
            yield from pact_tasks(game, clash)
            if clash.stage == "auction":
                yield from order_bid_tasks(game, clash)
            yield from retreat_tasks(game, clash)

    def advance(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        for skirmish in list(world.skirmishes.values()):
            BATTLES.conclude(context, skirmish)
        # A retreat from one system can shut the ways out of another, so any change calls for another pass.
        # Each change uses up a battle or a retreat, so the passes come to an end.
        before = None
        while before != _progress(world):
            before = _progress(world)
            for clash in list(world.clashes.values()):
                _advance_clash(context, clash)

    def is_over(self, game: SectorWar) -> bool:
        return not game.world.clashes and not game.world.skirmishes

    def withdraw(self, context: Context[SectorWar], player: str) -> None:
        for clash in list(context.game.world.clashes.values()):
            if any(player in party for party in clash.parties):
                _leave_clash(context.game, clash, player)


def _progress(world: World) -> dict[str, tuple[int, list[str]]]:
    """Notes, for each clash, how many battles are to come and who has yet to retreat."""
    return {system: (len(clash.queue), list(clash.routs)) for system, clash in world.clashes.items()}


def _advance_clash(context: Context[SectorWar], clash: Clash) -> None:
    game = context.game
    if clash.stage == "pacts":
        drop_hopeless_suits(game.world, clash)
        if not clash.suitors:
            open_order_bidding(game, clash)
    if clash.stage == "auction" and len(game.sealed_wagers[clash.system]) == len(clash.bidders):
        order_battles(context, clash)
    if clash.battle:
        BATTLES.conclude(context, clash.battle)
    make_forced_retreats(context, clash)
    if clash.stage == "battles" and not clash.battle and not clash.routs:
        _open_next_battle(context, clash)


def _open_next_battle(context: Context[SectorWar], clash: Clash) -> None:
    """Opens the first queued battle whose parties are both still there. With none, the clash is over."""
    world = context.game.world

    def still_there(party: Party) -> Party:
        return tuple(player for player in party if fleets_at(world, player, clash.system))

    while clash.queue:
        queued = clash.queue.pop(0)
        parties = (still_there(queued[0]), still_there(queued[1]))
        if all(parties):
            battle_id = f"{context.game.turn}-{clash.system}-{len(clash.queue)}"
            clash.battle = Battle(battle_id, system=clash.system, parties=parties)
            return
        context.emit(BattleLapsed(matchup_of(context, queued), world.chart.name(clash.system)))
    del world.clashes[clash.system]


def _leave_clash(game: SectorWar, clash: Clash, leaver: str) -> None:
    """Takes a leaver out of a clash. Any battle of theirs has been called off already (CO-4)."""

    def without_leaver(party: Party) -> Party:
        return tuple(player for player in party if player != leaver)

    queue = [(without_leaver(first), without_leaver(second)) for first, second in clash.queue]
    clash.queue = [parties for parties in queue if all(parties)]
    clash.parties = [party for party in map(without_leaver, clash.parties) if party]
    forget(leaver, clash.suitors, clash.bidders, clash.routs)
    for minor, major in clash.suitors.items():
        if major == leaver:
            clash.suitors[minor] = ""
    bids = game.sealed_wagers.get(clash.system, {})
    for bidder, bid in list(bids.items()):
        if leaver in (bidder, bid.against):
            del bids[bidder]
    if len(clash.parties) < 2 and clash.stage != "battles":
        close_clash(game, clash)
