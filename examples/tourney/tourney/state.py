"""The house rules, what a campaign keeps, and what a seat sees of it."""

from typing import Annotated, ClassVar

from msgspec import Struct

from warroom.engine.fields import about
from warroom.engine.standings import Standing, rank
from warroom.engine.state import Campaign, Game, Settings
from warroom.engine.view import View, Viewer
from warroom.engine.working import Term, Working
from warroom.kit.reports import Filing
from warroom.kit.sealed import visible


class HouseRules(Settings, frozen=True, kw_only=True):
    rounds: Annotated[int, about("Rounds", rule="TY-1", group="The tourney", ge=1, le=99)] = 6
    highest_stake: Annotated[int, about("Highest stake", rule="TY-2", group="The tourney", ge=1, le=9)] = 3


class Tourney(Game, kw_only=True):
    FORCE: ClassVar[str] = "champion"
    settings: HouseRules
    # These three are for `kit.muster`. Here a player's force is just a name.
    fleets: dict[str, str] = {}
    applicants: dict[str, str] = {}
    requests: dict[str, int] = {}
    # For `kit.reports`. A report is the winner.
    filings: dict[str, Filing[str]] = {}
    glory: dict[str, int] = {}
    bouts: dict[str, tuple[str, str]] = {}
    stakes: dict[str, int] = {}


class Seen(Struct, frozen=True):
    settings: HouseRules
    champions: dict[str, str]
    filings: dict[str, Filing[str]]
    glory: dict[str, int]
    bouts: dict[str, tuple[str, str]]
    stakes: dict[str, int]


def view(campaign: Campaign[Tourney], viewer: Viewer) -> Seen:
    game = campaign.game
    stakes = visible(game.stakes, viewer) if game.phase == "stakes" else game.stakes
    return Seen(game.settings, game.fleets, game.filings, game.glory, game.bouts, stakes)


def standings(view: View[Seen]) -> list[Standing]:
    glory = {player: view.game.glory.get(player, 0) for player in view.game.champions}
    figures = {player: (Working("Glory", n, (Term("Won less lost", str(n), "TY-3"),)),) for player, n in glory.items()}
    return rank(figures, view.game.champions)
