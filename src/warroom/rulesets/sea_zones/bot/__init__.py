"""A player, or gamesmaster, who sees only their own view."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.engine.tasks import Task
from warroom.rulesets.sea_zones.bot import battle, challenges, fleet, preparation
from warroom.rulesets.sea_zones.bot.question import Question
from warroom.rulesets.sea_zones.rules.lobby import LOBBY
from warroom.rulesets.sea_zones.rules.view import SeaZonesView

# By the kind of task. Any other gets its default.
_ANSWERS: dict[str, Callable[[Question], Action | None]] = {
    "fleet": fleet.enter_fleet,
    "dockyard": fleet.visit_dockyard,
    "challenge": challenges.send_challenge,
    "round": challenges.find_opponent,
    "end_round": challenges.end_round,
    "invited": challenges.answer_challenge,
    "sent": challenges.stop_waiting,
    "bid": preparation.bid_on_limit,
    "force": preparation.pick_force,
    "terrain": preparation.set_out_terrain,
    "icebergs": preparation.keep_or_reroll_icebergs,
    "ground": preparation.bid_on_terrain,
    "declare": preparation.declare_objectives,
    "counter": preparation.declare_objectives,
    "base": preparation.place_base,
    "secret": preparation.choose_secrets,
    "ends": preparation.agree_game_length,
    "deploy": preparation.buy_edge,
    "sheet": battle.mark_damage,
    "drift": battle.roll_drift,
    "battle": battle.end_game,
    "umpire": battle.call_time,
    "report": battle.report,
    "correct": battle.correct_report,
    "confirm": battle.confirm_report,
    "dispute": battle.settle_dispute,
    "control": battle.buy_control_point,
}
# These stay open once they are answered, and a bot sometimes changes its mind.
_CHANGEABLE = ("bid", "force", "ground", "secret", "battle", "report")


@dataclass
class Bot:
    random: Random
    style: BotStyle

    def answer(self, view: SeaZonesView, task: Task) -> Action | None:
        if task.kind not in _ANSWERS:
            return LOBBY.bot_answer(view, task, self.random, self.style) or task.default
        question = Question(view, task, self.random, self.style)
        if task.kind in _CHANGEABLE and not task.waits and not question.chance(0.2):
            return None
        return _ANSWERS[task.kind](question)
