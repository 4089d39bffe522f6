"""All that a report comes to: its score and losses, the result that states them, and the workings behind that."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from warroom.engine import results
from warroom.engine.state import Player
from warroom.engine.text import listed, signed
from warroom.engine.working import Term, Working
from warroom.rulesets.sector_war.rules.conquest import is_at_stake
from warroom.rulesets.sector_war.rules.events.battles import BattleResult, DamagedShip, Reward
from warroom.rulesets.sector_war.rules.fleets import counted, ids_of, name_of, place_of, points_of, units_at
from warroom.rulesets.sector_war.rules.forces import left_out
from warroom.rulesets.sector_war.rules.losses import Losses, losses_of, losses_working
from warroom.rulesets.sector_war.rules.retreats import is_trapped
from warroom.rulesets.sector_war.rules.scoring import PartyScore, Score, score_battle
from warroom.rulesets.sector_war.rules.settings import HouseRules
from warroom.rulesets.sector_war.rules.state import Battle, BattleReport, Position, Unit, World
from warroom.rulesets.sector_war.rules.view import SectorWarView


class BattleOutcome(NamedTuple):
    battle: Battle
    report: BattleReport
    score: Score
    # Those who conceded and still have nowhere to go, and so lose every fleet there (AR-18).
    trapped: list[str]
    # For each player of the battle.
    losses: list[Losses]


def outcome_of(position: Position, battle: Battle, report: BattleReport) -> BattleOutcome:
    world = position.world
    score = score_battle(position, battle, report)
    destroyed = ids_of(kill.unit for kill in score.winner.kills + score.loser.kills)
    trapped = [player for player in report.trapped if is_trapped(position, battle, player)]
    for player in trapped:
        destroyed |= ids_of(units_at(world, player, battle.system))
    losses = [losses_of(world, player, destroyed, report.damage_by_ship) for player in battle.players]
    return BattleOutcome(battle, report, score, trapped, losses)


def result_of(position: Position, players: Mapping[str, Player], outcome: BattleOutcome) -> BattleResult:
    world = position.world
    score = outcome.score

    def people(seats: Iterable[str]) -> tuple[Player, ...]:
        return tuple(players[seat] for seat in seats)

    party_scores = map(score.of, outcome.battle.parties)
    return BattleResult(
        turn=position.turn,
        place=place_of(world, outcome.battle),
        sides=tuple(
            results.Side(people(each.party), points_of(world, each.force), each.total) for each in party_scores
        ),
        winners=people(score.winner.party),
        margin=score.margin,
        rewards=tuple(Reward(players[player], cp) for player, cp in score.cp.items()),
        was_conceded=bool(outcome.report.conceded),
        trapped=people(outcome.trapped),
        lost=counted(world, (unit for losses in outcome.losses for unit in losses.units)),
        damaged=tuple(
            DamagedShip(players[losses.player], name_of(world, ship), ship.damage)
            for losses in outcome.losses
            for ship in _damaged_ships(score, losses)
        ),
    )


def workings_of(position: Position, players: Mapping[str, Player], outcome: BattleOutcome) -> tuple[Working, ...]:
    """Explains the losses, the damage that is carried away, each party's score, and the margin."""
    world = position.world
    score = outcome.score
    workings = [losses_working(world, players[losses.player], losses) for losses in outcome.losses if losses.gone]
    for losses in outcome.losses:
        if ships := _damaged_ships(score, losses):
            workings.append(_damage_working(world, players[losses.player], ships))
    for party in outcome.battle.parties:
        workings.append(_score_working(world, listed(players[player] for player in party), score.of(party)))
    workings.append(_margin_working(position.settings, score))
    return tuple(workings)


def conqueror(position: Position, outcome: BattleOutcome) -> str:
    """Gives the winner who takes the system at once, or "" if none does. They need a fleet left to hold it (AR-13)."""
    battle = outcome.battle
    winners = [player for player in outcome.score.cp if player in outcome.score.winner.party]
    if battle.is_skirmish or not is_at_stake(position, battle.system, winners[0]):
        return ""
    fleets_left = {losses.player: losses.fleets for losses in outcome.losses}
    for player in winners:
        if any(fleet.at == battle.system and not fleet.blockades for fleet in fleets_left[player]):
            return player
    return ""


def aftermath(view: SectorWarView, outcome: BattleOutcome) -> str:
    """Says who had no part, who retreats or cannot, and who takes the system, which the result leaves out."""
    battle = outcome.battle
    sentences = []
    if absent := left_out(view.sides, battle):
        sentences.append(f"With no force picked, {view.names(absent)} will get no CP.")
    for losses in outcome.losses:
        has_fleet_left = any(fleet.at == battle.system for fleet in losses.fleets)
        if losses.player in outcome.score.winner.party or not has_fleet_left:
            continue
        if is_trapped(view.game, battle, losses.player):
            sentences.append(f"{view.players[losses.player]} has nowhere to go, and stays.")
        else:
            sentences.append(f"{view.players[losses.player]} retreats.")
    if taker := conqueror(view.game, outcome):
        sentences.append(f"{view.players[taker]} takes {place_of(view.game.world, battle)}.")
    return " ".join(sentences)


def _damaged_ships(score: Score, losses: Losses) -> list[Unit]:
    """Lists a player's ships that fought, and survive with damage."""
    fielded = ids_of(score.fielded)
    return [ship for fleet in losses.fleets for ship in fleet.ships if ship.damage and ship.id in fielded]


def _damage_working(world: World, owner: Player, ships: Sequence[Unit]) -> Working:
    terms = tuple(Term(name_of(world, ship), str(ship.damage), "AR-17") for ship in ships)
    return Working(f"Damage on ships of {owner}", sum(ship.damage for ship in ships), terms)


def _score_working(world: World, names: str, score: PartyScore) -> Working:
    if score.has_wiped_out:
        amounts = [("The enemy's whole force, with no ship left", score.points_destroyed)]
    else:
        amounts = [(name_of(world, kill.unit), kill.points) for kill in score.kills]
    if score.tokens:
        amounts.append(("Objective tokens", score.tokens))
    terms = tuple(Term(label, signed(points), "AR-16") for label, points in amounts or [("Nothing destroyed", 0)])
    return Working(f"Scored by {names}", score.total, terms)


def _margin_working(rules: HouseRules, score: Score) -> Working:
    lead = score.winner.total - score.loser.total
    terms = [Term(f"{score.winner.total:,} less {score.loser.total:,}", signed(lead), "AR-16")]
    if score.margin != lead:
        terms.append(Term(f"Held to {score.least_margin} to {rules.most_margin}", f"{score.margin:,}", "AR-16"))
    return Working("Margin", score.margin, tuple(terms))
