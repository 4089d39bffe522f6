"""Finds a ruleset's bot, and stands in for a ruleset that has none."""

from random import Random
from typing import Any

from warroom.engine.actions import Action, Choices
from warroom.engine.bots import Bot, BotStyle
from warroom.engine.fields import Field, describe
from warroom.engine.inputs import read
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.tasks import Task
from warroom.engine.view import View

_MOST_TRIES = 50
# How far above its least a random number, or the length of a list, may go if it has no limit.
_USUAL_RANGE = 3


def bot_for(ruleset: Ruleset, random: Random, style: BotStyle) -> Bot:
    if ruleset.lab.bot:
        return ruleset.lab.bot(random, style)
    return FormFillingBot(ruleset, random, style)


class FormFillingBot:
    """Lets the ruleset's parts answer what they can, and fills in any other form at random until it is accepted."""

    def __init__(self, ruleset: Ruleset, random: Random, style: BotStyle) -> None:
        self.ruleset = ruleset
        self.random = random
        self.style = style

    def answer(self, view: View[Any], task: Task) -> Action | None:
        for part in self.ruleset.parts:
            if action := part.bot_answer(view, task, self.random, self.style):
                return action
        for _ in range(_MOST_TRIES):
            action_type = self.random.choice(task.offers)
            inputs = self._random_value(describe(action_type), action_type.choices(view, task.subject))
            try:
                action = read(action_type, inputs)
                action.validate(view, task.subject)
            except Refusal:
                continue
            return action
        return task.default

    def _random_value(self, field: Field, choices: dict[str, Choices]) -> object:
        if field.choices:
            return self.random.choice(list(choices[field.choices].labels) or [""])
        least = field.least or 0
        match field.kind:
            case "record":
                return {part.name: self._random_value(part, choices) for part in field.parts}
            case "list":
                length = self.random.randint(least, least + _USUAL_RANGE)
                return [self._random_value(field.parts[0], choices) for _ in range(length)]
            case "number":
                most = least + _USUAL_RANGE if field.most is None else field.most
                return self.random.randint(least, most)
            case "option":
                return self.random.choice(field.options)
            case "flag":
                return self.random.choice([False, True])
            case "text":
                return f"Robot {self.random.randint(1, 99)}"
        return field.default
