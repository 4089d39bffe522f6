"""The present position of a Convoy War."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Struct, field

from warroom.engine.fields import about, one_of
from warroom.engine.state import Game
from warroom.rulesets.convoy_war.settings import HouseRules

MOST_MODELS = 120
MOST_HULL = 30

Size = Literal["small", "medium", "large", "massive"]
SIZES: tuple[Size, ...] = ("massive", "large", "medium", "small")
Grade = Literal["decisive", "marginal", "draw", "defeat"]


class NewModel(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Annotated[str, about("Name", aliases=("ship", "model", "unit"), min_length=1, max_length=40)]
    model_class: Annotated[str, about("Class", aliases=("type",), max_length=40)] = field(name="class", default="")
    size: Annotated[Size, about("Size")]
    points: Annotated[int, about("Points", aliases=("pts", "cost"), ge=1, le=100_000)]
    hull: Annotated[int, about("Hull", aliases=("hp", "hull points"), ge=1, le=MOST_HULL)]
    submersible: Annotated[bool, about("Submersible", aliases=("sub",))] = False


class Model(Struct, frozen=True, gc=False):
    id: str
    name: str
    model_class: str = field(name="class")
    size: Size
    points: int
    hull: int
    submersible: bool
    hull_left: int
    fate: Literal["afloat", "destroyed", "prized"] = "afloat"


class Raid(Struct, frozen=True, forbid_unknown_fields=True):
    models: Annotated[tuple[Annotated[str, one_of("raiders", "Raider")], ...], about("Squadron")]
    target: Annotated[str, one_of("targets", "Target")]


class Orders(Struct, frozen=True):
    """Every model that is not named here is on Battle."""

    convoys: tuple[tuple[str, ...], ...] = ()
    raids: tuple[Raid, ...] = ()
    port: tuple[str, ...] = ()

    def duties(self) -> dict[str, str]:
        """Each named model's action: "convoy", "port" or "raid"."""
        duties = dict.fromkeys(self.port, "port")
        duties.update((model, "convoy") for convoy in self.convoys for model in convoy)
        duties.update((model, "raid") for raid in self.raids for model in raid.models)
        return duties

    def targets(self) -> dict[str, str]:
        return {model: raid.target for raid in self.raids for model in raid.models}


class Purse(Struct, frozen=True):
    """What decides this turn's Resource Points."""

    saved: int = 0
    raided_last_turn: int = 0
    raided_this_turn: int = 0
    result: Grade | None = None
    prize_hull: int = 0
    spent: int | None = None


class Fleet(Struct, frozen=True):
    """All of it is public (CW-2), so views share it; secrets stay in `ConvoyWar`."""

    models: tuple[Model, ...]
    # The dearest starting model of each size.
    dearest: dict[str, int]
    # The last orders revealed.
    orders: Orders = Orders()
    purse: Purse = Purse()
    results: dict[Grade, int] = {}
    met: dict[str, int] = {}
    owed: dict[Size, int] = {}

    @property
    def afloat(self) -> list[Model]:
        return [model for model in self.models if model.hull_left]

    @property
    def points(self) -> int:
        return sum([model.points for model in self.models if model.hull_left])

    @property
    def on_battle(self) -> list[Model]:
        away = self.orders.duties()
        return [model for model in self.models if model.hull_left and model.id not in away]

    @property
    def repairable(self) -> list[Model]:
        return [model for model in self.models if model.id in self.orders.port and 0 < model.hull_left < model.hull]


class Fielded(Struct, frozen=True, forbid_unknown_fields=True):
    model: Annotated[str, one_of("fielded", "Model")]
    damage: Annotated[int, about("Damage", "Hull lost in this battle; all of it destroys the model.", ge=0)] = 0
    prized: Annotated[bool, about("Taken as a prize")] = False


class Battle(Struct, frozen=True):
    id: str
    sides: tuple[str, str]
    status: Literal["open", "reported", "disputed", "settled", "void", "dropped"] = "open"
    report: tuple[Fielded, ...] = ()
    reporter: str = ""
    reported_at: int = 0
    # Counts reports, so that nobody confirms one that has been corrected since they read it.
    revision: int = 0
    # The result as reported or settled, or the note that disputes it.
    note: str = ""

    def opponent(self, player: str) -> str:
        return self.sides[self.sides[0] == player]


class ConvoyWar(Game, kw_only=True):
    settings: HouseRules
    fleets: dict[str, Fleet] = {}
    # Fleets entered after the start, until the gamesmaster answers.
    applicants: dict[str, Fleet] = {}
    sealed_orders: dict[str, Orders] = {}
    battles: dict[str, Battle] = {}
    sitting_out: list[str] = []
    choosing: list[str] = []
    awaiting_consent: dict[str, tuple[NewModel, ...]] = {}
    sealed_votes: dict[str, bool] = {}
    # How often each player has asked for the gamesmaster's consent, so that each request is a task of its own.
    requests: dict[str, int] = {}


def by_id(models: Iterable[Model]) -> dict[str, Model]:
    return {model.id: model for model in models}


def by_size(models: Iterable[Model]) -> dict[Size, list[Model]]:
    """Largest first, leaving out sizes with no model."""
    groups: dict[Size, list[Model]] = {size: [] for size in SIZES}
    for model in models:
        groups[model.size].append(model)
    return {size: group for size, group in groups.items() if group}


def size_band(size: Size) -> Size:
    """Raids and reinforcements treat a massive model as a large one."""
    return "large" if size == "massive" else size


def enlisted(player: str, models: tuple[Model, ...], new: Iterable[NewModel]) -> tuple[Model, ...]:
    """`models` and the new ones. A name that is taken gets a number, so that reports can tell models apart."""
    roster = list(models)
    taken = {model.name.casefold() for model in roster}
    for spec in new:
        name, number = spec.name, 1
        while name.casefold() in taken:
            number += 1
            name = f"{spec.name} {number}"
        taken.add(name.casefold())
        model_id = f"{player}m{len(roster) + 1}"
        roster.append(
            Model(model_id, name, spec.model_class, spec.size, spec.points, spec.hull, spec.submersible, spec.hull)
        )
    return tuple(roster)
