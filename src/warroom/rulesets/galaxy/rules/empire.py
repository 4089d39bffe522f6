"""What an empire is worth (GX-27), and what its size costs it in battle (GX-12)."""

from collections import Counter
from collections.abc import Mapping

from warroom.engine.text import count, signed
from warroom.engine.working import Term, Working
from warroom.rulesets.galaxy.rules.settings import HouseRules
from warroom.rulesets.galaxy.rules.state import Fleet, Galaxy, Installation, Planet, Score

_PLURALS: dict[Installation, tuple[str, str, str]] = {
    "garrison": ("garrison", "garrisons", "GX-27"),
    "defences": ("set of defences", "sets of defences", "GX-27"),
    "scanner": ("scanner", "scanners", "GX-28"),
}


def planets_of(planets: Mapping[str, Planet], player: str) -> dict[str, Planet]:
    return {location: planet for location, planet in planets.items() if planet.owner == player}


def cost_of(installation: Installation, rules: HouseRules) -> int:
    costs = {"garrison": rules.garrison_cost, "defences": rules.defences_cost, "scanner": rules.scanner_cost}
    return costs[installation]


def campaign_points(fleet: Fleet, owned: Mapping[str, Planet], rules: HouseRules) -> Working:
    amounts = [(count(len(owned), "planet"), sum(planet.cp for planet in owned.values()), "GX-3")]
    for installation, number in Counter(each for planet in owned.values() for each in planet.installed).items():
        one, several, rule = _PLURALS[installation]
        amounts.append((count(number, one, several), -number * cost_of(installation, rules), rule))
    if fleet.probes_bought:
        amounts.append((count(fleet.probes_bought, "probe"), -fleet.probes_bought * rules.probe_cost, "GX-29"))
    if fleet.rebel_wins:
        amounts.append((f"{count(fleet.rebel_wins, 'win')} as a rebel", fleet.rebel_wins * rules.rebel_cp, "GX-30"))
    terms = tuple(Term(label, signed(amount), rule) for label, amount, rule in amounts)
    return Working("Campaign points", sum(amount for _, amount, _ in amounts), terms)


def penalty(owned: Mapping[str, Planet], rules: HouseRules) -> Working:
    """A rebel has none, since a rebel has no planets."""
    worth = sum(planet.cp for planet in owned.values())
    total = worth * rules.penalty_percent
    term = Term(f"Planets worth {worth} CP × {rules.penalty_percent}%", f"{total}%", "GX-12")
    return Working("Penalty (%)", total, (term,))


def score_of(game: Galaxy, player: str) -> Score:
    owned = planets_of(game.planets, player)
    return Score(campaign_points(game.fleets[player], owned, game.settings).total, len(owned))


def scores(game: Galaxy) -> dict[str, Score]:
    return {player: score_of(game, player) for player in game.fleets}


def leave_from(fleets: Mapping[str, Fleet], player: str) -> tuple[str, ...]:
    """Lists those whose defences the player's fleet may pass (GX-6)."""
    return tuple(owner for owner, fleet in fleets.items() if player in fleet.leave_for)


def in_play(game: Galaxy) -> list[str]:
    return [player for player, fleet in game.fleets.items() if fleet.status != "out"]


def lend(game: Galaxy) -> None:
    for fleet in game.fleets.values():
        fleet.probes_bought = -(10**6)
