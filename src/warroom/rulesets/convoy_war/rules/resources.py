"""Resource Points: what comes in, and what is saved (CW-14, CW-16)."""

from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from warroom.engine.text import signed
from warroom.engine.working import Term, Working
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import ConvoyWar, Purse


def earnings(purse: Purse, rules: HouseRules) -> list[tuple[str, int]]:
    """What this turn's battle adds."""
    earned = []
    if purse.result in ("decisive", "marginal"):
        bonus = rules.decisive_rp if purse.result == "decisive" else rules.marginal_rp
        earned.append((f"{purse.result.capitalize()} victory", bonus))
    if purse.prize_hull:
        share = ceil(Fraction(purse.prize_hull * rules.prize_percent, 100))
        earned.append((f"Prizes: {rules.prize_percent}% of {purse.prize_hull} hull", share))
    return earned


def available(purse: Purse, rules: HouseRules) -> Working:
    lines = [("Saved", purse.saved), ("This turn's supplies", rules.turn_rp), *earnings(purse, rules)]
    if purse.raided_last_turn:
        lines.append(("Lost to last turn's raids", -purse.raided_last_turn))
    total = sum(amount for _, amount in lines)
    if total < rules.least_rp:
        lines.append((f"Never below {rules.least_rp}", rules.least_rp - total))
    terms = tuple(Term(label, signed(amount), "CW-14") for label, amount in lines)
    return Working("RP available", max(total, rules.least_rp), terms)


def remaining(purse: Purse, rules: HouseRules) -> Working:
    funds = available(purse, rules)
    if not purse.spent:
        return funds
    repairs = Term("Repairs", signed(-purse.spent), "CW-15")
    return Working("RP left", funds.total - purse.spent, (*funds.terms, repairs))


def left_over(purse: Purse, rules: HouseRules) -> int:
    return min(remaining(purse, rules).total, rules.saved_rp)


def next_purse(purse: Purse, rules: HouseRules) -> Purse:
    return Purse(saved=left_over(purse, rules), raided_last_turn=purse.raided_this_turn)


def lend(game: ConvoyWar) -> None:
    for player, fleet in game.fleets.items():
        game.fleets[player] = replace(fleet, purse=replace(fleet.purse, saved=10**6))
