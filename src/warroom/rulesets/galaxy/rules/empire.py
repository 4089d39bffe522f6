"""What an empire is worth (GX-27), and what its size costs it in battle (GX-12)."""

from collections import Counter
from collections.abc import Collection, Mapping
from math import ceil

from warroom.engine.sides import Sides
from warroom.engine.state import Campaign
from warroom.engine.text import count
from warroom.engine.working import Term, Working
from warroom.kit.ledger import Account, Currency, Heading, Ledger
from warroom.rulesets.galaxy.rules.settings import HouseRules, Installation
from warroom.rulesets.galaxy.rules.state import Fleet, Galaxy, Planet, Score

CP = "cp"
INSTALLATIONS: tuple[Installation, ...] = ("garrison", "defences", "scanner")


def planets_of(planets: Mapping[str, Planet], player: str) -> dict[str, Planet]:
    return {location: planet for location, planet in planets.items() if planet.owner == player}


def in_play(game: Galaxy) -> list[str]:
    """Lists the players who have not been eliminated."""
    return [player for player, fleet in game.fleets.items() if fleet.status != "out"]


def empires(game: Galaxy) -> list[str]:
    """Lists the players who are neither rebels nor eliminated."""
    return [player for player, fleet in game.fleets.items() if fleet.status == "empire"]


def side_has_planets(game: Galaxy, player: str) -> bool:
    """Whether the player or any ally holds a planet."""
    return any(game.sides.are_friends(player, planet.owner) for planet in game.planets.values())


def allies_hold_out(fleets: Mapping[str, Fleet], sides: Sides, player: str) -> bool:
    """Whether an ally's empire has a fleet that has yet to back off to its start, since a side falls as one (GX-35)."""
    allied = (fleets[ally] for ally in sides.allies(player) if ally in fleets)
    return any(fleet.status == "empire" and not fleet.is_back_at_start for fleet in allied)


def fleet_under_way(campaign: Campaign[Galaxy], player: str) -> Fleet | None:
    """Gives the player's fleet, if the campaign is running and they have been given one."""
    return campaign.game.fleets.get(player) if campaign.status == "running" else None


def leave_from(fleets: Mapping[str, Fleet], player: str) -> tuple[str, ...]:
    """Lists those whose defences the player's fleet may pass (GX-6)."""
    return tuple(owner for owner, fleet in fleets.items() if player in fleet.leave_for)


def _cp_totals(game: Galaxy) -> dict[str, dict[str, int]]:
    """Works out each player's CP under each of the ledger's headings."""
    rules = game.settings
    totals = {
        player: {
            "planets": 0,
            **dict.fromkeys(INSTALLATIONS, 0),
            "probes": -fleet.probes_bought * rules.probe_cost,
            "rebel_wins": fleet.rebel_wins * rules.rebel_cp,
        }
        for player, fleet in game.fleets.items()
    }
    for planet in game.planets.values():
        if planet.owner in totals:
            totals[planet.owner]["planets"] += planet.cp
            for installation in planet.installed:
                totals[planet.owner][installation] -= rules.cost_of(installation)
    return totals


LEDGER: Ledger[Galaxy] = Ledger(
    accounts=lambda game: game.accounts,
    currencies={CP: Currency("CP")},
    headings={
        "planets": Heading("Planets", "GX-3"),
        "garrison": Heading("Garrisons", "GX-27"),
        "defences": Heading("Defences", "GX-27"),
        "scanner": Heading("Scanners", "GX-28"),
        "probes": Heading("Probes", "GX-29"),
        "rebel_wins": Heading("Wins as a rebel", "GX-30"),
        "GX-32": Heading("Skirmishes won", "GX-32"),
    },
    worked_out={CP: _cp_totals},
    is_secret=True,
)


def scores(game: Galaxy) -> dict[str, Score]:
    """Gives each player's true score, which is secret."""
    accounts = LEDGER.current_accounts(game)
    held = Counter(planet.owner for planet in game.planets.values())
    return {player: Score(accounts[player].balances[CP], held[player]) for player in game.fleets}


def campaign_points(account: Account, fleet: Fleet, owned: Mapping[str, Planet]) -> Working:
    """Shows what a player's CP are made up of."""
    built = Counter(installation for planet in owned.values() for installation in planet.installed)
    labels = {
        "planets": count(len(owned), "planet"),
        "garrison": count(built["garrison"], "garrison"),
        "defences": count(built["defences"], "set of defences", "sets of defences"),
        "scanner": count(built["scanner"], "scanner"),
        "probes": count(fleet.probes_bought, "probe"),
        "rebel_wins": f"{count(fleet.rebel_wins, 'win')} as a rebel",
    }
    return LEDGER.working(account, CP, "Campaign points", labels)


def penalty(owned: Mapping[str, Planet], rules: HouseRules) -> Working:
    """Works out an army's penalty as a percentage. A rebel has no planets, and so has none."""
    worth = sum(planet.cp for planet in owned.values())
    total = worth * rules.penalty_percent
    term = Term(f"Planets worth {worth} CP × {rules.penalty_percent}%", f"{total}%", "GX-12")
    return Working("Penalty (%)", total, (term,))


def penalty_for_numbers(player: str, foe: str, sides: Sides, playing: Collection[str], rules: HouseRules) -> int:
    """Gives the percentage that is added to a player's penalty if their side is larger than that foe's (GX-35)."""
    ours, theirs = (sum(member in playing for member in sides.team(each)) for each in (player, foe))
    return max(0, ceil(rules.numbers_penalty * (ours - theirs) / theirs))


def army_cut(difference_in_penalties: int, rules: HouseRules) -> int:
    """Gives the percentage that is taken off an army whose penalty is that much the greater."""
    return min(max(0, difference_in_penalties), rules.penalty_cap)


def army_points(cut: int, rules: HouseRules) -> int:
    return ceil(rules.base_points * (100 - cut) / 100)
