"""Transports and bases, and trimming a force to make room for them (SZ-27, SZ-28)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed
from warroom.kit.models import MOST_HULL, by_id, points_of
from warroom.rulesets.sea_zones.rules.asking import step_task, take_answer
from warroom.rulesets.sea_zones.rules.events.preparation import AddedModel, BasePlaced, ForceTrimmed, SmallerForceLost
from warroom.rulesets.sea_zones.rules.forces import check_force, form_force, has_smaller_force
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import Encounter, Force, Model, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView, my_id


class PlaceBase(Action, frozen=True, tag="place_base"):
    label = "Name who holds the base"
    holder: Annotated[str, one_of("holders", "Holder")]

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        victim, challenger = view.game.encounters[subject].base_contestants
        labels = {victim: f"{view.players[victim].name} holds it, and you attack", challenger: "You hold it"}
        return {"holders": Choices(labels, lambda _: "The base is held by you, or by the objective's victim.", "SZ-28")}

    def apply(self, context: Context[SeaZones]) -> None:
        take_answer(context).base_holder = self.holder
        context.emit(BasePlaced(context.players[self.holder]))


def base_placers(game: SeaZones, encounter: Encounter) -> list[str]:
    return [encounter.challenger] if encounter.base_contestants else []


def base_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    victim, _ = encounter.base_contestants
    if_silent = f"The base goes to {campaign.players[victim]}."
    for player in encounter.awaited:
        yield step_task(encounter, player, "Who holds the base?", default=PlaceBase(victim), if_silent=if_silent)


def _has_convoy(encounter: Encounter, player: str) -> bool:
    return encounter.parties[player].aim("supply_convoy") is not None


class Base(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, about("The base", min_length=1, max_length=40)]
    points: Annotated[int, about("Its points", rule="SZ-28", ge=1, le=100_000)]
    hull: Annotated[int, about("Its hull", rule="SZ-28", ge=1, le=MOST_HULL)]


class Trim(Action, frozen=True, tag="trim"):
    """Adds the transports or base that an objective calls for, keeping as much of the force as then fits."""

    label = "Confirm your force"
    models: Annotated[tuple[Annotated[str, one_of("force", "Model")], ...], about("Models kept")] = ()
    transports: Annotated[int, about("Transports", rule="SZ-27", ge=0)] = 0
    base: Annotated[Base | None, about("Base")] = None

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        force = view.game.encounters[subject].parties[my_id(view)].force
        labels = {model.id: model.name for model in force.models}
        return {"force": Choices(labels, lambda _: "You can only drop models from your force, not add any.", "SZ-27")}

    def check(self, view: SeaZonesView, subject: str) -> None:
        encounter = view.game.encounters[subject]
        rules = view.game.settings
        player = my_id(view)
        if _has_convoy(encounter, player) and not 1 <= self.transports <= rules.most_transports:
            raise Refusal(f"A Supply Convoy has from 1 to {count(rules.most_transports, 'transport')}.", "SZ-27")
        if self.transports and not _has_convoy(encounter, player):
            raise Refusal("Transports sail only for a Supply Convoy.", "SZ-27")
        if self.base and encounter.base_holder != player:
            raise Refusal("You do not hold a base.", "SZ-28")
        if not self.base and encounter.base_holder == player:
            raise Refusal("You hold the base, so say what it is.", "SZ-28")
        force = by_id(encounter.parties[player].force.models)
        kept = [force[model] for model in self.models]
        check_force(kept + self.added_models(player, rules), encounter.limit)

    def added_models(self, player: str, rules: HouseRules) -> list[Model]:
        models = [_transport(player, number, rules) for number in range(1, self.transports + 1)]
        if self.base:
            models.append(_base_model(player, self.base))
        return models

    def dropped_from(self, force: Force) -> tuple[str, ...]:
        """Names the models that are not kept."""
        return tuple(model.name for model in force.models if model.id not in self.models)

    def apply(self, context: Context[SeaZones]) -> None:
        party = take_answer(context).parties[context.player_id]
        before = party.force
        kept = [model for model in before.models if model.id in self.models]
        added = self.added_models(context.player_id, context.game.settings)
        party.force = form_force(kept + added, before.commodore, before.squadrons)
        additions = tuple(AddedModel(model.name, model.points, model.hull) for model in added)
        context.emit(ForceTrimmed(context.player, additions, self.dropped_from(before), has_base=bool(self.base)))


def _transport(player: str, number: int, rules: HouseRules) -> Model:
    return Model(
        id=f"{player}t{number}",
        name=f"Transport {number}",
        model_class="Transport",
        size="medium",
        points=rules.transport_points,
        hull=rules.transport_hull,
        hull_left=rules.transport_hull,
        kind="transport",
    )


def _base_model(player: str, base: Base) -> Model:
    return Model(
        id=f"{player}base",
        name=base.name,
        model_class="Base",
        size="large",
        points=base.points,
        hull=base.hull,
        hull_left=base.hull,
        kind="base",
    )


def trimmers(game: SeaZones, encounter: Encounter) -> list[str]:
    return [player for player in encounter.parties if player == encounter.base_holder or _has_convoy(encounter, player)]


def trim_tasks(campaign: Campaign[SeaZones], encounter: Encounter) -> Iterator[Task]:
    for player in encounter.awaited:
        default = _least_trim(encounter, player, campaign.game.settings)
        if_silent = _describe_trim(default, encounter.parties[player].force)
        yield step_task(encounter, player, "Make room", default=default, if_silent=if_silent)


def _least_trim(encounter: Encounter, player: str, rules: HouseRules) -> Trim:
    """Takes one transport or the plain bunker, or both, and drops the cheapest models until those fit."""
    base = Base("Bunker", rules.base_points, rules.base_hull) if encounter.base_holder == player else None
    transports = 1 if _has_convoy(encounter, player) else 0
    room = encounter.limit - points_of(Trim((), transports, base).added_models(player, rules))
    kept = sorted(encounter.parties[player].force.models, key=lambda model: -model.points)
    while points_of(kept) > room:
        kept.pop()
    return Trim(tuple(model.id for model in kept), transports, base)


def _describe_trim(trim: Trim, force: Force) -> str:
    added = []
    if trim.transports:
        added.append(count(trim.transports, "transport"))
    if trim.base:
        added.append(f"a bunker of {count(trim.base.points, 'point')}")
    return f"The force gains {listed(added)}, and drops {listed(trim.dropped_from(force)) or 'nothing'}."


def recheck_smaller_forces(context: Context[SeaZones], encounter: Encounter) -> None:
    """Takes the award from a trimmed force that no longer qualifies. Trimming never earns it."""
    for player in (member for trimmer in encounter.asked for member in encounter.team(trimmer)):
        party = encounter.parties[player]
        if party.is_smaller and not has_smaller_force(encounter, player, context.game.settings):
            party.is_smaller = False
            context.emit(SmallerForceLost(context.players[player]))
