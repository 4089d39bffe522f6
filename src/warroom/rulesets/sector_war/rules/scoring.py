"""Who won a battle, by how much, and for how many CP (AR-16, AR-20)."""

from collections.abc import Iterable
from typing import NamedTuple

from warroom.rulesets.sector_war.rules.fleets import ids_of, of_kind, points_of
from warroom.rulesets.sector_war.rules.forces import force_of
from warroom.rulesets.sector_war.rules.state import Battle, BattleReport, Position, Side, Unit, World


class Kill(NamedTuple):
    unit: Unit
    # With those of its upgrades that served.
    points: int


class SideScore(NamedTuple):
    side: Side
    force: list[Unit]
    kills: list[Kill]
    # Whether the enemy has lost every ship, and so gives up the points of their whole force.
    has_wiped_out: bool
    points_destroyed: int
    tokens: int

    @property
    def total(self) -> int:
        return self.points_destroyed + self.tokens


class Score(NamedTuple):
    winner: SideScore
    loser: SideScore
    # True after a tie in which the second player is not known. The rest then means nothing.
    is_tied: bool
    least_margin: int
    margin: int
    # By player, the winners first.
    cp: dict[str, int]

    @property
    def fielded(self) -> list[Unit]:
        return self.winner.force + self.loser.force

    def of(self, side: Side) -> SideScore:
        return self.winner if side == self.winner.side else self.loser


def score_battle(position: Position, battle: Battle, report: BattleReport) -> Score:
    rules = position.settings
    forces = {side: force_of(position, battle, side) for side in battle.sides}
    scores = [
        _score_side(position.world, report, side, forces[side], forces[battle.enemy_of(side[0])])
        for side in battle.sides
    ]

    def claim_to_victory(score: SideScore) -> tuple[bool, bool, int, bool]:
        return report.conceded not in score.side, score.has_wiped_out, score.total, report.second in score.side

    winner, loser = sorted(scores, key=claim_to_victory, reverse=True)
    is_tied = claim_to_victory(winner) == claim_to_victory(loser)
    least_margin = rules.conceded_margin if report.conceded else 0
    margin = min(max(winner.total - loser.total, least_margin), rules.most_margin)
    band = rules.band_for(margin)
    cp = _shares(winner.side, band.winner) | _shares(loser.side, 0 if report.conceded else band.loser)
    return Score(winner, loser, is_tied, least_margin, margin, cp)


def _score_side(world: World, report: BattleReport, side: Side, force: list[Unit], enemy: list[Unit]) -> SideScore:
    kills = []
    for unit in _destroyed(world, enemy, report):
        serving = [upgrade for upgrade in unit.upgrades if upgrade in enemy]
        kills.append(Kill(unit, points_of(world, [unit, *serving])))
    enemy_ships = ids_of(of_kind(world, enemy, "ship"))
    has_wiped_out = bool(enemy_ships) and enemy_ships <= ids_of(kill.unit for kill in kills)
    points = points_of(world, enemy) if has_wiped_out else sum(kill.points for kill in kills)
    return SideScore(side, force, kills, has_wiped_out, points, report.tokens_of(side))


def _destroyed(world: World, force: Iterable[Unit], report: BattleReport) -> list[Unit]:
    damage = report.damage_by_ship
    return [
        unit
        for unit in force
        if unit.id in report.squadrons_lost or damage.get(unit.id, 0) >= (world.cards[unit.card].hull or 1)
    ]


def _shares(side: Side, cp: int) -> dict[str, int]:
    """Splits a side's CP between its players. The major faction takes the odd point."""
    if len(side) == 1:
        return {side[0]: cp}
    major, minor = side
    return {major: cp - cp // 2, minor: cp // 2}
