"""Each player's Campaign Points (XP) and Refit Points (RP)."""

from msgspec.structs import force_setattr

from warroom.engine.context import Context
from warroom.kit.ledger import Currency, Entry, Heading, Ledger, Reason
from warroom.rulesets.sea_zones.rules.state import Encounter, PublicGame, SeaZones

XP = "xp"
RP = "rp"

# Amounts are totalled by the rule that they follow from.
_TITLES_BY_RULE = {
    "SZ-1": "The start",
    "SZ-2": "Conversions and new models",
    "SZ-3": "Refits and relief",
    "SZ-4": "Prizes",
    "SZ-5": "Gifts",
    "SZ-9": "Fees and refunds",
    "SZ-10": "Bids on the limit",
    "SZ-13": "Terrain bids",
    "SZ-14": "Extra objectives",
    "SZ-30": "Deployment",
    "SZ-33": "Encounters",
    "SZ-34": "Control Points",
}


class LedgerLine(Entry, frozen=True, kw_only=True):
    """An entry that also gives each amount and balance as a field, which is how the API has them."""

    xp: int = 0
    rp: int = 0
    xp_after: int = 0
    rp_after: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.balances:
            force_setattr(self, "xp", self.amounts.get(XP, 0))
            force_setattr(self, "rp", self.amounts.get(RP, 0))
            force_setattr(self, "xp_after", self.balances[XP])
            force_setattr(self, "rp_after", self.balances[RP])
        else:
            # A line of stored format 1 has only these four fields.
            amounts = {XP: self.xp, RP: self.rp}
            force_setattr(self, "amounts", {currency: amount for currency, amount in amounts.items() if amount})
            force_setattr(self, "balances", {XP: self.xp_after, RP: self.rp_after})


LEDGER: Ledger[SeaZones] = Ledger(
    accounts=lambda game: game.accounts,
    holders=lambda game: game.fleets.keys() | game.applicants.keys(),
    currencies={XP: Currency("XP"), RP: Currency("RP")},
    headings={rule: Heading(title, rule) for rule, title in _TITLES_BY_RULE.items()},
    entry_type=LedgerLine,
)


def xp_of(game: PublicGame, player: str) -> int:
    """Gives less than 0 if a correction has left the player in debt."""
    return game.accounts[player].balances[XP]


def rp_of(game: PublicGame, player: str) -> int:
    return game.accounts[player].balances[RP]


def has_xp(game: PublicGame, player: str, cost: int) -> bool:
    return game.accounts[player].can_afford(XP, cost)


def has_rp(game: PublicGame, player: str, cost: int) -> bool:
    return game.accounts[player].can_afford(RP, cost)


def spend_on_encounter(context: Context[SeaZones], encounter: Encounter, player: str, reason: Reason, xp: int) -> None:
    """Takes XP that will be returned if the Encounter is void (SZ-9)."""
    encounter.parties[player].paid += xp
    LEDGER.post(context, player, reason, {XP: -xp})
