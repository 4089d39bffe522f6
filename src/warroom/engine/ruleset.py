"""The record that a rule system hands to the engine."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any, Protocol

from warroom.club.game_values import Glossary
from warroom.engine import real_dice
from warroom.engine.actions import Action
from warroom.engine.bots import Bot, BotStyle, LabHints
from warroom.engine.context import Context
from warroom.engine.exports import Exports
from warroom.engine.fields import Field
from warroom.engine.real_dice import DiceTask, Part
from warroom.engine.rulebook import Rulebook
from warroom.engine.standings import Standing
from warroom.engine.state import Campaign, Game, Settings
from warroom.engine.tasks import Task, Wait, veil
from warroom.engine.view import View, Viewer
from warroom.engine.working import Line

Upgrade = Callable[[dict[str, Any]], None]


class Records(Protocol):
    """The JSON of what `Context.record` kept."""

    def record(self, kind: str, subject: str, number: int) -> bytes | None: ...

    def records(self, kind: str, subject: str, until: int, most: int) -> tuple[tuple[int, bytes], ...]:
        """With their numbers, newest first."""


@dataclass(frozen=True)
class Widget:
    """A form of its own for an action, as a template of the ruleset with the macros that `form.html` names."""

    template: str
    # Turns the widget's inputs into the action's fields, where they are not named after them.
    read: Callable[[View[Any], str, Mapping[str, str]], dict[str, Any]] | None = None
    # Corrects rows that have just been imported, in place, and says what it changed.
    review: Callable[[View[Any], list[dict[str, str]]], list[str]] | None = None


@dataclass(frozen=True)
class Page:
    """A page of the ruleset's own, drawn by its template of the same name. It has a tab if it has a title."""

    name: str
    title: str
    context: Callable[[View[Any], Mapping[str, str], Records], dict[str, Any]] = lambda view, query, kept: {}
    # The page whose tab is lit while this one is open, if it has none.
    under: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset:
    key: str
    title: str
    blurb: str
    # For how many and for how long, to help a club choose.
    suits: str = ""
    package: str
    settings: type[Settings]
    game: type[Game]
    # Each step of a turn, by the `phase` that shows it as current. Empty if there are no turns.
    phases: Mapping[str, str]
    actions: tuple[type[Action], ...]
    # Each way in which it can end, and how a report says it: "by a vote".
    endings: Mapping[str, str]
    rulebook: Callable[[Any], Rulebook]
    tasks: Callable[[Campaign[Any]], Iterable[Task]]
    # What one player may start at any time. These never wait, so they are made only for whoever is looking.
    free_tasks: Callable[[Campaign[Any], str], Iterable[Task]] = lambda campaign, player: ()
    # Does all that needs no answer, until some task holds the campaign up or it ends.
    advance: Callable[[Context[Any]], None]
    # The same during set-up, such as drawing a map for those who have joined.
    prepare: Callable[[Context[Any]], None] = lambda context: None
    # Before house rules change in set-up: refuses if that would leave the start unequal, or else lets `prepare` redo.
    before_new_rules: Callable[[Any, Sequence[Field]], None] = lambda game, changing: None
    # Applies a leaver's final results, calls off their other battles, and takes all that is theirs out of play (CO-4).
    withdraw: Callable[[Context[Any], str], None]
    # Who is still in the running, which is public. A departure that leaves fewer than two ends the campaign (CO-5).
    contenders: Callable[[Campaign[Any]], Iterable[str]] = lambda campaign: campaign.present
    # By player, the proxies that were named in secret under the ruleset's own rules, as far as the viewer may know.
    governors: Callable[[Campaign[Any], Viewer], dict[str, str]] = lambda campaign, viewer: {}
    # The player has named this proxy, or with "" nobody, so any other governor of theirs stands down (CO-4).
    replace_governor: Callable[[Context[Any], str, str], None] = lambda context, player, proxy: None
    # Before any ending: gives what was played its whole effect, and voids the rest. It opens no new phase (CO-5).
    wind_up: Callable[[Context[Any]], None] = lambda context: None
    # Whether ending now would bring a secret into the standings. The answer must follow from what everyone can see.
    ending_is_secret: Callable[[Campaign[Any]], bool] = lambda campaign: False
    # If not, play cannot stop for real dice, since the wait would tell everyone that something was being rolled for.
    rolls_in_the_open: bool = True
    # Games played side by side, so that real dice hold up only their own. `advance` skips any that `waits_for_dice`.
    parts: Callable[[Campaign[Any]], Sequence[Part]] = lambda campaign: ()
    # Gives every player in a scratch copy more than they could spend, so that an amendment can let a debt stand.
    lend: Callable[[Any], None] = lambda game: None
    # If so, the join form does not ask for one.
    has_own_factions: bool = False
    # The steps that a weekly schedule is first offered for.
    main_steps: tuple[str, ...] = ()
    glossary: Glossary = field(default_factory=Glossary)
    view: Callable[[Campaign[Any], Viewer], object]
    standings: Callable[[View[Any]], list[Standing]]
    # The log lines that a player needs before them all turn, by their text there, as the Now page is to show them.
    briefing: Callable[[View[Any]], Mapping[str, Line]] = lambda view: {}
    bot: Callable[[Random, BotStyle], Bot]
    trials: LabHints = field(default_factory=LabHints)
    # How many turns, or games a player, are over; and settings under which a demo outlasts so many.
    progress: Callable[[Any], int]
    settings_to_outlast: Callable[[int], Settings]
    # How many of those make a good first impression.
    showcase: int
    # Why a task that this seat may have had is gone, from its id; or "" if there is no more to say.
    why_over: Callable[[View[Any], str], str] = lambda view, task_id: ""
    # While anything is awaited in secret, even the viewer, all of these are shown in its place.
    veils: tuple[Wait, ...] = (veil("secret", "Secret business", "Whoever is awaited gets their default."),)
    # House rules that switch options on, for the shared tests to play beside the usual ones.
    variants: tuple[Settings, ...] = ()
    widgets: Mapping[type[Action], Widget] = field(default_factory=dict)
    pages: tuple[Page, ...] = ()
    exports: Exports = field(default_factory=Exports)
    # Functions that its templates may call.
    helpers: Mapping[str, object] = field(default_factory=dict)
    # The first turns a stored game of format 1 into format 2, and so on.
    upgrades: tuple[Upgrade, ...] = ()

    @cached_property
    def steps(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.phases.values()))

    def open_tasks(self, campaign: Campaign[Any], players: Iterable[str] | None = None) -> list[Task]:
        """With the free tasks of `players`, who are everyone unless given."""
        if campaign.status not in ("setup", "running") or campaign.is_archived:
            return []
        if self.waits_for_dice(campaign):
            return list(self.dice_tasks(campaign))
        free = (self.free_tasks(campaign, player) for player in (campaign.present if players is None else players))
        return list(chain(self.dice_tasks(campaign), self.tasks(campaign), *free))

    def dice_tasks(self, campaign: Campaign[Any]) -> list[DiceTask]:
        return list(real_dice.dice_tasks(campaign.pending_dice, self.parts(campaign))) if campaign.pending_dice else []

    def waits_for_dice(self, campaign: Campaign[Any], subject: str = "") -> bool:
        """Whether real dice hold up all of play, or else the part with that subject."""
        return campaign.pending_dice is not None and any(
            task.subject in ("", subject) for task in self.dice_tasks(campaign)
        )

    def waiting_tasks(self, campaign: Campaign[Any]) -> list[Task]:
        return [task for task in self.open_tasks(campaign, ()) if task.waits]
