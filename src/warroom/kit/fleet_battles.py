"""Paired battles between fleets of models with hull. A report says what happened to each model that was fielded."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Annotated, Any, ClassVar, Generic, Protocol

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.bots import BotStyle
from warroom.engine.context import Context
from warroom.engine.exports import RosterRow
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign, Game, Player
from warroom.engine.tasks import Task
from warroom.engine.view import View
from warroom.kit import lanchester
from warroom.kit.battles import Verdict
from warroom.kit.bot_table import joint_force, strength, under_fire
from warroom.kit.confirmation import Uphold, Void
from warroom.kit.damage import Damage, FieldedForce, FieldedTeam, check_damage, damage_inputs, read_damage
from warroom.kit.filings import Duel, Filing, V
from warroom.kit.models import Vessel, by_id, points_of
from warroom.kit.paired_battles import PairedBattles, SitOut
from warroom.kit.pairings import G
from warroom.kit.rosters import M, Roster, Rosters, model_choices

Fielded = tuple[Damage, ...]
# How often a bot sends its report again, and how often one that is not in earnest sits a battle out.
_CORRECTING = 0.2
_SITTING_OUT = 0.03


class FightingFleet(Roster[Vessel], Protocol):
    @property
    def on_battle(self) -> Sequence[Vessel]:
        """The models that may be fielded this turn."""


class ViewWithFleetBattles(Protocol):
    """What a ruleset's view must hold for this part."""

    @property
    def fleets(self) -> Mapping[str, FightingFleet]: ...

    @property
    def applicants(self) -> Mapping[str, FightingFleet]: ...

    @property
    def battles(self) -> Mapping[str, Duel]: ...

    @property
    def filings(self) -> Mapping[str, Filing[Fielded, Any]]: ...


_View = View[ViewWithFleetBattles]


def _may_be_fielded(view: _View, battle_id: str) -> list[Vessel]:
    players = view.game.battles[battle_id].players
    return [model for player in players for model in view.game.fleets[player].on_battle]


class ReportDamage(Action, frozen=True, tag="report"):
    """Lists every model that either side fielded, with what happened to it, for the opponent to confirm."""

    label = "Report the result"
    # The ids of the ruleset's rules on what may be fielded, on fielding at least one model, and on damage.
    rules: ClassVar[tuple[str, str, str]] = ("CO-1", "CO-1", "CO-1")
    fielded: Annotated[Fielded, about("Models fielded")] = ()

    @classmethod
    def choices(cls, view: _View, subject: str) -> dict[str, Choices]:
        only = "Only the two sides' models on Battle can be fielded"
        fielding_rule, _, _ = cls.rules
        return {"fielded": model_choices(view, _may_be_fielded(view, subject), only, fielding_rule)}

    def check(self, view: _View, subject: str) -> None:
        _, force_rule, damage_rule = self.rules
        for team in view.game.battles[subject].teams:
            models = by_id(model for player in team for model in view.game.fleets[player].models)
            entries = [entry for entry in self.fielded if entry.model in models]
            if not entries:
                why = f"Each side fields at least one model; mark those that {view.names(team)} used."
                raise Refusal(why, force_rule)
            check_damage(entries, models, damage_rule)

    def apply(self, context: Context[Game]) -> None:
        context.part(FleetBattles).file(context, self.fielded)


class FleetBattles(PairedBattles[G, Fielded, V], Generic[G, M, V]):
    """Keeps the damage on the rosters. A ruleset names its `rosters`, and writes `score` and `reward`."""

    report_action: ClassVar[type[ReportDamage]]
    settle_action: ClassVar[type[ReportDamage]]
    rosters: Rosters[G, M]

    def score(self, game: G, teams: list[FieldedTeam[M]]) -> Verdict[V]:
        """Finds who won."""
        raise NotImplementedError

    def reward(self, game: G, result: V, teams: list[FieldedTeam[M]]) -> None:
        """Gives the result's effects, other than damage."""
        raise NotImplementedError

    def bots_force_size(self, view: View[Any], random: Random) -> int:
        """Gives the points a side at which bots play."""
        raise NotImplementedError

    def judge(self, campaign: Campaign[G], battle: Duel, report: Fielded) -> Verdict[V]:
        teams = teams_in(campaign.players, campaign.game.fleets, battle, report)
        result, workings = self.score(campaign.game, teams)
        forces = (force for team in teams for force in team.forces)
        _, _, damage_rule = self.report_action.rules
        damage = (force.hull_lost(damage_rule) for force in forces if force.after != force.before)
        return Verdict(result, (*workings, *damage))

    def settle(self, context: Context[G], battle: Duel, report: Fielded, result: V) -> None:
        fleets = context.game.fleets
        teams = teams_in(context.players, fleets, battle, report)
        for team, enemy in zip(teams, reversed(teams), strict=True):
            for force in team.forces:
                fleet = fleets[force.player.id]
                met = fleet.met | {foe.id: fleet.met.get(foe.id, 0) + 1 for foe in enemy.players}
                fleets[force.player.id] = replace(fleet, models=force.applied_to(fleet.models), met=met)
        self.reward(context.game, result, teams)

    def who_played(self, game: G, battle: Duel, filing: Filing[Fielded, V]) -> tuple[str, ...]:
        fielded = {entry.model for entry in filing.report or ()}
        return tuple(player for player in filing.players if not fielded.isdisjoint(by_id(game.fleets[player].models)))

    def fielded_rows(self, view: View[Any], player: str) -> Iterable[RosterRow]:
        return self.rosters.rows(player, view.game.fleets[player].on_battle)

    def bot_answer(self, view: View[Any], task: Task, random: Random, style: BotStyle) -> Action | None:
        if task.kind == "dispute":
            settled = self.settle_action(self.made_up_report(view, task.subject, random, style))
            return random.choice([Uphold(), settled, Void()])
        if task.kind == self.kind and not style.earnest and random.random() < _SITTING_OUT:
            return SitOut()
        if task.kind == self.kind or (task.kind == "correct" and random.random() < _CORRECTING):
            return self.report_action(self.made_up_report(view, task.subject, random, style))
        return super().bot_answer(view, task, random, style)

    def made_up_report(self, view: _View, battle_id: str, random: Random, style: BotStyle) -> Fielded:
        size = self.bots_force_size(view, random)
        fleets = view.game.fleets
        teams = view.game.battles[battle_id].teams
        forces = {team[0]: joint_force([fleets[player].on_battle for player in team], size, random) for team in teams}
        style = lanchester.in_teams(style, teams)
        losses = lanchester.fight({first: strength(force) for first, force in forces.items()}, style, random).losses
        return tuple(entry for first, force in forces.items() for entry in under_fire(force, losses[first], random))


def teams_in(
    players: Mapping[str, Player], fleets: Mapping[str, Roster[M]], battle: Duel, report: Fielded
) -> list[FieldedTeam[M]]:
    """Sorts a report by team. An ally who fielded no model took no part."""
    teams = []
    for team in battle.teams:
        forces = (FieldedForce.of(players[player], fleets[player].models, report) for player in team)
        teams.append(FieldedTeam(tuple(force for force in forces if force.before)))
    return teams


def points_on_battle(view: _View, team: Iterable[str]) -> int:
    return sum(points_of(view.game.fleets[player].on_battle) for player in team)


def report_inputs(view: _View, battle_id: str) -> dict[str, str]:
    """Fills the report form with the report that is to be corrected, if there is one."""
    filing = view.game.filings.get(battle_id)
    return damage_inputs(filing.report or ()) if filing else {}


def read_report(view: _View, battle_id: str, inputs: Mapping[str, str]) -> dict[str, Any]:
    ticked = (model for model in _may_be_fielded(view, battle_id) if model.id in inputs)
    return {"fielded": [read_damage(model.id, inputs) for model in ticked]}
