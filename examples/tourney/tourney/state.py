"""The house rules, what a campaign keeps, and what a seat sees of it."""

from typing import Annotated, Any

from msgspec import Struct

from warroom.engine.results import Result
from warroom.engine.state import Campaign, Settings
from warroom.engine.view import Viewer
from warroom.kit import duels, ledger, sealed_choices
from warroom.kit.filings import Duel, Filing, upgrade_filings
from warroom.kit.house_rules import number


class HouseRules(Settings, frozen=True, kw_only=True):
    rounds: Annotated[int, number("The tourney", "Rounds", "TY-1", 1, 99)] = 6
    highest_stake: Annotated[int, number("The tourney", "Highest stake", "TY-2", 1, 9)] = 3


class Tourney(duels.GameWithDuels[str], kw_only=True):
    FORCE = "champion"
    settings: HouseRules
    stakes: dict[str, int] = {}
    accounts: dict[str, ledger.Account] = {}


LEDGER = ledger.Ledger[Tourney](accounts=lambda game: game.accounts, currencies={"glory": ledger.Currency("glory")})


class Seen(Struct, frozen=True):
    settings: HouseRules
    fleets: dict[str, str]
    battles: dict[str, Duel]
    filings: dict[str, Filing[str, Result]]
    accounts: dict[str, ledger.Account]
    stakes: dict[str, int]


def build_view(campaign: Campaign[Tourney], viewer: Viewer) -> Seen:
    game = campaign.game
    stakes = sealed_choices.visible(game.stakes, viewer) if game.phase == "stakes" else game.stakes
    return Seen(game.settings, game.fleets, game.battles, game.filings, game.accounts, stakes)


def upgrade_format_1(game: dict[str, Any]) -> None:
    upgrade_filings(game)
    game["battles"] = {bout: {"id": bout, "sides": sides} for bout, sides in game.pop("bouts").items()}
    glory = {
        player: {"glory": {"battles": won}} for player, won in game.pop("glory").items() if player in game["fleets"]
    }
    game["accounts"] = ledger.upgraded_accounts(glory, lines={})
