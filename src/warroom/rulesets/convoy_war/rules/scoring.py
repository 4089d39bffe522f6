"""What a battle report comes to (CW-11 to CW-13)."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from msgspec import Struct

from warroom.engine.state import Player
from warroom.engine.text import count, signed
from warroom.engine.working import Term, Working
from warroom.kit.damage import Damage, after
from warroom.kit.models import by_id, points_of
from warroom.rulesets.convoy_war.rules.resources import earnings
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import Battle, Fleet, Grade, Model, Purse


class Side(Struct, frozen=True):
    player: Player
    # The fielded models, as they were and as they end.
    before: tuple[Model, ...]
    after: tuple[Model, ...]

    @property
    def points(self) -> int:
        return points_of(self.before)

    @property
    def lost(self) -> list[Model]:
        return [model for model in self.after if not model.hull_left]

    @property
    def hull_prized(self) -> int:
        return sum(model.hull for model in self.after if model.fate == "prized")


class Verdict(Struct, frozen=True):
    headline: str
    sides: tuple[Side, Side]
    grades: tuple[Grade, Grade]
    # Scores and Resource Points, and then each side's damage.
    rewards: tuple[Working, ...]
    damage: tuple[Working, ...]

    @property
    def workings(self) -> tuple[Working, ...]:
        return self.rewards + self.damage


def judge(
    battle: Battle,
    players: Mapping[str, Player],
    fleets: Mapping[str, Fleet],
    report: tuple[Damage, ...],
    rules: HouseRules,
) -> Verdict:
    first, second = (_side(players[side], fleets[side], report) for side in battle.sides)
    (first_score, first_working), (second_score, second_working) = (
        _score(first, second, rules),
        _score(second, first, rules),
    )
    grades = (_grade(first_score, second_score, rules), _grade(second_score, first_score, rules))
    workings = [first_working, second_working]
    headline = "a draw"
    for side, enemy, grade in ((first, second, grades[0]), (second, first, grades[1])):
        if grade in ("decisive", "marginal"):
            points = rules.decisive_vp if grade == "decisive" else rules.marginal_vp
            headline = f"{grade} victory for {side.player}, {signed(points)} VP"
        if earned := earnings(Purse(result=grade, prize_hull=enemy.hull_prized), rules):
            terms = tuple(Term(label, signed(amount), "CW-14") for label, amount in earned)
            workings.append(Working(f"Extra RP for {side.player}", sum(amount for _, amount in earned), terms))
    damage = tuple(working for side in (first, second) if (working := _damage(side)).terms)
    return Verdict(headline, (first, second), grades, tuple(workings), damage)


def _side(player: Player, fleet: Fleet, report: tuple[Damage, ...]) -> Side:
    models = by_id(fleet.models)
    entries = [(models[entry.model], entry) for entry in report if entry.model in models]
    return Side(player, tuple(model for model, _ in entries), tuple(after(model, entry) for model, entry in entries))


def _score(side: Side, enemy: Side, rules: HouseRules) -> tuple[Fraction, Working]:
    cap = Fraction(rules.ratio_cap_percent, 100)
    ratio = Fraction(enemy.points, side.points)
    held = min(max(ratio, 1 / cap), cap)
    score = points_of(enemy.lost) * held
    terms = [Term(f"{model.name} {model.fate}", signed(model.points), "CW-11") for model in enemy.lost]
    forces = f"Fielded {side.points:,} against {enemy.points:,}" + ("" if held == ratio else ", held to the limit")
    terms = [*(terms or [Term("No enemy model lost", "0", "CW-11")]), Term(forces, f"× {held}", "CW-11")]
    if score.denominator != 1:
        terms.append(Term("Compared unrounded", f"{int(score):,} and {score % 1}", "CW-12"))
    return score, Working(f"Score for {side.player}", ceil(score), tuple(terms))


def _grade(own: Fraction, enemy: Fraction, rules: HouseRules) -> Grade:
    if own <= enemy:
        return "draw" if own == enemy else "defeat"
    return "decisive" if own * 100 >= enemy * rules.decisive_percent else "marginal"


def _damage(side: Side) -> Working:
    total, terms = 0, []
    for before, now in zip(side.before, side.after, strict=True):
        if lost := before.hull_left - now.hull_left:
            state = f"{now.hull_left} of {now.hull} left" if now.hull_left else now.fate
            terms.append(Term(f"{now.name}: {state}", str(lost), "CW-13"))
            total += lost
    gone = f" ({count(len(side.lost), 'model')} gone)" if side.lost else ""
    return Working(f"Hull lost by {side.player}{gone}", total, tuple(terms))
