"""All that a filed report says, line by line, for whoever must confirm it (CO-1)."""

from typing import NamedTuple

from warroom.rulesets.sector_war.rules.fleets import in_words, name_of
from warroom.rulesets.sector_war.rules.state import Result
from warroom.rulesets.sector_war.rules.view import SectorWarView
from warroom.rulesets.sector_war.ui.pages import fielded


class Fact(NamedTuple):
    about: str
    says: str
    # What the report that this one corrects said, if that was something else.
    said: str = ""


def report_facts(view: SectorWarView, subject: str) -> list[Fact]:
    """List whatever the report changes, and whatever it says differently from the one that it corrects."""
    filing = view.game.filings[subject]
    report = filing.report or Result()
    replaced = (filing.previous.report if filing.previous else None) or report
    untouched = _statements(view, subject, Result())
    earlier = _statements(view, subject, replaced)
    facts = []
    for key, fact in _statements(view, subject, report).items():
        if fact != earlier[key]:
            facts.append(fact._replace(said=earlier[key].says))
        elif fact != untouched[key]:
            facts.append(fact)
    return facts


def _statements(view: SectorWarView, subject: str, result: Result) -> dict[str, Fact]:
    """State everything that a report can, under keys that are the same for every report of this battle."""
    world = view.game.world
    battle = view.game.battle(subject)
    damage = {hit.ship: hit.damage for hit in result.hits}
    found = {}
    for player, fleets in fielded(view, subject).items():
        owner = view.players[player]
        units = [unit for _, brought in fleets for unit in brought]
        for ship in (unit for unit in units if world.cards[unit.card].kind == "ship"):
            hull = world.cards[ship.card].hull or 0
            left = hull - damage.get(ship.id, ship.damage)
            condition = f"{left} of {hull} hull" if left > 0 else "Destroyed"
            found[ship.id] = Fact(f"{owner}: {name_of(world, ship)}", condition)
        squadrons = [unit for unit in units if unit.id in result.squadrons_lost]
        found[f"squadrons {player}"] = Fact(f"{owner}: squadrons destroyed", in_words(world, squadrons) or "None")
    tokens = {each.side: each.points for each in result.tokens}
    for side in battle.sides:
        found[f"tokens {side[0]}"] = Fact(f"{view.names(side)}: objective points", f"{tokens.get(side[0], 0):,}")
    second = view.names(battle.side_of(result.second)) if result.second else "Not said"
    found["second"] = Fact("Second player", second)
    conceded = view.names(battle.side_of(result.conceded)) if result.conceded else "Nobody"
    found["conceded"] = Fact("Conceded by", conceded)
    return found
