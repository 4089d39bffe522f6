"""Reading campaigns that an earlier Warroom stored."""

import re
from typing import Any

from warroom.engine.glossary import Path
from warroom.engine.log import Line
from warroom.kit.filings import upgrade_filings
from warroom.kit.ledger import upgraded_accounts
from warroom.rulesets.sea_zones.rules.ledger import RP, XP
from warroom.rulesets.sea_zones.rules.scoring import Scoring
from warroom.rulesets.sea_zones.rules.settings import HouseRules

# Format 1 kept each currency's totals in the player's fleet.
_CURRENCIES_BY_FIELD = {"xp_by_rule": XP, "rp_by_rule": RP}


def to_format_2(game: dict[str, Any]) -> None:
    upgrade_filings(game)
    _open_accounts(game)
    for encounter in game["encounters"].values():
        _read_game_length(encounter)


def _open_accounts(game: dict[str, Any]) -> None:
    totals = {}
    lines = {}
    for player, fleet in (game["fleets"] | game["applicants"]).items():
        totals[player] = {currency: fleet.pop(field) for field, currency in _CURRENCIES_BY_FIELD.items()}
        lines[player] = fleet.pop("ledger_lines")
    game["accounts"] = upgraded_accounts(totals, lines)


def _read_game_length(encounter: dict[str, Any]) -> None:
    """Reads what ends the game from the clause that format 1 kept, such as "after 5 turns"."""
    if encounter["ends_by"] == "when someone concedes":
        encounter["ends_by"] = "concession"
    elif found := re.fullmatch(r"after ([0-9]+) (minute|turn)s?", encounter["ends_by"]):
        encounter["ends_by"] = f"{found[2]}s"
        encounter["ends_after"] = int(found[1])


def path_since_format_1(path: Path) -> Path:
    """Gives today's path for a value that a gamesmaster once overrode."""
    match path:
        case ("fleets" | "applicants", player, field, *heading) if field in _CURRENCIES_BY_FIELD:
            return ("accounts", player, "totals", _CURRENCIES_BY_FIELD[field], *heading)
        case ("encounters", encounter, "sides", *rest):
            return ("encounters", encounter, "parties", *rest)
    return path


def was_format_1_report_for_control(scoring: Scoring, rules: HouseRules) -> bool:
    """Whether it had a victor, at a size that sells Control Points. Format 1 kept the size only in words."""
    kinds = [f"{key.capitalize()} Encounter" for key, size in rules.sizes.items() if size.allows_control]
    return bool(scoring.result.winners) and scoring.kind in ("Play-off", *kinds)


def is_format_1_result(line: Line) -> bool:
    return line.rule == "SZ-32"
