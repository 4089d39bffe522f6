"""There are no turns: each Encounter goes through these steps at its own pace."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from warroom.engine.context import Context
from warroom.engine.real_dice import DiceGroup
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.kit import muster, reports
from warroom.rulesets.sea_zones.rules import (
    battle,
    challenges,
    choosing_objectives,
    control_points,
    dockyard,
    forces,
    reporting,
    terrain,
    transports_and_bases,
)
from warroom.rulesets.sea_zones.rules.encounters import close, roll_prefix, title
from warroom.rulesets.sea_zones.rules.state import Encounter, SeaZones, engagements
from warroom.rulesets.sea_zones.rules.view import SeaZonesView


class Stage(NamedTuple):
    heading: str
    tasks: Callable[[Campaign[SeaZones], Encounter], Iterator[Task]]
    # Once nobody is awaited: the effects, of which the last asks the next step's players.
    then: tuple[Callable[[Context[SeaZones], Encounter], None], ...]


STAGES = {
    "invited": Stage("Challenge", challenges.invitation_tasks, (forces.open_bids,)),
    "bid": Stage("Forces", forces.bid_tasks, (forces.reveal_bids,)),
    "force": Stage("Forces", forces.force_tasks, (forces.reveal_forces,)),
    "terrain": Stage("Location", terrain.terrain_tasks, (terrain.settle_terrain,)),
    "icebergs": Stage("Location", terrain.iceberg_tasks, (terrain.settle_terrain,)),
    "ground": Stage("Location", terrain.ground_tasks, (terrain.reveal_terrain_bids,)),
    "declare": Stage("Objectives", choosing_objectives.declare_tasks, (choosing_objectives.settle_declared,)),
    "counter": Stage("Objectives", choosing_objectives.declare_tasks, (choosing_objectives.settle_declared,)),
    "base": Stage("Objectives", transports_and_bases.base_tasks, (transports_and_bases.open_trimming,)),
    "trim": Stage(
        "Objectives",
        transports_and_bases.trim_tasks,
        (transports_and_bases.recheck_smaller, choosing_objectives.open_secrets),
    ),
    "secret": Stage("Objectives", choosing_objectives.secret_tasks, (choosing_objectives.settle_secrets,)),
    "ends": Stage("Objectives", battle.ends_tasks, (battle.open_deployment,)),
    "deploy": Stage("Battle", battle.deploy_tasks, (battle.commence,)),
    "battle": Stage("Battle", battle.battle_tasks, (battle.end_game,)),
    "report": Stage("Report", reporting.tasks, (battle.never_reported,)),
    "control": Stage("Report", control_points.tasks, (close,)),
}


def tasks(campaign: Campaign[SeaZones]) -> Iterator[Task]:
    yield from muster.tasks(campaign, dockyard.EnterFleet)
    if campaign.game.phase != "setup":
        for encounter in campaign.game.encounters.values():
            yield from STAGES[encounter.step].tasks(campaign, encounter)


def free_tasks(campaign: Campaign[SeaZones], player: str) -> Iterator[Task]:
    game = campaign.game
    if game.phase != "setup" and player in game.fleets:
        engaged = engagements(game)
        yield challenges.board_task(game, player, engaged)
        yield dockyard.task(game, player, engaged)


def parts(campaign: Campaign[SeaZones]) -> list[DiceGroup]:
    return [
        DiceGroup(encounter.id, title(encounter, campaign.players), roll_prefix(encounter))
        for encounter in campaign.game.encounters.values()
    ]


def advance(context: Context[SeaZones]) -> None:
    game = context.game
    game.phase = "encounters"
    reporting.settle_decided(context)
    for encounter in list(game.encounters.values()):
        if context.waits_for_dice(encounter.id):
            continue
        terrain.roll_drift(context, encounter)
        while encounter.id in game.encounters and not encounter.awaited:
            for effect in STAGES[encounter.step].then:
                effect(context, encounter)
    challenges.decline_for_the_poor(context)
    control_points.end_if_won(context)


def why_over(view: SeaZonesView, task_id: str) -> str:
    kind, subject, *_ = (*task_id.split("-"), "")
    if kind in muster.WHY_OVER or kind == "dice" or not subject.isdigit():
        return muster.WHY_OVER.get(kind, "")
    if (encounter := view.game.encounters.get(subject)) is None:
        return "that Encounter is finished, or was called off"
    if kind in ("report", *reports.KINDS) and encounter.step in ("report", "control"):
        return reports.why_over(view, view.game.filings.get(subject), kind)
    if kind == "drift" and encounter.step == "battle":
        return "that turn's drift has been rolled, or is waiting for real dice"
    if kind == "sheet":
        return "the game is over, so any more damage goes in the report"
    return "you have answered it" if kind == encounter.step else "that Encounter has gone on to another step"
