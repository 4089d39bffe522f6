"""Credits and campaign points (CP): their ledger, and what a player has left to spend."""

from collections.abc import Sequence

from warroom.engine.context import Context
from warroom.kit.ledger import Currency, Heading, Ledger
from warroom.kit.teams import evened_out
from warroom.rulesets.sector_war.rules.events.payments import CardsRefunded, SmallerSideMadeUp
from warroom.rulesets.sector_war.rules.events.setup import ExtraCreditsGiven
from warroom.rulesets.sector_war.rules.fleets import counted, ids_of, paid_for, without
from warroom.rulesets.sector_war.rules.state import Position, SectorWar, Unit, World

CREDITS = "credits"
CP = "cp"
# The highest bid that a form takes.
MOST_CP = 99_999

LEDGER: Ledger[SectorWar] = Ledger(
    accounts=lambda game: game.accounts,
    holders=lambda game: game.world.armadas,
    currencies={CREDITS: Currency("credits", "credit"), CP: Currency("CP")},
    headings={
        "start": Heading("At the start", "AR-2"),
        "smaller_side": Heading("For being on a smaller side", "AR-27"),
        "purchases": Heading("Ships, squadrons and upgrades", "AR-3"),
        "depots": Heading("Depots", "AR-21"),
        "battles": Heading("Battles", "AR-16"),
        "bidding_wars": Heading("Bidding wars", "AR-10"),
        "order_bids": Heading("Bids for the order of battles", "AR-19"),
        "bonus_cards": Heading("Bonus cards", "AR-23"),
        # Stored format 1 did not tell credits from depots from those from bonus cards.
        "earlier_income": Heading("Gained since the start", "AR-21"),
    },
)


def credits_of(position: Position, player: str) -> int:
    return position.accounts[player].balances[CREDITS]


def cp_of(position: Position, player: str) -> int:
    return position.accounts[player].balances[CP]


def pledged_cp(world: World, player: str, apart_from: str = "") -> int:
    """Adds up the player's bids in bidding wars, which they will have to pay. `apart_from` is a war to leave out."""
    return sum(war.bids.get(player, 0) for war_id, war in world.wars.items() if war_id != apart_from)


def free_cp(position: Position, player: str, apart_from: str = "") -> int:
    return cp_of(position, player) - pledged_cp(position.world, player, apart_from)


def can_spend_cp(position: Position, player: str, cp: int, apart_from: str = "") -> bool:
    return position.accounts[player].can_afford(CP, cp + pledged_cp(position.world, player, apart_from))


def make_up_smaller_sides(context: Context[SectorWar]) -> None:
    """Gives each side as many starting credits as the largest has, shared among its players (AR-27)."""
    game = context.game
    # The credits make up for the extra battles that its players have, and with one game a turn nobody has more.
    if game.settings.games_a_turn == "one":
        return
    usual = game.settings.credits
    for team in game.sides.teams_among(game.world.order):
        if extra := evened_out(usual, game.sides, team[0], game.world.order) - usual:
            for player in team:
                LEDGER.post(context, player, SmallerSideMadeUp(), {CREDITS: extra})
            context.emit(ExtraCreditsGiven(context.people(team), extra))


def hand_back(context: Context[SectorWar], player: str, units: Sequence[Unit]) -> None:
    """Takes units out of an armada, and refunds what was paid. A ship's upgrades must be among them."""
    world = context.game.world
    armada = world.armadas[player]
    armada.fleets = without(armada.fleets, ids_of(units))
    LEDGER.post(context, player, CardsRefunded(counted(world, units)), {CREDITS: paid_for(units)})
