"""Reporting a battle, and what its report comes to (CW-10 to CW-13)."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.exports import RosterRow
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.results import Side
from warroom.engine.state import Campaign
from warroom.engine.text import signed
from warroom.engine.working import Term, Working
from warroom.kit.battles import Verdict, for_the_gamesmaster
from warroom.kit.damage import FieldedForce, check_damage
from warroom.kit.filings import Duel
from warroom.kit.models import by_id, points_of
from warroom.kit.paired_battles import PairedBattles
from warroom.kit.rosters import model_choices
from warroom.rulesets.convoy_war.rules.fleets import ROSTERS
from warroom.rulesets.convoy_war.rules.resources import LEDGER, earnings
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import BattleResult, ConvoyWar, Fielded, Grade, Model, Purse
from warroom.rulesets.convoy_war.rules.view import ConvoyView


class Report(Action, frozen=True, tag="report"):
    """Lists every model that either side fielded, with what happened to it, for the opponent to confirm."""

    label = "Report the result"
    fielded: Annotated[Fielded, about("Models fielded")] = ()

    @classmethod
    def choices(cls, view: ConvoyView, subject: str) -> dict[str, Choices]:
        models = (model for side in view.game.battles[subject].sides for model in view.game.fleets[side].on_battle)
        return {"fielded": model_choices(view, models, "Only the two sides' models on Battle can be fielded", "CW-10")}

    def check(self, view: ConvoyView, subject: str) -> None:
        for side in view.game.battles[subject].sides:
            models = by_id(view.game.fleets[side].models)
            entries = [entry for entry in self.fielded if entry.model in models]
            if not entries:
                why = f"Each side fields at least one model; mark those that {view.players[side]} used."
                raise Refusal(why, "CW-11")
            check_damage(entries, models, "CW-13")

    def apply(self, context: Context[ConvoyWar]) -> None:
        BATTLES.file(context, self.fielded)


Settle = for_the_gamesmaster(Report)


class ConvoyBattles(PairedBattles[ConvoyWar, Fielded, BattleResult]):
    report_action = Report
    settle_action = Settle

    def judge(self, campaign: Campaign[ConvoyWar], battle: Duel, report: Fielded) -> Verdict[BattleResult]:
        game = campaign.game
        forces = [FieldedForce.of(campaign.players[side], game.fleets[side].models, report) for side in battle.sides]
        result, workings = verdict_on(forces, game.turn, game.settings)
        damage = (force.hull_lost("CW-13") for force in forces if force.after != force.before)
        return Verdict(result, (*workings, *damage))

    def settle(self, context: Context[ConvoyWar], battle: Duel, report: Fielded, result: BattleResult) -> None:
        fleets = context.game.fleets
        forces = {side: FieldedForce.of(context.players[side], fleets[side].models, report) for side in battle.sides}
        for side, grade in zip(battle.sides, result.grades, strict=True):
            fleet = fleets[side]
            enemy = battle.opponent(side)
            fleets[side] = replace(
                fleet,
                models=forces[side].applied_to(fleet.models),
                purse=replace(fleet.purse, result=grade, prize_hull=forces[enemy].hull_prized),
                results=fleet.results | {grade: fleet.results.get(grade, 0) + 1},
                met=fleet.met | {enemy: fleet.met.get(enemy, 0) + 1},
            )

    def fielded_rows(self, view: ConvoyView, player: str) -> Iterable[RosterRow]:
        return ROSTERS.rows(player, view.game.fleets[player].on_battle)


BATTLES = ConvoyBattles()


def verdict_on(forces: list[FieldedForce[Model]], turn: int, rules: HouseRules) -> Verdict[BattleResult]:
    """Finds who won, with the workings of both scores and then of any rewards."""
    first, second = forces
    first_score, first_working = _score(first, second, rules)
    second_score, second_working = _score(second, first, rules)
    grades = (_grade(first_score, second_score, rules), _grade(second_score, first_score, rules))
    result = BattleResult(
        turn=turn,
        sides=(
            Side((first.player,), first.points, first_working.total),
            Side((second.player,), second.points, second_working.total),
        ),
        winners=tuple(f.player for f, grade in zip(forces, grades, strict=True) if grade in ("decisive", "marginal")),
        grades=grades,
        victory_points=rules.victory_points(grades),
    )
    rewards = (_reward(first, grades[0], second, rules), _reward(second, grades[1], first, rules))
    return Verdict(result, (first_working, second_working, *(reward for reward in rewards if reward.total)))


def _score(own: FieldedForce[Model], enemy: FieldedForce[Model], rules: HouseRules) -> tuple[Fraction, Working]:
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
    return score, Working(f"Score for {own.player}", ceil(score), tuple(terms))


def _grade(own: Fraction, enemy: Fraction, rules: HouseRules) -> Grade:
    if own <= enemy:
        return "draw" if own == enemy else "defeat"
    return "decisive" if own * 100 >= enemy * rules.decisive_percent else "marginal"


def _reward(own: FieldedForce[Model], grade: Grade, enemy: FieldedForce[Model], rules: HouseRules) -> Working:
    earned = earnings(Purse(result=grade, prize_hull=enemy.hull_prized), rules)
    terms = tuple(Term(LEDGER.headings[key].title, signed(amount), "CW-14") for key, amount in earned.items() if amount)
    return Working(f"Extra RP for {own.player}", sum(earned.values()), terms)
