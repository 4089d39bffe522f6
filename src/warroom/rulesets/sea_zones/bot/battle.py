"""How a bot plays an Encounter, reports it, and takes its reward."""

from dataclasses import replace
from statistics import fmean

from warroom.engine.actions import Action
from warroom.kit import lanchester
from warroom.kit.bot_table import strength, under_fire
from warroom.kit.confirmation import Confirm, Dispute, Uphold, Void
from warroom.kit.damage import after
from warroom.rulesets.sea_zones.bot.question import Question
from warroom.rulesets.sea_zones.rules.battle import CallTime, GameOver, NotPlayed, Ready
from warroom.rulesets.sea_zones.rules.battle_sheet import Mark
from warroom.rulesets.sea_zones.rules.control_offers import BuyControl, ForgoControl
from warroom.rulesets.sea_zones.rules.reporting import Report, Settle
from warroom.rulesets.sea_zones.rules.side_points import handicap_after, points_held, points_to_lead
from warroom.rulesets.sea_zones.rules.state import Flyers, Loss
from warroom.rulesets.sea_zones.rules.terrain import Drift
from warroom.rulesets.sea_zones.rules.view import my_id


def mark_damage(question: Question) -> Action:
    return Mark(question.any_option(Mark, "fielded"), damage=1)


def roll_drift(question: Question) -> Action:
    return Drift()


def end_game(question: Question) -> Action:
    if Ready in question.task.offers and question.chance(0.5):
        return Ready()
    return NotPlayed() if question.blunders(0.08) else GameOver()


def call_time(question: Question) -> Action | None:
    return CallTime() if question.blunders(0.1) else None


def report(question: Question, action: type[Report] = Report) -> Action:
    """Makes up a game, and reports it."""
    losses = _fight(question)
    fielded = question.encounter.fielded()
    afloat = {loss.model for loss in losses if after(fielded[loss.model], loss).hull_left}
    choices = action.choices(question.view, question.task.subject)

    def some(name: str, probability: float) -> tuple[str, ...]:
        return tuple(option for option in choices[name].labels if question.chance(probability))

    # Two claims, two players' flyers or two concessions could contradict each other, so it makes at most one of each.
    return action(
        losses=tuple(losses),
        exited=tuple(model for model in choices["exits"].labels if model in afloat and question.chance(0.1)),
        achieved=some("claims", 0.4)[:1],
        flyers=tuple(Flyers(player, left=3) for player in some("flyers", 0.4)[:1]),
        painted=some("players", 0.6),
        conceded=some("players", 0.04)[:1],
    )


def _fight(question: Question) -> list[Loss]:
    encounter = question.encounter
    # A pair fights as one force, under its first player's name, with the mean of their skills.
    strengths = {}
    skills = {}
    for team in encounter.teams:
        strengths[team[0]] = sum(strength(encounter.parties[player].force.models) for player in team)
        skills[team[0]] = fmean(question.style.skills.get(player, 1) for player in team)
    shares_lost = lanchester.fight(strengths, replace(question.style, skills=skills), question.random).losses
    losses = []
    for player, party in encounter.parties.items():
        enemy = question.random.choice(encounter.opponents(player))
        for hit in under_fire(party.force.models, shares_lost[encounter.team(player)[0]], question.random):
            losses.append(Loss(hit.model, hit.damage, hit.prized, by=enemy))
    return losses


def correct_report(question: Question) -> Action | None:
    return report(question) if question.chance(0.2) else None


def confirm_report(question: Question) -> Action:
    return Dispute("That is not the damage I recall.") if question.blunders(0.04) else Confirm()


def settle_dispute(question: Question) -> Action:
    return question.random.choice([Uphold(), report(question, Settle), Void()])


def buy_control_point(question: Question) -> Action:
    game = question.view.game
    player = my_id(question.view)
    free_points, _ = handicap_after(game, player, gained=1)
    would_lead = points_held(game, player) + 1 + free_points >= points_to_lead(game, player)
    could_end_a_demo = question.style.cautious and would_lead
    return ForgoControl() if could_end_a_demo or question.blunders(0.05) else BuyControl()
