"""The order of set-up and of a turn (AR-12), and the end (AR-26)."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, Withheld, why_past
from warroom.kit import muster, reports
from warroom.kit.done import Done
from warroom.rulesets.sector_war.rules import (
    auctions,
    bonuses,
    catalogue,
    clashes,
    control,
    homes,
    movement,
    purchases,
    setup,
    transfers,
)
from warroom.rulesets.sector_war.rules.fleet_import import Commission
from warroom.rulesets.sector_war.rules.state import SectorWar
from warroom.rulesets.sector_war.rules.view import SectorWarView

PHASES = {"start": "Start", "movement": "Move", "battle": "Battle", "logistics": "Logistics", "purchase": "Purchase"}
ENDINGS = {"last_turn": "at the last turn", "conquest": "by conquest"}
# The phases in which everyone does what they like, and then says that they are done.
_OPEN_PHASES = {"deployment": "Placing fleets", "logistics": "Logistics", "purchase": "Purchases"}


def _own_task(game: SectorWar, player: str) -> Task:
    offers: tuple[type[Action], ...]
    withheld: tuple[Withheld, ...] = ()
    if game.phase == "deployment":
        offers = (homes.Station, Commission, *purchases.ACTIONS, *transfers.ACTIONS)
    elif game.phase == "logistics":
        offers = (*transfers.ACTIONS, bonuses.Play)
        if not any(bonuses.plays(game, player)):
            offers, withheld = offers[:-1], (Withheld(bonuses.Play, "You have no card that can be played.", "AR-23"),)
    else:
        offers = (*purchases.ACTIONS, transfers.Rename, bonuses.BuyBonus)
        if not bonuses.on_sale(game, player):
            sentence = "You cannot buy a bonus card: that takes its CP, a copy in the pool, and room in your hand."
            offers, withheld = offers[:-1], (Withheld(bonuses.BuyBonus, sentence, "AR-23"),)
    return Task(
        id=f"{game.phase}-{game.turn}-{player}",
        title=_OPEN_PHASES[game.phase],
        owners=(player,),
        offers=(Done, *offers),
        withheld=withheld,
        default=Done(),
        if_silent="Nothing more is done.",
        clock=f"{game.phase}-{game.turn}",
    )


def tasks(campaign: Campaign[SectorWar]) -> Iterator[Task]:
    game = campaign.game
    if game.phase == "homes":
        yield from homes.tasks(game)
    elif game.phase == "movement":
        yield from movement.tasks(game)
    elif game.phase == "battle":
        yield from clashes.tasks(campaign)
    elif game.phase in _OPEN_PHASES:
        yield from auctions.tasks(campaign)
        yield from (_own_task(game, player) for player in game.world.alive if player not in game.world.done)
    yield from setup.tasks(campaign)
    # Nobody can choose a faction until the catalogue has one that is played.
    yield replace(catalogue.MASTERS_TASK, is_request=not setup.playable(game))


def free_tasks(campaign: Campaign[SectorWar], player: str) -> Iterator[Task]:
    if player not in campaign.game.world.out:
        yield catalogue.players_task(player)


def advance(context: Context[SectorWar]) -> None:
    setup.forget_empty_armadas(context.game)
    auctions.advance(context)
    while context.campaign.status == "running" and (phase := _next_phase(context)):
        context.game.phase, context.game.world.done = phase, []


def _next_phase(context: Context[SectorWar]) -> str:
    """Does all that this phase can. If that ends it, opens the next and names it."""
    game, world = context.game, context.game.world
    match game.phase:
        case "setup":
            homes.begin(context)
            return "homes"
        case "homes":
            homes.advance(context)
            return "" if homes.next_to_pick(world) else "deployment"
        case "start":
            _start(context)
            return "movement"
        case "movement" if len(game.sealed_orders) == len(movement.movers(world)):
            movement.reveal(context)
            clashes.begin(context)
            return "battle"
        case "battle":
            clashes.advance(context)
            if not world.clashes:
                control.supply(context)
                return "logistics"
        case phase if phase in _OPEN_PHASES and len(world.done) == len(world.alive) and not world.wars:
            if phase != "logistics":
                context.record_scores()
                return "start"
            if game.turn < game.settings.last_turn:
                return "purchase"
            context.finish("last_turn", f"Turn {game.turn} was the last.", "AR-26")
    return ""


def _start(context: Context[SectorWar]) -> None:
    game, world = context.game, context.game.world
    game.turn, world.outbid = game.turn + 1, {}
    context.log(f"Turn {game.turn} begins.", "AR-12")
    control.take_systems(context)
    if (beaten := control.beaten(game)) == world.alive:
        context.finish("conquest", "The last players went out together.", "AR-26")
        return
    for player in beaten:
        control.put_out(context, player)
    homes.let_latecomers_in(context)
    if len(world.alive) == 1:
        context.finish("conquest", "Only one player is left.", "AR-26")


def why_over(view: SectorWarView, task_id: str) -> str:
    kind, _, rest = task_id.partition("-")
    if kind in muster.WHY_OVER or kind in ("map", "home", "deployment"):
        return "the campaign has moved past that part of its set-up"
    if kind in ("war", "suit"):
        return "the bidding has moved on"
    if past := why_past(task_id, view.turn):
        return past
    if kind in ("battle", *reports.KINDS):
        return reports.why_over(view, view.game.filings.get("-".join(rest.split("-")[:3])), kind)
    return "you are done for that phase" if kind in _OPEN_PHASES else ""
