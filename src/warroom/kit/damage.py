"""What a battle does to a model."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import Annotated, Generic

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.results import Side
from warroom.engine.state import Player
from warroom.engine.text import count, listed
from warroom.engine.working import Term, Working
from warroom.kit.models import V, Vessel, by_id, points_of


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


class FieldedForce(Struct, Generic[V], frozen=True):
    """The models that one player fielded, as they were and as the report leaves them."""

    player: Player
    before: tuple[V, ...]
    after: tuple[V, ...]

    @classmethod
    def of(cls, player: Player, roster: Iterable[V], report: Iterable[Damage]) -> "FieldedForce[V]":
        models = by_id(roster)
        entries = [entry for entry in report if entry.model in models]
        before = tuple(models[entry.model] for entry in entries)
        return cls(player, before, tuple(after(models[entry.model], entry) for entry in entries))

    @property
    def points(self) -> int:
        return points_of(self.before)

    @property
    def lost(self) -> list[V]:
        return [model for model in self.after if not model.hull_left]

    @property
    def hull_prized(self) -> int:
        """The starting hull of those that the enemy captured."""
        return sum(model.hull for model in self.after if model.fate == "prized")

    def applied_to(self, roster: Iterable[V]) -> tuple[V, ...]:
        """Gives the whole roster, with these models as the battle left them."""
        changed = by_id(self.after)
        return tuple(changed.get(model.id, model) for model in roster)

    def hull_lost(self, rule: str) -> Working:
        total, terms = 0, []
        for was, now in zip(self.before, self.after, strict=True):
            if lost := was.hull_left - now.hull_left:
                state = f"{now.hull_left} of {now.hull} left" if now.hull_left else now.fate
                terms.append(Term(f"{now.name}: {state}", str(lost), rule))
                total += lost
        gone = f" ({count(len(self.lost), 'model')} gone)" if self.lost else ""
        return Working(f"Hull lost by {self.player}{gone}", total, tuple(terms))


class FieldedTeam(Struct, Generic[V], frozen=True):
    """The forces of the allies who fought together, which count as one. Without allies it is a single force."""

    forces: tuple[FieldedForce[V], ...]

    def __str__(self) -> str:
        return listed(self.players)

    @property
    def each(self) -> str:
        """Names it where every player gets the same: "Ana", or "each of Ana and Ben"."""
        return f"each of {self}" if len(self.forces) > 1 else str(self)

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(force.player for force in self.forces)

    @property
    def points(self) -> int:
        return sum(force.points for force in self.forces)

    @property
    def lost(self) -> list[V]:
        return [model for force in self.forces for model in force.lost]

    def prizes_from(self, enemy: "FieldedTeam[V]") -> int:
        """Gives each player's equal share of the hull that the team captured, rounded up."""
        return ceil(sum(force.hull_prized for force in enemy.forces) / len(self.forces))

    def as_side(self, score: int) -> Side:
        return Side(self.players, self.points, score)


def damage_inputs(entries: Iterable[Damage]) -> dict[str, str]:
    """Turns entries into the inputs of a report form, which names each after its model."""
    inputs = {}
    for entry in entries:
        inputs[entry.model] = "on"
        inputs[f"{entry.model}.damage"] = str(entry.damage)
        if entry.prized:
            inputs[f"{entry.model}.prized"] = "on"
    return inputs


def read_damage(model: str, inputs: Mapping[str, str]) -> dict[str, object]:
    return {"model": model, "damage": inputs.get(f"{model}.damage") or 0, "prized": f"{model}.prized" in inputs}
