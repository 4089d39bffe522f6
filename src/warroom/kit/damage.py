"""What a battle does to a model."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.kit.models import V, Vessel


class Damage(Struct, frozen=True, forbid_unknown_fields=True):
    model: Annotated[str, one_of("fielded", "Model")]
    damage: Annotated[int, about("Damage", "Hull lost in this battle; all of it destroys the model.", ge=0)] = 0
    prized: Annotated[bool, about("Taken as a prize")] = False


def check_damage(entries: Iterable[Damage], models: Mapping[str, Vessel], rule: str) -> None:
    seen = set()
    for entry in entries:
        model = models[entry.model]
        if model.id in seen:
            raise Refusal(f"{model.name} is in the report more than once.", rule)
        if entry.damage > model.hull_left:
            raise Refusal(
                f"{model.name} has {model.hull_left} hull left, so it cannot take {entry.damage:,} damage.", rule
            )
        seen.add(model.id)


def after(model: V, entry: Damage | None) -> V:
    if entry is None:
        return model
    if entry.prized:
        return replace(model, hull_left=0, fate="prized")
    # An override may have cut its hull since the report was filed.
    left = max(0, model.hull_left - entry.damage)
    return replace(model, hull_left=left, fate="afloat" if left else "destroyed")


def damage_inputs(entries: Iterable[Damage]) -> dict[str, str]:
    """Entries as the inputs of a report form, which names each after its model."""
    inputs = {}
    for entry in entries:
        inputs[entry.model], inputs[f"{entry.model}.damage"] = "on", str(entry.damage)
        if entry.prized:
            inputs[f"{entry.model}.prized"] = "on"
    return inputs


def read_damage(model: str, inputs: Mapping[str, str]) -> dict[str, object]:
    return {"model": model, "damage": inputs.get(f"{model}.damage") or 0, "prized": f"{model}.prized" in inputs}
