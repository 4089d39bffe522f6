"""A task that a bot is answering, with all that it decides by."""

from dataclasses import dataclass
from random import Random

from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.engine.tasks import Task
from warroom.rulesets.sea_zones.rules.ledger import xp_of
from warroom.rulesets.sea_zones.rules.settings import EncounterSize
from warroom.rulesets.sea_zones.rules.state import Encounter, Fleet
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_fleet, my_id


@dataclass(frozen=True)
class Question:
    view: SeaZonesView
    task: Task
    random: Random
    style: BotStyle

    @property
    def fleet(self) -> Fleet:
        return my_fleet(self.view)

    @property
    def xp(self) -> int:
        """What the bot has to spend, which is nothing if it is in debt."""
        return max(0, xp_of(self.view.game, my_id(self.view)))

    @property
    def encounter(self) -> Encounter:
        return self.view.game.encounters[self.task.subject]

    @property
    def size(self) -> EncounterSize:
        return self.view.game.settings.size(self.encounter.size)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def blunders(self, probability: float) -> bool:
        """Decides whether to throw a game away, which bots in a demo or in the lab never do."""
        return not self.style.cautious and not self.style.earnest and self.chance(probability)

    def options(self, action: type[Action], choices: str) -> list[str]:
        """Lists the values that an action's choices of that name allow."""
        return list(action.choices(self.view, self.task.subject)[choices].labels)

    def any_option(self, action: type[Action], choices: str) -> str:
        return self.random.choice(self.options(action, choices))
