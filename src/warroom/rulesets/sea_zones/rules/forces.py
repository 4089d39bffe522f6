"""Picking forces, which are sealed and then revealed together (SZ-8, SZ-11, SZ-36)."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Caution, Task
from warroom.kit.models import by_id, points_of
from warroom.rulesets.sea_zones.rules.asking import step_task, take_answer, take_sealed_answer
from warroom.rulesets.sea_zones.rules.closing import blame_for_shirking, call_off, with_refund_note
from warroom.rulesets.sea_zones.rules.events.preparation import ForceSealed, ForcesRevealed, RevealedForce
from warroom.rulesets.sea_zones.rules.fleets import fieldable
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import Encounter, Force, Model, SeaZones
from warroom.rulesets.sea_zones.rules.victory import cost_of_shirking
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_fleet

Squadron = tuple[Annotated[str, one_of("fit", "Frigate")], ...]


class PickForce(Action, frozen=True, tag="pick_force"):
    """Seals a force. By default the dearest model has the commodore, and frigates of one class are one squadron."""

    label = "Seal your force"
    is_sealed = True
    models: Annotated[tuple[Annotated[str, one_of("fit", "Model")], ...], about("Force")] = ()
    commodore: Annotated[str | None, one_of("fit", "Commodore's ship")] = None
    squadrons: Annotated[tuple[Squadron, ...], about("Frigate squadrons")] = ()

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        encounter = view.game.encounters[subject]
        fleet = my_fleet(view)
        size = view.game.settings.size(encounter.size)

        def why_not(model_id: str) -> str:
            model = by_id(fleet.models).get(model_id)
            if model is None:
                return "A force is made of your own models."
            if not model.is_fit:
                remedy = "refitted" if model.hull_left else "replaced"
                return f"{model.name} cannot be fielded until it is {remedy}."
            if model.points > encounter.limit:
                return f"{model.name} alone is over the limit of {encounter.limit:,} points."
            return f"{size.name} forces have no large or massive models, and {model.name} is {model.size}."

        labels = {model.id: model.name for model in fieldable(fleet, size, encounter.limit)}
        return {"fit": Choices(labels, why_not, "SZ-11")}

    def check(self, view: SeaZonesView, subject: str) -> None:
        roster = by_id(my_fleet(view).models)
        check_force([roster[model] for model in self.models], view.game.encounters[subject].limit)
        if self.commodore and self.commodore not in self.models:
            raise Refusal(f"Your commodore is on {roster[self.commodore].name}, which is not in the force.", "SZ-17")
        frigates = {model for model in self.models if roster[model].kind == "frigate"}
        grouped = [model for squadron in self.squadrons for model in squadron]
        if len(set(grouped)) < len(grouped) or not frigates.issuperset(grouped):
            raise Refusal("A squadron is made of frigates in your force, and each is in only one.", "SZ-18")

    def apply(self, context: Context[SeaZones]) -> None:
        models = [model for model in context.game.fleets[context.player_id].models if model.id in self.models]
        force = form_force(models, self.commodore or "", self.squadrons)
        receipt = ForceSealed(context.player, len(models), force.points)
        take_sealed_answer(context, context.game.sealed_forces, force, "force", receipt)


class NoForce(Action, frozen=True, tag="no_force"):
    label = "Call it off"
    warning = "Field no force?"

    def apply(self, context: Context[SeaZones]) -> None:
        encounter = take_answer(context)
        call_off(context, encounter, "no_force", context.player)
        blame_for_shirking(context, encounter, context.player_id)


def check_force(models: list[Model], limit: int) -> None:
    if not models:
        raise Refusal("A force has at least one model.", "SZ-11")
    if len(by_id(models)) < len(models):
        raise Refusal("A model is in the force only once.", "SZ-11")
    total = points_of(models)
    if total > limit:
        raise Refusal(f"The limit is {limit:,} points; your force is {total:,}, {total - limit:,} over.", "SZ-11")


def form_force(models: list[Model], commodore: str, squadrons: Iterable[tuple[str, ...]]) -> Force:
    """Makes a force. If the commodore's ship is not among its models, the dearest one takes that place."""
    if commodore not in by_id(models):
        own_ships = [model for model in models if not model.is_temporary]
        commodore = max(own_ships or models, key=lambda model: model.points).id
    return Force(tuple(models), commodore, _form_squadrons(models, squadrons))


def _form_squadrons(models: list[Model], named: Iterable[tuple[str, ...]]) -> tuple[tuple[str, ...], ...]:
    """Keeps what is present of each named squadron, and groups the other frigates by class."""
    present = by_id(models)
    squadrons = [[frigate for frigate in squadron if frigate in present] for squadron in named]
    grouped = {frigate for squadron in squadrons for frigate in squadron}
    by_class: dict[str, list[str]] = {}
    for model in models:
        if model.kind == "frigate" and model.id not in grouped:
            by_class.setdefault(model.model_class.casefold(), []).append(model.id)
    return tuple(tuple(squadron) for squadron in (*squadrons, *by_class.values()) if squadron)


def force_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    leader = campaign.players[encounter.challenger]
    for player in encounter.asked:
        outcome = "The Encounter is void."
        if_silent = outcome
        if encounter.is_play_off and player != leader.id:
            cost = cost_of_shirking(campaign, leader.id, player)
            outcome = f"The Encounter is void, and {cost}."
            if_silent = outcome
            if leader.id in encounter.awaited:
                if_silent = f"The Encounter is void. Unless {leader} is passed over too, {cost}."
        yield step_task(
            encounter,
            player,
            "Pick a force",
            offers=(PickForce, NoForce),
            default=NoForce(),
            if_silent=if_silent,
            warnings=(Caution(NoForce, with_refund_note(f"{NoForce.warning} {outcome}", encounter)),),
        )


def has_smaller_force(encounter: Encounter, player: str, rules: HouseRules) -> bool:
    """In a 2 v 2, each pair's forces count as one (SZ-38)."""
    team = encounter.team(player)
    own = encounter.points_fielded(team)
    smallest_other = min(encounter.points_fielded(other) for other in encounter.teams if other != team)
    limit = encounter.limit * len(team)
    return limit * rules.smaller_least_percent <= own * 100 <= smallest_other * rules.smaller_percent


def reveal_forces(context: Context[SeaZones], encounter: Encounter) -> None:
    for player, party in encounter.parties.items():
        party.force = context.game.sealed_forces.pop(player)
    forces = []
    for player, party in encounter.parties.items():
        party.is_smaller = has_smaller_force(encounter, player, context.game.settings)
        forces.append(RevealedForce(context.players[player], party.force.points, party.is_smaller))
    context.emit(ForcesRevealed(tuple(forces)))
