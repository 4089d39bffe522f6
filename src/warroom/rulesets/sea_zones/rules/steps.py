"""There are no turns: each Encounter goes through these steps at its own pace."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from warroom.engine.context import Context
from warroom.engine.parts import Part
from warroom.engine.real_dice import DiceGroup
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, TaskKey
from warroom.kit import confirmation
from warroom.rulesets.sea_zones.rules import (
    battle,
    choosing_objectives,
    control_offers,
    deployment,
    forces,
    invitations,
    limit_bids,
    terrain,
    terrain_bids,
    transports_and_bases,
)
from warroom.rulesets.sea_zones.rules.asking import roll_prefix
from warroom.rulesets.sea_zones.rules.closing import call_off, close
from warroom.rulesets.sea_zones.rules.names import title_of
from warroom.rulesets.sea_zones.rules.state import Encounter, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView


@dataclass(frozen=True)
class Step:
    # Players see several steps under one heading.
    heading: str
    # Who has a say as it begins. A step that asks nobody passes at once.
    asks: Callable[[SeaZones, Encounter], list[str]] = lambda game, encounter: []
    tasks: Callable[[Campaign[SeaZones], Encounter], Iterable[Task]] = lambda campaign, encounter: ()
    # What happens once nobody is awaited.
    finish: Callable[[Context[SeaZones], Encounter], None] = lambda context, encounter: None


def _everyone(game: SeaZones, encounter: Encounter) -> list[str]:
    return list(encounter.parties)


def _challenger(game: SeaZones, encounter: Encounter) -> list[str]:
    return [encounter.challenger]


def _call_off_unreported(context: Context[SeaZones], encounter: Encounter) -> None:
    call_off(context, encounter, "never_reported")


# In order. A step's key is also the kind of its tasks.
STEPS = {
    # A challenge begins this step.
    "invited": Step("Challenge", tasks=invitations.invitation_tasks),
    "bid": Step("Forces", limit_bids.bidders, limit_bids.bid_tasks, limit_bids.reveal_bids),
    "force": Step("Forces", _everyone, forces.force_tasks, forces.reveal_forces),
    "terrain": Step("Location", _challenger, terrain.terrain_tasks, terrain.roll_terrain),
    # The terrain roll begins this step, as often as it gives icebergs in a Central zone.
    "icebergs": Step("Location", tasks=terrain.iceberg_tasks, finish=terrain.roll_terrain),
    "ground": Step("Location", terrain_bids.bidders, terrain_bids.bid_tasks, terrain_bids.reveal_bids),
    "declare": Step(
        "Objectives",
        choosing_objectives.first_to_declare,
        choosing_objectives.declare_tasks,
        choosing_objectives.complete_declared,
    ),
    "counter": Step(
        "Objectives",
        choosing_objectives.next_to_declare,
        choosing_objectives.declare_tasks,
        choosing_objectives.complete_declared,
    ),
    "base": Step("Objectives", transports_and_bases.base_placers, transports_and_bases.base_tasks),
    "trim": Step(
        "Objectives",
        transports_and_bases.trimmers,
        transports_and_bases.trim_tasks,
        transports_and_bases.recheck_smaller_forces,
    ),
    "secret": Step(
        "Objectives",
        choosing_objectives.choosers_of_secrets,
        choosing_objectives.secret_tasks,
        choosing_objectives.complete_secrets,
    ),
    "ends": Step("Objectives", _challenger, deployment.game_length_tasks),
    "deploy": Step("Battle", deployment.edge_buyers, deployment.edge_tasks, deployment.announce_battle),
    "battle": Step("Battle", _everyone, battle.battle_tasks, battle.end_game),
    # `EncounterReports` has this step's tasks, and a final report begins the next.
    "report": Step("Report", _everyone, finish=_call_off_unreported),
    "control": Step("Report", tasks=control_offers.offer_tasks, finish=close),
}
_NEXT_STEP = dict(pairwise(STEPS))
# The kinds of task whose subject is an Encounter.
_KINDS = (*STEPS, *confirmation.KINDS, "sent", "joined", "sheet", "drift", "umpire", "unplayed")


class Encounters(Part[SeaZones]):
    """Takes each Encounter from step to step."""

    actions = (
        *invitations.ACTIONS,
        limit_bids.Bid,
        forces.PickForce,
        forces.NoForce,
        *terrain.ACTIONS,
        terrain_bids.BidOnTerrain,
        choosing_objectives.Declare,
        choosing_objectives.ChooseSecrets,
        transports_and_bases.PlaceBase,
        transports_and_bases.Trim,
        deployment.EndsBy,
        deployment.Deploy,
        *battle.ACTIONS,
        control_offers.BuyControl,
        control_offers.ForgoControl,
    )

    def tasks(self, campaign: Campaign[SeaZones]) -> Iterator[Task]:
        for encounter in campaign.game.encounters.values():
            yield from STEPS[encounter.step].tasks(campaign, encounter)

    def advance(self, context: Context[SeaZones]) -> None:
        context.game.phase = "encounters"
        control_offers.withdraw_offers_without_room(context)
        invitations.drop_second_encounters(context)
        for encounter in list(context.game.encounters.values()):
            if not context.waits_for_dice(encounter.id):
                terrain.roll_drift(context, encounter)
                _play_on(context, encounter)
        invitations.decline_unaffordable_challenges(context)

    def dice_groups(self, campaign: Campaign[SeaZones]) -> Iterator[DiceGroup]:
        for encounter in campaign.game.encounters.values():
            yield DiceGroup(encounter.id, title_of(encounter, campaign.players), roll_prefix(encounter))

    def withdraw(self, context: Context[SeaZones], player: str) -> None:
        """Stops waiting for a leaver. `EncounterReports` has called off the Encounters that they were playing in."""
        for encounter in list(context.game.encounters.values()):
            is_only_guest = encounter.awaited == [player] and not encounter.is_accepted
            is_one_of_four = encounter.is_in_pairs and encounter.step == "invited" and player in encounter.awaited
            if is_only_guest or is_one_of_four:
                call_off(context, encounter, "left", context.players[player])
            else:
                encounter.stop_waiting_for(player)

    def wind_up(self, context: Context[SeaZones]) -> None:
        for encounter in list(context.game.encounters.values()):
            if encounter.is_settled:
                control_offers.let_offer_lapse(context, encounter)
            else:
                call_off(context, encounter, "campaign_ended")

    def why_over(self, view: SeaZonesView, key: TaskKey) -> str:
        if key.kind not in _KINDS:
            return ""
        encounter = next((each for each in view.game.encounters.values() if key.is_about(each.id)), None)
        if encounter is None:
            return "that Encounter is finished, or was called off"
        if key.kind == encounter.step:
            return "you have answered it"
        if key.kind == "drift" and encounter.step == "battle":
            return "that turn's drift has been rolled, or is waiting for real dice"
        if key.kind == "sheet":
            return "the game is over, so any more damage goes in the report"
        return "that Encounter has gone on to another step"


def _play_on(context: Context[SeaZones], encounter: Encounter) -> None:
    """Finishes step after step, until the Encounter waits for somebody or is closed, as the last step does."""
    game = context.game
    while not encounter.awaited:
        STEPS[encounter.step].finish(context, encounter)
        if encounter.id not in game.encounters:
            return
        if not encounter.awaited:
            step = _NEXT_STEP[encounter.step]
            encounter.begin_step(step, STEPS[step].asks(game, encounter))
