"""Pricing and launching models, and which of them may be fielded (SZ-1 to SZ-3, SZ-8)."""

from collections.abc import Iterable

from msgspec.structs import replace

from warroom.engine.context import Context
from warroom.kit.models import free_name, size_band
from warroom.rulesets.sea_zones.rules.service_records import ServiceEvent, record_service
from warroom.rulesets.sea_zones.rules.settings import EncounterSize, HouseRules
from warroom.rulesets.sea_zones.rules.state import Fleet, Kind, Model, NewModel, SeaZones


def price_of(designs: Iterable[NewModel], rules: HouseRules) -> int:
    return sum(design.points * rules.foreign_times if design.foreign else design.points for design in designs)


def kind_by_name(model: NewModel | Model) -> Kind:
    """Gives the kind that a model is taken for if its owner does not say."""
    words = f"{model.model_class} {model.name}".lower()
    if "frigate" in words:
        return "frigate"
    if "airship" in words:
        return "airship"
    return "other"


def build(design: NewModel) -> Model:
    """Makes a model that has no id until it is launched."""
    return Model(
        id="",
        name=design.name,
        model_class=design.model_class,
        size=design.size,
        points=design.points,
        hull=design.hull,
        hull_left=design.hull,
        kind=design.kind or kind_by_name(design),
        foreign=design.foreign,
    )


def launch(context: Context[SeaZones], player: str, fleet: Fleet, model: Model, origin: ServiceEvent) -> Model:
    """Adds a model to a player's fleet, undamaged and with an id, a name and a service record of its own."""
    # An id is never used again, even after a write-off, since the old model's service record is kept under it.
    number = context.serials.take(f"model of {player}", fleet.models_made, model.name)
    fleet.models_made = max(fleet.models_made, number)
    model = replace(
        model,
        id=f"{player}m{number}",
        name=free_name(model.name, fleet.models),
        hull_left=model.hull,
        fate="afloat",
        services=0,
    )
    model = record_service(context, model, origin)
    fleet.models.append(model)
    return model


def fieldable(fleet: Fleet, size: EncounterSize, limit: int) -> list[Model]:
    """Lists the models that may be in a force of that size."""
    return [
        model
        for model in fleet.fit
        if model.points <= limit and (size.allows_large or size_band(model.size) != "large")
    ]
