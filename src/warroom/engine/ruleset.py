"""The record that a rule system hands to the engine."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from warroom.engine import real_dice
from warroom.engine.actions import Action
from warroom.engine.bots import LabHints
from warroom.engine.context import Context
from warroom.engine.currency import Currency
from warroom.engine.exports import Exports, Fixture, Posting, RosterRow
from warroom.engine.fields import Field
from warroom.engine.pages import Interface
from warroom.engine.parts import Part
from warroom.engine.real_dice import DiceGroup, DiceTask
from warroom.engine.records import Records
from warroom.engine.standings import Standing
from warroom.engine.state import Campaign, Game, Settings
from warroom.engine.tasks import Task, TaskKey, Wait, veil
from warroom.engine.turn_shape import TurnShape
from warroom.engine.view import View, Viewer

Upgrade = Callable[[dict[str, Any]], None]


@dataclass(frozen=True, kw_only=True)
class Secrecy:
    """For rules that hide more than sealed choices."""

    # While anything is awaited in secret, even from the viewer, all of these are shown in its place.
    veils: tuple[Wait, ...] = (veil("secret", "Secret business", "Whoever is awaited gets their default."),)
    # If not, play cannot stop for real dice, since the wait would tell everyone that something was being rolled for.
    rolls_in_the_open: bool = True
    # Whether ending now would bring a secret into the standings. The answer must follow from what everyone can see.
    ending_is_secret: Callable[[Campaign[Any]], bool] = lambda campaign: False
    # By player, the proxies that were named in secret under the ruleset's own rules, as far as the viewer may know.
    governors: Callable[[Campaign[Any], Viewer], dict[str, str]] = lambda campaign, viewer: {}
    # The player has named this proxy, or with "" nobody, so any other governor of theirs stands down (CO-4).
    replace_governor: Callable[[Context[Any], str, str], None] = lambda context, player, proxy: None


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset:
    key: str
    title: str
    blurb: str
    # The package that holds its rulebook, and any templates and static files.
    package: str
    settings: type[Settings]
    game: type[Game]
    # They are asked in this order.
    parts: tuple[Part[Any], ...]
    view: Callable[[Campaign[Any], Viewer], object]
    standings: Callable[[View[Any]], list[Standing]]

    # The first turns a stored game of format 1 into format 2, and so on.
    upgrades: tuple[Upgrade, ...] = ()
    secrecy: Secrecy = field(default_factory=Secrecy)
    interface: Interface = field(default_factory=Interface)
    exports: Exports = field(default_factory=Exports)
    lab: LabHints = field(default_factory=LabHints)

    @cached_property
    def actions(self) -> tuple[type[Action], ...]:
        return tuple(dict.fromkeys(action for part in self.parts for action in part.actions))

    @cached_property
    def phases(self) -> Mapping[str, str]:
        """The title of each step of a turn, by the `phase` that shows it as current. Empty if there are no turns."""
        return {phase: title for part in self.parts for phase, title in part.step_titles.items()}

    @cached_property
    def steps(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.phases.values()))

    @cached_property
    def scheduled_steps(self) -> tuple[str, ...]:
        return tuple(step for part in self.parts for step in part.scheduled_steps)

    @cached_property
    def awardable(self) -> dict[str, Currency]:
        return {key: currency for part in self.parts for key, currency in part.awardable.items()}

    @cached_property
    def turn_shape(self) -> TurnShape | None:
        return next((part.turn_shape for part in self.parts if part.turn_shape), None)

    @cached_property
    def game_kinds(self) -> frozenset[str]:
        return frozenset(kind for part in self.parts for kind in part.game_kinds)

    def waits_in_a_row(self, game: Game) -> int:
        return max(part.waits_in_a_row(game) for part in self.parts)

    def open_tasks(self, campaign: Campaign[Any], players: Iterable[str] | None = None) -> list[Task]:
        """Lists them with the free tasks of `players`, who are everyone unless given."""
        if campaign.status not in ("setup", "running") or campaign.is_archived:
            return []
        tasks: list[Task] = list(self.dice_tasks(campaign))
        if self.waits_for_dice(campaign):
            return tasks
        for part in self.parts:
            tasks += part.tasks(campaign)
        for player in campaign.present if players is None else players:
            tasks += self.free_tasks(campaign, player)
        return tasks

    def free_tasks(self, campaign: Campaign[Any], player: str) -> list[Task]:
        return [task for part in self.parts for task in part.free_tasks(campaign, player)]

    def waiting_tasks(self, campaign: Campaign[Any]) -> list[Task]:
        return [task for task in self.open_tasks(campaign, ()) if task.waits]

    def why_over(self, view: View[Any], key: TaskKey) -> str:
        reasons = (part.why_over(view, key) for part in self.parts)
        return next(filter(None, reasons), key.why_past(view.turn))

    def dice_groups(self, campaign: Campaign[Any]) -> list[DiceGroup]:
        return [group for part in self.parts for group in part.dice_groups(campaign)]

    def dice_tasks(self, campaign: Campaign[Any]) -> list[DiceTask]:
        if campaign.pending_dice is None:
            return []
        return list(real_dice.dice_tasks(campaign.pending_dice, self.dice_groups(campaign)))

    def waits_for_dice(self, campaign: Campaign[Any], subject: str = "") -> bool:
        """Whether real dice hold up all of play, or else the game with that subject."""
        if campaign.pending_dice is None:
            return False
        return any(task.subject in ("", subject) for task in self.dice_tasks(campaign))

    def contenders(self, campaign: Campaign[Any]) -> list[str]:
        """Lists who is still in the running. Unless a part says otherwise, that is everyone with a seat."""
        for part in self.parts:
            players = part.contenders(campaign)
            if players is not None:
                return list(players)
        return campaign.present

    def prepare(self, context: Context[Any]) -> None:
        for part in self.parts:
            part.prepare(context)

    def advance(self, context: Context[Any]) -> None:
        for part in self.parts:
            if context.campaign.status != "ended":
                part.advance(context)

    def before_new_rules(self, game: Game, changing: Sequence[Field]) -> None:
        for part in self.parts:
            part.before_new_rules(game, changing)

    def withdraw(self, context: Context[Any], player: str) -> None:
        for part in self.parts:
            part.before_withdrawal(context, player)
        for part in self.parts:
            part.withdraw(context, player)
        for part in self.parts:
            part.after_withdrawal(context, player)

    def wind_up(self, context: Context[Any]) -> None:
        for part in self.parts:
            part.wind_up(context)

    def lend(self, game: Game) -> None:
        for part in self.parts:
            part.lend(game)

    def fixtures(self, view: View[Any]) -> list[Fixture]:
        return [fixture for part in self.parts for fixture in part.fixtures(view)]

    def roster_rows(self, view: View[Any]) -> list[RosterRow]:
        return [row for part in self.parts for row in part.roster_rows(view)]

    def postings(self, view: View[Any], records: Records) -> list[Posting]:
        return [posting for part in self.parts for posting in part.postings(view, records)]

    def debts(self, view: View[Any]) -> list[str]:
        return [debt for part in self.parts for debt in part.debts(view)]
