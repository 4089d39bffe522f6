"""How a bot answers each task."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from random import Random

from warroom.engine.actions import Action
from warroom.engine.bots import BotStyle
from warroom.engine.tasks import Task
from warroom.kit.bots import first_accepted, inclinations
from warroom.kit.confirmation import Confirm, Dispute, Uphold, Void
from warroom.kit.lobby import Admit
from warroom.kit.open_phases import Done
from warroom.kit.readiness import NotPlaying, Ready
from warroom.rulesets.hex_conquest.bot.marching import Marcher, as_many_as_fit, can_be_spared
from warroom.rulesets.hex_conquest.bot.tabletop import fight, invent_army
from warroom.rulesets.hex_conquest.rules.advancements import Advance, Grant, veterans_of
from warroom.rulesets.hex_conquest.rules.aggression import Reopen
from warroom.rulesets.hex_conquest.rules.armies import EnterArmy
from warroom.rulesets.hex_conquest.rules.battles import Report, Settle
from warroom.rulesets.hex_conquest.rules.calls_for_help import CallHelp, NoHelp, allowance, help_by_sector
from warroom.rulesets.hex_conquest.rules.deployment import Deploy
from warroom.rulesets.hex_conquest.rules.deployment_plans import propose
from warroom.rulesets.hex_conquest.rules.forced_marches import StayPut
from warroom.rulesets.hex_conquest.rules.homes import PickHome
from warroom.rulesets.hex_conquest.rules.map_setup import SetMap
from warroom.rulesets.hex_conquest.rules.orders import Cancel
from warroom.rulesets.hex_conquest.rules.regrouping import Merge, MoveHome
from warroom.rulesets.hex_conquest.rules.retreats import Retreat
from warroom.rulesets.hex_conquest.rules.spills import Spill
from warroom.rulesets.hex_conquest.rules.units import ids_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView, planned_by_allies

# How keen a bot is on each action, against 1 for any other that a task offers.
_KEENNESS: dict[type[Action], float] = {
    Admit: 2,
    Deploy: 8,
    Cancel: 0.1,
    Reopen: 0.1,
    CallHelp: 5,
    Report: 0.9,
    Settle: 0.05,
    Ready: 0.1,
    NotPlaying: 0.04,
    Confirm: 9,
    Dispute: 0.5,
    Uphold: 0.1,
    Void: 0.02,
    MoveHome: 0.2,
    Advance: 0.4,
    Grant: 4,
}
# How often it says that it is done before it is awaited, and how often it splits a retreat.
_FINISHING_EARLY = 0.3
_SPLITTING = 0.2
# How often one that is not in earnest declines a forced march.
_STAYING_PUT = 0.4


@dataclass
class Bot:
    random: Random
    style: BotStyle

    @cached_property
    def _marcher(self) -> Marcher:
        return Marcher(self.random, self.style)

    def answer(self, view: HexConquestView, task: Task) -> Action | None:
        if task.kind == "aggression":
            return self._marcher.attack(view) or self._finish(task)
        if task.kind == "reinforcement":
            return self._marcher.bring_up(view) or self._finish(task)
        if task.kind == "march":
            return self._march(view) or StayPut()
        if task.kind == "fleet" and view.me in view.game.fleets | view.game.applicants:
            return None
        wanted = inclinations(task, _KEENNESS, self.random, most=1)
        return self._fill_in(wanted[0], view, task) if wanted else None

    def _march(self, view: HexConquestView) -> Action | None:
        stays_put = not self.style.earnest and self.random.random() < _STAYING_PUT
        return None if stays_put else self._marcher.force_march(view)

    def _finish(self, task: Task) -> Done | None:
        return Done() if task.waits or self.random.random() < _FINISHING_EARLY else None

    def _fill_in(self, action: type[Action], view: HexConquestView, task: Task) -> Action | None:
        def any_of(choices: str) -> str:
            return self.random.choice(list(action.choices(view, task.subject)[choices].labels))

        if issubclass(action, Report):
            report = fight(view, task.subject, self.style, self.random)
            return action(report.winner, report.losses)
        makers: dict[type[Action], Callable[[], Action | None]] = {
            EnterArmy: lambda: EnterArmy(invent_army(view.game.settings, self.random)),
            SetMap: lambda: SetMap(view.game.world.land),
            PickHome: lambda: PickHome(any_of("sites")),
            Deploy: lambda: Deploy(propose(view.game, view.me or "", avoid=planned_by_allies(view))),
            Cancel: lambda: Cancel(any_of("waiting")),
            CallHelp: lambda: _call_for_help(view, task),
            Dispute: lambda: Dispute("One of those units got away."),
            Retreat: lambda: self._retreat(any_of("refuges"), any_of("units")),
            Spill: lambda: task.default,
            Merge: lambda: Merge(any_of("pairs")),
            MoveHome: lambda: MoveHome(any_of("sites")),
            Advance: lambda: self._advance(view),
        }
        # Any other action has no fields.
        return makers.get(action, action)()

    def _retreat(self, to: str, unit: str) -> Retreat:
        return Retreat(to, (unit,)) if self.random.random() < _SPLITTING else Retreat(to)

    def _advance(self, view: HexConquestView) -> Action | None:
        unit = self.random.choice(veterans_of(view.game, view.me or "")).unit
        return first_accepted(view, [Advance(unit.id, "Veterans", 20)]) or Advance(unit.id, "Veterans")


def _call_for_help(view: HexConquestView, task: Task) -> CallHelp | NoHelp:
    """Calls as much as it may, but leaves a unit behind in each sector that has several."""
    battle = view.game.world.battle(task.subject)
    if battle.caller not in battle.defending and not can_be_spared(view):
        return NoHelp()
    near = [unit for units in help_by_sector(view.game, battle, battle.caller).values() for unit in units[:-1] or units]
    return CallHelp(ids_of(as_many_as_fit(near, allowance(view.game, battle))))
