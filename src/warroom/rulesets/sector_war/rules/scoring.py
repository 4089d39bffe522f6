"""Who won a battle, by how much, and for how many CP (AR-16, AR-20)."""

from collections.abc import Callable
from typing import NamedTuple

from warroom.engine.text import signed
from warroom.engine.working import Term, Working
from warroom.rulesets.sector_war.rules.fleets import name_of, points_of
from warroom.rulesets.sector_war.rules.forces import force_of, ships_among
from warroom.rulesets.sector_war.rules.state import Battle, Position, Result, Side, Unit, World


class Score(NamedTuple):
    # None after a tie in which the second player is not known.
    winner: Side | None
    margin: int
    cp: dict[str, int]
    workings: tuple[Working, ...]


def destroyed(world: World, force: list[Unit], result: Result) -> list[Unit]:
    damage = {hit.ship: hit.damage for hit in result.hits}
    return [
        unit
        for unit in force
        if unit.id in result.squadrons_lost or damage.get(unit.id, 0) >= (world.cards[unit.card].hull or 1)
    ]


def _points_scored(world: World, enemy: list[Unit], result: Result, side: Side, name: str) -> tuple[Working, bool]:
    """And whether the enemy has lost every ship."""
    kills, ships = destroyed(world, enemy, result), ships_among(world, enemy)
    is_wiped_out = bool(ships) and all(ship in kills for ship in ships)
    if is_wiped_out:
        amounts = [("The enemy's whole force, with no ship left", points_of(world, enemy))]
    else:
        amounts = [
            (name_of(world, unit), points_of(world, [unit, *(each for each in unit.upgrades if each in enemy)]))
            for unit in kills
        ]
    amounts += [("Objective tokens", each.points) for each in result.tokens if each.side == side[0] and each.points]
    terms = tuple(Term(label, signed(points), "AR-16") for label, points in amounts or [("Nothing destroyed", 0)])
    return Working(f"Scored by {name}", sum(points for _, points in amounts), terms), is_wiped_out


def score(position: Position, battle: Battle, result: Result, names: Callable[[Side], str]) -> Score:
    world, rules = position.world, position.settings
    scored, wipes_out = {}, {}
    for side, enemy in (battle.sides, battle.sides[::-1]):
        scored[side], wipes_out[side] = _points_scored(
            world, force_of(position, battle, enemy), result, side, names(side)
        )

    def claim(side: Side) -> tuple[bool, bool, int, bool]:
        return result.conceded not in side, wipes_out[side], scored[side].total, result.second in side

    winner, loser = sorted(battle.sides, key=claim, reverse=True)
    if claim(winner) == claim(loser):
        return Score(None, 0, {}, ())
    lead, least = scored[winner].total - scored[loser].total, rules.conceded_margin if result.conceded else 0
    margin = min(max(lead, least), rules.most_margin)
    band = [band for band in rules.bands if band.least_margin <= margin][-1]
    terms = [Term(f"{scored[winner].total:,} less {scored[loser].total:,}", signed(lead), "AR-16")]
    terms += [Term(f"Held to {least} to {rules.most_margin}", f"{margin:,}", "AR-16")] * (margin != lead)
    cp: dict[str, int] = {}
    for side, earned in ((winner, band.winner), (loser, 0 if result.conceded else band.loser)):
        cp |= {side[0]: earned} if len(side) == 1 else {side[0]: earned - earned // 2, side[1]: earned // 2}
    return Score(winner, margin, cp, (*scored.values(), Working("Margin", margin, tuple(terms))))
