"""Tourney: dice pair the players each round, and each stakes glory on their game in secret."""

from typing import Annotated, Any

from warroom.engine.actions import Action
from warroom.engine.bots import LabHints
from warroom.engine.context import Context
from warroom.engine.endings import LastTurnPlayed
from warroom.engine.fields import about
from warroom.engine.glossary import Glossary, Path
from warroom.engine.pages import Interface
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign, Settings
from warroom.engine.view import View, Viewer
from warroom.kit import duels, filings, ledger, lobby, phases, sealed_choices


class HouseRules(Settings, frozen=True, kw_only=True):
    rounds: Annotated[int, about("Rounds", rule="TY-1", group="The tourney", ge=1, le=99)] = 6
    highest_stake: Annotated[int, about("Highest stake", rule="TY-2", group="The tourney", ge=1, le=9)] = 3


class Tourney(duels.GameWithDuels[str], kw_only=True):
    FORCE = "champion"
    settings: HouseRules
    stakes: dict[str, int] = {}
    accounts: dict[str, ledger.Account] = {}


class Seen(duels.DuelsView[str], frozen=True, kw_only=True):
    settings: HouseRules
    stakes: dict[str, int]
    accounts: dict[str, ledger.Account]


def build_view(campaign: Campaign[Tourney], viewer: Viewer) -> Seen:
    game = campaign.game
    stakes = sealed_choices.visible(game.stakes, viewer) if game.phase == "stakes" else game.stakes
    return Seen(**Seen.fields_from(game), settings=game.settings, stakes=stakes, accounts=game.accounts)


class Stake(Action, frozen=True, tag="stake"):
    label = "Seal your stake"
    is_sealed = True
    glory: Annotated[int, about("Glory at stake", ge=0, le=9)]

    def check(self, view: View[Seen], subject: str) -> None:
        if self.glory > view.game.settings.highest_stake:
            raise Refusal(f"A stake is at most {view.game.settings.highest_stake}.", "TY-2")

    def apply(self, context: Context[Tourney]) -> None:
        context.part(StakePhase).seal_amount(context, self.glory)


class StakePhase(sealed_choices.SealedAmountPhase[Tourney]):
    name = "stakes"
    step = "Stakes"
    kind = noun = "stake"
    actions = (Stake,)
    default = Stake(0)
    default_in_words = "Nothing is staked."

    def begin(self, context: Context[Tourney]) -> None:
        context.game.stakes = {}
        duels.pair_by_dice(context, "TY-1")

    def asked(self, game: Tourney) -> list[str]:
        return game.paired

    def sealed(self, game: Tourney) -> dict[str, int]:
        return game.stakes


class Bouts(duels.Duels[Tourney]):
    kind = "bout"

    def reward(self, context: Context[Tourney], duel: filings.Duel, player: str, *, has_won: bool) -> None:
        stake = context.game.stakes[player]
        reason = duels.DuelFought.by(context, duel, player, "TY-3")
        LEDGER.announce(context, player, reason, "glory", stake + 1 if has_won else -stake)

    def call_off(self, context: Context[Tourney], battle: filings.Duel, leaver: str) -> None:
        super().call_off(context, battle, leaver)
        for player in battle.players:
            context.game.stakes.pop(player, None)


class LastRoundPlayed(LastTurnPlayed, frozen=True, tag="tourney.last_round_played"):
    key = "last_round"


class Rounds(phases.Turns[Tourney]):
    def end_turn(self, context: Context[Tourney]) -> None:
        if context.game.turn >= context.game.settings.rounds:
            context.finish(LastRoundPlayed(context.game.turn, "TY-1"))


def upgrade_format_1(game: dict[str, Any]) -> None:
    filings.upgrade_filings(game)
    game["battles"] = {bout: {"id": bout, "sides": sides} for bout, sides in game.pop("bouts").items()}
    game["stakes"] = {player: stake for player, stake in game["stakes"].items() if player in game["fleets"]}
    glory = game.pop("glory")
    totals = {player: {"glory": {"battles": glory.get(player, 0)}} for player in game["fleets"]}
    game["accounts"] = ledger.upgraded_accounts(totals, lines={})


def path_since_format_1(path: Path) -> Path:
    return ("accounts", *path[1:], "balances", "glory") if path[0] == "glory" else path


LEDGER = ledger.Ledger[Tourney](
    accounts=lambda game: game.accounts,
    holders=lambda game: game.fleets,
    currencies={"glory": ledger.Currency("glory")},
)
RULESET = Ruleset(
    key="tourney",
    title="Tourney",
    blurb="Dice pair the players each round, and each stakes glory on their game.",
    package=__name__,
    settings=HouseRules,
    game=Tourney,
    parts=(lobby.Lobby(lobby.NameForce), Bouts(), Rounds((StakePhase(), duels.DuelPhase()), "TY-1"), LEDGER),
    view=build_view,
    standings=lambda view: LEDGER.standings(view, "glory", "Glory", notes=view.game.fleets),
    upgrades=(upgrade_format_1,),
    interface=Interface(glossary=Glossary(usual=(("accounts",),), moved=path_since_format_1)),
    lab=LabHints(endings={"last_round": "after the last round"}),
)
