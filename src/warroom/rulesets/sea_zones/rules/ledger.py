"""The one way in which XP and RP change, and the records that explain them."""

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.engine.text import signed
from warroom.engine.working import Term, Working
from warroom.rulesets.sea_zones.rules.state import Encounter, Fleet, Model, SeaZones

LEDGER = "ledger"
SERVICE = "service"
HEADINGS = {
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


class Entry(Struct, frozen=True):
    text: str
    rule: str
    at: int
    xp: int
    rp: int
    xp_after: int
    rp_after: int


class Service(Struct, frozen=True):
    text: str
    at: int
    encounter: str = ""


def post(
    context: Context[SeaZones],
    player: str,
    text: str,
    rule: str,
    *,
    xp: int = 0,
    rp: int = 0,
    fleet: Fleet | None = None,
) -> None:
    """`fleet` is given only for one that is not in the campaign yet."""
    fleet = fleet or context.game.fleets[player]
    for amount, totals in ((xp, fleet.xp_by_rule), (rp, fleet.rp_by_rule)):
        if amount:
            totals[rule] = totals.get(rule, 0) + amount
    if xp or rp:
        fleet.ledger_lines += 1
        context.record(LEDGER, player, fleet.ledger_lines, Entry(text, rule, context.now, xp, rp, fleet.xp, fleet.rp))


def spend_on(context: Context[SeaZones], encounter: Encounter, player: str, xp: int, what: str, rule: str) -> None:
    encounter.sides[player].paid += xp
    post(context, player, f"Encounter {encounter.id}: {what}", rule, xp=-xp)


def with_service(context: Context[SeaZones], model: Model, text: str, encounter: str = "") -> Model:
    context.record(SERVICE, model.id, model.services + 1, Service(text, context.now, encounter))
    return replace(model, services=model.services + 1)


def working(title: str, totals: dict[str, int]) -> Working:
    terms = tuple(
        Term(HEADINGS.get(rule, rule), signed(amount), rule if rule in HEADINGS else "CO-6")
        for rule, amount in totals.items()
    )
    return Working(title, sum(totals.values()), terms or (Term("None yet", "0", "SZ-1"),))


def lend(game: SeaZones) -> None:
    for fleet in game.fleets.values():
        fleet.xp_by_rule["SZ-1"] = fleet.rp_by_rule["SZ-1"] = 10**6
