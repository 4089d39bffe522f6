"""How a bot chooses among what it is offered."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from random import Random

from warroom.engine.actions import Action
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task
from warroom.engine.view import View

_CORRECTING = 0.1


def first_accepted(view: View[object], actions: Iterable[Action], subject: str = "") -> Action | None:
    for action in actions:
        with suppress(Refusal):
            action.validate(view, subject)
            return action
    return None


def inclinations(task: Task, keenness: Mapping[type[Action], float], random: Random, most: int) -> list[type[Action]]:
    """Draws `most` of a task's offers, weighted by how keen the bot is on each, which is 1 if unstated.

    For a task that holds nobody up, their sum is also the chance of drawing any. A sent report is seldom corrected.
    """
    weights = [keenness.get(offer, 1.0) for offer in task.offers]
    if not any(weights):
        return []
    chance = sum(weights) * _CORRECTING if task.kind == "correct" else sum(weights)
    if not task.waits and random.random() > chance:
        return []
    return random.choices(task.offers, weights, k=most)
