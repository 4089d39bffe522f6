"""All that a filed report says, line by line, for whoever must confirm it (CO-1)."""

from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from warroom.engine.text import listed
from warroom.rulesets.sector_war.rules.fleets import counted, name_of
from warroom.rulesets.sector_war.rules.forces import fleets_of_units
from warroom.rulesets.sector_war.rules.outcomes import BattleOutcome
from warroom.rulesets.sector_war.rules.state import Battle, BattleReport, Fleets
from warroom.rulesets.sector_war.rules.view import SectorWarView


class Fact(NamedTuple):
    about: str
    says: str
    # What the report that this one corrects said, if that was something else.
    said: str = ""


def facts_of_report(view: SectorWarView, outcome: BattleOutcome, replaced: BattleReport | None) -> tuple[Fact, ...]:
    """Lists whatever a report changes, and whatever it says differently from the one that it `replaced`."""
    battle = outcome.battle
    fielded = fleets_of_units(view.game.world, battle, outcome.score.fielded)
    stated = _statements(view, battle, fielded, outcome.report)
    stated_earlier = _statements(view, battle, fielded, replaced) if replaced else stated
    untouched = _statements(view, battle, fielded, BattleReport())
    facts = []
    for fact, earlier, if_untouched in zip(stated, stated_earlier, untouched, strict=True):
        if fact != earlier:
            facts.append(fact._replace(said=earlier.says))
        elif fact != if_untouched:
            facts.append(fact)
    return tuple(facts)


def _statements(view: SectorWarView, battle: Battle, fielded: Mapping[str, Fleets], report: BattleReport) -> list[Fact]:
    """States everything that a report can, in an order that is the same for every report of this battle."""
    world = view.game.world
    damage = report.damage_by_ship
    facts = []
    for player, fleets in fielded.items():
        owner = str(view.players[player])
        for ship in chain.from_iterable(fleet.ships for fleet in fleets):
            hull = world.cards[ship.card].hull or 0
            left = hull - damage.get(ship.id, ship.damage)
            facts.append(
                Fact(f"{owner}: {name_of(world, ship)}", f"{left} of {hull} hull" if left > 0 else "Destroyed")
            )
        lost = [unit for fleet in fleets for unit in fleet.squadrons if unit.id in report.squadrons_lost]
        facts.append(Fact(f"{owner}: squadrons destroyed", listed(counted(world, lost)) or "None"))
    for party in battle.parties:
        facts.append(Fact(f"{view.names(party)}: objective points", f"{report.tokens_of(party):,}"))
    facts.append(Fact("Second player", view.names(battle.party_of(report.second)) if report.second else "Not said"))
    facts.append(Fact("Conceded by", view.names(battle.party_of(report.conceded)) if report.conceded else "Nobody"))
    return facts
