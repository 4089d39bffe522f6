"""What the Now page and the desk show of each task that is not a battle, and the figures under them."""

from collections.abc import Iterable
from typing import NamedTuple

from warroom.engine.standings import Standing
from warroom.engine.state import Player
from warroom.engine.tasks import Task
from warroom.engine.text import sentence
from warroom.engine.working import Working
from warroom.rulesets.sector_war.rules.cards import FactionStatus
from warroom.rulesets.sector_war.rules.catalogue import playable_factions
from warroom.rulesets.sector_war.rules.events.setup import FleetAt, too_few_homes
from warroom.rulesets.sector_war.rules.events.territory import orders_in_words
from warroom.rulesets.sector_war.rules.fleets import located, points_of
from warroom.rulesets.sector_war.rules.funds import CREDITS, LEDGER, cp_of, credits_of, free_cp
from warroom.rulesets.sector_war.rules.homes import site_for_latecomer
from warroom.rulesets.sector_war.rules.lobby import starters
from warroom.rulesets.sector_war.rules.movement import named_orders
from warroom.rulesets.sector_war.rules.pacts import suit_about
from warroom.rulesets.sector_war.rules.view import SectorWarView, me, my_armada

# The Now page links to no more fleets than this.
_MOST_FLEET_LINKS = 8


class MapCard(NamedTuple):
    systems: int
    homes: int
    is_drawn: bool
    warning: str


def map_card(view: SectorWarView) -> MapCard:
    chart = view.game.world.chart
    homes = len(chart.home_sectors)
    return MapCard(len(chart.sectors), homes, view.game.is_map_drawn, too_few_homes(homes, len(view.present)))


class FactionCard(NamedTuple):
    # The factions that can be played, by name.
    factions: dict[str, FactionStatus]
    has_pacts: bool


def faction_card(view: SectorWarView) -> FactionCard:
    factions = {name: view.game.world.factions[name] for name in playable_factions(view.game)}
    has_pacts = not view.sides and view.game.settings.games_a_turn == "any"
    return FactionCard(factions, "minor" in factions.values() and has_pacts)


class ArmadaCard(NamedTuple):
    faction: str
    fleets: int
    credits: int
    # Whether the player has said that it is ready.
    is_entered: bool
    # Whether a latecomer would have to wait for a free system.
    must_wait: bool


def armada_card(view: SectorWarView) -> ArmadaCard | None:
    """Gives None until the viewer has chosen a faction."""
    game = view.game
    if view.me not in game.world.armadas:
        return None
    armada = my_armada(view)
    return ArmadaCard(
        armada.faction,
        fleets=len(armada.fleets),
        credits=credits_of(game, me(view)),
        is_entered=view.me in game.fleets or view.me in game.applicants,
        must_wait=view.status != "setup" and not has_room_for_latecomer(view),
    )


def has_room_for_latecomer(view: SectorWarView) -> bool:
    return bool(site_for_latecomer(view.game.world))


def is_awaiting_a_home(view: SectorWarView) -> bool:
    """Says whether the viewer is a latecomer who has been let in, but is not in the war yet."""
    order = view.game.world.order
    return view.me in view.game.fleets and bool(order) and view.me not in order


class StartCard(NamedTuple):
    players: int
    with_armadas: int
    ready: int


def start_card(view: SectorWarView) -> StartCard:
    return StartCard(len(view.present), len(starters(view.game.world)), len(view.game.fleets))


def wished_capital(view: SectorWarView) -> str:
    """Names the capital that the viewer has asked for ahead of their turn, or gives ""."""
    world = view.game.world
    wish = world.wishes.get(me(view))
    return world.chart.name(wish) if wish else ""


def fleets_to_move(view: SectorWarView) -> dict[str, FleetAt]:
    """Lists the viewer's first few fleets, by id."""
    return {fleet.id: located(view.game.world, fleet) for fleet in my_armada(view).fleets[:_MOST_FLEET_LINKS]}


def sealed_orders(view: SectorWarView, player: str) -> str:
    orders = named_orders(view.game.world, player, view.game.sealed_orders[player])
    return sentence(orders_in_words(orders))


class AllyPlan(NamedTuple):
    ally: Player
    # Empty until they have sealed something.
    words: str


def allies_orders(view: SectorWarView) -> list[AllyPlan]:
    """Lists each ally who has fleets to move, with the orders that they have sealed."""
    world = view.game.world
    allies = (ally for ally in view.sides.allies(me(view)) if ally in world.order and world.armadas[ally].fleets)
    return [
        AllyPlan(view.players[ally], sealed_orders(view, ally) if ally in view.game.sealed_orders else "")
        for ally in allies
    ]


def allies_bids(view: SectorWarView, system: str) -> list[AllyPlan]:
    """Lists each ally who may bid for the order of battles there, with the bid that they have sealed."""
    allies = (ally for ally in view.sides.allies(me(view)) if ally in view.game.world.clashes[system].bidders)
    return [AllyPlan(view.players[ally], sentence(sealed_order_bid(view, system, ally))) for ally in allies]


class AlliedForce(NamedTuple):
    player: Player
    credits: int
    cp: int
    # Each fleet, with its points.
    fleets: list[tuple[FleetAt, int]]


def allied_forces(view: SectorWarView) -> list[AlliedForce]:
    """Sums up the armada of each player on the viewer's side who is in the war and has a home."""
    game = view.game
    world = game.world
    forces = []
    for player in view.sides.team(me(view)):
        if player in world.alive and player in world.capitals:
            armada = world.armadas[player]
            fleets = [(located(world, fleet), points_of(world, fleet.everything())) for fleet in armada.fleets]
            forces.append(AlliedForce(view.players[player], credits_of(game, player), cp_of(game, player), fleets))
    return forces


class Bidder(NamedTuple):
    player: Player
    bid: int
    free_cp: int


class BiddingCard(NamedTuple):
    character: str
    holder: Bidder
    buyer: Bidder
    least_bid: int


def bidding_card(view: SectorWarView, war_id: str) -> BiddingCard:
    war = view.game.world.wars[war_id]

    def bidder(player: str) -> Bidder:
        return Bidder(view.players[player], war.bids.get(player, 0), free_cp(view.game, player, apart_from=war_id))

    return BiddingCard(war.name, bidder(war.holder), bidder(war.buyer), war.least_bid)


def bidding_cards(view: SectorWarView) -> list[BiddingCard]:
    return [bidding_card(view, war_id) for war_id in view.game.world.wars]


def suitor(view: SectorWarView, task: Task) -> Player:
    """Gives the minor faction's player whom a task about a pact concerns."""
    return view.players[suit_about(view.game.world, task.subject).minor]


def sealed_order_bid(view: SectorWarView, system: str, player: str) -> str:
    """Describes a player's bid for the order of battles there, or gives "" if they have sealed none."""
    bid = view.game.sealed_wagers[system].get(player)
    if bid is None:
        return ""
    if not bid.cp:
        return "no bid"
    return f"{abs(bid.cp)} CP to fight {view.players[bid.against]} {'first' if bid.cp > 0 else 'last'}"


class Tiles(NamedTuple):
    depots: Working
    cp: Working
    credits: Working


def tiles(view: SectorWarView, standings: Iterable[Standing]) -> Tiles | None:
    """Gives None unless the viewer has entered the war, and its first turn has begun."""
    standing = next((standing for standing in standings if standing.player == view.me), None)
    if standing is None or not view.turn:
        return None
    depots, _, cp = standing.figures
    return Tiles(depots, cp, LEDGER.working(view.game.accounts[standing.player], CREDITS, "Credits"))
