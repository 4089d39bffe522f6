"""Reporting a battle, and what its report comes to (CW-10 to CW-13)."""

from fractions import Fraction
from math import ceil
from random import Random

from msgspec.structs import replace

from warroom.engine.text import signed
from warroom.engine.working import Term, Working
from warroom.kit.battles import Verdict, for_the_gamesmaster
from warroom.kit.damage import FieldedTeam
from warroom.kit.fleet_battles import FleetBattles, ReportDamage
from warroom.kit.models import points_of
from warroom.rulesets.convoy_war.rules.fleets import ROSTERS
from warroom.rulesets.convoy_war.rules.resources import earning_labels, earnings
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import BattleResult, ConvoyWar, Grade, Model, Purse
from warroom.rulesets.convoy_war.rules.view import ConvoyView

Team = FieldedTeam[Model]


class Report(ReportDamage, frozen=True, tag="report"):
    __doc__ = ReportDamage.__doc__
    rules = ("CW-10", "CW-11", "CW-13")


class ConvoyBattles(FleetBattles[ConvoyWar, Model, BattleResult]):
    report_action = Report
    settle_action = for_the_gamesmaster(Report)
    rosters = ROSTERS

    def score(self, game: ConvoyWar, teams: list[Team]) -> Verdict[BattleResult]:
        return verdict_on(teams, game.turn, game.settings)

    def reward(self, game: ConvoyWar, result: BattleResult, teams: list[Team]) -> None:
        for own, enemy, grade in zip(teams, reversed(teams), result.grades, strict=True):
            for player in own.players:
                fleet = game.fleets[player.id]
                purse = replace(fleet.purse, result=grade, prize_hull=own.prizes_from(enemy))
                results = fleet.results | {grade: fleet.results.get(grade, 0) + 1}
                game.fleets[player.id] = replace(fleet, purse=purse, results=results)

    def bots_force_size(self, view: ConvoyView, random: Random) -> int:
        return random.randint(view.game.settings.advised_least, view.game.settings.advised_most)


BATTLES = ConvoyBattles()
Settle = BATTLES.settle_action


def verdict_on(teams: list[Team], turn: int, rules: HouseRules) -> Verdict[BattleResult]:
    """Finds who won, with the workings of both scores and then of any rewards."""
    first, second = teams
    first_score, first_working = _score(first, second, rules)
    second_score, second_working = _score(second, first, rules)
    grades = (_grade(first_score, second_score, rules), _grade(second_score, first_score, rules))
    sides = (first.as_side(first_working.total), second.as_side(second_working.total))
    winner = first if first_score > second_score else second
    winners = () if first_score == second_score else winner.players
    points = rules.victory_points(grades)
    result = BattleResult(turn=turn, sides=sides, winners=winners, grades=grades, victory_points=points)
    rewards = (_reward(first, grades[0], second, rules), _reward(second, grades[1], first, rules))
    return Verdict(result, (first_working, second_working, *(reward for reward in rewards if reward.total)))


def _score(own: Team, enemy: Team, rules: HouseRules) -> tuple[Fraction, Working]:
    """Gives one side's exact score, and its working, which is rounded up (CW-11)."""
    ratio = Fraction(enemy.points, own.points)
    multiplier = min(max(ratio, 1 / rules.ratio_cap), rules.ratio_cap)
    score = points_of(enemy.lost) * multiplier
    terms = [Term(f"{model.name} {model.fate}", signed(model.points), "CW-11") for model in enemy.lost]
    if not terms:
        terms.append(Term("No enemy model lost", "0", "CW-11"))
    limit = "" if multiplier == ratio else ", held to the limit"
    terms.append(Term(f"Fielded {own.points:,} against {enemy.points:,}{limit}", f"× {multiplier}", "CW-11"))
    if score.denominator != 1:
        terms.append(Term("Compared unrounded", f"{int(score):,} and {score % 1}", "CW-12"))
    return score, Working(f"Score for {own}", ceil(score), tuple(terms))


def _grade(own: Fraction, enemy: Fraction, rules: HouseRules) -> Grade:
    if own <= enemy:
        return "draw" if own == enemy else "defeat"
    return "decisive" if own * 100 >= enemy * rules.decisive_percent else "marginal"


def _reward(own: Team, grade: Grade, enemy: Team, rules: HouseRules) -> Working:
    purse = Purse(result=grade, prize_hull=own.prizes_from(enemy))
    earned = earnings(purse, rules)
    labels = earning_labels(purse, rules)
    terms = tuple(Term(labels[key], signed(amount), "CW-14") for key, amount in earned.items() if amount)
    return Working(f"Extra RP for {own.each}", sum(earned.values()), terms)
