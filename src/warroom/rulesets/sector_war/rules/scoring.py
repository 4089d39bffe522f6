"""Who won a battle, by how much, and for how many CP (AR-16, AR-20, AR-27)."""

from collections.abc import Iterable
from typing import NamedTuple

from warroom.rulesets.sector_war.rules.fleets import ids_of, of_kind, points_of, units_for
from warroom.rulesets.sector_war.rules.forces import force_of
from warroom.rulesets.sector_war.rules.state import Battle, BattleReport, Party, Position, Unit, World


class Kill(NamedTuple):
    unit: Unit
    # With those of its upgrades that served.
    points: int


class PartyScore(NamedTuple):
    party: Party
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
    winner: PartyScore
    loser: PartyScore
    # True after a tie in which the second player is not known. The rest then means nothing.
    is_tied: bool
    least_margin: int
    margin: int
    # By player, the winners first.
    cp: dict[str, int]

    @property
    def fielded(self) -> list[Unit]:
        return self.winner.force + self.loser.force

    def of(self, party: Party) -> PartyScore:
        return self.winner if party == self.winner.party else self.loser


def score_battle(position: Position, battle: Battle, report: BattleReport) -> Score:
    rules = position.settings
    forces = {party: force_of(position, battle, party) for party in battle.parties}
    scores = [
        _score_party(position.world, report, party, forces[party], forces[battle.enemy_of(party[0])])
        for party in battle.parties
    ]

    def claim_to_victory(score: PartyScore) -> tuple[bool, bool, int, bool]:
        return report.conceded not in score.party, score.has_wiped_out, score.total, report.second in score.party

    winner, loser = sorted(scores, key=claim_to_victory, reverse=True)
    is_tied = claim_to_victory(winner) == claim_to_victory(loser)
    least_margin = rules.conceded_margin if report.conceded else 0
    margin = min(max(winner.total - loser.total, least_margin), rules.most_margin)
    band = rules.band_for(margin)
    cp = _shares(_sharers(position, battle, winner), band.winner)
    cp |= _shares(_sharers(position, battle, loser), 0 if report.conceded else band.loser)
    return Score(winner, loser, is_tied, least_margin, margin, cp)


def _score_party(world: World, report: BattleReport, party: Party, force: list[Unit], enemy: list[Unit]) -> PartyScore:
    kills = []
    for unit in _destroyed(world, enemy, report):
        serving = [upgrade for upgrade in unit.upgrades if upgrade in enemy]
        kills.append(Kill(unit, points_of(world, [unit, *serving])))
    enemy_ships = ids_of(of_kind(world, enemy, "ship"))
    has_wiped_out = bool(enemy_ships) and enemy_ships <= ids_of(kill.unit for kill in kills)
    points = points_of(world, enemy) if has_wiped_out else sum(kill.points for kill in kills)
    return PartyScore(party, force, kills, has_wiped_out, points, report.tokens_of(party))


def _destroyed(world: World, force: Iterable[Unit], report: BattleReport) -> list[Unit]:
    damage = report.damage_by_ship
    return [
        unit
        for unit in force
        if unit.id in report.squadrons_lost or damage.get(unit.id, 0) >= (world.cards[unit.card].hull or 1)
    ]


def _sharers(position: Position, battle: Battle, score: PartyScore) -> list[str]:
    """Lists who share a party's CP: the allies who fought, from the largest force down, or a major and its minor."""
    if not position.sides:
        return list(score.party)
    world = position.world
    fielded = ids_of(score.force)
    forces = {
        player: [unit for unit in units_for(world, player, battle) if unit.id in fielded] for player in score.party
    }
    fighters = [player for player in score.party if forces[player]] or score.party
    return sorted(fighters, key=lambda player: points_of(world, forces[player]), reverse=True)


def _shares(players: list[str], cp: int) -> dict[str, int]:
    """Splits CP evenly. The first players take the odd points."""
    each, odd_points = divmod(cp, len(players))
    return {player: each + 1 if place < odd_points else each for place, player in enumerate(players)}
