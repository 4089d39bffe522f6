"""Reading what earlier formats stored."""

from typing import Any

from warroom.engine.log import Line
from warroom.kit.filings import upgrade_filings
from warroom.kit.ledger import upgraded_accounts
from warroom.rulesets.sector_war.rules.funds import CP, CREDITS
from warroom.rulesets.sector_war.rules.settings import HouseRules

# Format 1 kept each armada's CP under these words. A gamesmaster may have typed others, which stay as they are.
_CP_HEADINGS = {
    "At the start": "start",
    "Depots": "depots",
    "Battles": "battles",
    "Bidding wars": "bidding_wars",
    "Auctions": "order_bids",
    "Bonus cards": "bonus_cards",
}


def upgrade_format_1(game: dict[str, Any]) -> None:
    """Moves credits and CP out of the armadas and into the ledger."""
    upgrade_filings(game)
    starting_credits = game["settings"].get("credits", HouseRules().credits)
    totals = {}
    for player, armada in game["world"]["armadas"].items():
        credits = {
            "start": starting_credits,
            "earlier_income": armada.pop("income"),
            "purchases": -_paid_for_fleets(armada["fleets"]) - armada.pop("written_off"),
        }
        # Only the gamesmaster can have changed the balance in any other way.
        credits["override"] = armada.pop("credits") - sum(credits.values())
        cp = {_CP_HEADINGS.get(heading, heading): amount for heading, amount in armada.pop("cp_book").items()}
        totals[player] = {CREDITS: credits, CP: cp}
    game["accounts"] = upgraded_accounts(totals, lines={})


def _paid_for_fleets(fleets: list[dict[str, Any]]) -> int:
    return sum(_paid_for_units(fleet.get("ships", []) + fleet.get("squadrons", [])) for fleet in fleets)


def _paid_for_units(units: list[list[Any]]) -> int:
    """Adds up stored units. Each is a list of its fields, of which the third is its price and the last its upgrades."""
    return sum(unit[2] + _paid_for_units(unit[-1]) for unit in units)


def moved_since_format_1(path: tuple[str, ...]) -> tuple[str, ...]:
    """Gives today's path for one that an old override names, or () if that value is no longer kept."""
    match path:
        case ("world", "armadas", player, "credits"):
            return ("accounts", player, "balances", CREDITS)
        case ("world", "armadas", player, "cp_book", *headings):
            return ("accounts", player, "totals", CP, *(_CP_HEADINGS.get(heading, heading) for heading in headings))
        case ("world", "armadas", _, "income" | "written_off"):
            return ()
    return path


def is_format_1_result(line: Line) -> bool:
    """Says whether a line of format 1, which has no event, told of a battle's result."""
    return line.rule == "AR-16"
