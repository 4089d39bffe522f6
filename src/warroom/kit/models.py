"""Ships and flyers: models with a size, points and hull."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.text import listed

MOST_MODELS = 120
MOST_HULL = 30

Size = Literal["small", "medium", "large", "massive"]
SIZES: tuple[Size, ...] = ("massive", "large", "medium", "small")
# What each `size_band` is called, smallest first.
BANDS: dict[Size, str] = {"small": "small", "medium": "medium", "large": "large or massive"}


class Design(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A model as a player enters it. A ruleset adds its own columns in a subclass."""

    name: Annotated[str, about("Name", aliases=("ship", "model", "unit"), min_length=1, max_length=40)]
    model_class: Annotated[str, about("Class", aliases=("type",), max_length=40)] = field(name="class", default="")
    size: Annotated[Size, about("Size", options=SIZES[::-1])]
    points: Annotated[int, about("Points", aliases=("pts", "cost"), ge=1, le=100_000)]
    hull: Annotated[int, about("Hull", aliases=("hp", "hull points"), ge=1, le=MOST_HULL)]


class Vessel(Struct, frozen=True, gc=False):
    """A model on a roster."""

    id: str
    name: str
    model_class: str = field(name="class")
    size: Size
    points: int
    hull: int
    hull_left: int
    fate: Literal["afloat", "destroyed", "prized"] = "afloat"

    def overridden(self) -> Self:
        """Checks a model that the gamesmaster has changed, and makes its fate fit its hull."""
        if not 0 <= self.hull_left <= self.hull <= MOST_HULL or self.hull < 1 or self.points < 1:
            raise Refusal(f"A model has 1 to {MOST_HULL} hull, no more than that left, and at least 1 point.")
        if self.hull_left:
            return replace(self, fate="afloat")
        return replace(self, fate="destroyed") if self.fate == "afloat" else self


V = TypeVar("V", bound=Vessel)


def by_id(models: Iterable[V]) -> dict[str, V]:
    return {model.id: model for model in models}


def by_size(models: Iterable[V]) -> dict[Size, list[V]]:
    """Groups models by size, largest first, leaving out sizes with no model."""
    groups: dict[Size, list[V]] = {size: [] for size in SIZES}
    for model in models:
        groups[model.size].append(model)
    return {size: group for size, group in groups.items() if group}


def points_of(models: Iterable[Vessel]) -> int:
    return sum([model.points for model in models])


def size_band(size: Size) -> Size:
    """Most rules treat a massive model as a large one."""
    return "large" if size == "massive" else size


def bands_in_words(numbers: Mapping[Size, int]) -> str:
    """Lists how many there are of each `size_band`, as in "3 small and 2 medium"."""
    return listed(f"{number} {BANDS[band]}" for band, number in numbers.items())


def free_name(wanted: str, roster: Iterable[Vessel]) -> str:
    """Adds a number to a name that is taken, so that reports can tell models apart."""
    taken = {model.name.casefold() for model in roster}
    name = wanted
    number = 1
    while name.casefold() in taken:
        number += 1
        name = f"{wanted[: 39 - len(str(number))]} {number}"
    return name
