"""Tourney: dice pair the players each round, and each stakes glory on their game in secret."""

from random import Random
from typing import Any

from tourney import play, state
from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle, LabHints
from warroom.engine.parts import Part
from warroom.engine.rulebook import Chapter, Rule, Rulebook, common_rules
from warroom.engine.ruleset import Ruleset
from warroom.engine.tasks import Task
from warroom.engine.view import View
from warroom.kit import muster, reports


def rulebook(rules: state.HouseRules) -> Rulebook:
    own = (
        Rule(
            "TY-1", "Rounds", f"Most glory after {rules.rounds} wins. Dice pair the players, and an odd one out rests."
        ),
        Rule("TY-2", "Stakes", f"Each seals a stake of 0 to {rules.highest_stake} glory."),
        Rule(
            "TY-3",
            "Glory",
            "The winner gains their stake and 1 more. The loser loses theirs. Either may call a game off.",
        ),
    )
    return Rulebook("An example, by Warroom.", (Chapter("The tourney", own), common_rules(rules)))


class Bot:
    def __init__(self, random: Random, style: BotStyle) -> None:
        self.random = random

    def answer(self, view: View[state.Seen], task: Task) -> Action | None:
        action = self.random.choice(task.offers)
        if action is play.Enter:
            return play.Enter("Sir Robot")
        if action is play.Stake:
            return play.Stake(self.random.randint(0, view.game.settings.highest_stake))
        if issubclass(action, play.Report):
            return action(self.random.choice(view.game.bouts[task.subject]))
        return reports.Dispute("I won.") if action is reports.Dispute else action()


class OwnRules(Part[Any]):  # TRANSITION
    actions = (play.Enter, play.Stake, play.Report, play.Settle, *muster.ACTIONS, *reports.ACTIONS)
    step_titles = {"stakes": "Stakes", "bouts": "Bouts"}
    tasks: Any = staticmethod(play.tasks)
    advance: Any = staticmethod(play.advance)
    withdraw: Any = staticmethod(play.withdraw)
    contenders: Any = staticmethod(muster.contenders)
    wind_up: Any = staticmethod(play.wind_up)


RULESET = Ruleset(
    key="tourney",
    title="Tourney",
    blurb="Dice pair the players each round, and each stakes glory on their game.",
    package=__name__,
    settings=state.HouseRules,
    game=state.Tourney,
    rulebook=rulebook,
    view=state.view,
    standings=state.standings,
    parts=(OwnRules(),),
    lab=LabHints(
        bot=Bot,
        endings={"last_round": "after the last round"},
        progress=lambda game: max(0, game.turn - 1),
        settings_to_outlast=lambda turns: state.HouseRules(rounds=min(99, turns + 3)),
        showcase=2,
    ),
)
