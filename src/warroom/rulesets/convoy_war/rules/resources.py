"""Resource Points: what comes in, and what is saved (CW-14, CW-16)."""

from math import ceil

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.kit.ledger import Currency, Heading, Ledger, Reason
from warroom.kit.teams import evened_out
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import ConvoyWar, Purse

RP = "rp"


class TooManyToSave(Reason, frozen=True, tag="convoy.too_many_to_save"):
    rule = "CW-16"

    def words(self) -> str:
        return "More than can be saved"


def earnings(purse: Purse, rules: HouseRules) -> dict[str, int]:
    """Gives what this turn's battle adds, by heading."""
    for_victory = {"decisive": rules.decisive_rp, "marginal": rules.marginal_rp}
    for_prizes = ceil(purse.prize_hull * rules.prize_percent / 100)
    return {"victory": for_victory.get(purse.result or "", 0), "prizes": for_prizes}


def earning_labels(purse: Purse, rules: HouseRules) -> dict[str, str]:
    victory = "Decisive victory" if purse.result == "decisive" else "Marginal victory"
    return {"victory": victory, "prizes": f"Prizes: {rules.prize_percent}% of {purse.prize_hull} hull"}


def purse_totals(game: ConvoyWar, player: str) -> dict[str, int]:
    """Gives all that makes up the Resource Points that are left, by heading."""
    purse = game.fleets[player].purse
    rules = game.settings
    supplies = evened_out(rules.turn_rp, game.sides, player, game.fleets)
    totals = {"saved": purse.saved, "supplies": supplies, **earnings(purse, rules)}
    totals["raids"] = -purse.raided_last_turn
    totals["least"] = max(0, rules.least_rp - sum(totals.values()))
    totals["repairs"] = -(purse.spent or 0)
    return totals


LEDGER = Ledger[ConvoyWar](
    accounts=lambda game: game.accounts,
    currencies={RP: Currency("RP")},
    headings={
        "saved": Heading("Saved", "CW-14"),
        "supplies": Heading("This turn's supplies", "CW-14"),
        "victory": Heading("Victory", "CW-14"),
        "prizes": Heading("Prizes", "CW-14"),
        "raids": Heading("Lost to last turn's raids", "CW-14"),
        "least": Heading("Made up to the fewest allowed", "CW-14"),
        "repairs": Heading("Repairs", "CW-15"),
    },
    worked_out={RP: lambda game: {player: purse_totals(game, player) for player in game.fleets}},
)


def save_what_is_left(context: Context[ConvoyWar]) -> None:
    """Closes the turn's purses, and opens the next turn's."""
    game = context.game
    LEDGER.post_changes(context)
    for player, fleet in game.fleets.items():
        balance = game.accounts[player].balances[RP]
        saved = min(balance, game.settings.saved_rp)
        LEDGER.post(context, player, TooManyToSave(), {RP: saved - balance})
        LEDGER.carry_over(game, player, RP, "saved")
        game.fleets[player] = replace(fleet, purse=Purse(saved, raided_last_turn=fleet.purse.raided_this_turn))
