"""What a ruleset's bots are told, and what the lab needs to know of a ruleset."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol

from warroom.engine.actions import Action
from warroom.engine.state import Settings
from warroom.engine.tasks import Task
from warroom.engine.view import View

# How many times its own strength a bot of each temperament will take on.
TEMPERAMENTS = {"wary": 0.75, "steady": 1.1, "bold": 1.5}


@dataclass(frozen=True)
class BotStyle:
    """Left as it is, a bot tries everything that the rules allow, which suits a test."""

    temperament: str = "steady"
    # For a demo: it never tries to end the campaign.
    cautious: bool = False
    # For the lab: it plays every game that it can, disputes none, and tries to win.
    earnest: bool = False
    # By seat, what a player's skill at the table multiplies their force by. It bears only on how games turn out.
    skills: Mapping[str, float] = field(default_factory=dict)

    @property
    def boldness(self) -> float:
        return TEMPERAMENTS[self.temperament]


class Bot(Protocol):
    def answer(self, view: View[Any], task: Task) -> Action | None:
        """None leaves the task alone, which a bot may do only if the task holds nobody up."""


@dataclass(frozen=True)
class Preset:
    """House rules for a campaign of some length."""

    # One word, as it is typed on the command line.
    name: str
    title: str
    # Only those that differ from the usual ones.
    settings: Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class LabHints:
    """What demos, the lab and the shared tests need to know of a ruleset."""

    # Without one, a bot fills in the forms at random.
    bot: Callable[[Random, BotStyle], Bot] | None = None
    # For how many and for how long, to help a club choose.
    suits: str = ""
    # How a report says each way of ending, by its key: "by a vote".
    endings: Mapping[str, str] = field(default_factory=lambda: {"last_turn": "at the last turn"})
    # How many turns, or games a player, are over.
    progress: Callable[[Any], int] = lambda game: max(0, game.turn - 1)
    # In rules with no turns, the present round if a house rule has the campaign played in rounds, or else 0.
    round: Callable[[Any], int] = lambda game: 0
    # House rules under which a demo lasts longer than so many, if the usual ones might not.
    settings_to_outlast: Callable[[int], Settings | None] = lambda turns: None
    # How many of those make a good first impression.
    showcase: int = 3
    # House rules that switch options on, for the shared tests to play beside the usual ones.
    variants: tuple[Settings, ...] = ()
    # The kinds of task that hold nobody up, but that an earnest player sees to.
    optional_tasks: tuple[str, ...] = ()
    # Those of them that start a game. In a demo, a bot starts one only to keep up with the visitor.
    game_starting_tasks: tuple[str, ...] = ()
    # Actions that an earnest bot is not offered.
    shunned_actions: tuple[type[Action], ...] = ()
    # The players who are out of a game.
    out: Callable[[Any], Iterable[str]] = lambda game: ()
    # How a player started, in a few words, from the game in its first turn and whether its map was given.
    start: Callable[[Any, str, bool], str] = lambda game, player, is_map_given: ""
    # The map that the gamesmaster drew, if any, as `set_map` takes it.
    drawn_map: Callable[[View[Any]], object] = lambda view: None
    presets: tuple[Preset, ...] = ()
